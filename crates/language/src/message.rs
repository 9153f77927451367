//! Something to say, in no language yet.

use crate::Value;
use merels_rules::{Colour, Move};
use std::borrow::Cow;
use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Message {
    /// An entry of the catalogues, with its variables.
    Entry(Cow<'static, str>, Vec<(&'static str, Argument)>),
    /// Whole sentences, one after another.
    Paragraph(Vec<Message>),
    /// Text that is the same in every language, or that no catalogue has.
    Verbatim(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Argument {
    Plain(Value),
    /// A name or a list, which is put in the same language.
    Worded(Message),
}

/// An entry of the catalogues with its variables, as in `message!("to-move", side = colour)`.
#[macro_export]
macro_rules! message {
    ($id:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::Message::new($id)$(.with(stringify!($name), $value))*
    };
}

/// The text of an entry, as in `say!(language, "to-move", side = colour)`.
#[macro_export]
macro_rules! say {
    ($language:expr, $($entry:tt)*) => {
        $language.say(&$crate::message!($($entry)*))
    };
}

impl Message {
    pub fn new(id: &'static str) -> Self {
        Self::Entry(id.into(), Vec::new())
    }

    /// One of a family of entries, such as `theme-room` among those of `theme`.
    pub fn of_family(family: &str, member: impl fmt::Display) -> Self {
        Self::Entry(format!("{family}-{member}").into(), Vec::new())
    }

    pub fn verbatim(text: impl fmt::Display) -> Self {
        Self::Verbatim(text.to_string())
    }

    /// Gives an entry one more variable.
    #[must_use]
    pub fn with(mut self, name: &'static str, value: impl Into<Argument>) -> Self {
        if let Self::Entry(_, arguments) = &mut self {
            arguments.push((name, value.into()));
        }
        self
    }
}

impl FromIterator<Message> for Message {
    fn from_iter<I: IntoIterator<Item = Message>>(sentences: I) -> Self {
        Self::Paragraph(sentences.into_iter().collect())
    }
}

impl fmt::Display for Message {
    /// In English.
    #[cfg(not(target_arch = "wasm32"))]
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&crate::Language::english().say(self))
    }

    /// The module has no catalogue. All that it shows goes through its host's language.
    #[cfg(target_arch = "wasm32")]
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a message")
    }
}

impl From<Message> for Argument {
    fn from(message: Message) -> Self {
        Self::Worded(message)
    }
}

impl From<String> for Argument {
    fn from(text: String) -> Self {
        Self::Plain(Value::Text(text))
    }
}

impl From<&str> for Argument {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<usize> for Argument {
    fn from(number: usize) -> Self {
        Self::Plain(Value::Number(number))
    }
}

impl From<u32> for Argument {
    fn from(number: u32) -> Self {
        (number as usize).into()
    }
}

impl From<u8> for Argument {
    fn from(number: u8) -> Self {
        usize::from(number).into()
    }
}

/// For an entry to choose by, as `yes` or `no`.
impl From<bool> for Argument {
    fn from(is_so: bool) -> Self {
        if is_so { "yes" } else { "no" }.into()
    }
}

/// For an entry to choose by, as `white` or `black`. The catalogue has the name, in the case that
/// its sentence needs.
impl From<Colour> for Argument {
    fn from(colour: Colour) -> Self {
        match colour {
            Colour::White => "white".into(),
            Colour::Black => "black".into(),
        }
    }
}

impl From<Move> for Argument {
    fn from(play: Move) -> Self {
        play.to_string().into()
    }
}

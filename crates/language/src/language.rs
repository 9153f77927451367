//! What turns a message into text.

use crate::{Argument, Message};

/// What a variable holds when its entry is worded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Text(String),
    Number(usize),
}

/// What has the entries of one language: a catalogue, or the host of the WebAssembly module.
pub trait Speaker: Sync {
    fn word(&self, id: &str, variables: Vec<(&'static str, Value)>) -> String;
}

#[derive(Clone, Copy)]
pub struct Language(pub &'static dyn Speaker);

impl Language {
    pub fn say(self, message: &Message) -> String {
        match message {
            Message::Entry(id, arguments) => {
                let variables = arguments
                    .iter()
                    .map(|(name, argument)| (*name, self.value_of(argument)));
                self.0.word(id, variables.collect())
            }
            Message::Paragraph(sentences) => {
                let texts: Vec<_> = sentences.iter().map(|each| self.say(each)).collect();
                texts.join(" ")
            }
            Message::Verbatim(text) => text.clone(),
        }
    }

    fn value_of(self, argument: &Argument) -> Value {
        match argument {
            Argument::Plain(value) => value.clone(),
            Argument::Worded(message) => Value::Text(self.say(message)),
        }
    }
}

//! The levels and their names.

use std::{fmt, str::FromStr};

/// How well the computer plays. Stronger is greater.
///
/// ```
/// use merels_play::Level;
///
/// assert_eq!("strong".parse(), Ok(Level::Strong));
/// assert!(Level::Strong < Level::Master);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Overlooks threats, so that a newcomer can learn and win.
    Beginner,
    /// Takes the men it can see, and little more.
    Easy,
    /// Places well, and looks a few plies ahead.
    Strong,
    /// Searches as deep as its time allows.
    Hard,
    /// Plays perfectly from the tables, and sets traps in a draw.
    Master,
}

/// A name that is not that of a [`Level`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the levels are beginner, easy, strong, hard and master")]
#[non_exhaustive]
pub struct UnknownLevel;

merels_rules::bad_input!(UnknownLevel);

impl Level {
    /// Every level, weakest first.
    pub const ALL: &[Self] = &[
        Self::Beginner,
        Self::Easy,
        Self::Strong,
        Self::Hard,
        Self::Master,
    ];

    /// The name in lower case, as options spell it. [`Display`](fmt::Display) gives it a capital.
    pub const fn name(self) -> &'static str {
        ["beginner", "easy", "strong", "hard", "master"][self as usize]
    }

    /// A few words on how it plays, for a menu.
    pub const fn summary(self) -> &'static str {
        match self {
            Self::Beginner => "overlooks threats; for learning the game",
            Self::Easy => "takes the men it can see, and little more",
            Self::Strong => "places well, and looks a few plies ahead",
            Self::Hard => "searches as deep as its time allows",
            Self::Master => "perfect where the tables cover the game",
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(["Beginner", "Easy", "Strong", "Hard", "Master"][*self as usize])
    }
}

impl FromStr for Level {
    type Err = UnknownLevel;

    /// Reads a level's name, in any case.
    fn from_str(name: &str) -> Result<Self, UnknownLevel> {
        Self::ALL
            .iter()
            .copied()
            .find(|level| level.name().eq_ignore_ascii_case(name.trim()))
            .ok_or(UnknownLevel)
    }
}

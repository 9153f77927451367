//! The levels and their names.

use std::{fmt, str::FromStr};

/// How well the computer plays, in twelve even steps. Stronger is greater, and five have names.
///
/// ```
/// use merels_play::Level;
///
/// assert_eq!("strong".parse(), Ok(Level::Strong));
/// assert_eq!("12".parse(), Ok(Level::Master));
/// assert!(Level::Strong < Level::Master);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Level {
    /// For small children: overlooks most mills, even its own.
    One,
    /// Overlooks threats, so that a newcomer can learn and win.
    Beginner,
    /// Overlooks a threat now and then.
    Three,
    /// Takes the men it can see, and little more.
    Easy,
    /// Knows a little about room.
    Five,
    /// Sees two threats coming, once the men slide.
    Six,
    /// Knows what a position is worth, but does not look far.
    Seven,
    /// Places well, and looks a few plies ahead.
    Strong,
    /// Looks further, and knows more of placement.
    Nine,
    /// Seldom goes wrong.
    Ten,
    /// Searches as deep as its time allows.
    Hard,
    /// Plays perfectly from the tables, and sets traps in a draw.
    Master,
}

/// A name that is not that of a [`Level`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the levels are 1 to 12, or beginner, easy, strong, hard and master")]
#[non_exhaustive]
pub struct UnknownLevel;

merels_rules::bad_input!(UnknownLevel);

/// The name of each level, as an option and for people, and how it plays.
const WORDS: [[&str; 3]; 12] = [
    ["1", "Level 1", "for small children"],
    [
        "beginner",
        "Beginner",
        "overlooks threats; for learning the game",
    ],
    ["3", "Level 3", "overlooks a threat now and then"],
    ["easy", "Easy", "takes the men it can see, and little more"],
    ["5", "Level 5", "knows a little about room"],
    [
        "6",
        "Level 6",
        "sees two threats coming, once the men slide",
    ],
    ["7", "Level 7", "judges well, but does not look far"],
    [
        "strong",
        "Strong",
        "places well, and looks a few plies ahead",
    ],
    ["9", "Level 9", "looks further, and knows more of placement"],
    ["10", "Level 10", "seldom goes wrong"],
    ["hard", "Hard", "searches as deep as its time allows"],
    [
        "master",
        "Master",
        "perfect where the tables cover the game",
    ],
];

impl Level {
    /// Every level, weakest first.
    pub const ALL: &[Self] = &[
        Self::One,
        Self::Beginner,
        Self::Three,
        Self::Easy,
        Self::Five,
        Self::Six,
        Self::Seven,
        Self::Strong,
        Self::Nine,
        Self::Ten,
        Self::Hard,
        Self::Master,
    ];

    /// From 1 to 12.
    pub const fn number(self) -> usize {
        self as usize + 1
    }

    /// The name in lower case, as options spell it, or else the number.
    /// [`Display`](fmt::Display) gives `Strong` or `Level 9`.
    pub const fn name(self) -> &'static str {
        WORDS[self as usize][0]
    }

    /// A few words on how it plays, for a menu.
    pub const fn summary(self) -> &'static str {
        WORDS[self as usize][2]
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(WORDS[*self as usize][1])
    }
}

impl FromStr for Level {
    type Err = UnknownLevel;

    /// Reads a level's name, in any case, or its number, with or without the word `level`.
    fn from_str(text: &str) -> Result<Self, UnknownLevel> {
        let text = text.trim().to_ascii_lowercase();
        let name = text.strip_prefix("level").unwrap_or(&text).trim_start();
        let is_meant = |level: &&Self| level.name() == name || name.parse() == Ok(level.number());
        Self::ALL.iter().find(is_meant).copied().ok_or(UnknownLevel)
    }
}

//! Why rule options are refused.

use thiserror::Error;

/// Why some options make no game.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message is its variant's documentation")]
pub enum RulesError {
    #[error("each side has 3 to 12 men, written as 9 or 9v8, and not {0:?}")]
    Men(String),
    #[error("{men} men do not fit on a board of {points} points")]
    Crowded { men: usize, points: usize },
    #[error("the clock's limit is {0}, but must be from 2 to 100 plies, or none")]
    ClockLimit(String),
    #[error("the board must be 6, 9 or 12, and not {0:?}")]
    Board(String),
    #[error("a switch must be true or false, and not {0:?}")]
    Switch(String),
    #[error("{option} is {text:?}, but must be one of {allowed}")]
    Word {
        option: &'static str,
        text: String,
        allowed: String,
    },
    #[error("{0:?} names no rules; they read as in \"nine men with flying\"")]
    Unknown(String),
}

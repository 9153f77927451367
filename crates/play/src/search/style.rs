//! How each level searches.

use crate::Level;
use crate::evaluation::{Eval, MAN, PLAIN, TUNED, Weights};
use std::ops::RangeInclusive;

/// The deepest that any search goes.
pub const MOST_PLIES: u8 = 100;

/// What sets one searching level apart from another.
pub struct Style {
    /// The plies that it looks ahead, drawn anew for each move.
    pub sight: RangeInclusive<u8>,
    pub weights: &'static Weights,
    /// The most that chance adds to a move's worth. Moves that are closer than this count as
    /// equally good.
    pub noise: Eval,
}

impl Style {
    pub const fn of(level: Level) -> Self {
        match level {
            Level::Beginner => Self {
                sight: 1..=2,
                weights: &PLAIN,
                noise: MAN,
            },
            Level::Easy => Self {
                sight: 2..=2,
                weights: &PLAIN,
                noise: MAN / 10,
            },
            Level::Strong => Self {
                sight: 4..=4,
                weights: &TUNED,
                noise: MAN / 16,
            },
            Level::Hard | Level::Master => Self {
                sight: MOST_PLIES..=MOST_PLIES,
                weights: &TUNED,
                noise: MAN / 32,
            },
        }
    }
}

//! How a game ends.

use crate::{Colour, Rules};
use std::fmt;

/// Why a game is over under the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// A side is down to two men.
    TwoMen {
        /// That side.
        loser: Colour,
    },
    /// The side to move has no legal move.
    Blockade {
        /// That side.
        loser: Colour,
    },
    /// Drawn: a position has occurred for the third time.
    Repetition,
    /// Drawn: [`Rules::clock_limit`] plies have passed without a capture or placement.
    Clock,
    /// Drawn: every point of the board is taken.
    FullBoard,
}

impl Ending {
    /// Who has won, or `None` for a draw.
    pub fn winner(self) -> Option<Colour> {
        match self {
            Self::TwoMen { loser } | Self::Blockade { loser } => Some(!loser),
            Self::Repetition | Self::Clock | Self::FullBoard => None,
        }
    }

    /// Its kind, as programs name it: `two-men`, `blockade`, `repetition`, `clock` or `full-board`.
    pub fn name(self) -> &'static str {
        match self {
            Self::TwoMen { .. } => "two-men",
            Self::Blockade { .. } => "blockade",
            Self::Repetition => "repetition",
            Self::Clock => "clock",
            Self::FullBoard => "full-board",
        }
    }

    /// Why the game ended, in words that name the clock's limit under these `rules`.
    pub fn reason(self, rules: Rules) -> String {
        match self {
            Self::Clock if rules.shortest_clock() != rules.clock_limit() => format!(
                "{} plies, or {} with three men, have passed without a capture or placement",
                rules.clock_limit(),
                rules.endgame_clock()
            ),
            Self::Clock => format!(
                "{} plies have passed without a capture or placement",
                rules.clock_limit()
            ),
            other => other.to_string(),
        }
    }

    /// The result as records write it: `1-0`, `0-1` or `1/2-1/2`.
    pub fn score(self) -> &'static str {
        match self.winner() {
            Some(Colour::White) => "1-0",
            Some(Colour::Black) => "0-1",
            None => "1/2-1/2",
        }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::TwoMen { loser } => write!(f, "{loser} is down to two men"),
            Self::Blockade { loser } => write!(f, "{loser} has no legal move"),
            Self::Repetition => f.write_str("the same position has occurred three times"),
            Self::Clock => f.write_str("too many plies have passed without a capture or placement"),
            Self::FullBoard => f.write_str("the board is full"),
        }
    }
}

//! What a proof knows of the plies that a winner needs to restart the clock or end the game.

use super::barred::horizon;
use merels_rules::Position;

/// More plies than any clock has.
pub const NEVER: usize = 10_000;

/// The plies that the winner needs are at least `least` and at most `most`.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub least: usize,
    pub most: usize,
}

impl Bounds {
    /// He has won.
    pub const WON: Self = Self { least: 0, most: 0 };
    /// He cannot win.
    pub const NO_WIN: Self = Self {
        least: NEVER,
        most: NEVER,
    };
    /// The game goes on, and no more is known.
    pub const NOT_OVER: Self = Self {
        least: 1,
        most: NEVER,
    };
    /// Nothing is known.
    pub const UNKNOWN: Self = Self {
        least: 0,
        most: usize::MAX,
    };

    /// Whether they show that so many `plies` are enough.
    pub fn prove(self, plies: usize) -> bool {
        self.most <= plies
    }

    /// Whether they show that so many `plies` are too few.
    pub fn refute(self, plies: usize) -> bool {
        self.least > plies
    }

    /// Whether they show that there is no win from `position`. Without a clock, no number of plies
    /// is too many.
    pub fn rule_out(self, position: &Position) -> bool {
        self.refute(position.plies_left().unwrap_or(NEVER - 1))
    }

    /// The bounds of the move into `after`, if these are the bounds of that position.
    pub fn before_move(self, after: &Position) -> Self {
        let restarts_clock = after.clock() == 0;
        let earlier = |plies: usize| {
            if !restarts_clock {
                NEVER.min(plies + 1)
            } else if plies <= horizon(after) {
                1
            } else {
                NEVER
            }
        };
        Self {
            least: earlier(self.least),
            most: earlier(self.most),
        }
    }

    /// The bounds of the winner's choice between two moves.
    pub fn faster(self, other: Self) -> Self {
        Self {
            least: self.least.min(other.least),
            most: self.most.min(other.most),
        }
    }

    /// The bounds of the loser's choice between two moves.
    pub fn slower(self, other: Self) -> Self {
        Self {
            least: self.least.max(other.least),
            most: self.most.max(other.most),
        }
    }

    /// Adds what `other` knows of the same position.
    pub fn narrow(&mut self, other: Self) {
        self.least = self.least.max(other.least);
        self.most = self.most.min(other.most);
    }
}

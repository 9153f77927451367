//! The parts of a game, and what a player may be asked to reach.

use crate::named::named;
use merels_probe::Outcome;
use merels_rules::Position;

named! {
    Phase {
        /// The mover has men in hand.
        Placing = "placing",
        Sliding = "sliding",
        /// The mover's hand is empty, and a side has four men or fewer.
        Ending = "ending",
    }
}

impl Phase {
    pub fn of(position: &Position) -> Self {
        match position.mover().total().min(position.waiter().total()) {
            _ if position.is_placing() => Self::Placing,
            ..=4 => Self::Ending,
            _ => Self::Sliding,
        }
    }
}

named! {
    Goal {
        Draw = "draw",
        Win = "win",
    }
}

impl Goal {
    /// What there is to keep in a position with this outcome.
    pub fn of(outcome: Outcome) -> Option<Self> {
        [None, Some(Self::Draw), Some(Self::Win)][outcome as usize]
    }

    pub fn outcome(self) -> Outcome {
        if self == Self::Win {
            Outcome::Win
        } else {
            Outcome::Draw
        }
    }

    /// As in "White to play and hold the draw".
    pub fn verb(self) -> &'static str {
        if self == Self::Win {
            "win"
        } else {
            "hold the draw"
        }
    }
}

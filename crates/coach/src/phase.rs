//! The parts of a game, and what a player may be asked to reach.

use crate::Named;
use crate::named::named;
use merels_language::Message;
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
    pub fn title(self) -> Message {
        Message::of_family("phase", self.name())
    }

    pub fn of(position: &Position) -> Self {
        let fewer_men = position.mover().total().min(position.waiter().total());
        if position.is_placing() {
            Self::Placing
        } else if fewer_men <= 4 {
            Self::Ending
        } else {
            Self::Sliding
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
        match outcome {
            Outcome::Win => Some(Self::Win),
            Outcome::Draw => Some(Self::Draw),
            Outcome::Loss => None,
        }
    }

    pub fn outcome(self) -> Outcome {
        match self {
            Self::Win => Outcome::Win,
            Self::Draw => Outcome::Draw,
        }
    }
}

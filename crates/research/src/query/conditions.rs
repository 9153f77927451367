//! What a query asks of a position.

use merels_probe::{Outcome, Value};
use std::ops::RangeInclusive;

/// Which values are wanted.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    /// The mover's outcome.
    pub outcome: Option<Outcome>,
    /// The depth. A draw has none, so this leaves only wins and losses.
    pub plies: Option<RangeInclusive<usize>>,
}

impl Filter {
    /// Whether it needs more than the losses, which are all that a table with cycles stores.
    pub fn admits_wins_or_draws(&self) -> bool {
        self.outcome != Some(Outcome::Loss)
    }

    /// Whether `value` is wanted.
    #[inline]
    pub fn admits(&self, value: Value) -> bool {
        let is_within = |plies: &RangeInclusive<usize>| {
            value
                .depth()
                .is_some_and(|depth| plies.contains(&depth.plies()))
        };
        self.outcome
            .is_none_or(|outcome| outcome == value.outcome())
            && self.plies.as_ref().is_none_or(is_within)
    }
}

/// The conditions of a query. A position must meet all that are given.
#[derive(Clone, Debug, Default)]
pub struct Conditions {
    /// The value for the mover.
    pub value: Filter,
    /// The closed mills of the mover, and those of the other side.
    pub mills: [Option<RangeInclusive<usize>>; 2],
    /// What the mover would have if the other side were to move.
    pub pass: Option<Outcome>,
    /// How many moves keep the outcome. Each capture makes a move of its own.
    pub keeping: Option<RangeInclusive<usize>>,
}

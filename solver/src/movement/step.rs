//! One step of retrograde analysis: the wins, or the losses, of one depth in one table.

use merels_tables::{Depth, Metric, Score, Value};
use std::ops::RangeInclusive;

/// What one step looks for in a table, given the scores of the other.
#[derive(Clone, Copy)]
pub enum Step {
    /// Positions with a quiet move to the score `child` win.
    Win { score: u8, child: u8 },
    /// Positions whose quiet moves all lead to wins no slower than `child` lose.
    Loss { score: u8, child: u8 },
}

impl Step {
    /// The steps for the wins and for the losses in so many plies, where the metric has any.
    pub fn at(plies: u16, metric: Metric) -> [Option<Self>; 2] {
        let score = |value: fn(Depth) -> Value, plies| {
            Score::of(value(Depth::new(plies)), metric).map(|score| score.0)
        };
        let child = |value| {
            plies
                .checked_sub(1)
                .and_then(|plies| score(value, plies))
                .unwrap_or(0)
        };
        [
            score(Value::Win, plies).map(|score| Self::Win {
                score,
                child: child(Value::Loss),
            }),
            score(Value::Loss, plies).map(|score| Self::Loss {
                score,
                child: child(Value::Win),
            }),
        ]
    }

    #[inline(always)]
    pub fn score(self) -> u8 {
        let (Self::Win { score, .. } | Self::Loss { score, .. }) = self;
        score
    }

    pub fn child(self) -> u8 {
        let (Self::Win { child, .. } | Self::Loss { child, .. }) = self;
        child
    }

    /// Its place in what a table has for its wins and for its losses.
    pub fn kind(self) -> usize {
        usize::from(matches!(self, Self::Loss { .. }))
    }

    /// The scores of the children that matter to it.
    pub fn marked(self) -> RangeInclusive<u8> {
        match self {
            Self::Win { child, .. } => child..=child,
            Self::Loss { child, .. } => child + 1..=u8::MAX,
        }
    }

    /// Those that matter to the step which takes back the moves into this one's positions.
    pub fn marked_next(self) -> RangeInclusive<u8> {
        match self {
            Self::Win { score, .. } => score + 1..=u8::MAX,
            Self::Loss { score, .. } => score..=score,
        }
    }
}

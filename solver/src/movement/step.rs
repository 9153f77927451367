//! One step of retrograde analysis: the wins, or the losses, of one depth in one table.

use merels_tables::{Depth, Metric, Score, Value};
use std::ops::RangeInclusive;

/// What one step looks for in a table, given the scores of the other.
#[derive(Clone, Copy)]
pub enum Step {
    /// A position wins with `score` if a quiet move leads to the score `child`.
    Win { score: u8, child: u8 },
    /// A position loses with `score` if all its quiet moves lead to wins no slower than `child`.
    Loss { score: u8, child: u8 },
}

/// What a dense step does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pass {
    /// Settles every slot. After a step for losses, no count of escapes is
    /// left.
    Flag,
    /// Settles only the [suspects](crate::code::SUSPECT) that a sparse step has left.
    FlagSuspects,
    /// Settles every slot, and counts the escapes of those that are not lost.
    Count,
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

    /// 0 for wins and 1 for losses: the index into a table's agendas and frontiers.
    pub fn kind(self) -> usize {
        usize::from(matches!(self, Self::Loss { .. }))
    }

    /// The scores of the children that matter to this step: the losses that make a parent win, or
    /// the escapes that keep it from losing.
    pub fn marked(self) -> RangeInclusive<u8> {
        match self {
            Self::Win { child, .. } => child..=child,
            Self::Loss { child, .. } => child + 1..=u8::MAX,
        }
    }

    /// What [`Step::marked`] is for the next step, whose children are this step's positions.
    pub fn marked_next(self) -> RangeInclusive<u8> {
        match self {
            Self::Win { score, .. } => score + 1..=u8::MAX,
            Self::Loss { score, .. } => score..=score,
        }
    }
}

//! Scores as the protocol has them: from White's side, in Sanmill's units.

use merels_play::Score;
use merels_probe::{Metric, Outcome, Verdict};
use merels_rules::Colour;
use std::fmt;

/// A man is 100 in our estimates and 5 in Sanmill's.
const ESTIMATE_PER_CENTIPAWN: i32 = 20;
/// The score of a win that the clock or a repetition may yet draw: more than any lead in men.
const UNPROVED_WIN: i32 = 60;
/// The score of a certain win whose distance to the end is not known, so that it cannot be given as
/// `mate`.
const CERTAIN_WIN: i32 = 70;

/// `cp N` or `mate N`. A win at once is `mate 0`.
#[derive(Clone, Copy)]
pub struct WhiteScore {
    pub kind: &'static str,
    pub amount: i32,
}

impl WhiteScore {
    pub const DRAW: Self = Self::centipawns(0);
    pub const OVER: Self = Self {
        kind: "mate",
        amount: 0,
    };

    const fn centipawns(amount: i32) -> Self {
        Self { kind: "cp", amount }
    }

    /// What a move of this `score` for its `mover` is worth to White.
    pub fn new(score: Score, mover: Colour) -> Self {
        let own = match score {
            Score::Judged(verdict) => Self::judged(verdict),
            Score::Seen(value) => Self::judged(Verdict::Exact(value, Metric::ToEnd)),
            Score::Estimate(worth) => Self::centipawns(worth / ESTIMATE_PER_CENTIPAWN),
            _ => Self::DRAW,
        };
        match mover {
            Colour::White => own,
            Colour::Black => Self {
                amount: -own.amount,
                ..own
            },
        }
    }

    /// The score of a `verdict`, for the side that it is about.
    fn judged(verdict: Verdict) -> Self {
        let Some(value) = verdict.value().or(verdict.unproved()) else {
            return Self::DRAW;
        };
        let sign = match value.outcome() {
            Outcome::Win => 1,
            Outcome::Draw => return Self::DRAW,
            Outcome::Loss => -1,
        };
        match (value.depth(), verdict) {
            (Some(depth), Verdict::Exact(_, Metric::ToEnd)) => Self {
                kind: "mate",
                amount: sign * (depth.plies() / 2) as i32,
            },
            _ if verdict.outcome().is_some() => Self::centipawns(sign * CERTAIN_WIN),
            _ => Self::centipawns(sign * UNPROVED_WIN),
        }
    }
}

impl fmt::Display for WhiteScore {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.kind, self.amount)
    }
}

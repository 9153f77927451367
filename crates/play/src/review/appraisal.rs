//! A verdict, with the side that it is for.

use merels_probe::{Depth, Outcome, Value, Verdict};
use merels_rules::Colour;
use std::fmt;

/// What a position is certain to be worth to one side, with the clock and the game's repetitions.
///
/// It is displayed as a result, such as `White wins in 7 plies` or `draw by the 100-ply rule`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Appraisal {
    /// The side that it is for.
    pub side: Colour,
    /// The result under every rule for that side. Its outcome is certain.
    pub verdict: Verdict,
}

impl Appraisal {
    /// The value for its side.
    pub fn value(self) -> Value {
        self.verdict
            .value()
            .expect("only a certain verdict is appraised")
    }

    /// Win, draw or loss for its side.
    pub fn outcome(self) -> Outcome {
        self.value().outcome()
    }

    /// The same position, for `side`.
    #[must_use]
    pub fn for_side(self, side: Colour) -> Self {
        Self {
            side,
            verdict: if side == self.side {
                self.verdict
            } else {
                !self.verdict
            },
        }
    }

    /// Who wins with perfect play, if anyone does.
    pub fn winner(self) -> Option<Colour> {
        match self.outcome() {
            Outcome::Win => Some(self.side),
            Outcome::Draw => None,
            Outcome::Loss => Some(!self.side),
        }
    }
}

impl fmt::Display for Appraisal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.winner() {
            Some(winner) if self.value().depth() == Some(Depth::new(0)) => {
                f.pad(&format!("{winner} has won"))
            }
            Some(winner) => f.pad(&format!("{winner} wins{}", self.verdict.qualifier())),
            None => self.verdict.fmt(f),
        }
    }
}

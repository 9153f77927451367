//! What a review says of one ply.

use super::appraisal::Appraisal;
use merels_probe::Outcome;
use merels_rules::{Colour, Move};

/// The most plies in [`ReviewedPly::line`].
pub const LINE_PLIES: usize = 8;

/// One ply of a [`Review`](crate::Review).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReviewedPly {
    /// The side that moved.
    pub side: Colour,
    /// Its move.
    pub play: Move,
    /// What the position before was worth to that side, if the tables can tell.
    pub before: Option<Appraisal>,
    /// What the position after is worth to that side, if the tables can tell.
    pub after: Option<Appraisal>,
    /// A best move, if the tables cover the position. It is the move that was played, unless
    /// another is better.
    pub best: Option<Move>,
    /// For a mistake, the best move and then best play by both sides, up to
    /// [`Review::LINE_PLIES`](crate::Review::LINE_PLIES). Otherwise empty.
    pub line: Vec<Move>,
}

impl ReviewedPly {
    /// If this ply is certain to have changed the result: the outcome that the mover had before it,
    /// and the worse one after it.
    pub fn mistake(&self) -> Option<(Outcome, Outcome)> {
        let had = self.before?.outcome();
        let left = self.after?.outcome();
        (left < had).then_some((had, left))
    }

    /// A mistake in words, such as `turns a win into a draw`.
    pub fn mistake_in_words(&self) -> Option<String> {
        self.mistake()
            .map(|(had, left)| format!("turns a {had} into a {left}"))
    }

    /// The sign of a ply that changed the result: `??` if it turned a win into a loss, and `?` if
    /// not.
    pub fn mark(&self) -> Option<&'static str> {
        match self.mistake()? {
            (Outcome::Win, Outcome::Loss) => Some("??"),
            _ => Some("?"),
        }
    }
}

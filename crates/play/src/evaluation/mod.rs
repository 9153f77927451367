//! A guess at what a position is worth, without looking ahead.

mod features;
#[allow(dead_code, reason = "only the trainer tells counts from other inputs")]
mod inputs;
mod network;
mod tuned;
mod weights;

pub use tuned::TUNED;
pub use weights::{Eval, MAN, PLAIN, ROOMY, Weights};

use merels_rules::Position;
use network::Network;

/// How one search judges the positions at its horizon.
#[derive(Clone, Copy)]
pub enum Evaluation {
    Sum(&'static Weights),
    Network(&'static Network),
}

impl Evaluation {
    /// The best that there is for a search from `root`.
    pub fn best_from(root: &Position) -> Self {
        Network::for_search_from(root).map_or(Self::Sum(&TUNED), Self::Network)
    }

    /// What to add to the searched worth of the move that leads to `after`. The network's first
    /// impression errs in other ways than its search does, so their sum is better than either.
    pub fn first_impression(self, after: &Position) -> Eval {
        match self {
            Self::Sum(_) => 0,
            Self::Network(network) => -network.evaluate_with_care(after),
        }
    }

    /// The nodes of search that one evaluation takes as long as, beside its own.
    #[inline]
    pub fn extra_nodes(self) -> u64 {
        match self {
            Self::Sum(_) => 0,
            Self::Network(_) => 3,
        }
    }

    /// The worth of `position` for the side to move.
    #[inline]
    pub fn of(self, position: &Position) -> Eval {
        match self {
            Self::Sum(weights) => weights.evaluate(position),
            Self::Network(network) => network.evaluate(position),
        }
    }
}

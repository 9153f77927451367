//! The weights of an evaluation, and the sum that they make of a position's features.

use super::features::{self, FEATURES, STAGES};
use merels_rules::Position;

/// A position's worth to the side to move, as the search estimates it.
pub type Eval = i16;

/// About what a man is worth.
pub const MAN: Eval = 100;

/// The weights of one stage of the game, in the order of [`features::count`].
#[derive(Clone, Copy)]
pub struct Stage {
    /// The worth of having the move.
    pub(super) turn: Eval,
    pub(super) mover: [Eval; FEATURES],
    pub(super) waiter: [Eval; FEATURES],
}

/// An evaluation: weights for each of [`features::stage`].
pub struct Weights(pub(super) [Stage; STAGES]);

/// A novice's view: men count, and little else does.
pub const PLAIN: Weights = Weights(
    [Stage {
        turn: 0,
        mover: [MAN, 0, 1, 6, 0, 0, -1, 1, 0, 0],
        waiter: [-MAN, 0, -1, -6, 0, 0, 1, -1, 0, 0],
    }; STAGES],
);

/// The same, for one who has learnt that men need room.
pub const ROOMY: Weights = Weights(
    [Stage {
        turn: 0,
        mover: [MAN, 0, 1, 6, 0, 0, -3, 3, 0, 0],
        waiter: [-MAN, 0, -1, -6, 0, 0, 3, -3, 0, 0],
    }; STAGES],
);

impl Weights {
    /// The worth of `position` for the side to move.
    #[inline]
    pub fn evaluate(&self, position: &Position) -> Eval {
        let stage = &self.0[features::stage(position)];
        let weigh = |side, weights: &[Eval; FEATURES]| -> Eval {
            features::count(position, side)
                .iter()
                .zip(weights)
                .map(|(count, weight)| count * weight)
                .sum()
        };
        stage.turn + weigh(position.mover(), &stage.mover) + weigh(position.waiter(), &stage.waiter)
    }
}

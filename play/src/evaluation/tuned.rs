//! The weights of Strong and Hard.

use super::{STAGES, Stage, Weights};

pub const TUNED: Weights = Weights(
    [Stage {
        turn: 0,
        mover: [100, 0, 3, 5, 60, 10, -8, 10, -10, 0],
        waiter: [-100, 0, -3, -5, -10, -50, 8, -10, 10, 0],
    }; STAGES],
);

//! The weights of Strong and Hard, as `examples/tune.rs` wrote them.

use super::weights::{Stage, Weights};

#[rustfmt::skip]
pub const TUNED: Weights = Weights([
    Stage {
        turn: -106,
        mover: [54, 87, 23, 44, 42, 7, -18, 24, -1, 0],
        waiter: [-43, -86, -25, -26, 2, -47, 20, -23, -7, 0],
    },
    Stage {
        turn: -84,
        mover: [66, 83, 26, 57, 45, 36, -18, 24, -5, 0],
        waiter: [-52, -86, -21, -47, -3, -33, 17, -26, 8, 0],
    },
    Stage {
        turn: -210,
        mover: [82, 71, 21, 55, 67, -25, -17, 16, -3, 0],
        waiter: [-55, -51, -17, -15, -47, -46, 17, -23, 4, 0],
    },
    Stage {
        turn: -33,
        mover: [90, 0, 17, 23, 96, 21, -14, 10, -14, 61],
        waiter: [-81, 0, -10, -14, -66, -28, 10, -12, 13, -69],
    },
    Stage {
        turn: 291,
        mover: [35, 0, 9, 18, 26, -16, -6, 1, 1, 0],
        waiter: [-87, 0, 0, 3, -25, -34, 0, 0, -4, -48],
    },
    Stage {
        turn: -423,
        mover: [109, 0, 2, -2, 142, -7, -1, 1, -3, 73],
        waiter: [-35, 0, -6, -14, -19, 7, 3, -1, 1, 0],
    },
    Stage {
        turn: 129,
        mover: [35, 0, 52, 141, 155, -9, 3, -3, -12, 0],
        waiter: [-35, 0, -23, -105, -94, -42, -2, 3, -5, 0],
    },
]);

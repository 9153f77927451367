//! Sets a model's dials, by coding a sample of the tiles with each turned up and down.

use super::plane::{Plane, busy_tiles};
use merels_tables::pocket::{Dials, Model};

/// The dials to start from. The large tables of nine men end up near them.
pub const USUAL: Dials = Dials {
    scale: 56,
    bias: 0,
    gain: 48,
};
/// As [`USUAL`], for the planes of a clock part after the first, of which the net knows little.
pub const FOR_LATER_PLANES: Dials = Dials { scale: 14, ..USUAL };
const SAMPLED_TILES: usize = 150;
const ROUNDS: usize = 2;

/// Each turns one dial by so many notches.
const TURNS: [fn(Dials, i8) -> Dials; 3] = [
    |dials, notches| Dials {
        gain: dials.gain.saturating_add_signed(8 * notches),
        ..dials
    },
    |dials, notches| Dials {
        scale: dials.scale.saturating_add_signed(3 * notches),
        ..dials
    },
    |dials, notches| Dials {
        bias: dials.bias.saturating_add(200 * i16::from(notches)),
        ..dials
    },
];

/// Enough of these `tiles` to tune by, from all over.
pub fn sample<T>(tiles: &[T]) -> impl Iterator<Item = &T> {
    tiles
        .iter()
        .step_by(tiles.len().div_ceil(SAMPLED_TILES).max(1))
}

/// Turns each dial from `start`, for as long as that makes `size` smaller.
pub fn best_dials(start: Dials, mut size: impl FnMut(Dials) -> usize) -> Dials {
    let mut best = start;
    let mut best_size = size(start);
    for turn in TURNS.iter().cycle().take(ROUNDS * TURNS.len()) {
        for notches in [1, -1] {
            loop {
                let turned = turn(best, notches);
                let turned_size = size(turned);
                if turned_size >= best_size {
                    break;
                }
                best = turned;
                best_size = turned_size;
            }
        }
    }
    best
}

/// Sets the dials of `model` to those that suit `plane`.
pub fn tune(model: &mut Model, plane: &Plane) {
    let tiles: Vec<_> = plane.sheets.iter().flat_map(busy_tiles).collect();
    model.dials = best_dials(model.dials, |dials| {
        model.dials = dials;
        let size = |&(_, frame, bits): &_| model.encode(plane.id, frame, bits).len();
        sample(&tiles).map(size).sum()
    });
}

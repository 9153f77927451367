//! Sets a model's dials, by coding a sample of the tiles with each turned up and down.

use super::plane::{Plane, busy_tiles};
use merels_tables::pocket::{Dials, Model};

/// The dials to start from. The large tables of nine men end up near them.
pub const USUAL: Dials = Dials {
    scale: 56,
    bias: 0,
    gain: 48,
};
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

/// Turns each dial of `model` for as long as that makes the sample smaller.
pub fn tune(model: &mut Model, plane: &Plane) {
    let tiles: Vec<_> = plane.sheets.iter().flat_map(busy_tiles).collect();
    let sample = || {
        tiles
            .iter()
            .step_by(tiles.len().div_ceil(SAMPLED_TILES).max(1))
    };
    let size = |model: &Model| -> usize {
        sample()
            .map(|&(_, frame, bits)| model.encode(plane.id, frame, bits).len())
            .sum()
    };
    let mut best_dials = model.dials;
    let mut best_size = size(model);
    for turn in TURNS.iter().cycle().take(ROUNDS * TURNS.len()) {
        for notches in [1, -1] {
            loop {
                model.dials = turn(best_dials, notches);
                let turned_size = size(model);
                if turned_size >= best_size {
                    break;
                }
                best_dials = model.dials;
                best_size = turned_size;
            }
        }
    }
    model.dials = best_dials;
}

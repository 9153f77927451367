//! The innermost loop of a sweep of bits, in which a vector holds eight patches of a row.
//!
//! A row is only a few vectors long, so what is done once for each edge counts most.

use super::recipe::{Band, Makers, Pull, Recipe};
use merels_tables::simd::{Cpu, Simd, Turn};
use merels_tables::{MOST_LANES, Symmetry, kernel};

const MOST_CHUNKS: usize = MOST_LANES.div_ceil(64);

/// Fills `band` as `recipe` says.
pub fn fill(cpu: Cpu, recipe: Recipe, band: Band) {
    kernel!(cpu, |simd| fill_with(simd, recipe, band));
}

#[inline(always)]
fn fill_with<S: Simd>(simd: S, recipe: Recipe, mut band: Band) {
    match recipe.start {
        Some(start) => merge::<S, true, true>(
            simd,
            recipe,
            Pull {
                makers: Makers::All,
                ..start
            },
            &mut band,
        ),
        None => band.cells[..8 * band.orbits.len() * band.pitch].fill(0),
    }
    // Each arm becomes a loop without the steps that it does not need.
    for &pull in recipe.pulls {
        match (pull.makers, pull.turn == Symmetry::IDENTITY) {
            (Makers::All, true) => merge::<S, false, false>(simd, recipe, pull, &mut band),
            (Makers::All, false) => merge::<S, false, true>(simd, recipe, pull, &mut band),
            _ => merge::<S, false, true>(simd, recipe, pull, &mut band),
        }
    }
}

/// Adds the flags that `pull` reads to `band`, or `REPLACES` its own by them. Unless it `TURNS`,
/// the pull's turn must be none.
#[inline(always)]
fn merge<S: Simd, const REPLACES: bool, const TURNS: bool>(
    simd: S,
    recipe: Recipe,
    pull: Pull,
    band: &mut Band,
) {
    let cells = pull.from.cells(recipe.shelf);
    let chunks = recipe.width.div_ceil(8).min(MOST_CHUNKS);
    // These bounds change nothing, and let the compiler see that no sum overflows.
    let from_pitch = 8 * pull.from.pitch.min(8 * MOST_CHUNKS);
    let pitch = 8 * band.pitch.min(8 * MOST_CHUNKS);
    let top = band.orbits.start as u8;
    let all = &mut *band.cells;
    for edge in pull.edges.from(&band.orbits) {
        let from = usize::from(edge.to) * from_pitch;
        let cells = cells[from..from + 64 * chunks].as_chunks().0;
        let to = usize::from(edge.from - top) * pitch;
        let best = all[to..to + 64 * chunks].as_chunks_mut().0;
        let turn = Turn {
            board: pull.turn,
            rows: edge.lane,
        };
        let filter = pull.makers.filter(edge);
        let columns = filter.columns.0.as_flattened().as_chunks().0;
        let rows = simd.splat_word(filter.rows);
        let flip = simd.splat_word(filter.flip);
        // With a fixed bound, the loop is unrolled without any steps to get it started.
        for nth in 0..MOST_CHUNKS {
            if nth == chunks {
                break;
            }
            let mut flags = simd.turn_rows(simd.load(&cells[nth]), turn);
            if TURNS {
                flags = simd.turn_columns(flags, turn.board);
            }
            if !REPLACES {
                let makers = simd.xor(simd.and(simd.load(&columns[nth]), rows), flip);
                flags = simd.or(simd.load(&best[nth]), simd.and(flags, makers));
            }
            best[nth] = simd.store(flags);
        }
    }
}

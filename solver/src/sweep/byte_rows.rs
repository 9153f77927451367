//! The innermost loop of a sweep of bytes, in which a vector holds one patch.

use super::cells::Cells;
use super::recipe::{Band, Filter, Pull, Recipe};
use merels_tables::kernel;
use merels_tables::simd::{Chunk, Cpu, Simd, Turn};

/// Fills `band` as `recipe` says.
pub fn fill<C: Cells>(cpu: Cpu, recipe: Recipe, band: Band) {
    kernel!(cpu, |simd| fill_with::<_, C>(simd, recipe, band));
}

#[inline(always)]
fn fill_with<S: Simd, C: Cells>(simd: S, recipe: Recipe, mut band: Band) {
    match recipe.start {
        Some(start) => merge::<S, C, C, true>(simd, recipe, start, &mut band),
        None => band.cells[..64 * band.orbits.len() * band.pitch].fill(0),
    }
    for &pull in recipe.pulls {
        if pull.from.is_stored && C::Stored::IS_BIT {
            merge::<S, C::Stored, C, false>(simd, recipe, pull, &mut band);
        } else {
            merge::<S, C, C, false>(simd, recipe, pull, &mut band);
        }
    }
}

/// Improves the cells of `band` by those of the kind `From` that `pull` reads, or `REPLACES` them.
#[inline(always)]
fn merge<S: Simd, From: Cells, C: Cells, const REPLACES: bool>(
    simd: S,
    recipe: Recipe,
    pull: Pull,
    band: &mut Band,
) {
    let plane = pull.from;
    let cells = plane.cells(recipe.shelf);
    let (down, step) = if plane.is_transposed {
        (1, plane.pitch)
    } else {
        (plane.pitch, 1)
    };
    let all = band.cells.as_chunks_mut().0;
    for edge in pull.edges.from(&band.orbits) {
        let best =
            &mut all[(usize::from(edge.from) - band.orbits.start) * band.pitch..][..recipe.width];
        let row = Row {
            cells: &cells[usize::from(edge.to) * down * From::PATCH..],
            step,
            is_transposed: plane.is_transposed,
            turn: Turn {
                board: pull.turn,
                rows: edge.lane,
            },
        };
        // Most edges are made in every position or in none, and need no filter.
        let filter = pull.makers.filter(edge);
        if REPLACES || (filter.rows, filter.flip) == (0, u64::MAX) {
            merge_row::<S, From, C, REPLACES>(simd, row, None, best);
        } else if (filter.rows, filter.flip) != (0, 0) {
            merge_row::<S, From, C, REPLACES>(simd, row, Some(filter), best);
        }
    }
}

/// A row of patches that are read one by one.
#[derive(Clone, Copy)]
struct Row<'a> {
    cells: &'a [u8],
    /// The patches from one to the next.
    step: usize,
    is_transposed: bool,
    turn: Turn,
}

#[inline(always)]
fn merge_row<S: Simd, From: Cells, C: Cells, const REPLACES: bool>(
    simd: S,
    row: Row,
    filter: Option<Filter>,
    best: &mut [Chunk],
) {
    for (nth, best) in best.iter_mut().enumerate() {
        let patch = if From::IS_BIT {
            simd.unpack(u64::from_le_bytes(row.cells.as_chunks().0[nth * row.step]))
        } else {
            simd.load(&row.cells.as_chunks().0[nth * row.step])
        };
        let mut cells = simd.turn_patch(patch, row.turn, row.is_transposed);
        if let Some(Filter {
            columns,
            rows,
            flip,
        }) = filter
        {
            cells = simd.and(
                cells,
                simd.unpack((u64::from_le_bytes(columns.0[nth]) & rows) ^ flip),
            );
        }
        if !REPLACES {
            cells = C::best(simd, simd.load(best), cells);
        }
        *best = simd.store(cells);
    }
}

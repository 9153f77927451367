//! The innermost loop of a sweep of bytes, in which a vector holds one patch.
//!
//! The rows that it reads lie all over a table, where the processor would not look for them. So the
//! merges of a band are listed first, and each prefetches the row of a later one.

use super::cells::Cells;
use super::recipe::{Band, Filter, Pull, Recipe};
use merels_tables::kernel;
use merels_tables::simd::{Chunk, Cpu, Simd, Turn};

/// A row is prefetched at least so many patches before it is read.
const LOOK_AHEAD: usize = 128;

/// A row of patches that is read, and the row of the band that it goes to.
#[derive(Clone, Copy)]
struct Merge<'a> {
    cells: &'a [u8],
    /// The bytes from one patch to the next.
    step: usize,
    is_transposed: bool,
    is_stored: bool,
    turn: Turn,
    filter: Filter,
    /// The first patch of its row in the band.
    to: usize,
}

/// Fills `band` as `recipe` says.
pub fn fill<C: Cells>(cpu: Cpu, recipe: Recipe, band: Band) {
    let mut merges = Vec::with_capacity(16 * band.orbits.len());
    if let Some(start) = recipe.start {
        list::<C>(recipe, start, &band, &mut merges);
    } else {
        band.cells[..64 * band.orbits.len() * band.pitch].fill(0);
    }
    let starts = merges.len();
    for &pull in recipe.pulls {
        list::<C>(recipe, pull, &band, &mut merges);
    }
    let all = band.cells.as_chunks_mut().0;
    let ahead = LOOK_AHEAD.div_ceil(recipe.width);
    kernel!(cpu, |simd| {
        for (nth, merge) in merges.iter().enumerate() {
            let later = merges.get(nth + ahead).unwrap_or(merge);
            let best = &mut all[merge.to..][..recipe.width];
            if nth < starts {
                run::<_, C, C, true>(simd, merge, None, later, best);
            } else if merge.is_stored && C::Stored::IS_BIT {
                improve::<_, C::Stored, C>(simd, merge, later, best);
            } else {
                improve::<_, C, C>(simd, merge, later, best);
            }
        }
    });
}

/// Adds the merges that `pull` makes in `band`.
fn list<'r, C: Cells>(
    recipe: Recipe<'r, '_>,
    pull: Pull<'r>,
    band: &Band,
    merges: &mut Vec<Merge<'r>>,
) {
    let plane = pull.from;
    let cells = plane.cells(recipe.shelf);
    let patch = if plane.is_stored {
        C::Stored::PATCH
    } else {
        C::PATCH
    };
    let (down, step) = if plane.is_transposed {
        (patch, patch * plane.pitch)
    } else {
        (patch * plane.pitch, patch)
    };
    for edge in pull.edges.from(&band.orbits) {
        let filter = pull.makers.filter(edge);
        if filter.passes_none() {
            continue;
        }
        merges.push(Merge {
            cells: &cells[usize::from(edge.to) * down..],
            step,
            is_transposed: plane.is_transposed,
            is_stored: plane.is_stored,
            turn: Turn {
                board: pull.turn,
                rows: edge.lane,
            },
            filter,
            to: (usize::from(edge.from) - band.orbits.start) * band.pitch,
        });
    }
}

/// Each arm becomes a loop of its own.
#[inline(always)]
fn improve<S: Simd, From: Cells, C: Cells>(
    simd: S,
    merge: &Merge,
    later: &Merge,
    best: &mut [Chunk],
) {
    if merge.filter.passes_all() {
        run::<S, From, C, false>(simd, merge, None, later, best)
    } else {
        run::<S, From, C, false>(simd, merge, Some(merge.filter), later, best)
    }
}

/// Improves `best` by the cells of the kind `From` that `merge` reads, or `REPLACES` it by them.
#[inline(always)]
fn run<S: Simd, From: Cells, C: Cells, const REPLACES: bool>(
    simd: S,
    &merge: &Merge,
    filter: Option<Filter>,
    &later: &Merge,
    best: &mut [Chunk],
) {
    let step = merge.step / From::PATCH;
    for (nth, best) in best.iter_mut().enumerate() {
        if !C::Stored::IS_BIT {
            simd.prefetch(later.cells.as_ptr().wrapping_add(nth * later.step));
        }
        let patch = if From::IS_BIT {
            simd.unpack(u64::from_le_bytes(merge.cells.as_chunks().0[nth * step]))
        } else {
            simd.load(&merge.cells.as_chunks().0[nth * step])
        };
        let mut cells = simd.turn_patch(patch, merge.turn, merge.is_transposed);
        if let Some(filter) = filter {
            let makers = u64::from_le_bytes(filter.columns.0[nth]) & filter.rows;
            cells = simd.and(cells, simd.unpack(makers ^ filter.flip));
        }
        if !REPLACES {
            cells = C::best(simd, simd.load(best), cells);
        }
        *best = simd.store(cells);
    }
}

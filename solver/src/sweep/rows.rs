//! The innermost loop of a sweep: rows improve other rows.

use super::cells::{Cells, MASK_ROWS};
use super::change::Edge;
use crate::simd::{Chunk, Simd};
use merels_tables::Symmetry;

/// For each edge of each list: improves row `before` of `best` by row `after` of `cells`, both
/// turned by `symmetry`, in the columns that the list's row of `masks` has set.
pub fn merge<S: Simd, C: Cells>(
    simd: S,
    best: &mut [Chunk],
    cells: &[Chunk],
    lists: &[(&[Edge], usize)],
    masks: &[Chunk],
    symmetry: Symmetry,
) {
    let pitch = masks.len() / MASK_ROWS;
    simd.run(
        #[inline(always)]
        || {
            for &(edges, mask) in lists {
                let mask = &masks[mask * pitch..][..pitch];
                // Rows of flags are so short that a loop over them would cost more than its body.
                match (pitch, symmetry == Symmetry::IDENTITY) {
                    (1, true) => short::<S, C, 1>(simd, best, cells, edges, mask, None),
                    (2, true) => short::<S, C, 2>(simd, best, cells, edges, mask, None),
                    (3, true) => short::<S, C, 3>(simd, best, cells, edges, mask, None),
                    (1, false) => short::<S, C, 1>(simd, best, cells, edges, mask, Some(symmetry)),
                    (2, false) => short::<S, C, 2>(simd, best, cells, edges, mask, Some(symmetry)),
                    (3, false) => short::<S, C, 3>(simd, best, cells, edges, mask, Some(symmetry)),
                    _ => long::<S, C>(simd, best, cells, edges, mask, symmetry),
                }
            }
        },
    );
}

#[inline(always)]
fn short<S: Simd, C: Cells, const PITCH: usize>(
    simd: S,
    best: &mut [Chunk],
    cells: &[Chunk],
    edges: &[Edge],
    mask: &[Chunk],
    symmetry: Option<Symmetry>,
) {
    let best = best.as_chunks_mut::<PITCH>().0;
    let cells = cells.as_chunks::<PITCH>().0;
    let mask = mask.as_chunks::<PITCH>().0[0];
    for &[before, after] in edges {
        let after = symmetry.map_or(after.into(), |symmetry| symmetry.move_lane(after.into()));
        improve::<S, C>(
            simd,
            &mut best[usize::from(before)],
            &cells[after],
            &mask,
            symmetry,
        );
    }
}

#[inline(always)]
fn long<S: Simd, C: Cells>(
    simd: S,
    best: &mut [Chunk],
    cells: &[Chunk],
    edges: &[Edge],
    mask: &[Chunk],
    symmetry: Symmetry,
) {
    let pitch = mask.len();
    for &[before, after] in edges {
        let before = usize::from(before) * pitch;
        let after = symmetry.move_lane(after.into()) * pitch;
        improve::<S, C>(
            simd,
            &mut best[before..][..pitch],
            &cells[after..][..pitch],
            mask,
            Some(symmetry),
        );
    }
}

#[inline(always)]
fn improve<S: Simd, C: Cells>(
    simd: S,
    best: &mut [Chunk],
    cells: &[Chunk],
    mask: &[Chunk],
    symmetry: Option<Symmetry>,
) {
    for n in 0..mask.len() {
        let mut cell = simd.load(&cells[n]);
        if let Some(symmetry) = symmetry {
            cell = C::turn(simd, cell, symmetry);
        }
        let masked = simd.and(cell, simd.load(&mask[n]));
        best[n] = simd.store(C::best(simd, simd.load(&best[n]), masked));
    }
}

//! What a sweep can carry for each position: a score or a count in a byte, or a flag in a bit.

use super::transpose;
use crate::simd::{Chunk, Simd};
use merels_tables::{Counts, Grid, Symmetry};
use std::sync::OnceLock;

/// By side (the mover first), by whether a man is wanted, and by place: a row with all bits set in
/// the columns that have, or lack, that side's man there.
pub type Masks = [[Vec<Chunk>; 2]; 2];

/// The place in [`Masks`], after those of a ring, whose row has every column set.
pub const EVERY_COLUMN: usize = 8;
pub const MASK_ROWS: usize = EVERY_COLUMN + 1;

/// One kind of cell, and how a sweep combines and moves it.
pub trait Cells {
    /// The chunks in a row with these columns.
    fn pitch(columns: Counts) -> usize;
    /// The better of two cells for the side that moves into them. A cell of 0 stands for no move.
    fn best<S: Simd>(simd: S, a: S::Vector, b: S::Vector) -> S::Vector;
    fn turn<S: Simd>(simd: S, a: S::Vector, symmetry: Symmetry) -> S::Vector;
    /// Writes the transpose of the rows of `from` that `rows` lists, in that order.
    fn transpose<S: Simd>(
        simd: S,
        from: &[Chunk],
        rows: &[u16],
        counts: [Counts; 2],
        to: &mut [Chunk],
    );
    fn masks(columns: Counts) -> &'static Masks;
}

/// A [`merels_tables::Score`] for each position.
pub struct Scores;

/// A count for each position. Those of all its moves are added up.
pub struct Tallies;

/// A bit for each position, so a byte for each orbit.
pub struct Flags;

/// Works out the [`Masks`] for these `columns`. `set` sets one lane of a row.
fn masks<C: Cells>(columns: Counts, set: fn(&mut [u8], usize)) -> Masks {
    let rows = |side: usize, wanted: bool| {
        let mut rows = vec![[0; 32]; MASK_ROWS * C::pitch(columns)];
        for (place, row) in rows.chunks_mut(C::pitch(columns)).enumerate() {
            for (lane, ring) in columns.lanes().iter().enumerate() {
                if place == EVERY_COLUMN || (ring.men()[side] >> place & 1 == 1) == wanted {
                    set(row.as_flattened_mut(), lane);
                }
            }
        }
        rows
    };
    [0, 1].map(|side| [false, true].map(|wanted| rows(side, wanted)))
}

impl Cells for Scores {
    #[inline(always)]
    fn pitch(columns: Counts) -> usize {
        Grid::pitch(columns) / 32
    }

    #[inline(always)]
    fn best<S: Simd>(simd: S, a: S::Vector, b: S::Vector) -> S::Vector {
        simd.max(a, b)
    }

    #[inline(always)]
    fn turn<S: Simd>(simd: S, a: S::Vector, symmetry: Symmetry) -> S::Vector {
        simd.turn_bytes(a, symmetry)
    }

    fn transpose<S: Simd>(
        simd: S,
        from: &[Chunk],
        rows: &[u16],
        counts: [Counts; 2],
        to: &mut [Chunk],
    ) {
        transpose::bytes(simd, from, rows, counts[1].lanes().len(), to);
    }

    fn masks(columns: Counts) -> &'static Masks {
        static MASKS: [OnceLock<Masks>; Counts::LEN] = [const { OnceLock::new() }; _];
        MASKS[columns.index()]
            .get_or_init(|| masks::<Self>(columns, |row, lane| row[lane] = u8::MAX))
    }
}

impl Cells for Tallies {
    #[inline(always)]
    fn pitch(columns: Counts) -> usize {
        Scores::pitch(columns)
    }

    #[inline(always)]
    fn best<S: Simd>(simd: S, a: S::Vector, b: S::Vector) -> S::Vector {
        simd.add(a, b)
    }

    #[inline(always)]
    fn turn<S: Simd>(simd: S, a: S::Vector, symmetry: Symmetry) -> S::Vector {
        Scores::turn(simd, a, symmetry)
    }

    fn transpose<S: Simd>(
        simd: S,
        from: &[Chunk],
        rows: &[u16],
        counts: [Counts; 2],
        to: &mut [Chunk],
    ) {
        Scores::transpose(simd, from, rows, counts, to);
    }

    fn masks(columns: Counts) -> &'static Masks {
        Scores::masks(columns)
    }
}

impl Cells for Flags {
    #[inline(always)]
    fn pitch(columns: Counts) -> usize {
        columns.lanes().len().div_ceil(8 * 32)
    }

    #[inline(always)]
    fn best<S: Simd>(simd: S, a: S::Vector, b: S::Vector) -> S::Vector {
        simd.or(a, b)
    }

    #[inline(always)]
    fn turn<S: Simd>(simd: S, a: S::Vector, symmetry: Symmetry) -> S::Vector {
        simd.turn_bits(a, symmetry)
    }

    fn transpose<S: Simd>(
        simd: S,
        from: &[Chunk],
        rows: &[u16],
        counts: [Counts; 2],
        to: &mut [Chunk],
    ) {
        transpose::bits(simd, from, rows, counts[1].lanes().len(), to);
    }

    fn masks(columns: Counts) -> &'static Masks {
        static MASKS: [OnceLock<Masks>; Counts::LEN] = [const { OnceLock::new() }; _];
        MASKS[columns.index()]
            .get_or_init(|| masks::<Self>(columns, |row, lane| row[lane / 8] |= 1 << (lane % 8)))
    }
}

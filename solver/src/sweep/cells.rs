//! What a sweep can carry for each position: a score or a count in a byte, or a flag in a bit.

use super::recipe::{Band, Recipe};
use super::{bit_rows, byte_rows};
use merels_tables::simd::{Cpu, Simd};

/// One kind of cell, and how a sweep combines it.
pub trait Cells: Sized + 'static {
    /// The kind that the tables which are read have.
    type Stored: Cells;

    /// Whether a cell is a bit, and not a byte.
    const IS_BIT: bool;

    /// The bytes of a patch.
    const PATCH: usize = if Self::IS_BIT { 8 } else { 64 };

    /// The better of two cells for the side that moves into them. A cell of 0 stands for no move.
    fn best<S: Simd>(simd: S, a: S::Vector, b: S::Vector) -> S::Vector;

    /// Fills `band` as `recipe` says.
    fn fill(cpu: Cpu, recipe: Recipe, band: Band) {
        if Self::IS_BIT {
            bit_rows::fill(cpu, recipe, band)
        } else {
            byte_rows::fill::<Self>(cpu, recipe, band)
        }
    }

    /// So many patches, rounded up to whole vectors.
    #[inline(always)]
    fn padded(patches: usize) -> usize {
        patches.next_multiple_of(64 / Self::PATCH)
    }
}

/// A [`merels_tables::Score`] for each position.
pub struct Scores;

/// A bit for each position, so a byte for each orbit.
pub struct Flags;

/// For each position, how many of its moves lead to a flag. A flag is read as a mask, which is -1,
/// so the count is negative.
pub struct Tallies;

impl Cells for Scores {
    type Stored = Self;
    const IS_BIT: bool = false;

    #[inline(always)]
    fn best<S: Simd>(simd: S, a: S::Vector, b: S::Vector) -> S::Vector {
        simd.max(a, b)
    }
}

impl Cells for Flags {
    type Stored = Self;
    const IS_BIT: bool = true;

    #[inline(always)]
    fn best<S: Simd>(simd: S, a: S::Vector, b: S::Vector) -> S::Vector {
        simd.or(a, b)
    }
}

impl Cells for Tallies {
    type Stored = Flags;
    const IS_BIT: bool = false;

    #[inline(always)]
    fn best<S: Simd>(simd: S, a: S::Vector, b: S::Vector) -> S::Vector {
        simd.add(a, b)
    }
}

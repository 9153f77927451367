//! Where the 64 children of a move lie in a grid, and how they are turned there.

use merels_rules::Board;
use merels_tables::simd::{Chunk, Simd, Turn};
use merels_tables::{Ring, Symmetry};

/// One of the two rings that tell the positions of a sheet apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Edge {
    Outer,
    Inner,
}

impl Edge {
    /// Its place among the rings of `board`.
    pub fn ring(self, board: Board) -> usize {
        match self {
            Self::Outer => 0,
            Self::Inner => board.points().len() / 8 - 1,
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Patch {
    /// Its place among the patches of the grid.
    pub number: u32,
    /// A byte each: the lanes of the outer and the inner ring within their orbits, the turn of the
    /// board, and whether the outer ring gives the row.
    pub turns: u32,
}

/// The patches that differ only in one ring.
#[derive(Clone, Copy)]
pub struct OpenPatch {
    /// The one with that ring's first lane.
    pub first: Patch,
    /// From one orbit of that ring to the next.
    pub stride: u32,
}

/// What a ring adds to an [`OpenPatch`].
#[derive(Clone, Copy, Default)]
pub struct RingPlace {
    orbit: u32,
    turns: u32,
}

impl RingPlace {
    #[inline]
    pub fn new(ring: Ring, edge: Edge) -> Self {
        let lane = ring.lane() as u32;
        Self {
            orbit: lane / 8,
            turns: (lane % 8) << (8 * edge as u32),
        }
    }
}

impl OpenPatch {
    #[inline(always)]
    pub fn with(self, ring: RingPlace) -> Patch {
        Patch {
            number: self.first.number + ring.orbit * self.stride,
            turns: self.first.turns | ring.turns,
        }
    }
}

impl Patch {
    /// Byte `8 * s + t` has the score of the men that were looked up, with their outer ring turned
    /// by the symmetry `s` and their inner ring by `t`.
    #[inline(always)]
    pub fn load<S: Simd>(self, simd: S, grid: &[Chunk]) -> S::Vector {
        // A turn leads from the leader to the ring only along the rows. So the inner ring is
        // brought there first, and then the outer.
        let [outer, inner, board, is_upright] = self.turns.to_le_bytes();
        let to_inner = Turn {
            board: Symmetry::IDENTITY,
            rows: Symmetry::new(inner.into()),
        };
        let to_outer = Turn {
            board: Symmetry::new(board.into()),
            rows: Symmetry::new(outer.into()),
        };
        let scores = simd.load(&grid[self.number as usize]);
        let by_inner = simd.turn_patch(scores, to_inner, is_upright != 0);
        simd.turn_patch(by_inner, to_outer, true)
    }
}

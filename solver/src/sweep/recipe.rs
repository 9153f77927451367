//! What the rows of a sheet are made of: for each of its moves, a row of another sheet.

use super::across::{Across, Mask};
use super::change::{Edge, EdgeList};
use merels_tables::Symmetry;
use merels_tables::bits::spread;
use std::ops::Range;

/// Where the cells of a sheet begin. A whole chunk can be loaded from any of its patches.
#[derive(Clone, Copy)]
pub enum Origin<'a> {
    At(&'a [u8]),
    /// So many bytes into the thread's shelf.
    Shelf(usize),
}

/// The cells of a sheet.
#[derive(Clone, Copy)]
pub struct Plane<'a> {
    pub origin: Origin<'a>,
    /// The patches from one row to the next, as they lie in memory.
    pub pitch: usize,
    /// Whether its rows lie there as columns. That cannot be in a sweep of bits.
    pub is_transposed: bool,
    /// Whether the cells are [`Cells::Stored`].
    pub is_stored: bool,
}

/// Which positions make a move.
#[derive(Clone, Copy)]
pub enum Makers {
    All,
    Across(Across),
}

/// Moves that lead to one sheet: each edge improves a row of patches by one of `from`.
#[derive(Clone, Copy)]
pub struct Pull<'a> {
    pub from: Plane<'a>,
    pub edges: &'static EdgeList,
    pub makers: Makers,
    /// Turns the board to the leader of its new middle ring.
    pub turn: Symmetry,
}

/// What the rows of a sheet are made of.
#[derive(Clone, Copy)]
pub struct Recipe<'r, 'a> {
    /// The patches of a row.
    pub width: usize,
    /// What they begin with, unless that is zeros. It has one edge for each.
    pub start: Option<Pull<'a>>,
    pub pulls: &'r [Pull<'a>],
    pub shelf: &'r [u8],
}

/// Rows that are filled.
pub struct Band<'a> {
    /// Their orbits in the sheet.
    pub orbits: Range<usize>,
    /// From the first of those on.
    pub cells: &'a mut [u8],
    /// The patches from one row to the next. A row is written in whole chunks, so unless this is
    /// [`Cells::padded`], the recipe may have only a start.
    pub pitch: usize,
}

impl<'a> Plane<'a> {
    #[inline(always)]
    pub fn cells(self, shelf: &'a [u8]) -> &'a [u8] {
        match self.origin {
            Origin::At(bytes) => bytes,
            Origin::Shelf(start) => &shelf[start..],
        }
    }
}

static NO_COLUMNS: Mask = Mask([[0; 8]; _]);

/// The positions of a row that make a move: `(columns & rows) ^ flip`, a patch of bits at a time.
#[derive(Clone, Copy)]
pub struct Filter {
    pub columns: &'static Mask,
    pub rows: u64,
    pub flip: u64,
}

impl Filter {
    /// The rows that `edge` is listed for.
    #[inline(always)]
    pub fn of(edge: &Edge) -> Self {
        Self {
            columns: &NO_COLUMNS,
            rows: 0,
            flip: spread(edge.rows),
        }
    }

    pub fn passes_all(self) -> bool {
        self.rows == 0 && self.flip == u64::MAX
    }

    pub fn passes_none(self) -> bool {
        self.rows == 0 && self.flip == 0
    }
}

impl Makers {
    #[inline(always)]
    pub fn filter(&self, edge: &Edge) -> Filter {
        match self {
            Self::All => Filter::of(edge),
            Self::Across(across) => across.filter(edge),
        }
    }
}

//! Where a position stands in the file: its tile, and its row and column there.

use super::order::Order;
use crate::{Counts, Layout, Men, Ring, Sheet, Symmetry, TableId};
use merels_rules::Board;

/// The rows and the columns of a full tile.
pub const SIDE: usize = 16;

/// A tile's symbols or scores, by row and column.
pub type Square = [[u8; SIDE]; SIDE];

/// The place of a position.
#[derive(Clone, Copy)]
pub struct Address {
    pub tile: u32,
    pub row: u8,
    pub column: u8,
    sheet: Sheet,
    offset: u32,
}

/// The rings along a tile's edges.
pub struct Frame<'a> {
    pub middle: Ring,
    pub rows: &'a [Ring],
    pub columns: &'a [Ring],
}

impl Frame<'_> {
    /// The rows that are stored. Beside a symmetric middle ring, the others are images of those.
    #[inline]
    pub fn stored_rows(&self) -> impl Iterator<Item = usize> {
        let symmetric = self.is_symmetric();
        (0..self.rows.len())
            .filter(move |&row| !symmetric || self.rows[row].is_least_beside(self.middle))
    }

    /// How many stored rows come before `row`.
    #[inline]
    pub fn closed_up(&self, row: usize) -> usize {
        if self.is_symmetric() {
            self.stored_rows().take_while(|&other| other < row).count()
        } else {
            row
        }
    }

    #[inline]
    fn is_symmetric(&self) -> bool {
        self.middle.facts().to_leader != 1
    }
}

pub struct Tiling {
    board: Board,
    /// Measured in tiles.
    pub layout: Layout,
}

fn tiles_along(counts: Counts) -> usize {
    counts.rings().len().div_ceil(SIDE)
}

/// Of the symmetries that take `middle` to its leader, the first that makes `outer` least.
#[inline]
pub fn settling(middle: Ring, outer: Ring) -> Symmetry {
    Symmetry::among(middle.facts().to_leader)
        .min_by_key(|&symmetry| outer.image(symmetry))
        .unwrap_or(Symmetry::IDENTITY)
}

/// The sheet of `men`, and their rings for its row and its column.
#[inline(always)]
pub fn settle(board: Board, men: Men) -> (Sheet, [Ring; 2]) {
    let [outer, middle, inner] = men.rings(board);
    let (outer, inner) = if outer.counts() <= inner.counts() {
        (outer, inner)
    } else {
        (inner, outer)
    };
    let symmetry = settling(middle, outer);
    let sheet = Sheet {
        middle: middle.image(symmetry),
        rows: outer.counts(),
        columns: inner.counts(),
    };
    (sheet, [outer.image(symmetry), inner.image(symmetry)])
}

impl Tiling {
    pub fn new(id: TableId) -> Self {
        let layout = Layout::new(id.board(), id.material.men(), |rows, columns| {
            tiles_along(rows) * tiles_along(columns)
        });
        Self {
            board: id.board(),
            layout,
        }
    }

    /// The address of `men`, who are as many as the table has.
    #[inline]
    pub fn locate(&self, order: &Order, men: Men) -> Address {
        let (sheet, [outer, inner]) = settle(self.board, men);
        let row = order.rank(outer);
        let column = order.rank(inner);
        let offset = (row / SIDE * tiles_along(sheet.columns) + column / SIDE) as u32;
        let tile = self.layout.place(sheet).start as u32 + offset;
        Address {
            tile,
            row: (row % SIDE) as u8,
            column: (column % SIDE) as u8,
            sheet,
            offset,
        }
    }
}

impl Address {
    /// The same column in the last row that a tile can have.
    pub fn in_last_row(self) -> Self {
        Self {
            row: SIDE as u8 - 1,
            ..self
        }
    }

    pub fn frame(self, order: &Order) -> Frame<'_> {
        frame(order, self.sheet, self.offset as usize)
    }
}

/// The first row and column of the tile at `offset` in `sheet`.
pub fn corner(sheet: Sheet, offset: usize) -> [usize; 2] {
    let across = tiles_along(sheet.columns);
    [offset / across * SIDE, offset % across * SIDE]
}

/// The frame of the tile at `offset` in `sheet`.
pub fn frame(order: &Order, sheet: Sheet, offset: usize) -> Frame<'_> {
    let [row, column] = corner(sheet, offset);
    let edge = |counts, first: usize| {
        let rings = order.rings(counts);
        &rings[first..rings.len().min(first + SIDE)]
    };
    Frame {
        middle: sheet.middle,
        rows: edge(sheet.rows, row),
        columns: edge(sheet.columns, column),
    }
}

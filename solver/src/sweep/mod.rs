//! The one kernel of the solver: for every position of a table, the best cell among its moves of
//! some kind.
//!
//! The plain way is to take a position, list its moves, and look each one up: some twenty cache
//! misses for one byte of result. The sweep turns that loop inside out. It takes one move, and
//! makes it in hundreds of positions at once.
//!
//! That works because of how a table is laid out. A *sheet* holds all positions with one middle
//! ring: a row for each outer ring, and a column for each inner ring. A move that leaves the inner
//! ring alone does the same to every position of a row, whatever its column. It leads to another
//! row, in this sheet or in that of another middle ring:
//!
//! ```text
//!             a sheet of parents                         a sheet of children
//!                inner rings                                 inner rings
//!           +-------------------+                       +-------------------+
//!    outer  |                   |     a7-d7             |                   |
//!    rings  | b e s t . . . . . | <-------------------- | 9 3 3 7 1 9 9 2 5 |
//!           |                   |  best = max(best,     |                   |
//!           +-------------------+      child & mask)    +-------------------+
//! ```
//!
//! So a move costs a load, a mask and a maximum for 32 positions. Three things stand in the way.
//!
//! - **Symmetry.** Only one of a middle ring's eight images has a sheet, so a move that changes the
//!   middle ring may have to turn the board. Columns come in *orbits* of eight, and a turn is the
//!   same shuffle within each.
//! - **Mills.** A move that closes a mill leads to another table than a quiet one. Along a ring,
//!   the row tells which it is. Across the rings it depends on the inner ring too, and a mask picks
//!   the columns.
//! - **The inner ring.** Its moves run along a row and not between rows. But the outer and the
//!   inner ring are mirror images, so they are the outer ring's moves on the transposed sheet.
//!
//! A *cell* is what is carried for one position: a score, of which the greatest counts; a flag; or
//! a count. Everything here is seen as the table that the moves lead to sees it: the side that
//! moves is its waiter.

mod across;
mod action;
mod cells;
mod change;
mod kept;
mod rows;
mod sheet;
mod sizes;
mod transpose;

pub use action::Action;
pub use cells::{Cells, Flags, Scores, Tallies};
pub use sheet::{Source, Sweep};
pub use sizes::MOST_LANES;

use crate::simd::{Chunk, Simd};
use across::Across;
use kept::Transposes;
use merels_rules::Board;
use merels_tables::{Counts, Grid, Ring, Sheet};
use rayon::prelude::*;
use sizes::{IN_ORDER, MOST_CHUNKS};
use std::cell::RefCell;

/// Room for the cells of any sheet.
#[repr(align(64))]
struct Buffer([Chunk; MOST_CHUNKS]);

thread_local! {
static BUFFERS: RefCell<([Box<Buffer>; 4], Transposes)> = {
        let buffers = std::array::from_fn(|_| Box::new(Buffer([[0; 32]; _])));
        RefCell::new((buffers, Transposes::new()))
    };
}

/// What no move from a sheet changes: the waiter's men on the middle ring, and how the rest divide
/// between the others.
///
/// Only sheets that agree in this read the same sheets. Swept one after another, they find those in
/// the cache.
fn neighbourhood(sheet: Sheet) -> (Ring, usize) {
    let waiters = Ring::new([0, sheet.middle.men()[1]]);
    let fewer = sheet.rows.men()[1].min(sheet.columns.men()[1]);
    (waiters.leader().0, fewer)
}

/// What no slide to or from the inner ring changes. The sheets that agree in this read the same
/// [`Transposes`].
fn family(board: Board, sheet: Sheet) -> (Ring, Counts) {
    let [mover, waiter] = sheet.middle.men();
    let staying = Ring::new([mover & !(board.spokes() as u8), waiter]);
    (staying.leader().0, sheet.rows)
}

impl<S: Simd, C: Cells> Sweep<'_, S, C> {
    /// Calls `visit` with each sheet of `grid`, its slots, and the best cells among their moves.
    ///
    /// After any move but a capture the other side is to move, so the mover of `grid` is the waiter
    /// of the sources. The padding at the end of a row of cells may hold any bytes.
    pub fn over(&self, grid: &mut Grid, visit: impl Fn(Sheet, &mut [Chunk], Rows) + Sync) {
        let nothing = vec![(); grid.index().layout().sheets().count()];
        self.sum_over(grid, nothing, |sheet, slots, cells, ()| {
            visit(sheet, slots, cells);
            0
        });
    }

    /// As [`Sweep::over`], with one of `items` for each sheet, and a count from each.
    pub fn sum_over<T: Send>(
        &self,
        grid: &mut Grid,
        items: Vec<T>,
        visit: impl Fn(Sheet, &mut [Chunk], Rows, &mut T) -> usize + Sync,
    ) -> usize {
        let (index, bytes) = grid.parts();
        let mut sheets: Vec<_> = index.layout().split(bytes).into_iter().zip(items).collect();
        let family = |sheet| family(self.board, sheet);
        sheets.par_sort_by_cached_key(|((sheet, _), _)| (neighbourhood(*sheet), family(*sheet)));
        let families: Vec<_> = sheets
            .chunk_by_mut(|((a, _), _), ((b, _), _)| family(*a) == family(*b))
            .collect();
        let sweep = |sheets: &mut [((Sheet, &mut [u8]), T)]| {
            BUFFERS.with_borrow_mut(|(buffers, kept)| {
                kept.clear();
                let each = sheets.iter_mut().map(|((sheet, slots), item)| {
                    visit(
                        *sheet,
                        slots.as_chunks_mut().0,
                        self.best_cells(*sheet, buffers, kept),
                        item,
                    )
                });
                each.sum::<usize>()
            })
        };
        families.into_par_iter().with_max_len(8).map(sweep).sum()
    }

    /// The best cells among the moves from each position of `sheet`.
    fn best_cells<'b>(
        &self,
        sheet: Sheet,
        buffers: &'b mut [Box<Buffer>; 4],
        kept: &mut Transposes,
    ) -> Rows<'b> {
        let [best, turned, a, b] = buffers.each_mut().map(|buffer| &mut buffer.0[..]);
        let pitch = C::pitch(sheet.columns);
        if self.action == Action::Capture {
            self.sheet(sheet, best, [turned, a, b], kept);
            return Rows {
                cells: best,
                pitch,
                order: &IN_ORDER,
            };
        }
        // Exchanging the sides reorders both rows and columns. So sweep the transposed sheet, and
        // transpose it back: that can pick its rows in any order at no cost.
        let across = Across::new(sheet);
        self.sheet(across.sheet, best, [turned, a, b], kept);
        let counts = [across.sheet.rows, across.sheet.columns];
        C::transpose(self.simd, best, across.there(sheet.columns), counts, turned);
        Rows {
            cells: turned,
            pitch,
            order: across.there(sheet.rows),
        }
    }
}

/// The best cells of a sheet, row by row.
#[derive(Clone, Copy)]
pub struct Rows<'a> {
    cells: &'a [Chunk],
    pitch: usize,
    order: &'a [u16],
}

impl Rows<'_> {
    #[inline(always)]
    pub fn row(&self, row: usize) -> &[Chunk] {
        &self.cells[usize::from(self.order[row]) * self.pitch..][..self.pitch]
    }
}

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
//! Rows come in *orbits* of eight, which are the images of one ring, and so do columns. The same
//! move, turned, serves all eight rows. So a move costs a load, a shuffle, a mask and a maximum for
//! a [patch](merels_tables::Patches) of 64 positions. Three things stand in the way.
//!
//! - **Symmetry.** Only one of a middle ring's eight images has a sheet, so a move that changes the
//!   middle ring may have to turn the board. That is the same shuffle within each patch.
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
mod bit_rows;
mod byte_rows;
mod cells;
mod change;
mod pulls;
mod recipe;
mod room;
mod sheet;
mod transpose;

pub use action::Action;
pub use cells::{Flags, Scores, Tallies};
pub use sheet::{Source, Sweep};

use cells::Cells;
use merels_rules::Board;
use merels_tables::{Counts, Grid, Layout, Ring, Sheet, cores};
use room::Room;
use std::{cell::RefCell, ops::Range};

thread_local! {
    static ROOM: RefCell<Room> = RefCell::default();
}

/// Patches of a sheet that is swept, with their part of what the sweep is to change.
pub struct Target<'a> {
    pub sheet: Sheet,
    /// Their slots in the sheet.
    pub place: Range<usize>,
    pub cells: &'a mut [u8],
    pub flags: &'a mut [u8],
}

impl<'a> Target<'a> {
    /// The sheets of `grid`, without any flags.
    pub fn of(grid: &'a mut Grid) -> Vec<Self> {
        let (index, slots) = grid.parts();
        Self::all(index.layout(), slots, &mut [])
    }

    /// The sheets of `layout`. There is a byte or a bit of `cells` for each slot, and a bit of
    /// `flags` unless they are empty.
    pub fn all(layout: &Layout, mut cells: &'a mut [u8], mut flags: &'a mut [u8]) -> Vec<Self> {
        let slots_in_byte = if cells.len() < layout.size() { 8 } else { 1 };
        let target = |(sheet, place): (Sheet, Range<usize>)| Self {
            sheet,
            place: 0..place.len(),
            cells: cells
                .split_off_mut(..place.len() / slots_in_byte)
                .unwrap_or_default(),
            flags: flags.split_off_mut(..place.len() / 8).unwrap_or_default(),
        };
        layout.sheets().map(target).collect()
    }

    /// Those of its patches that have these numbers.
    fn part(&mut self, patches: Range<usize>) -> Target<'_> {
        let all = self.place.len() / 64;
        let share = |bytes: &[u8]| {
            let patch = bytes.len() / all;
            patch * patches.start..patch * patches.end
        };
        let cells = share(self.cells);
        let flags = share(self.flags);
        Target {
            sheet: self.sheet,
            place: self.place.start + 64 * patches.start..self.place.start + 64 * patches.end,
            cells: &mut self.cells[cells],
            flags: &mut self.flags[flags],
        }
    }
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
/// transposes. The counts come first, since moves within the middle ring keep those too.
fn family(board: Board, sheet: Sheet) -> (Counts, Ring) {
    let [mover, waiter] = sheet.middle.men();
    let staying = Ring::new([mover & !(board.spokes() as u8), waiter]);
    (sheet.rows, staying.leader().0)
}

/// Changes a target by the best cells among its moves, and counts something.
pub type Visit<'v> = dyn Fn(Target, &[u8]) -> usize + Sync + 'v;

/// Calls `visit` for each run of `targets` that read the same transposes, on all threads.
fn in_families(
    board: Board,
    mut targets: Vec<Target>,
    visit: &(dyn Fn(&mut [Target]) -> usize + Sync),
) -> usize {
    let family = |target: &Target| family(board, target.sheet);
    targets.sort_by_cached_key(|target| (neighbourhood(target.sheet), family(target)));
    let families = targets.chunk_by_mut(|a, b| family(a) == family(b));
    cores::map(families, visit).into_iter().sum()
}

impl<C: Cells> Sweep<'_, C> {
    /// Calls `visit` with each of the `targets`, and adds up what it gives.
    ///
    /// After any move but a capture the other side is to move, so the mover of the targets is the
    /// waiter of the sources.
    pub fn over(&self, targets: Vec<Target>, visit: &Visit) -> usize {
        in_families(self.board, targets, &|family| {
            ROOM.with_borrow_mut(|room| {
                room.shelf.clear();
                family
                    .iter_mut()
                    .map(|target| self.sheet(target, room, visit))
                    .sum()
            })
        })
    }
}

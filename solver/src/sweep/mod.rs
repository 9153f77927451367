//! The one kernel of the solver: for every position of a table, the best cell among its moves of some kind.
//!
//! The plain way is to take a position, list its moves, and look each one up: some twenty cache misses for one byte of
//! result. The sweep turns that loop inside out. It takes one move, and makes it in hundreds of positions at once.
//!
//! That works because of how a table is laid out. A *sheet* holds all positions with one middle ring: a row for each
//! outer ring, and a column for each inner ring. A move that leaves the inner ring alone does the same to every
//! position of a row, whatever its column. It leads to another row, in this sheet or in that of another middle ring:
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
//! - **Symmetry.** Only one of a middle ring's eight images has a sheet, so a move that changes the middle ring may
//!   have to turn the board. Columns come in *orbits* of eight, and a turn is the same shuffle within each.
//! - **Mills.** A move that closes a mill leads to another table than a quiet one. Along a ring, the row tells which
//!   it is. Across the rings it depends on the inner ring too, and a mask picks the columns.
//! - **The inner ring.** Its moves run along a row and not between rows. But the outer and the inner ring are mirror
//!   images, so they are the outer ring's moves on the transposed sheet.
//!
//! A *cell* is what is carried for one position: a score, of which the greatest counts; a flag; or a count.
//! Everything here is seen as the table that the moves lead to sees it: the side that moves is its waiter.

mod across;
mod action;
mod cells;
mod change;
mod routes;
mod rows;
mod transpose;

pub use action::Action;
pub use cells::{Cells, Flags, Scores, Tallies};
pub use routes::{Routes, Slot, Trail};

use crate::simd::{Chunk, Simd};
use across::Across;
use action::Leg;
use arrayvec::ArrayVec;
use change::{Change, Edge, Edges, RingMove};
use merels_rules::Board;
use merels_tables::{Grid, Layout, Sheet, Symmetry};
use rayon::prelude::*;
use std::{cell::RefCell, marker::PhantomData};

/// A table to read, and which of the moves lead to it.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub layout: &'a Layout,
    pub bytes: &'a [u8],
    /// Whether these are the moves whose man stands in a mill, or all the others.
    pub in_mill: bool,
}

impl<'a> Source<'a> {
    pub fn new(grid: &'a Grid, in_mill: bool) -> Self {
        Self { layout: grid.index().layout(), bytes: grid.bytes(), in_mill }
    }
}

pub struct Sweep<'a, S, C> {
    simd: S,
    board: Board,
    action: Action,
    sources: &'a [Source<'a>],
    cells: PhantomData<fn() -> C>,
}

/// Whether the man that a move is about stands in a mill.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mill {
    Open,
    Closed,
    /// The outer and the middle ring have their men at this place, so the column decides.
    IfInnerManAt(usize),
}

/// The most lanes that any counts have.
const MOST_LANES: usize = 608;

static IN_ORDER: [u16; MOST_LANES] = {
    let mut lanes = [0; MOST_LANES];
    let mut lane = 0;
    while lane < MOST_LANES {
        lanes[lane] = lane as u16;
        lane += 1;
    }
    lanes
};

/// The place in [`Cells::masks`] whose row has every column set.
const EVERY_COLUMN: usize = 8;

/// Room for the largest sheet.
#[repr(align(64))]
struct Buffer([Chunk; MOST_LANES * MOST_LANES / 32]);

thread_local! {
    static BUFFERS: RefCell<[Box<Buffer>; 4]> = RefCell::new(std::array::from_fn(|_| Box::new(Buffer([[0; 32]; _]))));
}

impl<'a, S: Simd, C: Cells> Sweep<'a, S, C> {
    pub fn new(simd: S, board: Board, action: Action, sources: &'a [Source<'a>]) -> Self {
        Self { simd, board, action, sources, cells: PhantomData }
    }

    /// Calls `visit` with each sheet of `grid`, its slots, and the best cells among their moves.
    ///
    /// After any move but a capture the other side is to move, so the mover of `grid` is the waiter of the
    /// sources. The rows of cells are padded with anything.
    pub fn over(&self, grid: &mut Grid, visit: impl Fn(Sheet, &mut [Chunk], Rows) + Sync) {
        let nothing = vec![(); grid.index().layout().sheets().count()];
        self.over_each(grid, nothing, |sheet, slots, cells, ()| visit(sheet, slots, cells));
    }

    /// As [`Sweep::over`], with one of `items` for each sheet, and a result from each.
    pub fn over_each<T: Send, R: Send>(
        &self,
        grid: &mut Grid,
        items: Vec<T>,
        visit: impl Fn(Sheet, &mut [Chunk], Rows, T) -> R + Sync,
    ) -> Vec<R> {
        let (index, bytes) = grid.parts();
        let sweep = |((sheet, slots), item): ((Sheet, &mut [u8]), T)| {
            BUFFERS.with_borrow_mut(|buffers| {
                let [best, spare @ ..] = buffers.each_mut().map(|buffer| &mut buffer.0[..]);
                let (slots, pitch) = (slots.as_chunks_mut().0, C::pitch(sheet.columns));
                if self.action == Action::Capture {
                    self.sheet(sheet, best, spare);
                    return visit(sheet, slots, Rows { cells: best, pitch, order: &IN_ORDER }, item);
                }
                // Exchanging the sides reorders rows and columns. A transpose reorders its rows for nothing.
                let (across, [turned, a, b]) = (Across::new(sheet), spare);
                self.sheet(across.sheet, best, [turned, a, b]);
                let counts = [across.sheet.rows, across.sheet.columns];
                C::transpose(self.simd, best, across.there(sheet.columns), counts, turned);
                visit(sheet, slots, Rows { cells: turned, pitch, order: across.there(sheet.rows) }, item)
            })
        };
        index.layout().split(bytes).into_par_iter().zip(items).with_max_len(32).map(sweep).collect()
    }

    fn len(sheet: Sheet) -> usize {
        sheet.rows.lanes().len() * C::pitch(sheet.columns)
    }

    fn transpose(&self, sheet: Sheet, from: &[Chunk], to: &mut [Chunk]) {
        C::transpose(self.simd, from, &IN_ORDER[..sheet.rows.lanes().len()], [sheet.rows, sheet.columns], to);
    }

    /// The best cells of `sheet`, which need not be upright.
    fn sheet(&self, sheet: Sheet, best: &mut [Chunk], [across, fetched, lifted]: [&mut [Chunk]; 3]) {
        self.outer_moves(sheet, best, fetched, lifted);
        if sheet.rows == sheet.columns {
            self.transpose(sheet, best, fetched);
        } else {
            self.outer_moves(sheet.transposed(), across, fetched, lifted);
            if !sheet.is_upright() {
                self.middle_moves(sheet.transposed(), across, fetched);
            }
            self.transpose(sheet.transposed(), across, fetched);
        }
        if sheet.is_upright() {
            self.middle_moves(sheet, best, lifted);
        }
        let simd = self.simd;
        simd.run(
            #[inline(always)]
            || {
                for (best, other) in best[..Self::len(sheet)].iter_mut().zip(&*fetched) {
                    *best = simd.store(C::best(simd, simd.load(best), simd.load(other)));
                }
            },
        );
    }

    /// The best cells among the moves that start on the outer ring, or go there from the middle.
    fn outer_moves(&self, sheet: Sheet, best: &mut [Chunk], fetched: &mut [Chunk], lifted: &mut [Chunk]) {
        best[..Self::len(sheet)].fill([0; 32]);
        for source in self.sources {
            self.action
                .outer_legs(self.board, sheet.middle)
                .for_each(|leg| self.pull(source, sheet, leg, best, fetched));
            for &place in self.action.crossings(self.board) {
                self.cross(source, sheet, place, best, fetched, lifted);
            }
        }
    }

    /// Improves `best` by the moves within the middle ring. On an upright sheet they need no transpose.
    fn middle_moves(&self, sheet: Sheet, best: &mut [Chunk], fetched: &mut [Chunk]) {
        for source in self.sources {
            self.action
                .middle_legs(self.board, sheet.middle)
                .for_each(|leg| self.pull(source, sheet, leg, best, fetched));
        }
    }

    /// The moves from the outer ring straight to the inner: the man is lifted here, and put down on the transpose.
    fn cross(
        &self,
        source: &Source,
        sheet: Sheet,
        place: Option<u8>,
        best: &mut [Chunk],
        fetched: &mut [Chunk],
        lifted: &mut [Chunk],
    ) {
        let lifts = Change::Leave(place).edges(sheet.rows);
        let Some(rows) = lifts.counts else { return };
        let across = Sheet { rows, ..sheet }.transposed();
        lifted[..Self::len(across)].fill([0; 32]);
        let landing = Leg { middle: Change::Stay.of(sheet.middle)[0], outer: Change::Enter(place) };
        self.pull(source, across, landing, lifted, fetched);
        self.transpose(across, lifted, fetched);
        let (pitch, masks) = (C::pitch(sheet.columns), &C::masks(sheet.columns)[0][0]);
        rows::merge::<S, C>(
            self.simd,
            best,
            fetched,
            &[(&lifts.others, EVERY_COLUMN)],
            masks,
            pitch,
            Symmetry::IDENTITY,
        );
    }

    /// The edges that lead to `source` together with `step` of the middle ring. With each list goes the place
    /// at which the inner ring decides whether there is a mill across the rings.
    fn lists<'e>(&self, source: &Source, step: RingMove, edges: &'e Edges) -> ArrayVec<(&'e [Edge], usize), 9> {
        let (spokes, mut lists) = (self.board.spokes() as u8, ArrayVec::new());
        let mut add = |edges: &'e [Edge], mill: Mill| match mill {
            _ if edges.is_empty() => {}
            Mill::IfInnerManAt(place) => lists.push((edges, place)),
            _ if (mill == Mill::Closed) == source.in_mill => lists.push((edges, EVERY_COLUMN)),
            _ => {}
        };
        let beside = step.after.men()[self.action.side()] & spokes;
        match step.focus.map(usize::from) {
            Some(place) if !step.mill && spokes >> place & 1 != 0 => {
                let [lacking, having] = &edges.by_man[self.action.side()][place];
                add(lacking, Mill::Open);
                add(having, Mill::IfInnerManAt(place));
            }
            Some(_) => add(&edges.others, if step.mill { Mill::Closed } else { Mill::Open }),
            None => {
                add(&edges.mills, Mill::Closed);
                for (place, edges) in edges.by_focus.iter().enumerate() {
                    add(edges, if beside >> place & 1 != 0 { Mill::IfInnerManAt(place) } else { Mill::Open });
                }
            }
        }
        lists
    }

    /// Improves `best` by the moves of one leg.
    fn pull(&self, source: &Source, sheet: Sheet, leg: Leg, best: &mut [Chunk], fetched: &mut [Chunk]) {
        let Leg { middle: step, outer } = leg;
        let edges = outer.edges(sheet.rows);
        let lists = self.lists(source, step, edges);
        let Some(rows) = edges.counts.filter(|_| !lists.is_empty()) else { return };
        let (middle, symmetry) = step.after.leader();
        let target = Sheet { middle, rows, columns: sheet.columns };
        let stored = |sheet| source.bytes[source.layout.place(sheet)].as_chunks().0;
        let cells = if target.is_upright() {
            stored(target)
        } else {
            self.transpose(target.transposed(), stored(target.transposed()), fetched);
            fetched
        };
        let masks = &C::masks(sheet.columns)[self.action.side()][usize::from(source.in_mill)];
        rows::merge::<S, C>(self.simd, best, cells, &lists, masks, C::pitch(sheet.columns), symmetry);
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

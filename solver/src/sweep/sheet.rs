//! The sweep of one sheet: its moves leg by leg, on the sheet and on its transpose.

use super::action::{Action, Leg};
use super::cells::{Cells, EVERY_COLUMN};
use super::change::{Change, Edge, Edges, RingMove};
use super::kept::Transposes;
use super::rows;
use super::sizes::IN_ORDER;
use crate::simd::{Chunk, Simd};
use arrayvec::ArrayVec;
use merels_rules::Board;
use merels_tables::{Grid, Layout, Sheet, Symmetry};
use std::marker::PhantomData;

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
        Self {
            layout: grid.index().layout(),
            bytes: grid.bytes(),
            in_mill,
        }
    }
}

/// The moves of one kind that lead to some tables, with cells of the kind `C`.
pub struct Sweep<'a, S, C> {
    pub(super) simd: S,
    pub(super) board: Board,
    pub(super) action: Action,
    sources: &'a [Source<'a>],
    cells: PhantomData<fn() -> C>,
}

/// Whether the man that lands, or that is captured, stands in a mill.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mill {
    Open,
    Closed,
    /// The outer and the middle ring have their men at this place, so the column decides.
    IfInnerManAt(usize),
}

impl<'a, S: Simd, C: Cells> Sweep<'a, S, C> {
    pub fn new(simd: S, board: Board, action: Action, sources: &'a [Source<'a>]) -> Self {
        Self {
            simd,
            board,
            action,
            sources,
            cells: PhantomData,
        }
    }

    fn len(sheet: Sheet) -> usize {
        sheet.rows.lanes().len() * C::pitch(sheet.columns)
    }

    fn transpose(&self, sheet: Sheet, from: &[Chunk], to: &mut [Chunk]) {
        C::transpose(
            self.simd,
            from,
            &IN_ORDER[..sheet.rows.lanes().len()],
            [sheet.rows, sheet.columns],
            to,
        );
    }

    /// The best cells of `sheet`, which need not be upright.
    pub(super) fn sheet(
        &self,
        sheet: Sheet,
        best: &mut [Chunk],
        [across, fetched, lifted]: [&mut [Chunk]; 3],
        kept: &mut Transposes,
    ) {
        self.outer_moves(sheet, best, [fetched, lifted], kept);
        if sheet.rows == sheet.columns {
            self.transpose(sheet, best, fetched);
        } else {
            self.outer_moves(sheet.transposed(), across, [fetched, lifted], kept);
            if !sheet.is_upright() {
                self.middle_moves(sheet.transposed(), across, kept);
            }
            self.transpose(sheet.transposed(), across, fetched);
        }
        if sheet.is_upright() {
            self.middle_moves(sheet, best, kept);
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
    fn outer_moves(
        &self,
        sheet: Sheet,
        best: &mut [Chunk],
        [fetched, lifted]: [&mut [Chunk]; 2],
        kept: &mut Transposes,
    ) {
        best[..Self::len(sheet)].fill([0; 32]);
        for source in self.sources {
            for &leg in &self.action.legs(self.board, sheet.middle).outer {
                self.pull(source, sheet, leg, best, kept);
            }
            for &place in self.action.crossings(self.board) {
                self.cross(source, sheet, place, best, [fetched, lifted], kept);
            }
        }
    }

    /// Improves `best` by the moves within the middle ring. On an upright sheet they need no
    /// transpose.
    fn middle_moves(&self, sheet: Sheet, best: &mut [Chunk], kept: &mut Transposes) {
        for source in self.sources {
            for &leg in &self.action.legs(self.board, sheet.middle).middle {
                self.pull(source, sheet, leg, best, kept);
            }
        }
    }

    /// The moves from the outer ring straight to the inner: the man is lifted here, and put down on
    /// the transpose.
    fn cross(
        &self,
        source: &Source,
        sheet: Sheet,
        place: Option<u8>,
        best: &mut [Chunk],
        [fetched, lifted]: [&mut [Chunk]; 2],
        kept: &mut Transposes,
    ) {
        let lifts = Change::Leave(place).edges(sheet.rows);
        let Some(rows) = lifts.counts else { return };
        let across = Sheet { rows, ..sheet }.transposed();
        lifted[..Self::len(across)].fill([0; 32]);
        let landing = Leg {
            middle: Change::Stay.of(sheet.middle)[0],
            outer: Change::Enter(place),
        };
        self.pull(source, across, landing, lifted, kept);
        self.transpose(across, lifted, fetched);
        let masks = &C::masks(sheet.columns)[0][0];
        rows::merge::<S, C>(
            self.simd,
            best,
            fetched,
            &[(&lifts.others, EVERY_COLUMN)],
            masks,
            Symmetry::IDENTITY,
        );
    }

    /// The edges that lead to `source` together with `step` of the middle ring. With each list goes
    /// the place at which the inner ring decides whether there is a mill across the rings.
    fn lists<'e>(
        &self,
        source: &Source,
        step: RingMove,
        edges: &'e Edges,
    ) -> ArrayVec<(&'e [Edge], usize), 9> {
        let spokes = self.board.spokes() as u8;
        let mut lists = ArrayVec::new();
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
            Some(_) if step.mill => add(&edges.others, Mill::Closed),
            Some(_) => add(&edges.others, Mill::Open),
            None => {
                add(&edges.mills, Mill::Closed);
                for (place, edges) in edges.by_focus.iter().enumerate() {
                    let mill = if beside >> place & 1 != 0 {
                        Mill::IfInnerManAt(place)
                    } else {
                        Mill::Open
                    };
                    add(edges, mill);
                }
            }
        }
        lists
    }

    /// Improves `best` by the moves of one leg.
    fn pull(
        &self,
        source: &Source,
        sheet: Sheet,
        leg: Leg,
        best: &mut [Chunk],
        kept: &mut Transposes,
    ) {
        let Leg {
            middle: step,
            outer,
        } = leg;
        let edges = outer.edges(sheet.rows);
        let lists = self.lists(source, step, edges);
        if lists.is_empty() {
            return;
        }
        let Some(rows) = edges.counts else {
            return;
        };
        let (middle, symmetry) = step.after.leader();
        let target = Sheet {
            middle,
            rows,
            columns: sheet.columns,
        };
        let stored = |sheet| source.bytes[source.layout.place(sheet)].as_chunks().0;
        let cells = if target.is_upright() {
            stored(target)
        } else {
            // Only slides read a transpose again. For other moves, clearing puts each new one where
            // the last one has warmed the cache.
            if self.action != Action::Slide {
                kept.clear();
            }
            let original = stored(target.transposed());
            kept.of(original, Self::len(target), |to| {
                self.transpose(target.transposed(), original, to)
            })
        };
        let masks = &C::masks(sheet.columns)[self.action.side()][usize::from(source.in_mill)];
        rows::merge::<S, C>(self.simd, best, cells, &lists, masks, symmetry);
    }
}

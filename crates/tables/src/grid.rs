//! A whole table in memory, a byte for each position, laid out for vector instructions.

use crate::pool::{Buffer, Pool};
use crate::ring::{Facts, RING_INDEX, RingIndex};
use crate::{Counts, Layout, Men, Patches, Score, Sheet, Symmetry, cores};

use merels_rules::Board;
use std::ops::RangeInclusive;
use std::{hint::select_unpredictable, io};

/// The scores of all positions with some number of men on the board.
///
/// The rows and the columns of each sheet are [`Counts::lanes`], so a symmetric position has
/// several slots. Whoever writes one must write them all: see [`GridIndex::for_each_copy`]. They
/// lie in [`Patches`].
pub struct Grid {
    index: GridIndex,
    bytes: Buffer,
}

/// Finds the slots of a [`Grid`].
#[derive(Clone)]
pub struct GridIndex {
    board: Board,
    men: [usize; 2],
    layout: Layout,
    rings: &'static RingIndex,
    /// By counts: their orbits. It is longer than need be, which spares a bounds check.
    widths: [u8; 64],
}

impl Grid {
    /// A grid of zeros for these `men` on `board`, the mover's first.
    ///
    /// # Errors
    /// If the system refuses the memory.
    pub fn new(board: Board, men: [usize; 2]) -> io::Result<Self> {
        let index = GridIndex::new(board, men);
        let bytes = Buffer::zeroed(index.layout.size())?;
        Ok(Self { index, bytes })
    }

    /// Its index.
    pub fn index(&self) -> &GridIndex {
        &self.index
    }

    /// All its slots, aligned to a page.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Its index, and all its slots for writing.
    pub fn parts(&mut self) -> (&GridIndex, &mut [u8]) {
        (&self.index, &mut self.bytes)
    }

    /// The score of `men`, who must be as many as the grid was made for.
    #[inline(always)]
    pub fn get(&self, men: Men) -> Score {
        Score(self.bytes[self.index.slot(men)])
    }

    /// The first position that has one of these `scores`, in a slot that is `wanted`.
    pub fn find(
        &self,
        scores: RangeInclusive<u8>,
        wanted: impl Fn(usize) -> bool + Sync,
    ) -> Option<Men> {
        const RUN: usize = 1 << 12;
        const RUNS: usize = 1 << 8;
        let (least, most) = scores.into_inner();
        let has_score = |byte: u8| byte.wrapping_sub(least) <= most - least;
        let in_run = |(nth, bytes): (usize, &[u8])| {
            // Most runs have none, which a test without branches finds at the speed of the memory.
            let nearest = bytes.iter().fold(u8::MAX, |nearest, byte| {
                nearest.min(byte.wrapping_sub(least))
            });
            if nearest > most - least {
                return None;
            }
            (nth * RUN..)
                .zip(bytes)
                .filter(|&(slot, &byte)| has_score(byte) && wanted(slot))
                .find_map(|(slot, _)| self.index.men_in(slot))
        };
        // The loop stops at its first error, so a find is passed as one.
        let in_part = |(part, bytes): (usize, &[u8])| {
            let found = (part * RUNS..).zip(bytes.chunks(RUN)).find_map(&in_run);
            found.map_or(Ok(()), Err)
        };
        cores::try_for_each(self.bytes.chunks(RUNS * RUN).enumerate(), in_part).err()
    }

    /// Gives `men` and all their images a score.
    pub fn set(&mut self, men: Men, score: Score) {
        self.index
            .for_each_copy(men, |slot| self.bytes[slot] = score.0);
    }
}

impl Pool {
    /// A grid whose slots hold whatever their last user left.
    pub fn grid(&self, index: GridIndex) -> io::Result<Grid> {
        let bytes = self.buffer(index.layout.size())?;
        Ok(Grid { index, bytes })
    }
}

impl GridIndex {
    /// The index of the grid with these `men` on `board`, the mover's first.
    pub fn new(board: Board, men: [usize; 2]) -> Self {
        let layout = Layout::new(board, men, |rows, columns| {
            rows.lanes().len() * columns.lanes().len()
        });
        let mut widths = [0; _];
        for counts in Counts::all() {
            widths[counts.index()] = (counts.lanes().len() / 8) as u8;
        }
        Self {
            board,
            men,
            layout,
            rings: &RING_INDEX,
            widths,
        }
    }

    /// The board.
    pub fn board(&self) -> Board {
        self.board
    }

    /// The men on it, the mover's first.
    pub fn men(&self) -> [usize; 2] {
        self.men
    }

    /// Where the sheets lie, in bytes.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// One of the slots of `men`.
    #[inline(always)]
    pub fn slot(&self, men: Men) -> usize {
        let (start, patches, [outer, middle, inner]) = self.sheet_of(men);
        let symmetry = Symmetry::new(middle.to_leader.trailing_zeros() as usize);
        start
            + patches.offset(
                symmetry.move_lane(outer.lane.into()),
                symmetry.move_lane(inner.lane.into()),
            )
    }

    /// The start and the patches of the sheet of `men`, and their rings with the one that gives the
    /// row first.
    #[inline(always)]
    fn sheet_of(&self, men: Men) -> (usize, Patches, [&Facts; 3]) {
        let [outer, middle, inner] = men.rings(self.board).map(|ring| self.rings.facts(ring));
        let (outer, inner) =
            select_unpredictable(outer.counts <= inner.counts, (outer, inner), (inner, outer));
        (
            self.layout.place_of(middle, outer.counts).start,
            Patches {
                width: self.widths[inner.counts.index() % 64].into(),
            },
            [outer, middle, inner],
        )
    }

    /// Calls `visit` with every slot of `men` and their images, some perhaps twice.
    #[inline(always)]
    pub fn for_each_copy(&self, men: Men, mut visit: impl FnMut(usize)) {
        let (start, patches, [outer, middle, inner]) = self.sheet_of(men);
        for symmetry in Symmetry::among(middle.to_leader) {
            let lane = |ring: &Facts, alias: Symmetry| {
                symmetry.move_lane(usize::from(ring.lane & !7) | alias.index())
            };
            for row in Symmetry::among(outer.from_leader) {
                for column in Symmetry::among(inner.from_leader) {
                    let row = lane(outer, row);
                    let column = lane(inner, column);
                    visit(start + patches.offset(row, column));
                    if outer.counts == inner.counts {
                        visit(start + patches.offset(column, row));
                    }
                }
            }
        }
    }

    /// The men in `slot`, if a file has an entry for it. Every position has one, and a few have
    /// more.
    pub fn men_in(&self, slot: usize) -> Option<Men> {
        if slot >= self.layout.size() {
            return None;
        }
        let (sheet, offset) = self.layout.sheet_at(slot);
        let (row, column) = Patches::of(sheet).lanes_at(offset);
        self.men_at(sheet, row, column)
    }

    /// The men in `slot`, which may be any copy.
    ///
    /// # Panics
    /// If the grid has no such slot.
    pub fn men_of(&self, slot: usize) -> Men {
        let (sheet, offset) = self.layout.sheet_at(slot);
        let (row, column) = Patches::of(sheet).lanes_at(offset);
        sheet.men(self.board, row, column)
    }

    /// How many positions `slot` stands for, with no symmetry removed. That is 0 unless a file has
    /// an entry for it.
    pub fn positions_in(&self, slot: usize) -> u64 {
        let Some(men) = self.men_in(slot) else {
            return 0;
        };
        let (sheet, _) = self.layout.sheet_at(slot);
        let [outer, ..] = men.rings(self.board);
        sheet.weight(outer).into()
    }

    /// As [`GridIndex::men_in`], by the row and column of an upright sheet.
    #[inline(always)]
    pub fn men_at(&self, sheet: Sheet, row: usize, column: usize) -> Option<Men> {
        let outer = *sheet.rows.lanes().get(row)?;
        let inner = *sheet.columns.lanes().get(column)?;
        let first =
            (outer.lane() == row) & (inner.lane() == column) & outer.is_least_beside(sheet.middle);
        first.then(|| Men::from_rings(self.board, [outer, sheet.middle, inner]))
    }
}

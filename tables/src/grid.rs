//! A whole table in memory, a byte for each position, laid out for vector instructions.

use crate::ring::{ATLAS, Atlas, Facts};
use crate::{Counts, Layout, Men, Score, Sheet, Symmetry};
use memmap2::MmapMut;
use merels_rules::Board;
use std::{hint::select_unpredictable, io};

/// Zeros, aligned to a page, that go back to the system as soon as they are dropped.
///
/// # Errors
/// If the system refuses the memory.
pub fn large_buffer(len: usize) -> io::Result<MmapMut> {
    let bytes = MmapMut::map_anon(len)?;
    // Huge pages are only advice: without them everything works, more slowly.
    #[cfg(target_os = "linux")]
    let _ = bytes.advise(memmap2::Advice::HugePage);
    Ok(bytes)
}

/// The scores of all positions with some number of men on the board.
///
/// The rows and the columns of each sheet are [`Counts::lanes`], so a symmetric position has several slots.
/// Whoever writes one must write them all: see [`GridIndex::for_each_copy`]. Rows are padded with draws to [`Grid::pitch`].
pub struct Grid {
    index: GridIndex,
    bytes: MmapMut,
}

/// Finds the slots of a [`Grid`].
#[derive(Clone)]
pub struct GridIndex {
    board: Board,
    men: [usize; 2],
    layout: Layout,
    pitches: [u16; Counts::LEN],
    atlas: &'static Atlas,
}

impl Grid {
    /// A grid of zeros for these `men` on `board`, the mover's first.
    ///
    /// # Errors
    /// If the system refuses the memory.
    pub fn new(board: Board, men: [usize; 2]) -> io::Result<Self> {
        let index = GridIndex::new(board, men);
        let bytes = large_buffer(index.layout.size())?;
        Ok(Self { index, bytes })
    }

    /// The bytes from one row to the next, in a sheet with these `columns`.
    pub fn pitch(columns: Counts) -> usize {
        columns.lanes().len().next_multiple_of(32)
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

    /// Gives `men` and all their images a score.
    pub fn set(&mut self, men: Men, score: Score) {
        self.index.for_each_copy(men, |slot| self.bytes[slot] = score.0);
    }
}

impl GridIndex {
    /// The index of the grid with these `men` on `board`, the mover's first.
    pub fn new(board: Board, men: [usize; 2]) -> Self {
        let layout = Layout::new(board, men, |rows, columns| rows.lanes().len() * Grid::pitch(columns));
        let mut pitches = [0; Counts::LEN];
        Counts::all().for_each(|counts| pitches[counts.index()] = Grid::pitch(counts) as u16);
        Self { board, men, layout, pitches, atlas: &ATLAS }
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

    /// The facts of the outer, middle and inner ring, exchanged to make the sheet upright.
    #[inline(always)]
    fn upright(&self, men: Men) -> [Facts; 3] {
        let [outer, middle, inner] = men.rings(self.board);
        // A choice between the facts themselves would go through memory, and stall.
        let stays = self.atlas.facts(outer).counts <= self.atlas.facts(inner).counts;
        let (outer, inner) = (select_unpredictable(stays, outer, inner), select_unpredictable(stays, inner, outer));
        [self.atlas.facts(outer), self.atlas.facts(middle), self.atlas.facts(inner)]
    }

    #[inline(always)]
    fn slot_at(&self, [outer, middle, inner]: [Facts; 3], symmetry: Symmetry, [row, column]: [usize; 2]) -> usize {
        let start = self.layout.place_of(middle.counts, usize::from(middle.lane / 8), outer.counts).start;
        start + symmetry.move_lane(row) * usize::from(self.pitches[inner.counts.index()]) + symmetry.move_lane(column)
    }

    /// One of the slots of `men`.
    #[inline(always)]
    pub fn slot(&self, men: Men) -> usize {
        let rings @ [outer, middle, inner] = self.upright(men);
        let symmetry = Symmetry::new(middle.to_leader.trailing_zeros() as usize);
        self.slot_at(rings, symmetry, [outer.lane.into(), inner.lane.into()])
    }

    /// Calls `visit` with every slot of `men` and their images, some perhaps twice.
    #[inline]
    pub fn for_each_copy(&self, men: Men, mut visit: impl FnMut(usize)) {
        let rings @ [outer, middle, inner] = self.upright(men);
        let lanes =
            |ring: Facts| Symmetry::among(ring.from_leader).map(move |s| usize::from(ring.lane & !7) | s.index());
        for symmetry in Symmetry::among(middle.to_leader) {
            for row in lanes(outer) {
                for column in lanes(inner) {
                    visit(self.slot_at(rings, symmetry, [row, column]));
                    if outer.counts == inner.counts {
                        visit(self.slot_at(rings, symmetry, [column, row]));
                    }
                }
            }
        }
    }

    /// The men in `slot`, unless it is padding or a copy that is easy to tell. Every position keeps a slot.
    #[inline]
    pub fn men_in(&self, slot: usize) -> Option<Men> {
        let (sheet, offset) = (slot < self.layout.size()).then(|| self.layout.sheet_at(slot))?;
        let pitch = usize::from(self.pitches[sheet.columns.index()]);
        self.men_at(sheet, offset / pitch, offset % pitch)
    }

    /// As [`GridIndex::men_in`], for a row and column of an upright sheet.
    #[inline]
    pub fn men_at(&self, sheet: Sheet, row: usize, column: usize) -> Option<Men> {
        let (outer, inner) = (*sheet.rows.lanes().get(row)?, *sheet.columns.lanes().get(column)?);
        let first = outer.lane() == row && inner.lane() == column && outer.is_least_beside(sheet.middle);
        first.then(|| Men::from_rings(self.board, [outer, sheet.middle, inner]))
    }
}

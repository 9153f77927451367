//! The position index: a table is a row of sheets.
//!
//! A position is turned until its middle ring is a leader, and its other rings are exchanged until
//! the one with the lesser counts is outside. A sheet holds the positions that then share their
//! middle ring and their counts: a row for each outer ring, and a column for each inner one.

use crate::Symmetry;
use crate::file::settling;
use crate::ring::Facts;
use crate::{Counts, Men, Ring};
use merels_rules::Board;

/// The positions of a table with one middle ring and the same counts on the other two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sheet {
    /// The middle ring, a leader.
    pub middle: Ring,
    /// The counts of the outer ring.
    pub rows: Counts,
    /// The counts of the inner ring.
    pub columns: Counts,
}

impl Sheet {
    /// The same positions with the outer and inner ring exchanged.
    #[must_use]
    pub fn transposed(self) -> Self {
        Self {
            rows: self.columns,
            columns: self.rows,
            ..self
        }
    }

    /// The men at a row and a column of lanes, on `board`.
    ///
    /// # Panics
    /// If the sheet has no such lane.
    #[inline]
    pub fn men(self, board: Board, row: usize, column: usize) -> Men {
        let outer = self.rows.lanes()[row];
        let inner = self.columns.lanes()[column];
        Men::from_rings(board, [outer, self.middle, inner])
    }

    /// The orbits of its rows.
    #[inline]
    pub fn height(self) -> usize {
        self.rows.lanes().len() / 8
    }

    /// The orbits of its columns.
    #[inline]
    pub fn width(self) -> usize {
        self.columns.lanes().len() / 8
    }

    /// How many positions an entry of a file stands for, in the row of `outer`.
    pub fn weight(self, outer: Ring) -> u32 {
        let images = if self.rows == self.columns { 8 } else { 16 };
        let symmetries = self.middle.facts().to_leader;
        // Most middle rings have no symmetry but the first, which changes nothing.
        if symmetries == 1 {
            return images;
        }
        let keeping =
            Symmetry::among(symmetries).filter(|&symmetry| outer.image(symmetry) == outer);
        images / keeping.count() as u32
    }

    /// The row that a file stores in place of `row`, and the turn that takes the board there.
    pub fn stored_row(self, row: usize) -> (usize, Symmetry) {
        let outer = self.rows.lanes()[row];
        let symmetry = settling(self.middle, outer);
        (outer.image(symmetry).lane(), symmetry)
    }

    /// Whether tables hold this sheet, and not only its transpose.
    pub fn is_upright(self) -> bool {
        self.rows <= self.columns
    }
}

/// The sheets that differ only in the leader of their middle ring. They have one size, and lie side
/// by side.
#[derive(Clone, Copy)]
struct Stack {
    counts: [Counts; 3],
    start: usize,
    sheet_len: usize,
}

impl Stack {
    /// Its sheets in order, with their places.
    fn sheets(self) -> impl Iterator<Item = (Sheet, std::ops::Range<usize>)> {
        let [middle, rows, columns] = self.counts;
        let leaders = middle.lanes().iter().step_by(8);
        let starts = (self.start..).step_by(self.sheet_len);
        leaders.zip(starts).map(move |(&middle, start)| {
            let sheet = Sheet {
                middle,
                rows,
                columns,
            };
            (sheet, start..start + self.sheet_len)
        })
    }
}

/// Where each sheet of a table lies, in whatever unit the sheets are measured.
#[derive(Clone)]
pub struct Layout {
    stacks: Vec<Stack>,
    /// By the counts of the middle and the outer ring: the stack's start, and the length of its
    /// sheets.
    directory: Vec<[u32; 2]>,
    len: usize,
}

impl Layout {
    /// Lays out the table with these `men` on `board`. `sheet_len` measures a sheet by its rows and
    /// columns.
    pub fn new(board: Board, men: [usize; 2], sheet_len: impl Fn(Counts, Counts) -> usize) -> Self {
        let mut layout = Self {
            stacks: Vec::new(),
            directory: vec![[0; 2]; Counts::LEN * Counts::LEN],
            len: 0,
        };
        let all: Vec<_> = Counts::all().map(|counts| (counts, counts.men())).collect();
        for &(middle, in_middle) in &all {
            if board == Board::Six && in_middle != [0, 0] {
                continue;
            }
            for &(rows, outside) in &all {
                let rest = [
                    men[0].wrapping_sub(in_middle[0] + outside[0]),
                    men[1].wrapping_sub(in_middle[1] + outside[1]),
                ];
                let Some(columns) = Counts::of(rest).filter(|&columns| rows <= columns) else {
                    continue;
                };
                let start = layout.len;
                let sheet_len = sheet_len(rows, columns);
                layout.stacks.push(Stack {
                    counts: [middle, rows, columns],
                    start,
                    sheet_len,
                });
                layout.directory[middle.index() * Counts::LEN + rows.index()] =
                    [start as u32, sheet_len as u32];
                layout.len += middle.lanes().len() / 8 * sheet_len;
            }
        }
        layout
    }

    /// The length of all sheets together.
    pub fn size(&self) -> usize {
        self.len
    }

    /// Every sheet in order, with its place.
    pub fn sheets(&self) -> impl Iterator<Item = (Sheet, std::ops::Range<usize>)> {
        self.stacks.iter().flat_map(|stack| stack.sheets())
    }

    /// Cuts `items`, which are [`Layout::size`] long, into their sheets.
    pub fn split<'a, T>(&self, mut items: &'a mut [T]) -> Vec<(Sheet, &'a mut [T])> {
        self.sheets()
            .map_while(|(sheet, place)| Some((sheet, items.split_off_mut(..place.len())?)))
            .collect()
    }

    /// Where an upright sheet of this table lies.
    #[inline]
    pub fn place(&self, sheet: Sheet) -> std::ops::Range<usize> {
        self.place_of(sheet.middle.facts(), sheet.rows)
    }

    /// Where the upright sheet with these `rows` lies, whose middle ring is the leader of `middle`.
    #[inline(always)]
    pub(crate) fn place_of(&self, middle: &Facts, rows: Counts) -> std::ops::Range<usize> {
        let [start, sheet_len] = self.directory[middle.counts.index() * Counts::LEN + rows.index()];
        let start = start as usize + usize::from(middle.lane / 8) * sheet_len as usize;
        start..start + sheet_len as usize
    }

    /// The sheet that holds `at`, which is below [`Layout::size`], and the offset within it.
    #[inline]
    pub(crate) fn sheet_at(&self, at: usize) -> (Sheet, usize) {
        let stack = self.stacks[self.stacks.partition_point(|stack| stack.start <= at) - 1];
        let [middle, rows, columns] = stack.counts;
        let within = at - stack.start;
        let middle = middle.lanes()[within / stack.sheet_len * 8];
        let sheet = Sheet {
            middle,
            rows,
            columns,
        };
        (sheet, within % stack.sheet_len)
    }
}

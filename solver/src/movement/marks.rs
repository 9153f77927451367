//! Marks on the children that matter to a step: those that make a parent win, or that keep it from
//! losing.
//!
//! Marking means reading a whole table. But a dense step mostly follows another, which has just had
//! every score of that table in hand. So each leaves behind the flags that the next would want.

use super::member::Member;
use super::step::Step;
use crate::error::SolveError;
use crate::grids::Memory;
use crate::simd::{Chunk, Simd};
use crate::sweep::{Cells, Flags, Scores};
use merels_tables::pool::Buffer;
use merels_tables::{Grid, GridIndex, Layout, Sheet};
use rayon::prelude::*;
use std::ops::RangeInclusive;

/// One set of flags waits for each table of a pair, while a third is written.
const SETS: usize = 3;

/// What a set of flags stands for: the place of a member, and the scores that are flagged in it.
type Wanted = (usize, RangeInclusive<u8>);

/// Room for a byte for each slot of a table, or for [`SETS`] of flags.
pub struct Marks {
    buffer: Buffer,
    set_len: usize,
    /// The place of each set, with what it flags. The one to be written over next comes first.
    sets: Vec<(usize, Option<Wanted>)>,
}

/// Where the sheets of a table's flags lie, in bytes.
pub fn flag_layout(index: &GridIndex) -> Layout {
    Layout::new(index.board(), index.men(), |rows, columns| {
        rows.lanes().len() * Flags::pitch(columns) * 32
    })
}

/// Flags the slots of a row that have one of the `marked` scores.
#[inline(always)]
fn flag_row<S: Simd>(simd: S, scores: &[Chunk], marked: &RangeInclusive<u8>, flags: &mut [u8]) {
    for (flags, scores) in flags.as_chunks_mut().0.iter_mut().zip(scores) {
        *flags = simd
            .pack(simd.within(simd.load(scores), marked))
            .to_le_bytes();
    }
}

/// Calls `mark` with each sheet of `children`, its scores, and its part of `marks`.
fn for_each_sheet(
    children: &Grid,
    layout: &Layout,
    marks: &mut [u8],
    mark: impl Fn(Sheet, &[Chunk], &mut [u8]) + Sync,
) {
    layout
        .split(marks)
        .into_par_iter()
        .with_max_len(32)
        .for_each(|(sheet, marks)| {
            let scores = &children.bytes()[children.index().layout().place(sheet)];
            mark(sheet, scores.as_chunks().0, marks);
        });
}

impl Marks {
    pub fn new(memory: &dyn Memory, members: &[Member]) -> Result<Self, SolveError> {
        let most = |len: fn(&Grid) -> usize| {
            members
                .iter()
                .map(|member| len(&member.grid))
                .fold(0, usize::max)
        };
        let set_len = most(|grid| flag_layout(grid.index()).size());
        let buffer = memory.buffer(most(|grid| grid.bytes().len()).max(SETS * set_len))?;
        Ok(Self {
            buffer,
            set_len,
            sets: (0..SETS).map(|nth| (nth * set_len, None)).collect(),
        })
    }

    /// Forgets the flags that earlier steps have left, because the scores have changed.
    pub fn forget(&mut self) {
        for (_, flagged) in &mut self.sets {
            *flagged = None;
        }
    }

    /// A byte for each slot of `children`: 1 if it matters to `step`, and else 0.
    pub fn bytes<S: Simd>(&mut self, simd: S, children: &Grid, step: Step) -> &[u8] {
        self.forget();
        for_each_sheet(
            children,
            children.index().layout(),
            &mut self.buffer,
            |_, scores, marks| {
                simd.run(
                    #[inline(always)]
                    || {
                        let marked = step.marked();
                        for (marks, scores) in marks.as_chunks_mut().0.iter_mut().zip(scores) {
                            *marks = simd.store(
                                simd.and(simd.within(simd.load(scores), &marked), simd.splat(1)),
                            );
                        }
                    },
                );
            },
        );
        &self.buffer
    }

    /// The flags for `step` in `members[parent]`, and room for those of [`Step::marked_next`],
    /// which the step must fill.
    pub fn flags<S: Simd>(
        &mut self,
        simd: S,
        members: &[Member],
        parent: usize,
        step: Step,
    ) -> (&[u8], &mut [u8]) {
        let twin = members.len() - 1 - parent;
        let ready = self
            .sets
            .iter()
            .position(|(_, flagged)| *flagged == Some((twin, step.marked())));
        let (read, _) = self.sets.remove(ready.unwrap_or(0));
        let (written, _) = self.sets.remove(0);
        self.sets.insert(0, (read, None));
        self.sets
            .push((written, Some((parent, step.marked_next()))));
        let places = [read, written].map(|start| start..start + self.set_len);
        let [flags, next] = self
            .buffer
            .get_disjoint_mut(places)
            .expect("the sets do not overlap");
        if ready.is_none() {
            let children = &members[twin].grid;
            for_each_sheet(
                children,
                &flag_layout(children.index()),
                flags,
                |sheet, scores, flags| {
                    let rows = scores.chunks_exact(Scores::pitch(sheet.columns));
                    simd.run(
                        #[inline(always)]
                        || {
                            let marked = step.marked();
                            for (scores, flags) in
                                rows.zip(flags.chunks_exact_mut(32 * Flags::pitch(sheet.columns)))
                            {
                                flag_row(simd, scores, &marked, flags);
                            }
                        },
                    );
                },
            );
        }
        (flags, next)
    }
}

//! A step for a depth with many positions: mark the children that matter, and sweep the marks to their parents.

use super::code::{self, OPEN, SUSPECT};
use super::frontier::{Frontier, Quota};
use super::{Member, Step};
use crate::SolveError;
use crate::grids::Memory;
use crate::simd::{Chunk, Simd};
use crate::sweep::{Cells, Child, Flags, Scores, Source, Sweep, Tallies};
use merels_tables::pool::Buffer;
use merels_tables::{Grid, GridIndex, Layout};
use rayon::prelude::*;
use std::ops::RangeInclusive;

/// What a dense step does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pass {
    /// Settles every slot, with a bit for each. After a step for losses, no count of escapes is left.
    Flag,
    /// Settles only the [`SUSPECT`] slots that a sparse step has left.
    FlagSuspects,
    /// Settles every slot with a byte for each, and counts the escapes of those that are not lost.
    Count,
}

/// Where the sheets of a table's flags lie, in bytes.
fn flag_layout(index: &GridIndex) -> Layout {
    Layout::new(index.board(), index.men(), |rows, columns| rows.lanes().len() * Flags::pitch(columns) * 32)
}

/// A mark for each slot of some children: a flag, or a byte of 0 or 1.
pub struct Marks(Buffer);

impl Marks {
    /// Room for the marks of any of these tables.
    pub fn new(memory: &dyn Memory, tables: &[Member]) -> Result<Self, SolveError> {
        let len = tables.iter().map(|table| table.grid.bytes().len()).max().unwrap_or(0);
        memory.buffer(len).map(Self)
    }

    /// Marks the children that make a parent win, or that keep it from losing. Gives the layout of the marks.
    fn mark<S: Simd>(&mut self, simd: S, children: &Grid, step: Step, pass: Pass) -> Layout {
        let layout =
            if pass == Pass::Count { children.index().layout().clone() } else { flag_layout(children.index()) };
        let marked = match step {
            Step::Win { child, .. } => child..=child,
            Step::Loss { child, .. } => child + 1..=u8::MAX,
        };
        layout.split(&mut self.0).into_par_iter().with_max_len(32).for_each(|(sheet, marks)| {
            let scores: &[Chunk] = children.bytes()[children.index().layout().place(sheet)].as_chunks().0;
            let marked = marked.clone();
            simd.run(
                #[inline(always)]
                || {
                    if pass == Pass::Count {
                        for (marks, scores) in marks.as_chunks_mut().0.iter_mut().zip(scores) {
                            *marks = simd.store(simd.and(simd.within(simd.load(scores), &marked), simd.splat(1)));
                        }
                        return;
                    }
                    let rows = marks.as_chunks_mut::<4>().0.chunks_exact_mut(8 * Flags::pitch(sheet.columns));
                    for (flags, scores) in rows.zip(scores.chunks_exact(Scores::pitch(sheet.columns))) {
                        for (flags, scores) in flags.iter_mut().zip(scores) {
                            *flags = simd.pack(simd.within(simd.load(scores), &marked)).to_le_bytes();
                        }
                    }
                },
            );
        });
        layout
    }

    /// Takes `step` in `tables[parent]`, and gives the slots that now have its score.
    pub fn step<S: Simd>(
        &mut self,
        simd: S,
        tables: &mut [Member],
        parent: usize,
        step: Step,
        pass: Pass,
        quota: Quota,
    ) -> Frontier {
        let layout = self.mark(simd, &tables[tables.len() - 1 - parent].grid, step, pass);
        let (source, parents) = (Source { layout: &layout, bytes: &self.0, in_mill: false }, &mut tables[parent]);
        let (score, codes) = (step.score(), if pass == Pass::FlagSuspects { SUSPECT..=SUSPECT } else { code::ALL });
        let (least, most) = codes.into_inner();
        match (step, pass) {
            (Step::Win { .. }, _) => settle::<S, Flags>(
                simd,
                parents,
                source,
                step,
                quota,
                #[inline(always)]
                move |scores, row, nth| {
                    simd.select(flagged(simd, row, nth), simd.min(scores, simd.splat(score)), scores)
                },
            ),
            (_, Pass::Count) => settle::<S, Tallies>(
                simd,
                parents,
                source,
                step,
                quota,
                #[inline(always)]
                move |scores, row, nth| {
                    let escapes = simd.load(&row[nth]);
                    let none = simd.eq(escapes, simd.splat(0));
                    let settled = simd.select(none, simd.splat(score), code::of_each(simd, escapes));
                    simd.select(may_lose(simd, scores, score, &code::ALL), settled, scores)
                },
            ),
            _ => settle::<S, Flags>(
                simd,
                parents,
                source,
                step,
                quota,
                #[inline(always)]
                move |scores, row, nth| {
                    let settled = simd.select(flagged(simd, row, nth), simd.splat(OPEN), simd.splat(score));
                    simd.select(may_lose(simd, scores, score, &(least..=most)), settled, scores)
                },
            ),
        }
    }
}

/// A mask of the slots in the `nth` chunk of scores whose bits are set in this row of flags.
#[inline(always)]
fn flagged<S: Simd>(simd: S, row: &[Chunk], nth: usize) -> S::Vector {
    simd.unpack(u32::from_le_bytes(row.as_flattened().as_chunks().0[nth]))
}

/// A mask of the slots whose loss with `score` is due, or that have one of these `codes`.
#[inline(always)]
fn may_lose<S: Simd>(simd: S, scores: S::Vector, score: u8, codes: &RangeInclusive<u8>) -> S::Vector {
    simd.or(code::among(simd, scores, codes), simd.eq(scores, simd.splat(score)))
}

/// Sweeps `source` to `parents`. `rule` gives the new scores from the old, a row of cells, and the chunk's place in it.
fn settle<S: Simd, C: Cells>(
    simd: S,
    parents: &mut Member,
    source: Source,
    step: Step,
    quota: Quota,
    rule: impl Fn(S::Vector, &[Chunk], usize) -> S::Vector + Copy + Sync,
) -> Frontier {
    let (sources, pages) = ([source], parents.agendas[step.kind()].pages());
    let sweep = Sweep::<S, C>::new(simd, parents.grid.index().board(), parents.action, &sources);
    let sheets = sweep.over_each(&mut parents.grid, pages, |sheet, slots, cells, mut page| {
        let (rule, score, mut found) = (rule, step.score(), Vec::new());
        simd.run(
            #[inline(always)]
            || {
                let mut count = 0;
                for (row, slots) in slots.chunks_exact_mut(Scores::pitch(sheet.columns)).enumerate() {
                    let cells = cells.row(row);
                    for (nth, slots) in slots.iter_mut().enumerate() {
                        let scores = rule(simd.load(slots), cells, nth);
                        count += simd.pack(simd.eq(scores, simd.splat(score))).count_ones() as usize;
                        *slots = simd.store(scores);
                    }
                }
                if quota.allows(count) && count > 0 {
                    found.reserve_exact(count);
                    page.touch();
                    page.take(simd, slots.as_flattened(), score, &mut found);
                }
            },
        );
        Child::all(sheet, &found)
    });
    quota.finish(sheets)
}

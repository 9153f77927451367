//! A step for a depth with many positions: flag the children that matter, and sweep the flags to their parents.

use super::{OPEN, Step, Table};
use crate::SolveError;
use crate::simd::{Chunk, Simd};
use crate::sweep::{Cells, Flags, Scores, Source, Sweep};
use memmap2::MmapMut;
use merels_tables::{Grid, GridIndex, Layout};
use rayon::prelude::*;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Where the sheets of a table's flags lie, in bytes.
pub fn flag_layout(index: &GridIndex) -> Layout {
    Layout::new(index.board(), index.men(), |rows, columns| rows.lanes().len() * Flags::pitch(columns) * 32)
}

/// A flag for each slot of the table that was last marked.
pub struct FlagBuffer {
    bytes: MmapMut,
    layout: Option<Layout>,
}

impl FlagBuffer {
    /// Room for the flags of any of these tables.
    pub fn new<'a>(tables: impl Iterator<Item = &'a GridIndex>) -> Result<Self, SolveError> {
        let len = tables.map(|index| flag_layout(index).size()).max().unwrap_or(0);
        Ok(Self { bytes: merels_tables::large_buffer(len).map_err(SolveError::Memory)?, layout: None })
    }

    /// Flags the children that make a parent win, or that keep it from losing.
    pub fn mark<S: Simd>(&mut self, simd: S, children: &Grid, step: Step) {
        let layout = self.layout.insert(flag_layout(children.index()));
        layout.split(&mut self.bytes).into_par_iter().with_max_len(32).for_each(|(sheet, flags)| {
            let scores: &[Chunk] = children.bytes()[children.index().layout().place(sheet)].as_chunks().0;
            let (least, most) = match step {
                Step::Win { child, .. } => (child, child),
                Step::Loss { child, .. } => (child + 1, u8::MAX),
            };
            let flags = flags.as_chunks_mut::<4>().0.chunks_exact_mut(8 * Flags::pitch(sheet.columns));
            simd.run(
                #[inline(always)]
                || {
                    for (flags, scores) in flags.zip(scores.chunks_exact(Scores::pitch(sheet.columns))) {
                        for (flags, scores) in flags.iter_mut().zip(scores) {
                            let above_least = simd.sub(simd.load(scores), simd.splat(least));
                            *flags = simd.pack(simd.at_most(above_least, simd.splat(most - least))).to_le_bytes();
                        }
                    }
                },
            );
        });
    }

    /// Gives the score of `step` to the parents that have earned it, and counts the slots that now have it.
    pub fn apply<S: Simd>(&self, simd: S, parents: &mut Table, step: Step) -> usize {
        let sources = self.layout.as_ref().map(|layout| Source { layout, bytes: &self.bytes, in_mill: false });
        let sweep = Sweep::<S, Flags>::new(simd, parents.grid.index().board(), parents.action, sources.as_slice());
        let (grid, agenda) = parents.parts(step);
        agenda.touch_all();
        let count = AtomicUsize::new(0);
        sweep.over(grid, |sheet, slots, flags| {
            let rows = slots.chunks_exact_mut(Scores::pitch(sheet.columns)).enumerate();
            simd.run(
                #[inline(always)]
                || {
                    let mut found = 0;
                    for (row, slots) in rows {
                        for (slots, flags) in slots.iter_mut().zip(flags.row(row).as_flattened().as_chunks().0) {
                            let flagged = simd.unpack(u32::from_le_bytes(*flags));
                            let scores = settle(simd, simd.load(slots), flagged, step);
                            found += simd.pack(simd.eq(scores, simd.splat(step.score()))).count_ones() as usize;
                            *slots = simd.store(scores);
                        }
                    }
                    count.fetch_add(found, Relaxed);
                },
            );
        });
        count.into_inner()
    }
}

/// The new scores of parents, of which those in `flagged` have a quiet move to a flagged child.
#[inline(always)]
fn settle<S: Simd>(simd: S, scores: S::Vector, flagged: S::Vector, step: Step) -> S::Vector {
    match step {
        Step::Win { score, .. } => simd.select(flagged, simd.min(scores, simd.splat(score)), scores),
        Step::Loss { score, .. } => {
            let (score, open) = (simd.splat(score), simd.splat(OPEN));
            let may_lose = simd.or(simd.eq(scores, score), simd.eq(scores, open));
            simd.select(may_lose, simd.select(flagged, open, score), scores)
        }
    }
}

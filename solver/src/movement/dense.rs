//! A step for a depth with many positions: mark the children that matter, and sweep the marks to
//! their parents.

use super::marks::{Marks, flag_layout};
use super::member::Member;
use super::step::{Pass, Step};
use crate::code::{self, OPEN, SUSPECT};
use crate::simd::{Chunk, Simd};
use crate::sweep::{Cells, Flags, MOST_LANES, Scores, Source, Sweep, Tallies};
use std::ops::RangeInclusive;

/// Takes `step` in `members[parent]`, and counts the slots that now have its score.
pub fn step<S: Simd>(
    simd: S,
    marks: &mut Marks,
    members: &mut [Member],
    parent: usize,
    step: Step,
    pass: Pass,
) -> usize {
    let children = &members[members.len() - 1 - parent].grid;
    let score = step.score();
    let layout = match pass {
        Pass::Count => children.index().layout().clone(),
        Pass::Flag | Pass::FlagSuspects => flag_layout(children.index()),
    };
    let (bytes, next_flags) = match pass {
        Pass::Count => (marks.bytes(simd, children, step), &mut [][..]),
        Pass::Flag | Pass::FlagSuspects => marks.flags(simd, members, parent, step),
    };
    let source = Source {
        layout: &layout,
        bytes,
        in_mill: false,
    };
    let settling = Settling {
        simd,
        parents: &mut members[parent],
        source,
        next_flags,
        step,
    };
    let least = if pass == Pass::FlagSuspects {
        SUSPECT
    } else {
        *code::ALL.start()
    };
    let most = *code::ALL.end();
    match (step, pass) {
        (Step::Win { .. }, _) => settling.by::<Flags>(
            #[inline(always)]
            move |scores, row, nth| {
                simd.select(
                    flagged(simd, row, nth),
                    simd.min(scores, simd.splat(score)),
                    scores,
                )
            },
        ),
        (_, Pass::Count) => settling.by::<Tallies>(
            #[inline(always)]
            move |scores, row, nth| {
                let escapes = simd.load(&row[nth]);
                let none = simd.eq(escapes, simd.splat(0));
                let settled = simd.select(none, simd.splat(score), code::of_each(simd, escapes));
                simd.select(may_lose(simd, scores, score, &code::ALL), settled, scores)
            },
        ),
        _ => settling.by::<Flags>(
            #[inline(always)]
            move |scores, row, nth| {
                let settled =
                    simd.select(flagged(simd, row, nth), simd.splat(OPEN), simd.splat(score));
                simd.select(
                    may_lose(simd, scores, score, &(least..=most)),
                    settled,
                    scores,
                )
            },
        ),
    }
}

/// A mask of the slots in the `nth` chunk of scores whose bits are set in this row of flags.
#[inline(always)]
fn flagged<S: Simd>(simd: S, row: &[Chunk], nth: usize) -> S::Vector {
    simd.unpack(u32::from_le_bytes(row.as_flattened().as_chunks().0[nth]))
}

/// A mask of the slots whose loss with `score` is due, or that have one of these `codes`.
#[inline(always)]
fn may_lose<S: Simd>(
    simd: S,
    scores: S::Vector,
    score: u8,
    codes: &RangeInclusive<u8>,
) -> S::Vector {
    simd.or(
        code::among(simd, scores, codes),
        simd.eq(scores, simd.splat(score)),
    )
}

/// A sweep of the marks in `source` to the `parents`.
struct Settling<'a, S> {
    simd: S,
    parents: &'a mut Member,
    source: Source<'a>,
    /// Room for the flags of the parents, which the next step reads. It is empty if none are
    /// wanted.
    next_flags: &'a mut [u8],
    step: Step,
}

impl<S: Simd> Settling<'_, S> {
    /// Sweeps, and counts the slots that now have the step's score. `rule` makes a chunk of new
    /// scores from the old scores, the row's cells, and the chunk's place in the row.
    fn by<C: Cells>(
        self,
        rule: impl Fn(S::Vector, &[Chunk], usize) -> S::Vector + Copy + Sync,
    ) -> usize {
        let Self {
            simd,
            parents,
            source,
            next_flags,
            step,
        } = self;
        let index = parents.grid.index();
        let sources = [source];
        let mut next_flags = flag_layout(index)
            .split(next_flags)
            .into_iter()
            .map(|(_, flags)| flags);
        let next_flags = index
            .layout()
            .sheets()
            .map(|_| next_flags.next().unwrap_or_default())
            .collect();
        let sweep = Sweep::<S, C>::new(simd, index.board(), parents.action, &sources);
        sweep.sum_over(
            &mut parents.grid,
            next_flags,
            |sheet, slots, cells, next_flags: &mut &mut [u8]| {
                simd.run(
                    #[inline(always)]
                    || {
                        // Local copies can stay in registers while the loop writes.
                        #[expect(clippy::redundant_locals)]
                        let rule = rule;
                        let score = step.score();
                        let marked = step.marked_next();
                        let mut count = 0;
                        let mut next_flags = next_flags
                            .as_chunks_mut()
                            .0
                            .chunks_exact_mut(8 * Flags::pitch(sheet.columns));
                        let mut unwanted = [[0; 4]; MOST_LANES / 32];
                        for (row, slots) in slots
                            .chunks_exact_mut(Scores::pitch(sheet.columns))
                            .enumerate()
                        {
                            let cells = cells.row(row);
                            let flags = next_flags.next().unwrap_or(&mut unwanted);
                            for (nth, (slots, flags)) in slots.iter_mut().zip(flags).enumerate() {
                                let scores = rule(simd.load(slots), cells, nth);
                                count += simd.pack(simd.eq(scores, simd.splat(score))).count_ones()
                                    as usize;
                                *flags = simd.pack(simd.within(scores, &marked)).to_le_bytes();
                                *slots = simd.store(scores);
                            }
                        }
                        count
                    },
                )
            },
        )
    }
}

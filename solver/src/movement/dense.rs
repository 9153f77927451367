//! A step for a depth with many positions: flag the children that matter, and sweep the flags to
//! their parents.

use super::marks::Marks;
use super::member::Member;
use super::step::{Pass, Step};
use crate::code::{self, OPEN, SUSPECT};
use crate::sweep::{Flags, Source, Sweep, Tallies, Target};
use merels_tables::kernel;
use merels_tables::simd::{Cpu, Simd};
use std::ops::RangeInclusive;

/// Takes `step` in `members[parent]`, and counts the slots that now have its score.
pub fn step(
    cpu: Cpu,
    marks: &mut Marks,
    members: &mut [Member],
    parent: usize,
    step: Step,
    pass: Pass,
) -> usize {
    let children = members[members.len() - 1 - parent].grid.index().clone();
    let (flags, next_flags) = marks.flags(cpu, members, parent, step);
    let sources = [Source::flags(&children, flags)];
    let board = children.board();
    let Member { grid, action, .. } = &mut members[parent];
    let (index, slots) = grid.parts();
    let targets = Target::all(index.layout(), slots, next_flags.bytes_mut());

    let sweep = Sweep::<Flags>::new(cpu, board, *action, &sources);
    match (step, pass) {
        (Step::Win { .. }, _) => sweep.over(targets, &|target, cells| {
            settle_wins(cpu, step, cells, target)
        }),
        (_, Pass::Flag) => sweep.over(targets, &|target, cells| {
            settle_losses(cpu, step, code::ALL, cells, target)
        }),
        (_, Pass::FlagSuspects) => sweep.over(targets, &|target, cells| {
            settle_losses(cpu, step, SUSPECT..=SUSPECT, cells, target)
        }),
        (_, Pass::Count) => Sweep::<Tallies>::new(cpu, board, *action, &sources)
            .over(targets, &|target, cells| {
                settle_counts(cpu, step, cells, target)
            }),
    }
}

/// A position wins if it is flagged.
fn settle_wins(cpu: Cpu, step: Step, cells: &[u8], target: Target) -> usize {
    kernel!(cpu, |simd| {
        let win = simd.splat(step.score());
        settle(
            simd,
            cells,
            target,
            #[inline(always)]
            move |scores, patch| {
                let scores = simd.select(flagged(simd, patch), simd.min(scores, win), scores);
                Settled {
                    scores,
                    found: simd.pack(simd.eq(scores, win)),
                    marked: !simd.pack(simd.at_most(scores, win)),
                }
            },
        )
    })
}

/// A position that may lose does so unless it is flagged.
fn settle_losses(
    cpu: Cpu,
    step: Step,
    codes: RangeInclusive<u8>,
    cells: &[u8],
    target: Target,
) -> usize {
    kernel!(cpu, |simd| {
        let score = step.score();
        settle(
            simd,
            cells,
            target,
            #[inline(always)]
            move |scores, patch| {
                let undecided = may_lose(simd, scores, score, &codes);
                let lost = simd.pack(undecided) & !u64::from_le_bytes(*patch);
                let scores = simd.select(undecided, simd.splat(OPEN), scores);
                Settled::losing(
                    simd.select(simd.unpack(lost), simd.splat(score), scores),
                    lost,
                )
            },
        )
    })
}

/// A position that may lose does so if it has no escape, and else gets the code for its escapes.
fn settle_counts(cpu: Cpu, step: Step, cells: &[u8], target: Target) -> usize {
    kernel!(cpu, |simd| {
        let score = step.score();
        settle(
            simd,
            cells,
            target,
            #[inline(always)]
            move |scores, patch| {
                let escapes = simd.sub(simd.splat(0), simd.load(patch));
                let none = simd.eq(escapes, simd.splat(0));
                let settled = simd.select(none, simd.splat(score), code::of_each(simd, escapes));
                let undecided = may_lose(simd, scores, score, &code::ALL);
                let lost = simd.pack(undecided) & simd.pack(none);
                Settled::losing(simd.select(undecided, settled, scores), lost)
            },
        )
    })
}

/// A mask of the slots whose bits are set in a `patch` of flags.
#[inline(always)]
fn flagged<S: Simd>(simd: S, patch: &[u8; 8]) -> S::Vector {
    simd.unpack(u64::from_le_bytes(*patch))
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

/// A patch after a step.
struct Settled<V> {
    scores: V,
    /// The slots that have the step's score.
    found: u64,
    /// The slots in [`Step::marked_next`].
    marked: u64,
}

impl<V> Settled<V> {
    #[inline(always)]
    fn losing(scores: V, lost: u64) -> Self {
        Self {
            scores,
            found: lost,
            marked: lost,
        }
    }
}

/// Gives the slots of `target` new scores, flags them for the next step, and counts those that are
/// found. `rule` settles a patch by its old scores and its cells.
#[inline(always)]
fn settle<S: Simd, const PATCH: usize>(
    simd: S,
    cells: &[u8],
    target: Target,
    rule: impl Fn(S::Vector, &[u8; PATCH]) -> Settled<S::Vector>,
) -> usize {
    let slots = target.cells.as_chunks_mut().0.iter_mut();
    let flags = target.flags.as_chunks_mut().0;
    let mut count = 0;
    for ((slots, flags), cells) in slots.zip(flags).zip(cells.as_chunks().0) {
        simd.read_on(slots);
        let settled = rule(simd.load(slots), cells);
        count += settled.found.count_ones() as usize;
        *flags = settled.marked.to_le_bytes();
        *slots = simd.store(settled.scores);
    }
    count
}

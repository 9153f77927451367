//! Counts the escapes of a few positions, one by one.

use super::frontier::{Frontier, Listed};
use super::member::Member;
use super::routes::Batch;
use super::step::Step;
use crate::code;
use crate::sweep::Action;
use merels_rules::{Board, Point, Points};
use merels_tables::kernel;
use merels_tables::simd::{Cpu, Simd};
use merels_tables::{Grid, GridIndex, Men, cores};

/// How many suspects have their children prefetched together.
const TOGETHER: usize = 16;

/// The mover's men that have an empty point to go to.
#[inline(always)]
pub fn free_men(action: Action, board: Board, men: Men) -> Points {
    if action == Action::Fly {
        men.mover
    } else {
        men.mover & board.neighbours(board.points() - men.mover - men.waiter)
    }
}

/// Calls `visit` with the slot of each child of `men` that a move without a mill leads to.
#[inline(always)]
pub fn for_each_quiet_child(
    action: Action,
    men: Men,
    children: &GridIndex,
    mut visit: impl FnMut(usize),
) {
    for from in free_men(action, children.board(), men) {
        for_each_child_by(action, men, from, children, &mut visit);
    }
}

/// As [`for_each_quiet_child`], for the moves of the man on `from`.
#[inline(always)]
pub fn for_each_child_by(
    action: Action,
    men: Men,
    from: Point,
    children: &GridIndex,
    mut visit: impl FnMut(usize),
) {
    let board = children.board();
    let empty = board.points() - men.mover - men.waiter;
    let targets = if action == Action::Fly {
        empty
    } else {
        empty & board.neighbours(from)
    };
    for to in targets - board.mill_gaps(men.mover - from) {
        visit(children.slot(Men {
            mover: men.waiter,
            waiter: men.mover ^ from ^ to,
        }));
    }
}

/// The byte that `step` gives each of these `suspects`.
#[inline(always)]
fn judge<S: Simd>(
    simd: S,
    action: Action,
    suspects: &[Men],
    children: &Grid,
    step: Step,
) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(suspects.len());
    let mut slots = Vec::new();
    for suspects in suspects.chunks(TOGETHER) {
        let mut starts = [0; TOGETHER + 1];
        slots.clear();
        for (end, &men) in starts[1..].iter_mut().zip(suspects) {
            for_each_quiet_child(action, men, children.index(), |slot| {
                simd.prefetch(children.bytes().as_ptr().wrapping_add(slot));
                slots.push(slot);
            });
            *end = slots.len();
        }
        for moves in starts[..=suspects.len()]
            .windows(2)
            .map(|ends| &slots[ends[0]..ends[1]])
        {
            let escapes = moves
                .iter()
                .filter(|&&slot| children.bytes()[slot] > step.child())
                .count();
            bytes.push(if escapes == 0 {
                step.score()
            } else {
                code::of(escapes)
            });
        }
    }
    bytes
}

/// Counts the escapes of the `suspects` of `tables[parent]`, and adds those with none to `found`.
pub fn count(
    cpu: Cpu,
    tables: &mut [Member],
    parent: usize,
    step: Step,
    suspects: &[Listed],
    found: &mut Frontier,
) {
    let Member {
        grid,
        action,
        batches,
        ..
    } = &tables[parent];
    let children = &tables[tables.len() - 1 - parent].grid;
    // All suspects are counted before any is written, because a table without a twin holds its own
    // children.
    let bytes = cores::map(batches.iter().zip(suspects), |(batch, suspects)| {
        let in_sheets = batch.indexes.iter().enumerate().flat_map(|(sheet, index)| {
            suspects
                .of(sheet)
                .iter()
                .map(move |&suspect| index.men(grid.index().board(), suspect))
        });
        let men: Vec<Men> = in_sheets.collect();
        kernel!(cpu, |simd| judge(simd, *action, &men, children, step))
    });

    let Member { grid, batches, .. } = &mut tables[parent];
    let batches = Batch::split(batches, grid.parts().1)
        .into_iter()
        .zip(suspects)
        .zip(bytes);
    let lost = cores::map(batches, |(((batch, slots), suspects), bytes)| {
        let mut bytes = bytes.into_iter();
        Listed::new(suspects.len(), |sheet, lost| {
            for (&suspect, byte) in suspects.of(sheet).iter().zip(&mut bytes) {
                batch.indexes[sheet].set(slots, suspect, byte);
                if byte == step.score() {
                    lost.push(suspect);
                }
            }
        })
    });

    found.len += lost.iter().map(Listed::len).sum::<usize>();
    if let Some(found) = &mut found.batches {
        let with_any = found
            .iter_mut()
            .zip(&lost)
            .filter(|(_, lost)| lost.len() > 0);
        cores::for_each(with_any, |(found, lost)| *found = found.join(lost));
    }
}

//! A step for a depth with few positions: take back the moves into each.
//!
//! Slots are computed for a batch first and read afterwards, so that the cache misses overlap. Threads may reach
//! the same position, but then they write the same score.

use super::agenda::Agenda;
use super::{OPEN, Step, Table};
use crate::simd::Simd;
use crate::sweep::Action;
use merels_rules::{Board, Points};
use merels_tables::{GridIndex, Men};
use rayon::prelude::*;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

const BATCH: usize = 64;

/// A table that threads read and write at once.
#[derive(Clone, Copy)]
struct Shared<'a> {
    index: &'a GridIndex,
    slots: &'a [AtomicU8],
    agenda: &'a Agenda,
    flies: bool,
}

impl<'a> Shared<'a> {
    #[expect(unsafe_code, reason = "`AtomicU8::from_mut_slice` is not stable; the vector code needs plain bytes")]
    fn new(table: &'a mut Table, step: Step) -> Self {
        let flies = table.action == Action::Fly;
        let (grid, agenda) = table.parts(step);
        let (index, bytes) = grid.parts();
        // SAFETY: `AtomicU8` has the size and alignment of `u8`, and the exclusive borrow rules out plain access.
        Self { index, slots: unsafe { &*(std::ptr::from_mut(bytes) as *const [AtomicU8]) }, agenda, flies }
    }

    #[inline(always)]
    fn score(&self, slot: u32) -> u8 {
        self.slots[slot as usize].load(Relaxed)
    }

    #[inline(always)]
    fn set(&self, men: Men, score: u8) {
        self.index.for_each_copy(men, |slot| {
            self.slots[slot].store(score, Relaxed);
            self.agenda.touch(slot);
        });
    }

    /// The empty points that a man of the mover can reach from `man`, or can have come from.
    #[inline(always)]
    fn reach(&self, man: Points, men: Men) -> Points {
        let board: Board = self.index.board();
        (if self.flies { board.points() } else { board.neighbours(man) }) - men.mover - men.waiter
    }
}

/// A position of the parent table, and one slot to read on its behalf.
#[derive(Clone, Copy)]
struct Parent {
    men: Men,
    slot: u32,
    /// The men whose moves are still to be tried, and where the first of them may still go.
    movable: Points,
    targets: Points,
}

/// Keeps the parents whose slot in `table` has a score that `holds`, without a branch to mispredict.
#[inline(always)]
fn keep(list: &mut Vec<Parent>, table: &Shared, holds: impl Fn(u8) -> bool) {
    let mut scores = [0; BATCH];
    let mut kept = 0;
    for first in (0..list.len()).step_by(BATCH) {
        scores.iter_mut().zip(&list[first..]).for_each(|(score, parent)| *score = table.score(parent.slot));
        for (n, &score) in (first..list.len()).zip(&scores) {
            list[kept] = list[n];
            kept += usize::from(holds(score));
        }
    }
    list.truncate(kept);
}

struct Sparse<'a> {
    parents: Shared<'a>,
    children: Shared<'a>,
    step: Step,
}

impl Sparse<'_> {
    #[inline(always)]
    fn parent(&self, men: Men) -> Parent {
        Parent { men, slot: self.parents.index.slot(men) as u32, movable: men.mover, targets: Points::EMPTY }
    }

    /// Settles what can be settled among the parents of the children in `slots`.
    #[inline(always)]
    fn take_back(&self, slots: &[u32], list: &mut Vec<Parent>) {
        list.clear();
        for &slot in slots {
            let Some(child) = self.children.index.men_in(slot as usize) else { continue };
            // A man that stands in a mill would have captured.
            for to in child.waiter - self.parents.index.board().mills(child.waiter) {
                for from in self.parents.reach(to.into(), child) {
                    list.push(self.parent(Men { mover: (child.waiter - to) | from, waiter: child.mover }));
                }
            }
        }
        match self.step {
            Step::Win { score, .. } => {
                keep(list, &self.parents, |old| old > score);
                for parent in list.iter() {
                    self.parents.set(parent.men, score);
                }
            }
            Step::Loss { .. } => {
                keep(list, &self.parents, |old| old == OPEN);
                self.try_to_lose(list);
            }
        }
    }

    /// Lists the parents in `slots`.
    #[inline(always)]
    fn list(&self, slots: &[u32], list: &mut Vec<Parent>) {
        list.clear();
        list.extend(
            slots.iter().filter_map(|&slot| self.parents.index.men_in(slot as usize)).map(|men| self.parent(men)),
        );
    }

    /// Marks as lost those of `list` whose quiet moves all lead to wins. Each round tries one more move of each.
    #[inline(always)]
    fn try_to_lose(&self, list: &mut Vec<Parent>) {
        let Step::Loss { score, child } = self.step else { return };
        while !list.is_empty() {
            let mut kept = 0;
            for n in 0..list.len() {
                let mut parent = list[n];
                match self.next_child(&mut parent) {
                    Some(men) => {
                        list[kept] = Parent { slot: self.children.index.slot(men) as u32, ..parent };
                        kept += 1;
                    }
                    None => self.parents.set(parent.men, score),
                }
            }
            list.truncate(kept);
            keep(list, &self.children, |score| score <= child);
        }
    }

    /// The position after the next quiet move of `parent`.
    #[inline(always)]
    fn next_child(&self, parent: &mut Parent) -> Option<Men> {
        let (board, men) = (self.parents.index.board(), parent.men);
        loop {
            let from = { parent.movable }.next()?;
            if parent.targets.is_empty() {
                parent.targets = self.parents.reach(from.into(), men) - board.mill_gaps(men.mover - from);
            }
            let to = parent.targets.next();
            if parent.targets.is_empty() {
                parent.movable = parent.movable - from;
            }
            if let Some(to) = to {
                return Some(Men { mover: men.waiter, waiter: (men.mover - from) | to });
            }
        }
    }
}

/// Takes `step` in `tables[parent]`, from the children in `sources` and the losses that are `due`.
pub fn step<S: Simd>(simd: S, tables: &mut [Table], parent: usize, step: Step, sources: &[Vec<u32>], due: &[Vec<u32>]) {
    let tables: Vec<Shared> = tables.iter_mut().map(|table| Shared::new(table, step)).collect();
    let sparse = Sparse { parents: tables[parent], children: tables[tables.len() - 1 - parent], step };
    // All are opened before any is tried, or one thread could open what another has just found lost.
    due.par_iter().flatten().for_each(|&slot| sparse.parents.slots[slot as usize].store(OPEN, Relaxed));
    let batches = |lists: &[Vec<u32>], are_due: bool| {
        let batches: Vec<&[u32]> = lists.iter().flat_map(|slots| slots.chunks(BATCH)).collect();
        batches.into_par_iter().with_min_len(4).for_each_init(Vec::new, |list, slots| {
            simd.run(
                #[inline(always)]
                || {
                    if are_due {
                        sparse.list(slots, list);
                        sparse.try_to_lose(list);
                    } else {
                        sparse.take_back(slots, list);
                    }
                },
            );
        });
    };
    batches(due, true);
    batches(sources, false);
}

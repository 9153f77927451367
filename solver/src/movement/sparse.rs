//! A step for a depth with few positions: take back the moves into each.
//!
//! Slots are computed for a batch first and read afterwards, so that the cache misses overlap. Threads may reach
//! the same position at once, but then they write the same score.

use super::moves::Moves;
use super::{OPEN, Step, Table};
use crate::simd::Simd;
use crate::sweep::Action;
use merels_rules::{Board, Points};
use merels_tables::{GridIndex, Men, Rings};
use rayon::prelude::*;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

const BATCH: usize = 32;
/// Three flying men can reach 18 points each, and no board has more edges than that.
const MOST_MOVES: usize = 54;

/// A table that threads read and write at once.
#[derive(Clone, Copy)]
struct Shared<'a> {
    index: &'a GridIndex,
    slots: &'a [AtomicU8],
}

impl<'a> Shared<'a> {
    #[expect(unsafe_code, reason = "`AtomicU8::from_mut_slice` is not stable; the vector code needs plain bytes")]
    fn new(table: &'a mut Table) -> Self {
        let (index, bytes) = table.grid.parts();
        // SAFETY: `AtomicU8` has the size and alignment of `u8`, and the exclusive borrow rules out plain access.
        Self { index, slots: unsafe { &*(std::ptr::from_mut(bytes) as *const [AtomicU8]) } }
    }

    #[inline(always)]
    fn score(self, slot: u32) -> u8 {
        self.slots[slot as usize].load(Relaxed)
    }

    #[inline(always)]
    fn set(self, men: Men, score: u8) {
        self.index.for_each_copy(men, |slot| self.slots[slot].store(score, Relaxed));
    }

    /// The slot of a position, which is on its way to the cache afterwards.
    #[inline(always)]
    fn request<S: Simd>(self, simd: S, rings: Rings) -> u32 {
        let slot = self.index.slot_of(rings);
        simd.prefetch(&self.slots[slot]);
        slot as u32
    }
}

#[derive(Clone, Copy)]
struct Parent {
    men: Men,
    slot: u32,
}

/// A parent that may be lost.
#[derive(Clone, Copy)]
struct Suspect {
    parent: Parent,
    /// Its rings as its children see them, and the moves that are still to be tried.
    rings: Rings,
    moves: Moves,
    /// Where the last move led.
    child: u32,
    /// Whether that move captures. Its score is then in the parent's own already.
    captures: bool,
}

/// What a thread works through, and what it has found.
struct Lists {
    parents: Vec<Parent>,
    suspects: Vec<Suspect>,
    found: Vec<Men>,
}

/// Moves the items that `hold` to the front, without a branch to mispredict, and counts them.
#[inline(always)]
fn keep<T: Copy>(items: &mut [T], holds: impl Fn(&T) -> bool) -> usize {
    let mut kept = 0;
    for n in 0..items.len() {
        let item = items[n];
        items[kept] = item;
        kept += usize::from(holds(&item));
    }
    kept
}

#[derive(Clone, Copy)]
struct Sparse<'a, S> {
    simd: S,
    board: Board,
    flies: bool,
    parents: Shared<'a>,
    children: Shared<'a>,
    step: Step,
}

impl<S: Simd> Sparse<'_, S> {
    #[inline(always)]
    fn moves(self, men: Points, position: Men) -> Moves {
        Moves::new(self.board, self.flies, men, self.board.points() - position.mover - position.waiter)
    }

    /// Lists the positions with a quiet move to one of `children`, and counts them.
    #[inline(always)]
    fn list_parents(self, children: &[Men], parents: &mut [Parent]) -> usize {
        let mut len = 0;
        for &child in children {
            // A man that stands in a mill would have captured.
            let (movable, men) = (child.waiter - self.board.mills(child.waiter), child.swapped());
            let (mut moves, rings) = (self.moves(movable, men), Rings::of(self.board, men));
            while !moves.is_empty() {
                let (from, to) = moves.pop(self.flies, movable);
                let slot = self.parents.request(self.simd, rings.moved(self.board, 0, from, to));
                parents[len] = Parent { men: Men { mover: men.mover ^ from ^ to, ..men }, slot };
                len += 1;
            }
        }
        len
    }

    /// Gives `parent` the step's score, unless it came up twice and has it already.
    #[inline(always)]
    fn decide(self, parent: Parent, found: &mut Vec<Men>) {
        if self.parents.score(parent.slot) != self.step.score() {
            self.parents.set(parent.men, self.step.score());
            found.push(parent.men);
        }
    }

    /// Decides those of the first `len` parents that have earned the step's score.
    #[inline(always)]
    fn settle(self, Lists { parents, suspects, found }: &mut Lists, len: usize) {
        let Step::Loss { child: slowest_win, .. } = self.step else {
            let len = keep(&mut parents[..len], |parent| self.parents.score(parent.slot) > self.step.score());
            for &parent in &parents[..len] {
                self.decide(parent, found);
            }
            return;
        };
        let len = keep(&mut parents[..len], |parent| self.parents.score(parent.slot) == OPEN);
        for &parent in &parents[..len] {
            let (rings, moves) =
                (Rings::of(self.board, parent.men.swapped()), self.moves(parent.men.mover, parent.men));
            self.try_next_move(Suspect { parent, rings, moves, child: 0, captures: false }, suspects, found);
        }
        // Each round tries one more move of every suspect that has not escaped yet.
        while !suspects.is_empty() {
            let len = keep(suspects, |suspect| suspect.captures | (self.children.score(suspect.child) <= slowest_win));
            suspects.truncate(len);
            for n in 0..len {
                self.try_next_move(suspects[n], suspects, found);
            }
            suspects.drain(..len);
        }
    }

    /// Lists the suspect again, with the child after its next move. With no move left, it is lost.
    #[inline(always)]
    fn try_next_move(
        self,
        Suspect { parent, rings, mut moves, .. }: Suspect,
        suspects: &mut Vec<Suspect>,
        found: &mut Vec<Men>,
    ) {
        if moves.is_empty() {
            return self.decide(parent, found);
        }
        let (from, to) = moves.pop(self.flies, parent.men.mover);
        let captures = self.board.mills(parent.men.mover ^ from ^ to).contains(to);
        let child = self.children.request(self.simd, rings.moved(self.board, 1, from, to));
        suspects.push(Suspect { parent, rings, moves, child, captures });
    }

    /// Settles `positions` if they `are_parents`, and else their parents, on all threads.
    fn for_batches(self, positions: &[Vec<Men>], are_parents: bool) -> Vec<Vec<Men>> {
        let batches: Vec<&[Men]> = positions.iter().flat_map(|list| list.chunks(BATCH)).collect();
        let work = |batches: &[&[Men]]| {
            let nobody = Parent { men: Men { mover: Points::EMPTY, waiter: Points::EMPTY }, slot: 0 };
            let mut lists =
                Lists { parents: vec![nobody; BATCH * MOST_MOVES], suspects: Vec::new(), found: Vec::new() };
            self.simd.run(
                #[inline(always)]
                || {
                    for &batch in batches {
                        let len = if are_parents {
                            for (parent, &men) in lists.parents.iter_mut().zip(batch) {
                                *parent = Parent { men, slot: self.parents.index.slot(men) as u32 };
                            }
                            batch.len()
                        } else {
                            self.list_parents(batch, &mut lists.parents)
                        };
                        self.settle(&mut lists, len);
                    }
                },
            );
            lists.found
        };
        batches.par_chunks(32).map(work).filter(|found| !found.is_empty()).collect()
    }
}

/// Takes `step` in `tables[parent]`, from the children in `sources` and the losses that are `due`.
/// Gives the positions that it has decided.
pub fn step<S: Simd>(
    simd: S,
    tables: &mut [Table],
    parent: usize,
    step: Step,
    sources: &[Vec<Men>],
    due: &[Vec<Men>],
) -> Vec<Vec<Men>> {
    let (board, flies) = (tables[parent].grid.index().board(), tables[parent].action == Action::Fly);
    let tables: Vec<Shared> = tables.iter_mut().map(Shared::new).collect();
    let sparse =
        Sparse { simd, board, flies, parents: tables[parent], children: tables[tables.len() - 1 - parent], step };
    // All are opened before any is tried, or one thread could open what another has just found lost.
    due.par_iter().for_each(|list| list.iter().for_each(|&men| sparse.parents.set(men, OPEN)));
    let mut found = sparse.for_batches(due, true);
    found.extend(sparse.for_batches(sources, false));
    found
}

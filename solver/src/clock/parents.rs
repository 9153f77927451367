//! The slow positions of a table that have a move to a spoiled child.

use super::slot_set::SlotSet;
use merels_rules::Points;
use merels_tables::graph::MoveKind;
use merels_tables::simd::for_each_bit;
use merels_tables::{Grid, GridIndex, Material, Men, Metric, Score, TableId, cores};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// The words of children that a thread takes at a time.
const RUN: usize = 256;

/// Calls `visit` on all cores with the men in these `slots`, each position at least once.
fn for_each_men(index: &GridIndex, slots: &SlotSet, visit: impl Fn(Men) + Sync) {
    cores::for_each(slots.words().chunks(RUN), |words| {
        for &(number, slots) in words {
            for_each_bit(slots, |bit| {
                if let Some(men) = index.men_in(64 * number as usize + bit) {
                    visit(men);
                }
            });
        }
    });
}

/// The parents that have been found in one table.
pub struct SlowParents<'a> {
    id: TableId,
    grid: &'a Grid,
    /// By score.
    is_slow: [bool; 256],
    flags: Vec<AtomicU64>,
}

impl<'a> SlowParents<'a> {
    /// None yet of `grid`, which is that of the table `id`. Its scores are slow if they would be with
    /// so many `more_plies`.
    pub fn new(id: TableId, grid: &'a Grid, more_plies: usize) -> Self {
        let clock = id.set.rules.shortest_clock();
        let is_slow = |score: usize| {
            let depth = Score(score as u8).value(Metric::ToEnd).depth();
            depth.is_some_and(|depth| !clock.allows(depth.plies() + more_plies))
        };
        Self {
            id,
            grid,
            is_slow: std::array::from_fn(is_slow),
            flags: (0..grid.bytes().len() / 64)
                .map(|_| AtomicU64::new(0))
                .collect(),
        }
    }

    #[inline]
    fn flag(&self, parent: Men) {
        let index = self.grid.index();
        let slot = index.slot(parent);
        let is_new = || self.flags[slot / 64].load(Relaxed) >> (slot % 64) & 1 == 0;
        if self.is_slow[usize::from(self.grid.bytes()[slot])] && is_new() {
            index.for_each_copy(parent, |slot| {
                self.flags[slot / 64].fetch_or(1 << (slot % 64), Relaxed);
            });
        }
    }

    /// Takes back each move of this `kind` that may have led to `child`, with a capture or without.
    fn take_back(&self, child: Men, kind: MoveKind, has_captured: bool) {
        let rules = self.id.set.rules;
        let board = rules.board();
        let Material { hand, .. } = self.id.material;
        let flies = rules.lets_fly(child.waiter.len(), hand[0]);
        let empty = board.points() - child.mover - child.waiter;
        let from_mover = |mover: Points| {
            if has_captured {
                for victim in empty - mover {
                    self.flag(Men {
                        mover,
                        waiter: child.mover | victim,
                    });
                }
            } else {
                self.flag(Men {
                    mover,
                    waiter: child.mover,
                });
            }
        };
        let landings = if has_captured {
            board.mills(child.waiter)
        } else {
            child.waiter
        };
        for to in landings {
            let staying = child.waiter - to;
            match kind {
                MoveKind::Place => from_mover(staying),
                MoveKind::Slide if flies => empty.for_each(|from| from_mover(staying | from)),
                MoveKind::Slide => {
                    (empty & board.neighbours(to)).for_each(|from| from_mover(staying | from))
                }
            }
        }
    }

    /// Adds the parents of the `spoiled` slots of the table `child`, which has this `index`. A move
    /// that takes several men is not taken back.
    pub fn add(&self, child: Material, index: &GridIndex, spoiled: &SlotSet) {
        let material = self.id.material;
        for kind in self.id.set.graph().kinds(material) {
            let Some(captures) =
                (0..=1).find(|&men| kind.after_taking(material, men) == Some(child))
            else {
                continue;
            };
            for_each_men(index, spoiled, |men| {
                self.take_back(men, kind, captures > 0)
            });
        }
    }

    /// Adds the positions from which a capture alone leads to the `spoiled` slots of a table with this
    /// `index`. That is for a grid of [captures](crate::captures).
    pub fn add_captures(&self, index: &GridIndex, spoiled: &SlotSet) {
        for_each_men(index, spoiled, |Men { mover, waiter }| {
            for victim in index.board().points() - mover - waiter {
                self.flag(Men {
                    mover: mover | victim,
                    waiter,
                });
            }
        });
    }

    pub fn into_set(self) -> SlotSet {
        let words = (0..).zip(self.flags.into_iter().map(AtomicU64::into_inner));
        SlotSet::of_words(words.filter(|&(_, slots)| slots != 0).collect())
    }
}

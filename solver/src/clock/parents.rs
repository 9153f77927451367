//! The slow positions of a table that have a move to a spoiled child.
//!
//! A win depends only on the losses that it can move to, and a loss has only wins to move to. So a
//! spoiled child matters only to the parents with the opposite outcome.

use super::slot_set::SlotSet;
use merels_rules::Points;
use merels_tables::graph::MoveKind;
use merels_tables::{Grid, GridIndex, Material, Men, Metric, Score, TableId};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// The spoiled positions of a finished table.
#[derive(Clone, Copy)]
pub struct Spoiled<'a> {
    pub index: &'a GridIndex,
    pub slots: &'a SlotSet,
    /// Whether one of those slots holds a loss, or else a win.
    pub is_loss: &'a (dyn Fn(usize) -> bool + Sync),
}

impl Spoiled<'_> {
    /// Calls `visit` on all cores with each position, and whether it is a loss.
    fn for_each(self, visit: impl Fn(Men, bool) + Sync) {
        self.slots.for_each_on_cores(|slot| {
            if let Some(men) = self.index.men_in(slot) {
                visit(men, (self.is_loss)(slot));
            }
        });
    }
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

    /// Flags `parent` if it is slow, and a loss or else a win as `is_loss` says.
    #[inline]
    fn flag(&self, parent: Men, is_loss: bool) {
        let index = self.grid.index();
        let slot = index.slot(parent);
        let is_new = || self.flags[slot / 64].load(Relaxed) >> (slot % 64) & 1 == 0;
        let score = Score(self.grid.bytes()[slot]);
        if (self.is_slow[usize::from(score.0)] & (score.is_loss() == is_loss)) && is_new() {
            index.for_each_copy(parent, |slot| {
                self.flags[slot / 64].fetch_or(1 << (slot % 64), Relaxed);
            });
        }
    }

    /// Takes back each move of this `kind` that may have led to `child`, with a capture or without.
    fn take_back(&self, child: Men, is_loss: bool, kind: MoveKind, has_captured: bool) {
        let rules = self.id.set.rules;
        let board = rules.board();
        let Material { hand, .. } = self.id.material;
        let flies = rules.lets_fly(child.waiter.len(), hand[0]);
        let empty = board.points() - child.mover - child.waiter;
        let from_mover = |mover: Points| {
            if has_captured {
                for victim in empty - mover {
                    let waiter = child.mover | victim;
                    self.flag(Men { mover, waiter }, !is_loss);
                }
            } else {
                let waiter = child.mover;
                self.flag(Men { mover, waiter }, !is_loss);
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

    /// Adds the parents of the `spoiled` positions of the table `child`. A move that takes several men
    /// is not taken back.
    pub fn add(&self, child: Material, spoiled: Spoiled) {
        let material = self.id.material;
        for kind in self.id.set.graph().kinds(material) {
            let Some(captures) =
                (0..=1).find(|&men| kind.after_taking(material, men) == Some(child))
            else {
                continue;
            };
            spoiled.for_each(|men, is_loss| self.take_back(men, is_loss, kind, captures > 0));
        }
    }

    /// Adds the positions from which a capture alone leads to a `spoiled` one. That is for a grid of
    /// [captures](crate::captures), whose scores are those of the children.
    pub fn add_captures(&self, spoiled: Spoiled) {
        let points = spoiled.index.board().points();
        spoiled.for_each(|Men { mover, waiter }, is_loss| {
            for victim in points - mover - waiter {
                let mover = mover | victim;
                self.flag(Men { mover, waiter }, is_loss);
            }
        });
    }

    pub fn into_set(self) -> SlotSet {
        SlotSet::of_rising((0..).zip(self.flags.into_iter().map(AtomicU64::into_inner)))
    }
}

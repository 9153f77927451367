//! The spoiled positions of a finished table, and which of its parents they spoil.

use super::slot_set::SlotSet;
use crate::solved::Solved;
use merels_rules::{Move, Position};
use merels_tables::simd::Cpu;
use merels_tables::{Grid, GridIndex, Material, Men, Metric, Score, TableId, TableSet};
use std::sync::Arc;

/// All that later tables need to know of a table's clock.
#[derive(Default)]
pub struct Spoilage {
    pub spoiled: SlotSet,
    /// The losses that stand, though they are so far from the end that their parents are slow.
    slow_losses: SlotSet,
}

/// The slots of `grid` that are at least as far from the end as the shortest limit of the
/// game's clock.
pub fn far_from_the_end(cpu: Cpu, set: TableSet, grid: &Grid) -> SlotSet {
    // A score counts two plies at a step, wins up from 1 and losses down from 0.
    let limit = set.shortest_clock_plies();
    let fastest_win = (limit + 1).div_ceil(2) as u8;
    let fastest_loss = !(limit.div_ceil(2) as u8);
    SlotSet::of_scores(cpu, grid, fastest_win..=fastest_loss)
}

impl Spoilage {
    pub fn new(cpu: Cpu, set: TableSet, grid: &Grid, spoiled: SlotSet) -> Self {
        Self::among(&far_from_the_end(cpu, set, grid), grid, spoiled)
    }

    fn among(far: &SlotSet, grid: &Grid, spoiled: SlotSet) -> Self {
        let stands_lost =
            |slot: usize| Score(grid.bytes()[slot]).is_loss() && !spoiled.contains(slot);
        Self {
            slow_losses: far.filter(&stands_lost),
            spoiled,
        }
    }

    /// That of a table without cycles, all of whose moves lead to `children`.
    pub fn above(cpu: Cpu, id: TableId, grid: &Grid, children: &Children) -> Self {
        let far = far_from_the_end(cpu, id.set, grid);
        Self::among(&far, grid, children.spoil(id, grid, &far))
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        self.spoiled.bytes() + self.slow_losses.bytes()
    }
}

/// The [`Spoilage`] of the finished tables that a table's moves lead to. Their grids need not be
/// kept for that.
#[derive(Default)]
pub struct Children(Vec<(Material, GridIndex, Arc<Spoilage>)>);

impl Children {
    pub fn add(&mut self, material: Material, table: &Solved) {
        self.0.push((
            material,
            table.values.index().clone(),
            Arc::clone(&table.spoilage),
        ));
    }

    /// Whether any of them has a spoiled position.
    pub fn may_spoil(&self) -> bool {
        self.0
            .iter()
            .any(|(_, _, spoilage)| !spoilage.spoiled.is_empty())
    }

    /// Whether a move of `position` leads to one of them, at a slot in the `part` of its spoilage.
    fn are_reached(&self, position: &Position, part: fn(&Spoilage) -> &SlotSet) -> bool {
        let is_in_part = |legal: Move| {
            let child = position.after(legal);
            let material = Material::of(&child);
            let table = self.0.iter().find(|(own, ..)| *own == material);
            table.is_some_and(|(_, index, spoilage)| {
                part(spoilage).contains(index.slot(Men::of(&child)))
            })
        };
        let mut found = false;
        position.for_each_move(|legal| found = found || is_in_part(legal));
        found
    }

    /// The spoiled ones among the `far` slots of `grid`, which holds what the moves to these
    /// children are worth by depth to end.
    pub fn spoil(&self, id: TableId, grid: &Grid, far: &SlotSet) -> SlotSet {
        if !self.may_spoil() {
            return SlotSet::default();
        }
        let rules = id.set.rules;
        far.filter(&|slot| {
            let score = Score(grid.bytes()[slot]);
            let depth = score.value(Metric::ToEnd).depth();
            if depth.is_none_or(|depth| rules.shortest_clock().allows(depth.plies())) {
                return false;
            }
            let men = grid.index().men_of(slot);
            let position = id
                .material
                .position(rules, men)
                .expect("a table has only valid positions");
            if score.is_loss() {
                self.are_reached(&position, |child| &child.spoiled)
            } else {
                // Every loss that it can move to is slow, or the win would be faster.
                !self.are_reached(&position, |child| &child.slow_losses)
            }
        })
    }
}

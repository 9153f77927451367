//! The spoiled positions of a finished table, and which of its parents they spoil.

use super::parents::{SlowParents, Spoiled};
use super::slot_set::SlotSet;
use crate::solved::Solved;
use crate::special::Bans;
use merels_rules::{Move, Position};
use merels_tables::simd::Cpu;
use merels_tables::{Grid, GridIndex, Material, Men, Score, TableId, TableSet};
use std::sync::Arc;

/// All that later tables need to know of a table's clock.
#[derive(Default)]
pub struct Spoilage {
    pub spoiled: SlotSet,
    /// The losses that are so far from the end that their parents are slow.
    slow_losses: SlotSet,
}

impl Spoilage {
    pub fn new(cpu: Cpu, set: TableSet, grid: &Grid, spoiled: SlotSet) -> Self {
        // A score counts two plies at a step, and losses down from 255.
        let fastest = !(set.shortest_clock_plies().div_ceil(2) as u8);
        Self {
            spoiled,
            slow_losses: SlotSet::of_scores(cpu, grid, Score::DRAW.0..=fastest),
        }
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        self.spoiled.bytes() + self.slow_losses.bytes()
    }
}

/// What is kept of a finished table that a move leads to. Its grid need not be.
struct Child {
    material: Material,
    index: GridIndex,
    spoilage: Arc<Spoilage>,
    bans: Arc<Bans>,
}

impl Child {
    fn is_spoiled(&self, position: &Position) -> bool {
        let men = Men::of(position);
        match position.bans() {
            [_, Some(ban)] => self.bans.after_swing(men, ban).is_spoiled_at(0),
            _ => self.spoilage.spoiled.contains(self.index.slot(men)),
        }
    }

    /// Whether the clock lets the loss of `position` stand. A loss that is not slow may be missed.
    fn stands_lost(&self, position: &Position) -> bool {
        let men = Men::of(position);
        let is_lost = match position.bans() {
            [_, Some(ban)] => self.bans.after_swing(men, ban).score.is_loss(),
            _ => self.spoilage.slow_losses.contains(self.index.slot(men)),
        };
        is_lost && !self.is_spoiled(position)
    }
}

/// The finished tables that a table's moves lead to.
#[derive(Default)]
pub struct Children {
    tables: Vec<Child>,
    /// The [special](crate::special) positions that their captures and placements would spoil.
    suspects: SlotSet,
}

impl Children {
    pub fn add(&mut self, material: Material, table: &Solved) {
        self.tables.push(Child {
            material,
            index: table.values.index().clone(),
            spoilage: Arc::clone(&table.spoilage),
            bans: Arc::clone(&table.bans),
        });
    }

    pub fn suspect(&mut self, special: SlotSet) {
        self.suspects = special;
    }

    /// Frees what it knows of the clock.
    pub fn keep_only_bans(&mut self) {
        self.suspects = SlotSet::default();
        for child in &mut self.tables {
            child.spoilage = Arc::default();
        }
    }

    fn child(&self, material: Material) -> Option<&Child> {
        self.tables.iter().find(|child| child.material == material)
    }

    pub fn bans_of(&self, material: Material) -> Option<&Bans> {
        self.child(material).map(|child| &*child.bans)
    }

    /// Whether a move of `position` leads to one of them, at a position that is `sought`.
    fn are_reached(&self, position: &Position, sought: fn(&Child, &Position) -> bool) -> bool {
        let is_sought = |legal: Move| {
            let after = position.after(legal);
            self.child(Material::of(&after))
                .is_some_and(|child| sought(child, &after))
        };
        let mut found = false;
        position.for_each_move(|legal| found = found || is_sought(legal));
        found
    }

    /// The spoiled slots of `grid`, which holds what the moves to these children are worth by depth
    /// to end.
    pub fn spoil(&self, id: TableId, grid: &Grid) -> SlotSet {
        let is_unspoiled = |child: &Child| child.spoilage.spoiled.is_empty();
        if self.suspects.is_empty() && self.tables.iter().all(is_unspoiled) {
            return SlotSet::default();
        }
        let parents = SlowParents::new(id, grid, 0);
        for child in &self.tables {
            let spoiled = Spoiled {
                index: &child.index,
                slots: &child.spoilage.spoiled,
                is_loss: &|slot| child.spoilage.slow_losses.contains(slot),
            };
            parents.add(child.material, spoiled);
        }
        let rules = id.set.rules;
        let doubtful = parents.into_set().union(&self.suspects);
        doubtful.filter(&|slot| {
            let score = Score(grid.bytes()[slot]);
            let depth = score.value(id.set.metric).depth();
            if depth.is_none_or(|depth| rules.shortest_clock().allows(depth.plies())) {
                return false;
            }
            let position = id.material.position(rules, grid.index().men_of(slot));
            let position = position.expect("a table has only valid positions");
            if score.is_loss() {
                self.are_reached(&position, Child::is_spoiled)
            } else {
                // Every loss that it can move to is slow, or the win would be faster.
                !self.are_reached(&position, Child::stands_lost)
            }
        })
    }
}

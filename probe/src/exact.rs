//! An exact rank, from searches that each give only a bound.

use crate::rank::{Rank, WON};
use crate::search::Descent;
use merels_rules::{Position, SwingBack};
use merels_tables::{Material, TableError, TableSet};

impl Descent<'_> {
    /// The rank of a position that takes a search, or `None` if it may rest on pocket tables.
    ///
    /// It narrows the rank down from both sides, and begins with `guess`.
    pub fn exact_rank(
        &mut self,
        position: &Position,
        guess: Rank,
    ) -> Result<Option<Rank>, TableError> {
        let mut least = -WON;
        let mut most = WON;
        let mut target = guess;
        loop {
            if self.memo.has_stand_ins()
                && !self.has_depths(self.set(position), Material::of(position))
            {
                return Ok(None);
            }
            if least >= most {
                return Ok(Some(least));
            }
            target = target.clamp(least + 1, most);
            let bound = self.bound(position, target)?;
            if bound >= target {
                least = bound;
                target = bound + 1;
            } else {
                most = bound;
                target = bound;
            }
        }
    }

    /// Whether every table that a search from `material` may read has its depths.
    fn has_depths(&self, set: TableSet, material: Material) -> bool {
        let graph = set.graph();
        let is_full = |material| self.tables.has_depths(set.table(material));
        if !graph.is_stored(material) {
            graph
                .successors(material)
                .all(|next| self.has_depths(set, next))
        } else if set.rules.swing_back() == SwingBack::Banned {
            // A run of swings may lead to any table beneath.
            self.has_depths_to_the_end(set, material)
        } else if graph.has_cycles(material) {
            // A win here is read from the losses that its moves lead to.
            is_full(material) && graph.successors(material).all(is_full)
        } else {
            is_full(material)
        }
    }

    /// Whether every table that a game can come to from `material` has its depths.
    fn has_depths_to_the_end(&self, set: TableSet, material: Material) -> bool {
        let graph = set.graph();
        let mut seen = vec![material];
        let mut open = vec![material];
        while let Some(material) = open.pop() {
            if graph.is_stored(material) && !self.tables.has_depths(set.table(material)) {
                return false;
            }
            for next in graph.successors(material) {
                if !seen.contains(&next) {
                    seen.push(next);
                    open.push(next);
                }
            }
        }
        true
    }
}

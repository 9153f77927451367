//! What `stats` knows of one table.

use merels_tables::{Census, Material, Outcome, TableSet};

/// Numbers of symmetry classes, by their value for the mover.
#[derive(Clone, Copy, Default)]
pub struct Classes {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

/// The figures of a table. All but `classes` come from its header.
pub struct Entry {
    pub material: Material,
    pub census: Census,
    pub bytes: u64,
    /// Counted only for `--classes`.
    pub classes: Option<Classes>,
}

impl Entry {
    pub fn is_movement(&self) -> bool {
        self.material.hand == [0, 0]
    }

    pub fn positions(&self) -> u64 {
        self.census.values().map(|(_, count)| count).sum()
    }

    /// The positions that the mover wins, draws and loses, in that order.
    pub fn outcome_counts(&self) -> [u64; 3] {
        [Outcome::Win, Outcome::Draw, Outcome::Loss].map(|outcome| self.census.count(outcome))
    }

    /// The greatest depth of `outcome` in plies, or 0 if it does not occur.
    pub fn longest(&self, outcome: Outcome) -> usize {
        self.census
            .longest(outcome)
            .map_or(0, |depth| depth.plies())
    }

    /// A position of that depth, as text.
    pub fn deepest(&self, set: TableSet, outcome: Outcome) -> Option<String> {
        let men = self.census.deepest(outcome)?;
        let position = self.material.position(set.rules, men).ok()?;
        Some(position.to_string())
    }
}

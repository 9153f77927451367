//! What the walk keeps of the tables that it has proved, by depth to end.

use crate::bans::AllBans;
use crate::special::SpecialExits;
use merels_tables::Material;
use merels_tables::values::Values;
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Proved {
    /// With all their values, wins included.
    pub grids: BTreeMap<Material, Values>,
    pub bans: AllBans,
    /// Only of the present unit.
    pub special: BTreeMap<Material, SpecialExits>,
}

impl Proved {
    /// Ends the work on a unit, and keeps only the tables that are still `needed`.
    pub fn keep_only(&mut self, needed: impl Fn(&Material) -> bool) {
        self.grids.retain(|table, _| needed(table));
        self.bans.retain(|table, _| needed(table));
        self.special.clear();
    }
}

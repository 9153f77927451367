//! What a verification covered.

use crate::Fingerprint;
use crate::inventory::Inventory;
use crate::plan::{Check, Plan};
use merels_tables::{Material, TableError, Value};
use std::collections::BTreeMap;

/// Some tables, and their positions with no symmetry removed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Coverage {
    /// How many tables.
    pub tables: usize,
    /// How many positions.
    pub positions: u64,
}

impl Coverage {
    pub(crate) fn add(&mut self, positions: u64) {
        self.tables += 1;
        self.positions += positions;
    }
}

/// What a verification covered of the clock tables.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ClockReport {
    /// The clock tables that were found. Each passed its checksums.
    pub tables: usize,
    /// Their size in bytes.
    pub bytes: u64,
    /// The movement tables whose results were proved, at every clock.
    pub movement: Coverage,
    /// The placement tables in which every result was checked against its children.
    pub placement: Coverage,
    /// The clock tables whose census was counted again.
    pub recounted: usize,
    /// Those of them that have the fingerprint that was published for them.
    pub fingerprints_matched: usize,
    /// How many slow entries of the plies whose children are not stored were compared with a
    /// search.
    pub searched: usize,
    /// How many results at a random clock were compared with those of their moves.
    pub sampled: usize,
    /// A clock table that is missing, though its table is there.
    pub missing: Option<TableError>,
}

impl ClockReport {
    /// Counts a table with so many `positions` that has passed `check`.
    pub(crate) fn add(&mut self, check: Check, positions: u64) {
        self.recounted += 1;
        match check {
            Check::Movement => self.movement.add(positions),
            Check::Placement => self.placement.add(positions),
            Check::Search | Check::Unsupported => {}
        }
    }
}

/// What a verification covered. All of it passed.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Report {
    /// The tables that were found. Each passed its checksums.
    pub tables: usize,
    /// Their size in bytes.
    pub bytes: u64,
    /// The movement tables in which every entry was checked against its children, which proves
    /// them.
    pub movement: Coverage,
    /// The placement tables in which every entry was checked against its children.
    pub placement: Coverage,
    /// The tables whose census was counted again.
    pub recounted: usize,
    /// The tables that have the fingerprint that was published for them. The others have none.
    pub fingerprints_matched: usize,
    /// The fingerprint of all the tables together, unless the check was quick.
    pub fingerprint: Option<Fingerprint>,
    /// The stored plies whose children are not stored, and how many of their entries were compared
    /// with a search.
    pub searched_plies: BTreeMap<usize, usize>,
    /// How many answers of the prober, those entries among them, were compared with a search.
    pub sampled: usize,
    /// The same for the clock tables, if the set has any.
    pub clock: ClockReport,
    /// The result of the start for White under the rules, if the tables can tell. It is proved,
    /// unless the check was quick. It has no depth if the clock may make the game longer.
    pub start: Option<Value>,
    /// Its value in the tables, if they are whole. By depth to end, that ignores the clock.
    pub start_in_tables: Option<Value>,
    /// The tables whose values could not be checked, because one that they rest on is missing.
    pub unsupported: Vec<Material>,
    /// A missing table that a solve builds before one that is there: it has been lost since.
    pub lost: Option<TableError>,
}

impl Report {
    pub(crate) fn new(inventory: &Inventory, clocks: Option<&Inventory>, plan: &Plan) -> Self {
        let clock = clocks.map(|clocks| {
            let lacking = inventory
                .set
                .stored()
                .map(|id| id.material)
                .filter(|&table| inventory.has(table) && !clocks.has(table));
            ClockReport {
                tables: clocks.materials().len(),
                bytes: clocks.bytes(),
                // The last is named, because the command that builds it builds the others too.
                missing: lacking
                    .last()
                    .and_then(|material| clocks.open(material).err()),
                ..ClockReport::default()
            }
        });
        Self {
            clock: clock.unwrap_or_default(),
            tables: inventory.materials().len(),
            bytes: inventory.bytes(),
            unsupported: plan.unsupported(),
            lost: plan
                .lost()
                .and_then(|material| inventory.open(material).err()),
            ..Self::default()
        }
    }
}

//! What a verification covered.

use crate::{Fingerprint, Inventory, Plan};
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

/// What a verification covered. All of it passed.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Report {
    /// The tables that were found. Each passed its checksums.
    pub tables: usize,
    /// Their size in bytes.
    pub bytes: u64,
    /// The movement tables in which every entry was checked against its children, which proves them.
    pub movement: Coverage,
    /// The placement tables in which every entry was checked against its children.
    pub placement: Coverage,
    /// The tables whose census was counted again.
    pub recounted: usize,
    /// The tables that have the fingerprint that was published for them. The others have none.
    pub fingerprints_matched: usize,
    /// The fingerprint of all the tables together, unless the check was quick.
    pub fingerprint: Option<Fingerprint>,
    /// The stored plies whose children are not stored, and how many of their entries were compared with a search.
    pub searched_plies: BTreeMap<usize, usize>,
    /// How many answers of the prober, those entries among them, were compared with a search.
    pub sampled: usize,
    /// The value of the start for White, if the set is whole. It is proved, unless the check was quick.
    pub start: Option<Value>,
    /// The tables whose values could not be checked, because one that they rest on is missing.
    pub unsupported: Vec<Material>,
    /// A missing table that a solve builds before one that is there: it has been lost since.
    pub lost: Option<TableError>,
}

impl Report {
    pub(crate) fn new(inventory: &Inventory, plan: &Plan) -> Self {
        Self {
            tables: inventory.materials().len(),
            bytes: inventory.bytes(),
            unsupported: plan.unsupported(),
            lost: plan.lost().and_then(|material| inventory.open(material).err()),
            ..Self::default()
        }
    }
}

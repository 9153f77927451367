//! How large files will be. That depends on the values in them, so it is taken from real solves.
//!
//! `data/sizes.tsv` has a folder, a table, and the kilobytes of its file, as `solve -v` lists them.

use super::cost::slots;
use merels_rules::Rules;
use merels_tables::{Material, Metric, TableId, TableSet};
use std::{collections::HashMap, sync::LazyLock};

/// Nine men's files by depth to capture, in percent of those by depth to end: of movement, and of
/// placement.
const CLOCK_PERCENT: [u64; 2] = [42, 23];
/// Nine men's movement files, in percent of their grids.
const GRID_PERCENT: u64 = 7;
/// Nine men's clock tables, in percent of the tables that they belong to: of movement, and of
/// placement.
const CLOCK_TABLE_PERCENT: [u64; 2] = [8, 2];
const HEADER_BYTES: u64 = 3000;

static KILOBYTES: LazyLock<HashMap<&str, u64>> = LazyLock::new(|| {
    let rows = include_str!("../../data/sizes.tsv")
        .lines()
        .filter_map(|line| line.rsplit_once('\t'));
    rows.filter_map(|(table, kilobytes)| Some((table, kilobytes.parse().ok()?)))
        .collect()
});

/// The bytes of the file that a solve of `set` writes for `id`.
pub fn file_size(set: TableSet, id: TableId) -> u64 {
    let table = table_size(set, id.material);
    if id.set == set {
        return table;
    }
    2 * HEADER_BYTES + table * CLOCK_TABLE_PERCENT[usize::from(id.material.is_placement())] / 100
}

/// The bytes of a table's file. If it was never measured, it is judged by the same table under the
/// board's usual rules, and failing that by the size of its grid.
fn table_size(set: TableSet, material: Material) -> u64 {
    let measured = |rules, metric| {
        let id = TableSet { rules, metric }.table(material);
        let folder = id.shared().set.name();
        let kilobytes = KILOBYTES.get(format!("{folder}\t{material}").as_str())?;
        Some(1000 * kilobytes)
    };
    let usual = Rules::usual(set.rules.board());
    if let Some(bytes) = measured(set.rules, set.metric).or_else(|| measured(usual, set.metric)) {
        return bytes;
    }
    let to_end = measured(usual, Metric::ToEnd)
        .unwrap_or_else(|| slots(set, material) as u64 * GRID_PERCENT / 100);
    let percent = if set.metric == Metric::ToEnd {
        100
    } else {
        CLOCK_PERCENT[usize::from(material.is_placement())]
    };
    HEADER_BYTES + to_end * percent / 100
}

//! How large files will be. That depends on the values in them, so it is taken from real solves.
//!
//! `data/sizes.tsv` has a set, a table, and the kilobytes of its file and of its scratch file, as `solve -v` lists them.

use merels_rules::Rules;
use merels_tables::{GridIndex, Material, Metric, TableSet};
use std::{collections::HashMap, sync::LazyLock};

/// Nine men's files by depth to capture, in percent of those by depth to end: of movement, and of placement.
const CLOCK_PERCENT: [u64; 2] = [42, 23];
/// A file and a scratch file of nine men, in percent of the grid.
const GRID_PERCENT: [u64; 2] = [7, 45];
const HEADER_BYTES: u64 = 3000;

static MEASURED: LazyLock<HashMap<(&str, &str), [u64; 2]>> = LazyLock::new(|| {
    let row = |line: &'static str| {
        let mut fields = line.split('\t');
        let name = (fields.next()?, fields.next()?);
        let mut bytes = fields.map(|kilobytes| kilobytes.parse().ok().map(|kilobytes: u64| 1000 * kilobytes));
        Some((name, [bytes.next()??, bytes.next()??]))
    };
    include_str!("../../data/sizes.tsv").lines().filter_map(row).collect()
});

fn measured(set: TableSet, material: Material) -> Option<[u64; 2]> {
    let sizes = MEASURED.get(&(&set.table(material).shared().set.name()[..], &material.to_string()[..])).copied();
    // Another game may store a table that the measured one did not.
    sizes.filter(|&[file, _]| file > 0 || !set.graph().is_stored(material))
}

/// The bytes of a table's file, and of its scratch file. One that was never measured is judged by its nearest kin.
pub fn file_sizes(set: TableSet, material: Material) -> [u64; 2] {
    let usual = TableSet { rules: Rules::usual(set.rules.board()), ..set };
    let as_usual = |metric| measured(TableSet { metric, ..usual }, material).filter(|&[file, _]| file > 0);
    measured(set, material).or_else(|| as_usual(set.metric)).unwrap_or_else(|| {
        let slots = GridIndex::new(set.rules.board(), material.men()).layout().size() as u64;
        let to_end = as_usual(Metric::ToEnd).unwrap_or(GRID_PERCENT.map(|percent| slots * percent / 100));
        let percent =
            if set.metric == Metric::ToEnd { 100 } else { CLOCK_PERCENT[usize::from(material.is_placement())] };
        to_end.map(|bytes| HEADER_BYTES + bytes * percent / 100)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_stored_table_has_a_size() {
        for (rules, metric) in Rules::all().flat_map(|rules| [(rules, Metric::ToEnd), (rules, Metric::ToCapture)]) {
            let set = TableSet { rules, metric };
            assert!(set.stored().all(|id| file_sizes(set, id.material)[0] > 0), "{set}");
        }
    }
}

//! How large files will be. That depends on the values in them, so it is taken from real solves.
//!
//! `data/sizes.tsv` has a set, a table, and the kilobytes of its file and of its scratch file, as `solve -v` lists them.

use merels_rules::Rules;
use merels_tables::{Material, Metric, TableSet};

const MEASURED: &str = include_str!("../../data/sizes.tsv");
/// Nine men's files by depth to capture, in percent of those by depth to end: of movement, and of placement.
const CLOCK_PERCENT: [u64; 2] = [42, 23];

fn measured(set: TableSet, material: Material) -> Option<[u64; 2]> {
    let name = format!("{}\t{material}\t", set.name());
    let (table, scratch) = MEASURED.lines().find_map(|line| line.strip_prefix(&name))?.split_once('\t')?;
    Some([table.parse::<u64>().ok()? * 1000, scratch.parse::<u64>().ok()? * 1000])
}

/// The bytes of a table's file, and of its scratch file. One that was never measured is judged by its nearest kin.
pub fn file_sizes(set: TableSet, material: Material) -> [u64; 2] {
    let usual = TableSet { rules: Rules::usual(set.rules.board()), ..set };
    measured(set, material).or_else(|| measured(usual, material)).unwrap_or_else(|| {
        let to_end = measured(TableSet { metric: Metric::ToEnd, ..usual }, material).unwrap_or_default();
        to_end.map(|bytes| bytes * CLOCK_PERCENT[usize::from(material.is_placement())] / 100)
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

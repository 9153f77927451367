//! Queries and labels, against a prober that is asked about each position and move.

mod labels;
mod queries;

use merels_probe::{Metric, TableSet, Tablebase};
use merels_solver::Job;
use merels_tables::Store;

/// A small game, solved.
struct Solved {
    set: TableSet,
    store: Store,
    tables: Tablebase,
}

impl Solved {
    fn new(rules: &str, metric: Metric) -> Self {
        let set = TableSet {
            rules: rules.parse().unwrap(),
            metric,
        };
        let files = Job::new(set.rules, metric).solve_in_memory().unwrap();
        let store = Store::new(None, 0);
        files
            .iter()
            .for_each(|file| assert!(store.add(Box::new(file.clone())).is_ok()));
        Self {
            set,
            store,
            tables: Tablebase::from_bytes(files).unwrap(),
        }
    }
}

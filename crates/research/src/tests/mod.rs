//! Queries and labels, against a prober that is asked about each position and move.

mod labels;
mod queries;

use merels_probe::{Metric, TableSet, Tablebase};
use merels_solver::Job;
use merels_tables::Store;
use std::sync::LazyLock;

// The games that several tests use, solved once.
static FOUR_MEN: LazyLock<Solved> =
    LazyLock::new(|| Solved::new("four men without flying", Metric::ToEnd));
static LASKER_WITH_CLOCK: LazyLock<Solved> = LazyLock::new(|| {
    let rules = "four men without flying (Lasker morris, 6-ply rule)";
    Solved::new(rules, Metric::ToCapture)
});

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
        for file in &files {
            store.add(Box::new(file.clone())).unwrap();
        }
        Self {
            set,
            store,
            tables: Tablebase::from_bytes(files).unwrap(),
        }
    }
}

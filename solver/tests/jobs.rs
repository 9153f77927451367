//! Solves as a program starts and stops them.

use merels_rules::Rules;
use merels_solver::{Job, SolveError, SolveObserver, Written};
use merels_tables::{Metric, TableSet};
use rayon::prelude::*;
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Cancels a solve once so many more tables are finished.
struct StopAfter(AtomicUsize);

impl SolveObserver for StopAfter {
    fn wrote(&self, _: &Written) {
        self.0
            .update(Relaxed, Relaxed, |left| left.saturating_sub(1));
    }

    fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed) == 0
    }
}

/// Every table of `set`, and its clock table.
fn files_of(set: TableSet, folder: &Path) -> Vec<Vec<u8>> {
    let paths = set.stored().flat_map(|id| [id.path(), id.clock_path()]);
    paths
        .map(|path| std::fs::read(folder.join(path)).unwrap())
        .collect()
}

/// Its tables wait with their bans, which no file of the folder has.
const HOUSE_RULES: &str =
    "six men without flying (a capture for each mill, no swinging back, 30-ply rule)";

#[test]
fn a_cancelled_solve_keeps_its_tables_and_goes_on_to_the_same_bytes() {
    assert_goes_on_after_a_stop(Rules::SIX, 20);
    for tables in [20, 50] {
        assert_goes_on_after_a_stop(HOUSE_RULES.parse().unwrap(), tables);
    }
}

fn assert_goes_on_after_a_stop(rules: Rules, tables: usize) {
    let job = Job::new(rules, Metric::ToEnd);
    let folder = tempfile::tempdir().unwrap();
    let run =
        |progress: &dyn SolveObserver| job.prepare(folder.path()).unwrap().unwrap().run(progress);
    assert!(matches!(
        run(&StopAfter(tables.into())),
        Err(SolveError::Cancelled)
    ));
    let left = job.forecast(folder.path()).unwrap();
    assert!(
        (1..=left.tables - tables).contains(&left.to_build),
        "{left:?}"
    );
    run(&()).unwrap();
    let set = TableSet {
        rules,
        metric: Metric::ToEnd,
    };
    let mut on_disk: Vec<_> = files_of(set, folder.path());
    let mut unbroken = job.solve_in_memory().unwrap();
    on_disk.sort();
    unbroken.sort();
    assert!(on_disk == unbroken);
}

#[test]
fn the_bytes_do_not_depend_on_what_waits_on_disk_or_runs_side_by_side() {
    let set = TableSet {
        rules: "five men with flying (Lasker morris)".parse().unwrap(),
        metric: Metric::ToEnd,
    };
    let solve = |memory, threads| {
        let job = Job::new(set.rules, set.metric).memory(memory);
        let folder = tempfile::tempdir().unwrap();
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        let solve = pool
            .install(|| job.prepare(folder.path()))
            .unwrap()
            .unwrap();
        let forecast = solve.forecast();
        pool.install(|| solve.run(&())).unwrap();
        let files = files_of(set, folder.path());
        (files, forecast.disk > forecast.size)
    };
    let (cramped, spills) = solve(0, 3);
    let (roomy, also_spills) = solve(1 << 30, 16);
    assert!(spills);
    assert!(!also_spills);
    assert!(cramped == roomy);
}

#[test]
fn bans_come_back_from_scratch_files_and_from_finished_tables() {
    let set = TableSet {
        rules: HOUSE_RULES.parse().unwrap(),
        metric: Metric::ToEnd,
    };
    let job = Job::new(set.rules, set.metric);
    let solve = |jobs: &[Job]| {
        let folder = tempfile::tempdir().unwrap();
        for job in jobs {
            job.prepare(folder.path())
                .unwrap()
                .unwrap()
                .run(&())
                .unwrap();
        }
        files_of(set, folder.path())
    };
    let unbroken = solve(&[job]);
    assert!(solve(&[job.memory(0)]) == unbroken);
    assert!(solve(&[job.up_to(5), job.up_to(6), job]) == unbroken);
}

#[test]
fn a_pool_may_wait_for_a_solve_that_one_of_its_threads_has_begun() {
    let files = OnceLock::new();
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(32)
        .build()
        .unwrap();
    let solve = || {
        Job::new(Rules::SIX, Metric::ToEnd)
            .up_to(4)
            .solve_in_memory()
            .unwrap()
    };
    assert!(pool.install(|| {
        (0..500)
            .into_par_iter()
            .all(|_| files.get_or_init(solve).len() == 8)
    }));
}

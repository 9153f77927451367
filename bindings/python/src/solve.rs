//! What `merels.solve` runs.

use crate::errors::{SolveError, raise};
use crate::rules::Rules;
use crate::tables::Tables;
use crate::work;
use merels_local::solve::{Room, job, prepare};
use merels_probe::TableSet;
use merels_solver::{Job, SolveObserver};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

/// The task in hand and the share of the work that is done, until Python has been told of them.
type News = Mutex<Option<(String, f64)>>;

struct Meter<'a> {
    news: &'a News,
    stop: &'a AtomicBool,
}

impl SolveObserver for Meter<'_> {
    fn working(&self, task: &str, done: f64) {
        *self.news.lock().unwrap_or_else(PoisonError::into_inner) = Some((task.to_owned(), done));
    }

    fn is_cancelled(&self) -> bool {
        self.stop.load(Relaxed)
    }
}

/// As `merels solve` does, it waits for another solve of the same tables, and refuses what does not
/// fit.
fn build(job: Job, folder: &Path, memory: Option<u64>, meter: &Meter) -> PyResult<()> {
    let room = Room::new(memory);
    let keep_waiting = || {
        meter.working("waiting for another solve", 0.0);
        !meter.is_cancelled()
    };
    let solve = prepare(job.memory(room.budget()), folder, keep_waiting).map_err(raise)?;
    room.check(solve.forecast(), folder)
        .map_err(|lack| SolveError::new_err(lack.to_string()))?;
    solve.run(meter).map_err(raise)
}

/// Builds the tables of `rules` in the folder of `tables`.
#[pyfunction]
pub fn solve(
    py: Python,
    tables: &Tables,
    rules: Rules,
    up_to: Option<usize>,
    memory: Option<u64>,
    progress: &Bound<PyAny>,
) -> PyResult<()> {
    if up_to.is_some_and(|men| !(3..=12).contains(&men)) {
        return Err(PyValueError::new_err("up_to must be from 3 to 12"));
    }
    if let Some(fault) = tables.folder.misplaced() {
        return Err(SolveError::new_err(fault));
    }
    let mut job = job(TableSet {
        rules: rules.0,
        metric: tables.metric,
    });
    if let Some(men) = up_to {
        job = job.up_to(men);
    }
    let news = &News::default();
    let run = |stop: &AtomicBool| build(job, &tables.folder, memory, &Meter { news, stop });
    let tell = || {
        let latest = news.lock().unwrap_or_else(PoisonError::into_inner).take();
        if let Some(latest) = latest {
            progress.call1(latest)?;
        }
        Ok(())
    };
    work::watch(py, tables.threads, run, tell)??;
    progress.call1(("done", 1.0)).map(drop)
}

//! Runs the tasks of a solve: side by side, as far as their inputs and the memory allow.
//!
//! Each task shares its own work among all threads, but only between barriers, of which a pair has
//! hundreds. A second task fills the gaps. There is no scheduling thread: whoever finishes a task
//! starts the next ones.

use super::cost::Method;
use super::depot::{Allowance, Depot};
use super::folder::Folder;
use super::observer::{SolveObserver, Written};
use super::task::Task;
use crate::error::SolveError;
use crate::restore::{Need, restore, restore_by_rules};
use crate::simd::{Simd, with_best};
use merels_tables::{Metric, TableId, encode_clock, encode_values, values::Values};
use rayon::Scope;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The depth at which the retrograde analysis of a pair has done about half its work.
const HALFWAY_PLIES: usize = 25;
/// The next task is chosen among the first so many that have not begun. Looking further would leave
/// more tables waiting for their readers.
const LOOK_AHEAD: usize = 32;

/// The tasks of a solve, and what they may use.
pub struct Run<'a> {
    pub tasks: &'a [Task],
    /// The tables whose files are to be written.
    pub missing: &'a BTreeSet<TableId>,
    /// The bytes that all grids may take.
    pub memory: usize,
    /// Where the files go. Without a folder, [`Run::finish`] returns their bytes.
    pub folder: Option<&'a Folder>,
    pub progress: &'a dyn SolveObserver,
}

/// How far a run has come.
#[derive(Default)]
struct State {
    /// The places of the tasks that have not begun.
    pending: Vec<usize>,
    /// By the place of each task that is running: the share of it that is done.
    running: BTreeMap<usize, f64>,
    /// Whether the running task needs the memory of the waiting tables, and so must run alone.
    is_tight: bool,
    /// The tables that a pending or running task will make.
    unfinished: BTreeSet<TableId>,
    /// The forecast seconds of the finished tasks.
    done: f64,
    files: Vec<Vec<u8>>,
    failure: Option<SolveError>,
}

struct Scheduler<'a, S> {
    run: &'a Run<'a>,
    simd: S,
    depot: Depot<'a>,
    total_work: f64,
    state: Mutex<State>,
}

impl Run<'_> {
    /// Runs all tasks, with the best instructions that the processor has unless `portable`.
    pub fn finish(self, portable: bool) -> Result<Vec<Vec<u8>>, SolveError> {
        let result = with_best!(portable, |simd| Scheduler::new(&self, simd).finish());
        // Even after a failure, wait until the finished tables have their names.
        if let Some(folder) = self.folder {
            folder.flush()?;
        }
        result
    }
}

impl<'a, S: Simd> Scheduler<'a, S> {
    fn new(run: &'a Run<'a>, simd: S) -> Self {
        let unfinished = run.tasks.iter().flat_map(Task::made).collect();
        Self {
            run,
            simd,
            depot: Depot::new(run.tasks, run.memory, run.folder),
            total_work: run.tasks.iter().map(|task| task.cost.seconds).sum(),
            state: Mutex::new(State {
                pending: (0..run.tasks.len()).collect(),
                unfinished,
                ..State::default()
            }),
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn finish(self) -> Result<Vec<Vec<u8>>, SolveError> {
        rayon::scope(|scope| self.dispatch(scope));
        let State { failure, files, .. } = std::mem::take(&mut *self.state());
        match failure {
            None => Ok(files),
            Some(SolveError::Cancelled) => {
                // Save the tables that wait in memory, or the next solve would make them again.
                while self.depot.spill()? {}
                Err(SolveError::Cancelled)
            }
            Some(error) => Err(error),
        }
    }

    /// Starts every task that may start now.
    fn dispatch<'s>(&'s self, scope: &Scope<'s>) {
        let mut state = self.state();
        let tasks = self.run.tasks;
        while state.failure.is_none()
            && !state.is_tight
            && state.running.len() < rayon::current_num_threads()
        {
            let running = state.running.keys().map(|&nth| tasks[nth].cost.memory);
            let booked = self.depot.bytes() + running.sum::<usize>();
            let fits =
                |nth: usize| booked.saturating_add(tasks[nth].cost.memory) <= self.run.memory;
            let is_ready = |&nth: &usize| {
                tasks[nth]
                    .awaited()
                    .all(|table| !state.unfinished.contains(&table))
            };
            let Some(next) = state.pending.iter().take(LOOK_AHEAD).position(is_ready) else {
                break;
            };
            // If the first ready task does not fit, wait for it. Were smaller tasks to overtake it,
            // it might never get its memory.
            if !state.running.is_empty() && !fits(state.pending[next]) {
                break;
            }
            let nth = state.pending.remove(next);
            let is_tight = !fits(nth);
            state.is_tight = is_tight;
            state.running.insert(nth, 0.0);
            scope.spawn(move |scope| {
                let memory = Allowance {
                    depot: &self.depot,
                    is_tight,
                };
                let result = self.perform(nth, &memory).and_then(|()| self.retire(nth));
                let mut state = self.state();
                state.running.remove(&nth);
                state.is_tight = false;
                if state.failure.is_none() {
                    state.failure = result.err();
                }
                drop(state);
                self.dispatch(scope);
            });
        }
    }

    /// Makes the tables of the `nth` task, and puts them away.
    fn perform(&self, nth: usize, memory: &Allowance) -> Result<(), SolveError> {
        let task = &self.run.tasks[nth];
        let fetch = |id| self.depot.fetch(id, nth, memory);
        self.report(nth, 0.0)?;
        let first = task.set.table(task.outputs[0]);
        let grids = match (task.method, self.run.folder) {
            (Method::Restore, Some(folder)) if task.settles_clock => {
                let to_end = fetch(first.in_metric(Metric::ToEnd))?;
                vec![restore_by_rules(memory, folder.store()?, first, &to_end)?]
            }
            (Method::Restore, Some(folder)) => {
                let store = folder.store()?;
                vec![restore(self.simd, memory, store, first, Need::Depths)?]
            }
            _ => {
                let reached =
                    |plies| self.report(nth, 0.8 * plies as f64 / (plies + HALFWAY_PLIES) as f64);
                let fetch_input = |input| fetch(task.set.table(input));
                task.solve(self.simd, memory, fetch_input, reached)?
            }
        };
        for (id, mut grid) in task.made().zip(grids) {
            let file = if !self.run.missing.contains(&id) {
                None
            } else if task.settles_clock {
                let to_end = fetch(id.in_metric(Metric::ToEnd))?;
                Some(encode_clock(id, &to_end, &mut grid))
            } else {
                Some(encode_values(id, &grid))
            };
            self.put_away(task, id, file, grid)?;
        }
        Ok(())
    }

    /// Reports that the share `part` of the `nth` task is done. Gives an error, which stops the
    /// task, if the solve is cancelled or another task has failed.
    fn report(&self, nth: usize, part: f64) -> Result<(), SolveError> {
        let mut state = self.state();
        let tasks = self.run.tasks;
        state.running.insert(nth, part);
        let running = state
            .running
            .iter()
            .map(|(&nth, part)| part * tasks[nth].cost.seconds);
        let done = state.done + running.sum::<f64>();
        let has_failed = state.failure.is_some();
        drop(state);
        self.run
            .progress
            .working(&tasks[nth].to_string(), done / self.total_work);
        if has_failed || self.run.progress.is_cancelled() {
            Err(SolveError::Cancelled)
        } else {
            Ok(())
        }
    }

    /// Writes the parts of a finished table's `file`, if it needs one, and keeps its `grid` for
    /// later tasks.
    fn put_away(
        &self,
        task: &Task,
        id: TableId,
        file: Option<Vec<Vec<u8>>>,
        grid: Values,
    ) -> Result<(), SolveError> {
        let mut table_bytes = 0;
        if let Some(parts) = file {
            table_bytes = parts.iter().map(|part| part.len() as u64).sum();
            match self.run.folder {
                Some(folder) => folder.publish(id, parts)?,
                None => self.state().files.push(parts.concat()),
            }
        }
        let len = grid.bytes().len() as u64;
        let scratch_bytes = if self.depot.put(id, grid) { len } else { 0 };
        self.run.progress.wrote(&Written {
            material: id.material,
            is_clock_table: task.settles_clock,
            table_bytes,
            scratch_bytes,
        });
        Ok(())
    }

    /// Lets the readers of a finished task begin, and gives up the scratch files that no other task
    /// needs.
    fn retire(&self, nth: usize) -> Result<(), SolveError> {
        let mut state = self.state();
        let tasks = self.run.tasks;
        state.done += tasks[nth].cost.seconds;
        state.running.insert(nth, 0.0);
        for made in tasks[nth].made() {
            state.unfinished.remove(&made);
        }
        let Some(folder) = self.run.folder else {
            return Ok(());
        };
        let others = || {
            state
                .pending
                .iter()
                .chain(state.running.keys())
                .map(|&other| &tasks[other])
        };
        let is_unfinished = |task: &&Task| task.made().any(|made| state.unfinished.contains(&made));
        let is_needed = |input: TableId| {
            others()
                .filter(is_unfinished)
                .any(|task| task.read().any(|id| id == input))
        };
        for input in tasks[nth].read() {
            if !is_needed(input) {
                folder.discard(input)?;
            }
        }
        Ok(())
    }
}

//! Runs the tasks of a solve: side by side, as far as their inputs and the memory allow.
//!
//! Each task shares its own work among all threads, but only between barriers, of which a pair has
//! hundreds. A second task fills the gaps. There is no scheduling thread: whoever finishes a task
//! starts the next ones.

use super::cost::Method;
use super::depot::{Allowance, Depot};
use super::folder::Folder;
use super::observer::{SolveObserver, Written};
use super::task::{Task, clock_table, has_bans};
use crate::clock::ClockTable;
use crate::error::SolveError;
use crate::movement::Retrograde;
use crate::restore::restore_solved;
use crate::unit::{self, Fresh};
use merels_tables::simd::Cpu;
use merels_tables::{TableId, encode_values};
use rayon::Scope;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The next task is chosen among the first so many that have not begun. Looking further would leave
/// more tables waiting for their readers.
const LOOK_AHEAD: usize = 32;

/// The tasks of a solve, and what they may use.
pub struct Run<'a> {
    pub cpu: Cpu,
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

struct Scheduler<'a> {
    run: &'a Run<'a>,
    depot: Depot<'a>,
    total_work: f64,
    state: Mutex<State>,
}

impl Run<'_> {
    /// Runs all tasks.
    pub fn finish(self) -> Result<Vec<Vec<u8>>, SolveError> {
        let result = Scheduler::new(&self).finish();
        // Even after a failure, wait until the finished tables have their names.
        if let Some(folder) = self.folder {
            folder.flush()?;
            if result.is_ok() {
                folder.clear(&[])?;
            }
        }
        result
    }
}

impl<'a> Scheduler<'a> {
    fn new(run: &'a Run<'a>) -> Self {
        let unfinished = run.tasks.iter().flat_map(Task::made).collect();
        Self {
            run,
            depot: Depot::new(run.cpu, run.tasks, run.memory, run.folder),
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
                    is_cramped: tasks[nth].cost.memory > self.run.memory,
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
        let cpu = self.run.cpu;
        self.report(nth, 0.0)?;
        let tables = match (task.method, self.run.folder) {
            (Method::Restore, Some(folder)) => {
                let table = restore_solved(
                    cpu,
                    memory,
                    folder.store()?,
                    task.set.table(task.outputs[0]),
                )?;
                vec![Fresh {
                    table,
                    depths: None,
                }]
            }
            _ => {
                let fetch = &mut |input| self.depot.fetch(task.set.table(input), nth, memory);
                let report = &|part| self.report(nth, part);
                unit::solve(
                    &Retrograde::new(cpu, task.set),
                    memory,
                    &task.outputs,
                    fetch,
                    report,
                )?
            }
        };
        if memory.is_cramped {
            // The files are made outside the pool, and need the room that the flags had.
            self.depot.give_up_spares();
        }
        let mut clock_tables = Vec::new();
        for (id, fresh) in task.made().zip(tables) {
            clock_tables.extend(self.put_away(id, fresh)?);
        }
        // These come last, since each needs a grid, and by now the tables can make way for it.
        for (id, table) in clock_tables {
            let table_bytes = self.publish(id, table.encode(cpu, memory)?)?;
            self.run.progress.wrote(&Written {
                material: id.material,
                is_clock_table: true,
                table_bytes,
                scratch_bytes: 0,
            });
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

    /// Writes the `parts` of a file, and gives its length.
    fn publish(&self, id: TableId, parts: Vec<Vec<u8>>) -> Result<u64, SolveError> {
        let len = parts.iter().map(|part| part.len() as u64).sum();
        match self.run.folder {
            Some(folder) => folder.publish(id, parts)?,
            None => self.state().files.push(parts.concat()),
        }
        Ok(len)
    }

    /// Writes the file of a finished table, if it is missing, and keeps the table for later tasks.
    /// Gives its clock table, if that is missing.
    fn put_away(
        &self,
        id: TableId,
        fresh: Fresh,
    ) -> Result<Option<(TableId, ClockTable)>, SolveError> {
        let Fresh { table, depths } = fresh;
        let is_missing = |id: &TableId| self.run.missing.contains(id);
        let missing_clock = clock_table(id).filter(is_missing);
        let mut table_bytes = 0;
        let mut clock = None;
        if is_missing(&id) || missing_clock.is_some() {
            // The clock table needs the census that is taken on the way.
            let encoded = encode_values(self.run.cpu, id, &table.values);
            if is_missing(&id) {
                table_bytes = self.publish(id, encoded.parts)?;
            }
            clock = missing_clock
                .map(|own| (own, ClockTable::new(id, &table, &encoded.census, depths)));
        }
        let len = table.values.bytes().len() as u64;
        let scratch_bytes = if self.depot.put(id, table)? { len } else { 0 };
        self.run.progress.wrote(&Written {
            material: id.material,
            is_clock_table: false,
            table_bytes,
            scratch_bytes,
        });
        Ok(clock)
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
            if !is_needed(input) && !has_bans(input) {
                folder.discard(input)?;
            }
        }
        Ok(())
    }
}

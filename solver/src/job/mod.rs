//! A solve from start to end: what to build, what is there already, and what it will take.

pub(crate) mod cost;
mod depot;
mod folder;
mod forecast;
mod observer;
mod pace;
mod packing;
mod queue;
mod run;
mod scratch;
mod sizes;
pub(crate) mod task;
#[cfg(test)]
mod tests;

pub use forecast::Forecast;
pub use observer::{SolveObserver, Written};

use crate::error::SolveError;
use crate::restore::{Need, restore};
use folder::Folder;
use merels_rules::Rules;
use merels_tables::pool::Pool;
use merels_tables::simd::Cpu;
use merels_tables::{Grid, Material, Metric, Store, TableError, TableId, TableSet};
use run::Run;
use std::{collections::BTreeSet, fs::File, io, path::Path, sync::mpsc};
use task::Task;

/// The most seconds of one core that a quick job takes, by the forecast.
const QUICK_SECONDS: f64 = 3.4;

/// What to solve.
///
/// ```
/// use merels_solver::Job;
/// use merels_tables::Metric;
///
/// let folder = tempfile::tempdir()?;
/// let job = Job::new("four men without flying".parse()?, Metric::ToEnd);
/// job.prepare(folder.path())?.expect("no other solve has the folder").run(&())?;
/// assert_eq!(job.forecast(folder.path())?.to_build, 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Job {
    set: TableSet,
    up_to: Option<usize>,
    cpu: Cpu,
    memory: u64,
}

/// What a job finds in a folder, and what is left to do.
struct Plan {
    tasks: Vec<Task>,
    missing: BTreeSet<TableId>,
    damaged: Vec<TableError>,
    forecast: Forecast,
    /// The bytes that its grids may take.
    grid_memory: usize,
}

impl Job {
    /// The whole game. By depth to end, that includes the clock tables, unless the game has no
    /// clock.
    pub fn new(rules: Rules, metric: Metric) -> Self {
        Self {
            set: TableSet { rules, metric },
            up_to: None,
            cpu: Cpu::best(),
            memory: 0,
        }
    }

    /// Only the movement tables with at most this many men a side. In Lasker morris, all tables
    /// with at most so many on the board and in hand.
    #[must_use]
    pub fn up_to(self, men: usize) -> Self {
        Self {
            up_to: Some(men),
            ..self
        }
    }

    /// Uses the instructions of `cpu`, and not the fastest. The tables come out the same.
    #[must_use]
    pub fn cpu(self, cpu: Cpu) -> Self {
        Self { cpu, ..self }
    }

    /// Lets it take up to so many `bytes` of memory, for tasks side by side and for tables that
    /// would wait on disk.
    ///
    /// Without this, or with too few, it takes [`Forecast::least_memory`]. The tables come out the
    /// same.
    #[must_use]
    pub fn memory(self, bytes: u64) -> Self {
        Self {
            memory: bytes,
            ..self
        }
    }

    fn tasks(&self) -> Result<Vec<Task>, SolveError> {
        if self.set.metric == Metric::ToCapture && !self.set.rules.has_clock() {
            return Err(SolveError::NoClock);
        }
        Ok(Task::all(self.set, self.up_to).collect())
    }

    fn plan(&self, folder: &Folder) -> Result<Plan, SolveError> {
        let all = self.tasks()?;
        let mut missing = BTreeSet::new();
        let mut damaged = Vec::new();
        let mut sound = Vec::new();
        for id in all.iter().flat_map(Task::files) {
            match folder.inspect(id)? {
                Ok(len) => sound.push(len),
                Err(error) => {
                    missing.insert(id);
                    if !error.is_missing() {
                        damaged.push(error);
                    }
                }
            }
        }
        let tasks = Task::needed(all, &missing, |id| folder.has_scratch(id));
        let (forecast, grid_memory) =
            Forecast::new(self.set, &tasks, &missing, &sound, self.memory);
        Ok(Plan {
            forecast,
            grid_memory,
            tasks,
            missing,
            damaged,
        })
    }

    /// What the job would take in `folder`, given what is there. Nothing is written.
    ///
    /// # Errors
    /// If a table there is too new, or cannot be read.
    pub fn forecast(&self, folder: &Path) -> Result<Forecast, SolveError> {
        Ok(self.plan(&Folder::new(folder, self.set))?.forecast)
    }

    /// Claims this job's part of `folder` and checks what is there. Gives `None` while another
    /// solve has it.
    ///
    /// # Errors
    /// As [`Job::forecast`], or if the folder cannot be written.
    pub fn prepare(&self, folder: &Path) -> Result<Option<Solve>, SolveError> {
        let folder = Folder::new(folder, self.set);
        let Some(locks) = folder.lock()? else {
            return Ok(None);
        };
        Ok(Some(Solve {
            job: *self,
            plan: self.plan(&folder)?,
            folder,
            _locks: locks,
        }))
    }

    /// One of the job's finished tables in memory, with the wins that its file leaves out.
    ///
    /// Pocket tables stand in for tables that `store` lacks, and then only the outcomes of the
    /// scores are right. A [deep](merels_tables::Score::is_deep) score does not tell its depth: ask
    /// a prober for that, and for the value of [`Score::UNKNOWN`](merels_tables::Score::UNKNOWN).
    ///
    /// # Errors
    /// If memory runs out, or a table that its moves lead to is missing or damaged.
    pub fn restore_outcomes(&self, store: &Store, material: Material) -> Result<Grid, SolveError> {
        let id = self.set.table(material);
        let memory = Pool::new(0);
        let values = restore(self.cpu, &memory, store, id, Need::Outcomes)?;
        Ok(values.into())
    }

    /// Whether it takes about a second or less, so that a program may as well solve it in memory
    /// whenever it starts.
    pub fn is_quick(&self) -> bool {
        // A program that solves in memory settles the clock only when it has to, so that does not
        // count.
        let set = TableSet {
            rules: self.set.rules.without_clock(),
            metric: Metric::ToEnd,
        };
        let tasks = Task::all(set, self.up_to);
        let mut seconds_left = QUICK_SECONDS;
        for task in tasks {
            seconds_left -= task.cost.seconds;
            if seconds_left < 0.0 {
                return false;
            }
        }
        true
    }

    /// Solves without a disk, and gives the bytes of each table's file. This is meant for small
    /// jobs.
    ///
    /// The solve runs on a new pool with as many threads as the current one. So it finishes even if
    /// every thread of the current pool is waiting for it.
    ///
    /// # Errors
    /// If memory runs out.
    pub fn solve_in_memory(&self) -> Result<Vec<Vec<u8>>, SolveError> {
        let refused = |error| SolveError::Memory(io::Error::other(error));
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(rayon::current_num_threads())
            .build()
            .map_err(refused)?;
        let cpu = self.cpu;
        let tasks = self.tasks()?;
        let (sender, receiver) = mpsc::channel();
        // Not `install`: while it waits, a thread of the caller's pool takes on other work. If that
        // work waited for this solve, neither would finish.
        pool.spawn(move || {
            let missing = &tasks.iter().flat_map(Task::files).collect();
            let run = Run {
                cpu,
                tasks: &tasks,
                missing,
                memory: usize::MAX,
                folder: None,
                progress: &(),
            };
            drop(sender.send(run.finish()));
        });
        receiver.recv().unwrap_or(Err(SolveError::Cancelled))
    }
}

/// A job that has its folder to itself, and is ready to run.
pub struct Solve {
    job: Job,
    plan: Plan,
    folder: Folder,
    _locks: Vec<File>,
}

impl Solve {
    /// What it will take.
    pub fn forecast(&self) -> Forecast {
        self.plan.forecast
    }

    /// What is wrong with the tables that it will replace.
    pub fn damaged(&self) -> &[TableError] {
        &self.plan.damaged
    }

    /// Builds what is missing or damaged.
    ///
    /// # Errors
    /// If it is cancelled, or runs out of memory or disk. The next solve then goes on from the last
    /// finished table.
    pub fn run(self, progress: &dyn SolveObserver) -> Result<(), SolveError> {
        let plan = &self.plan;
        let mut spared: Vec<TableId> = plan.tasks.iter().flat_map(Task::read).collect();
        let set = self.job.set;
        let all = set.graph().materials().map(|material| set.table(material));
        spared.extend(all.filter(|&id| task::has_bans(id)));
        self.folder.clear(&spared)?;
        let run = Run {
            cpu: self.job.cpu,
            tasks: &plan.tasks,
            missing: &plan.missing,
            memory: plan.grid_memory,
            folder: Some(&self.folder),
            progress,
        };
        run.finish()?;
        Ok(())
    }
}

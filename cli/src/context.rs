//! What the options for every command come to.

use crate::exit::{BadInput, warn};
use crate::options::Options;
use anyhow::Context as _;
use etcetera::BaseStrategy;
use merels_probe::{Metric, Tablebase};
use merels_rules::{Position, RuleOptions, Rules, record};
use merels_solver::Job;
use merels_tables::{Store, TableId, TableSet, pocket};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Each keeps a few megabytes, and a server can be asked about thousands of rule sets.
const MOST_SOLVED_IN_MEMORY: usize = 64;

pub struct Context {
    /// What the user has said about the rules. An input may show the rest.
    pub choice: RuleOptions,
    /// The rules where there is no input.
    pub rules: Rules,
    pub metric: Metric,
    pub folder: PathBuf,
    threads: Option<u16>,
}

impl Context {
    pub fn new(options: Options) -> anyhow::Result<Self> {
        if let Some(threads) = options.threads {
            rayon::ThreadPoolBuilder::new()
                .num_threads(threads.into())
                .build_global()?;
        }
        let choice = options.rules();
        let rules = choice.resolve(None).context("impossible rules")?;
        if options.clock && !rules.has_clock() {
            let fault = "--clock counts the plies of the draw clock, but --clock-limit none has no clock; leave out one";
            return Err(BadInput(fault.into()).into());
        }
        Ok(Self {
            choice,
            rules,
            metric: if options.clock {
                Metric::ToCapture
            } else {
                Metric::ToEnd
            },
            folder: options.tables.map_or_else(default_folder, Ok)?,
            threads: options.threads,
        })
    }

    /// How many threads to work on. Asking `rayon` would start them all, which takes longer than most answers.
    pub fn threads(&self) -> usize {
        self.threads.map_or_else(
            || std::thread::available_parallelism().map_or(1, usize::from),
            usize::from,
        )
    }

    /// The tables that the options select, for a command with no input to show a board.
    pub fn set(&self) -> TableSet {
        TableSet {
            rules: self.rules,
            metric: self.metric,
        }
    }

    /// The [`tablebase`] of the folder.
    pub fn tablebase(&self) -> Tablebase {
        tablebase(&self.folder)
    }

    /// Whether `set` is a quick game whose tables are not all in the folder, in one form or the other.
    pub fn needs_solving(&self, set: TableSet) -> bool {
        job(set).is_quick() && !set.stored().all(|id| self.has(id) || self.has_pocket(id))
    }

    /// Whether the folder has a file for `table`, sound or not.
    pub fn has(&self, table: TableId) -> bool {
        self.folder.join(table.path()).exists()
    }

    /// Whether the folder has a file for the clock table of `table`.
    pub fn has_clock_table(&self, table: TableId) -> bool {
        self.folder.join(table.clock_path()).exists()
    }

    /// Whether the folder has some part of the pocket form of `table`.
    pub fn has_pocket(&self, table: TableId) -> bool {
        [0, 1]
            .into_iter()
            .any(|part| self.folder.join(pocket::path(table, part)).exists())
    }

    /// The files of `set`, for reading them whole. A quick game is solved in memory if the folder lacks it, unless a
    /// solve of that very game has been begun there.
    pub fn store(&self, set: TableSet) -> anyhow::Result<Store> {
        let is_begun = || {
            set.stored()
                .any(|id| id.shared().set == set && self.has(id))
        };
        if !self.needs_solving(set) || is_begun() {
            return Ok(Store::new(Some(self.folder.clone()), 0));
        }
        let store = Store::new(None, 0);
        job(set)
            .solve_in_memory()?
            .into_iter()
            .try_for_each(|file| store.add(Box::new(file)).map(drop))?;
        Ok(store)
    }

    /// The position in `text`, in our form or a foreign one, or else the start.
    pub fn position(&self, text: Option<&str>) -> anyhow::Result<Position> {
        let (position, warnings) = self.position_with_warnings(text)?;
        warnings.iter().for_each(warn);
        Ok(position)
    }

    /// As [`Context::position`], but leaves it to the caller to say what was assumed.
    pub fn position_with_warnings(
        &self,
        text: Option<&str>,
    ) -> anyhow::Result<(Position, Vec<String>)> {
        let Some(text) = text else {
            return Ok((Position::start(self.rules), Vec::new()));
        };
        let (position, warnings) =
            record::read_position_with_warnings(text, self.choice).context("bad position")?;
        Ok((
            position,
            warnings
                .iter()
                .map(|warning| format!("warning: {warning}"))
                .collect(),
        ))
    }
}

/// The tables in `folder`. A game that solves in about a second is solved in memory where they lack it.
pub fn tablebase(folder: &Path) -> Tablebase {
    let solved = AtomicUsize::new(0);
    Tablebase::open(folder).with_fallback(move |rules, metric| {
        // Few questions need more than depth to end. The first that does is asked again by depth to capture.
        let rules = if metric == Metric::ToEnd {
            rules.without_clock()
        } else {
            rules
        };
        let job = job(TableSet { rules, metric });
        let may_solve = job.is_quick() && solved.fetch_add(1, Relaxed) < MOST_SOLVED_IN_MEMORY;
        // If even that fails, the tables stay missing, and the error says how to build them.
        may_solve
            .then(|| job.solve_in_memory().ok())
            .flatten()
            .unwrap_or_default()
    })
}

/// The solve of all of `set`. `MERELS_PORTABLE=1` keeps it from using the kernels for AVX2 or NEON.
pub fn job(set: TableSet) -> Job {
    let portable =
        std::env::var_os("MERELS_PORTABLE").is_some_and(|value| !value.is_empty() && value != "0");
    Job::new(set.rules, set.metric).portable(portable)
}

/// The folder of the tables where none is named.
pub fn default_folder() -> anyhow::Result<PathBuf> {
    // An empty variable counts as none, as shells and service files often leave it so.
    let named = std::env::var_os("MERELS_TABLES").filter(|folder| !folder.is_empty());
    named.map_or_else(data_folder, |folder| Ok(folder.into()))
}

pub fn data_folder() -> anyhow::Result<PathBuf> {
    let platform = etcetera::base_strategy::choose_native_strategy();
    Ok(platform
        .context("there is no home folder; name one for the tables with --tables")?
        .data_dir()
        .join("merels"))
}

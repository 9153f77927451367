//! What comes before a solve: choosing its kernels, waiting for another, and checking for room.

use crate::{least_size, memory, size};
use merels_probe::{ErrorKind, HasKind};
use merels_solver::{Forecast, Job, Solve, SolveError};
use merels_tables::TableSet;
use merels_tables::simd::Cpu;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// How often a solve that waits for another looks whether that has ended.
const RETRY_AFTER: Duration = Duration::from_millis(100);
const LESS: &str = "`--up-to` builds fewer tables with less";

/// The solve of all of `set`. `MERELS_PORTABLE=1` keeps it from using any processor's own
/// kernels.
pub fn job(set: TableSet) -> Job {
    let portable = std::env::var_os("MERELS_PORTABLE");
    let is_portable = portable.is_some_and(|value| !value.is_empty() && value != "0");
    let cpu = if is_portable {
        Cpu::Portable
    } else {
        Cpu::best()
    };
    Job::new(set.rules, set.metric).cpu(cpu)
}

/// What `job` takes if none of its tables is in `folder`, with the memory of a default solve.
pub fn whole_cost(job: Job, folder: &Path) -> Result<Forecast, SolveError> {
    // No game has this subfolder. A forecast for the folder itself would read every table in it.
    let empty = folder.join("none");
    job.memory(Room::new(None).budget()).forecast(&empty)
}

/// Prepares `job`. While another solve of the same tables runs, it asks `keep_waiting`.
pub fn prepare(
    job: Job,
    folder: &Path,
    mut keep_waiting: impl FnMut() -> bool,
) -> Result<Solve, SolveError> {
    loop {
        if let Some(solve) = job.prepare(folder)? {
            return Ok(solve);
        }
        if !keep_waiting() {
            return Err(SolveError::Cancelled);
        }
        std::thread::sleep(RETRY_AFTER);
    }
}

/// Why a solve does not fit. Sizes are in bytes.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each message is its variant's documentation")]
pub enum NoRoom {
    #[error(
        "this solve needs {} of memory, but --memory allows {}; {LESS}",
        least_size(*needed),
        size(*allowed)
    )]
    Allowance { needed: u64, allowed: u64 },
    #[error(
        "this solve needs {} of memory, but {} is free; {LESS}",
        least_size(*needed),
        size(*free)
    )]
    Memory { needed: u64, free: u64 },
    #[error(
        "this solve needs {} of disk, but {} has {} free; name another folder with --tables",
        least_size(*needed),
        folder.display(),
        size(*free)
    )]
    Disk {
        needed: u64,
        folder: PathBuf,
        free: u64,
    },
}

impl HasKind for NoRoom {
    fn kind(&self) -> ErrorKind {
        match self {
            Self::Allowance { .. } => ErrorKind::BadInput,
            Self::Memory { .. } | Self::Disk { .. } => ErrorKind::Failed,
        }
    }
}

/// The memory that there is for a solve.
#[derive(Clone, Copy)]
pub struct Room {
    allowed: Option<u64>,
    free: Option<u64>,
}

impl Room {
    /// Unless told otherwise, a solve takes half of the free memory, but no more than this.
    const MOST_BY_DEFAULT: u64 = 8_000_000_000;

    /// The memory that is free now, and the bytes that the user has `allowed`, if he has said.
    pub fn new(allowed: Option<u64>) -> Self {
        Self {
            allowed,
            free: memory::free(),
        }
    }

    /// The bytes that a solve may take.
    pub fn budget(self) -> u64 {
        let by_default = Self::MOST_BY_DEFAULT.min(self.free.unwrap_or(0) / 2);
        let wanted = self.allowed.unwrap_or(by_default);
        wanted.min(self.free.unwrap_or(wanted))
    }

    /// Refuses a solve that does not fit the memory, or the disk of `folder`.
    pub fn check(self, forecast: Forecast, folder: &Path) -> Result<(), NoRoom> {
        let needed = forecast.least_memory;
        if let Some(allowed) = self.allowed
            && allowed < needed
        {
            return Err(NoRoom::Allowance { needed, allowed });
        }
        if let Some(free) = self.free
            && free < needed
        {
            return Err(NoRoom::Memory { needed, free });
        }
        if let Ok(free) = fs4::available_space(folder)
            && free < forecast.disk
        {
            return Err(NoRoom::Disk {
                needed: forecast.disk,
                folder: folder.into(),
                free,
            });
        }
        Ok(())
    }
}

//! Why a solve stopped.

use merels_rules::{ErrorKind, HasKind};
use merels_tables::{Material, TableError};
use std::{io, path::PathBuf};

/// Why a solve stopped. What it had finished is kept, and the next solve goes on from there.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// [`SolveObserver::is_cancelled`](crate::SolveObserver::is_cancelled) said so.
    #[error("the solve was stopped")]
    Cancelled,
    /// A table has a win or loss of more than 2,000 plies.
    #[error("the table {0} has a depth of more than 2,000 plies")]
    Overflow(Material),
    /// A table of a game with the ban has a win or loss of more than 250 plies.
    #[error(
        "the table {0} has a depth of more than 250 plies, which is too deep for a game with a ban"
    )]
    TooDeepForBans(Material),
    /// Depth to capture was asked for in a game without a clock.
    #[error("a game without a clock has no tables by depth to capture")]
    NoClock,
    /// The system refused memory.
    #[error("out of memory")]
    Memory(#[source] io::Error),
    /// A file could not be written or read back.
    #[error("cannot use {}", path.display())]
    File {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
    /// A table in the folder cannot be used, and must not simply be replaced.
    #[error(transparent)]
    Table(#[from] TableError),
}

impl HasKind for SolveError {
    fn kind(&self) -> ErrorKind {
        match self {
            Self::Cancelled => ErrorKind::Stopped,
            Self::NoClock => ErrorKind::BadInput,
            Self::Memory(_) => ErrorKind::OutOfMemory,
            Self::Overflow(_) | Self::TooDeepForBans(_) | Self::File { .. } => ErrorKind::Failed,
            Self::Table(error) => error.kind(),
        }
    }
}

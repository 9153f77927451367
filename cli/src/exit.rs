//! How a command ends: its failure, and the exit status that follows from the failure's kind.

use merels_rules::{ErrorKind, HasKind};
use std::fmt::{self, Display};
use std::io::{self, Write};

pub use merels_rules::printable;

/// How a command ended. Where several apply, the lowest failure counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Done = 0,
    /// Damaged tables, a failed check or an I/O error.
    Failed = 1,
    BadInput = 2,
    /// The tables do not cover the position.
    Uncovered = 3,
    /// By Ctrl-C, as shells count it.
    Interrupted = 130,
}

impl From<ErrorKind> for Status {
    fn from(kind: ErrorKind) -> Self {
        match kind {
            ErrorKind::BadInput
            | ErrorKind::TooLarge
            | ErrorKind::GameOver
            | ErrorKind::NotFound => Self::BadInput,
            ErrorKind::MissingTable => Self::Uncovered,
            ErrorKind::Stopped => Self::Interrupted,
            ErrorKind::DamagedTable | ErrorKind::OutOfMemory | ErrorKind::Failed => Self::Failed,
        }
    }
}

impl Status {
    /// The status of a command in which one part ended with `self`, and another with `other`.
    #[must_use]
    pub fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Done, status) | (status, Self::Done) => status,
            _ => self.min(other),
        }
    }
}

/// Input that is wrong in a way that no library has an error for.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadInput(pub String);

merels_rules::bad_input!(BadInput);

/// Any error of a command. `?` converts only errors that have a kind, so that no error gets its
/// exit status by chance.
#[derive(Debug)]
pub struct Failure {
    pub status: Status,
    pub error: anyhow::Error,
}

pub type Result<T, E = Failure> = std::result::Result<T, E>;

impl<E: HasKind + Send + Sync + 'static> From<E> for Failure {
    fn from(error: E) -> Self {
        Self {
            status: error.kind().into(),
            error: error.into(),
        }
    }
}

impl Failure {
    /// For an error from a third-party library, which has no kind.
    pub fn other(error: impl Into<anyhow::Error>) -> Self {
        Self {
            status: Status::Failed,
            error: error.into(),
        }
    }
}

impl Display for Failure {
    /// The whole chain, from what was being done down to the first cause.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:#}", self.error)
    }
}

/// Says what was being done when an error came.
pub trait Doing<T> {
    fn doing(self, what: impl Display) -> Result<T>;
}

impl<T, E: Into<Failure>> Doing<T> for Result<T, E> {
    fn doing(self, what: impl Display) -> Result<T> {
        self.map_err(|error| {
            let Failure { status, error } = error.into();
            Failure {
                status,
                error: error.context(what.to_string()),
            }
        })
    }
}

/// Says something on standard error. If that is closed, there is nobody to tell.
pub fn warn(message: impl Display) {
    let _ = writeln!(io::stderr(), "merels: {}", printable(message));
}

/// Tells of a failure, and gives the exit status.
pub fn conclude(result: Result<Status>) -> u8 {
    let failure = match result {
        Ok(status) => return status as u8,
        Err(failure) => failure,
    };
    // A reader such as `head` has had all that it wants.
    let cause = failure.error.downcast_ref::<io::Error>();
    if cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe) {
        return Status::Done as u8;
    }
    warn(&failure);
    failure.status as u8
}

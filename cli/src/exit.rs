//! Exit statuses, and the error that each stands for.

use merels_coach::CoachError;
use merels_probe::TableError;
use merels_rules::record::{Cause, Problem, ReadError};
use merels_rules::{MoveError, MoveListError, PositionError, RulesError};
use merels_solver::SolveError;
use merels_terminal::file::OpenError;
use std::io;

pub use merels_terminal::wording::printable;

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

/// Input that is wrong in a way that no library has an error for.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadInput(pub String);

impl Status {
    /// The status that `error` calls for.
    pub fn of(error: &anyhow::Error) -> Self {
        let status = |cause: &(dyn std::error::Error + 'static)| {
            if cause.is::<BadInput>()
                || cause.is::<RulesError>()
                || cause.is::<PositionError>()
                || cause.is::<MoveError>()
                || cause.is::<MoveListError>()
                || matches!(
                    cause.downcast_ref(),
                    Some(CoachError::Move(_) | CoachError::NotFound(_))
                )
                || cause.is::<Cause>()
                || cause.is::<Problem>()
                || cause.downcast_ref().is_some_and(OpenError::is_bad_input)
                || cause
                    .downcast_ref()
                    .is_some_and(|error| !matches!(error, &ReadError::Io(_)))
            {
                Some(Self::BadInput)
            } else {
                let missing = matches!(cause.downcast_ref(), Some(SolveError::Table(error)) if error.is_missing())
                    || matches!(cause.downcast_ref(), Some(CoachError::Table(error)) if error.is_missing());
                (missing || cause.downcast_ref().is_some_and(TableError::is_missing))
                    .then_some(Self::Uncovered)
            }
        };
        error.chain().find_map(status).unwrap_or(Self::Failed)
    }

    /// The status of a command in which both occurred.
    #[must_use]
    pub fn and(self, other: Self) -> Self {
        if self == Self::Done || other == Self::Done {
            self.max(other)
        } else {
            self.min(other)
        }
    }
}

/// Says something on standard error. If that is closed, there is nobody to tell.
pub fn warn(message: impl std::fmt::Display) {
    use io::Write;
    let _ = writeln!(io::stderr(), "merels: {}", printable(message));
}

pub fn conclude(result: anyhow::Result<Status>) -> u8 {
    let status = result.unwrap_or_else(|error| {
        if error
            .downcast_ref()
            .is_some_and(|error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe)
        {
            return Status::Done;
        }
        warn(format_args!("{error:#}"));
        Status::of(&error)
    });
    status as u8
}

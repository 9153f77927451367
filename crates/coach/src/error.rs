//! Why the coach cannot help.

use merels_probe::TableError;
use merels_rules::MoveError;

#[derive(Debug, thiserror::Error)]
pub enum CoachError {
    #[error(transparent)]
    Move(#[from] MoveError),
    /// What was asked for does not exist, or is too rare to find.
    #[error("{0}")]
    NotFound(String),
    /// The caller has stopped the work.
    #[error("the work was stopped")]
    Stopped,
    #[error(transparent)]
    Table(#[from] TableError),
}

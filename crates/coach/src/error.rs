//! Why the coach cannot help.

use crate::words;
use merels_language::Message;
use merels_probe::TableError;
use merels_rules::{ErrorKind, HasKind, MoveError};

#[derive(Debug, thiserror::Error)]
pub enum CoachError {
    #[error(transparent)]
    Move(#[from] MoveError),
    /// What was asked for does not exist, or is too rare to find.
    #[error("{0}")]
    NotFound(Message),
    /// The caller has stopped the work.
    #[error("the work was stopped")]
    Stopped,
    #[error(transparent)]
    Table(#[from] TableError),
}

impl CoachError {
    pub fn message(&self) -> Message {
        match self {
            Self::Move(error) => words::move_error(error),
            Self::NotFound(message) => message.clone(),
            Self::Stopped => Message::verbatim(self),
            Self::Table(error) => words::table_error(error),
        }
    }
}

/// Asks the caller's `proceed` whether to go on, and turns a no into [`CoachError::Stopped`].
pub fn go_on(proceed: &mut impl FnMut() -> bool) -> Result<(), CoachError> {
    if proceed() {
        Ok(())
    } else {
        Err(CoachError::Stopped)
    }
}

impl HasKind for CoachError {
    fn kind(&self) -> ErrorKind {
        match self {
            Self::Move(error) => error.kind(),
            Self::NotFound(_) => ErrorKind::NotFound,
            Self::Stopped => ErrorKind::Stopped,
            Self::Table(error) => error.kind(),
        }
    }
}

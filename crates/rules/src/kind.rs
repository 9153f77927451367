//! The kinds of errors. Exit statuses, HTTP statuses, C's codes and Python's exceptions follow from
//! them.

use crate::{MoveError, MoveListError, PositionError, RulesError};

/// What sort of trouble an error is, and so who can mend it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// The rules, a position, a move, a record or an argument is wrong.
    BadInput,
    /// The input is beyond a stated limit.
    TooLarge,
    /// A move was asked for in a game that has ended.
    GameOver,
    /// What was asked for does not exist, or is too rare to find.
    NotFound,
    /// The tables at hand cannot tell. Nothing is damaged.
    MissingTable,
    /// A table is damaged, unreadable, or from a later release.
    DamagedTable,
    /// The caller has stopped the work.
    Stopped,
    /// The system has refused memory.
    OutOfMemory,
    /// Anything else, such as a file that cannot be written.
    Failed,
}

/// An error that knows its [`ErrorKind`]. Every error of merels does.
///
/// ```
/// use merels_rules::{ErrorKind, HasKind, Rules};
///
/// let error = "chess".parse::<Rules>().unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::BadInput);
/// ```
pub trait HasKind: std::error::Error {
    /// What sort of trouble this is.
    fn kind(&self) -> ErrorKind;
}

/// Gives each of these errors the kind [`ErrorKind::BadInput`].
#[macro_export]
macro_rules! bad_input {
    ($($error:ty),*) => {$(
        impl $crate::HasKind for $error {
            fn kind(&self) -> $crate::ErrorKind {
                $crate::ErrorKind::BadInput
            }
        }
    )*};
}

bad_input!(RulesError, PositionError, MoveError, MoveListError);

impl HasKind for std::io::Error {
    fn kind(&self) -> ErrorKind {
        ErrorKind::Failed
    }
}

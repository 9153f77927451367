//! Why a query has no answer.

use merels_probe::{Material, Rules, TableError};
use merels_rules::{ErrorKind, HasKind};
use merels_solver::SolveError;

/// Why a query has no answer.
#[derive(Debug, thiserror::Error)]
pub enum QueryError {
    /// The game has no positions with the men that are named.
    #[error(
        "no position of {0} has the men {1:?}; \
         write them as 7v6, or with men in hand as 4+5v3+5, the mover's first"
    )]
    NoSuchMen(Rules, String),
    /// The table has no file, since a prober searches its positions.
    #[error(
        "{0} is a ply of placement that no solve stores, so it cannot be read whole; \
         `merels sample` draws from it"
    )]
    NotStored(Material),
    /// There is a condition on passing, but the game has no table with the other side to move.
    #[error(
        "in {0} the other side can never be to move with these hands, \
         so there is no value after a pass"
    )]
    NoPass(Material),
    /// There is a condition on depths, but only a pocket table is at hand.
    #[error(
        "{0} is a pocket table here, without depths, so no condition on them can be tested; \
         `merels solve` builds them"
    )]
    NoDepths(Material),
    /// A table cannot be read or restored.
    #[error(transparent)]
    Tables(#[from] SolveError),
}

impl From<TableError> for QueryError {
    fn from(error: TableError) -> Self {
        Self::Tables(error.into())
    }
}

impl HasKind for QueryError {
    fn kind(&self) -> ErrorKind {
        match self {
            Self::NoSuchMen(..) | Self::NotStored(_) | Self::NoPass(_) | Self::NoDepths(_) => {
                ErrorKind::BadInput
            }
            Self::Tables(error) => error.kind(),
        }
    }
}

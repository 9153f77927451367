//! Why the tables did not pass.

use crate::Fingerprint;
use merels_rules::{ErrorKind, HasKind, Position};
use merels_tables::{Score, TableError, TableId, Value};
use std::{io, path::PathBuf};
use thiserror::Error;

/// Why the tables did not pass.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum VerifyError {
    /// The folder has no table of the set. This is the first one that a solve builds.
    #[error("there is nothing to verify: {0}")]
    NoTables(TableError),
    /// These files are damaged, misnamed or unreadable.
    #[error("{}", one_to_a_line(.0))]
    Unusable(Vec<TableError>),
    /// A position is not worth what its best move is.
    #[error(
        "{} fails at \"{position}\": it stores {}, but the moves from there give a {expected}. \
         The fault is in that entry or in one that a move leads to",
        file.display(),
        describe_entry(*table, *stored)
    )]
    #[non_exhaustive]
    WrongEntry {
        /// The table.
        table: TableId,
        /// Its file.
        file: PathBuf,
        /// The position.
        position: Position,
        /// What the table has. In movement, a draw stands for anything but a loss.
        stored: Value,
        /// What the best move is worth.
        expected: Value,
    },
    /// A clock table is wrong about a position.
    #[error(
        "{} fails at \"{position}\": it has {claim}, but by depth to capture the moves from there \
         give a {expected}. The fault is in that entry or in one that a move leads to",
        file.display()
    )]
    #[non_exhaustive]
    WrongClock {
        /// The clock table's file.
        file: PathBuf,
        /// The position.
        position: Position,
        /// What the entry says, in words.
        claim: String,
        /// What the best move is worth, as far as the clock tables show.
        expected: Value,
    },
    /// A move neither ends the game nor leads to one of the tables that the solver took for its
    /// successors.
    #[error(
        "a move from \"{position}\" does not end the game, and yet leads to none of the tables \
         beneath it"
    )]
    #[non_exhaustive]
    Stray {
        /// The position.
        position: Position,
    },
    /// The verifier's two ways of making moves disagree, so it proves nothing.
    #[error("the verifier disagrees with itself at \"{position}\"; that is a fault in merels")]
    #[non_exhaustive]
    Unsure {
        /// The position.
        position: Position,
    },
    /// The prober's search, between the plies that are stored, disagrees with that of the verifier.
    #[error(
        "`probe` finds a {found} at \"{position}\", but the moves from there give a {expected}"
    )]
    #[non_exhaustive]
    WrongSearch {
        /// The position.
        position: Position,
        /// The prober's answer.
        found: Value,
        /// What the best move is worth.
        expected: Value,
    },
    /// A table's census is not that of its entries.
    #[error("{} has the wrong census: {difference}", file.display())]
    #[non_exhaustive]
    WrongCensus {
        /// The table.
        table: TableId,
        /// Its file.
        file: PathBuf,
        /// The first difference, in words.
        difference: String,
    },
    /// A table's values are not those that were published.
    #[error("{} has the fingerprint {found}, but the published one is {published}", file.display())]
    #[non_exhaustive]
    WrongFingerprint {
        /// The table.
        table: TableId,
        /// Its file.
        file: PathBuf,
        /// The hash of its values.
        found: Fingerprint,
        /// The hash that comes with this program.
        published: String,
    },
    /// A file of a pocket is not what the tables give.
    #[error("{} is wrong: {difference}", file.display())]
    #[non_exhaustive]
    WrongPocket {
        /// The file.
        file: PathBuf,
        /// The first difference, in words.
        difference: String,
    },
    /// A pocket lacks files, though the tables that they are packed from are at hand.
    #[error("the pocket is not whole: it lacks {}", first_and_rest(files))]
    #[non_exhaustive]
    IncompletePocket {
        /// The files.
        files: Vec<PathBuf>,
    },
    /// The system refused the memory to decode a table.
    #[error("there is not enough memory to decode the tables ({0}); `--quick` needs little")]
    Memory(io::Error),
}

fn one_to_a_line(errors: &[TableError]) -> String {
    let lines: Vec<String> = errors.iter().map(TableError::to_string).collect();
    lines.join("\n")
}

fn first_and_rest(files: &[PathBuf]) -> String {
    const NAMED: usize = 5;
    let names = files.iter().take(NAMED).map(|file| file.to_string_lossy());
    let names = names.collect::<Vec<_>>().join(", ");
    match files.len().saturating_sub(NAMED) {
        0 => names,
        rest => format!("{names} and {rest} more"),
    }
}

/// What an entry says. In a table that stores only losses, a draw says no more than "no loss".
fn describe_entry(table: TableId, stored: Value) -> String {
    if stored == Value::Draw && table.least_stored() == Score::DRAW {
        "no loss".to_owned()
    } else {
        format!("a {stored}")
    }
}

impl HasKind for VerifyError {
    fn kind(&self) -> ErrorKind {
        match self {
            Self::NoTables(_) => ErrorKind::MissingTable,
            Self::Unusable(_) | Self::IncompletePocket { .. } => ErrorKind::DamagedTable,
            Self::Memory(_) => ErrorKind::OutOfMemory,
            // The checksums hold, so these files are not damaged: they were built wrong.
            Self::WrongEntry { .. }
            | Self::WrongClock { .. }
            | Self::Stray { .. }
            | Self::Unsure { .. }
            | Self::WrongSearch { .. }
            | Self::WrongCensus { .. }
            | Self::WrongFingerprint { .. }
            | Self::WrongPocket { .. } => ErrorKind::Failed,
        }
    }
}

impl From<TableError> for VerifyError {
    fn from(error: TableError) -> Self {
        Self::Unusable(vec![error])
    }
}

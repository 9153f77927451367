//! Why packing stopped.

use merels_rules::{ErrorKind, HasKind};
use merels_tables::TableError;
use std::io;
use std::path::{Path, PathBuf};

/// Why packing stopped. The finished files are kept, and the next run goes on from there.
#[derive(Debug, thiserror::Error)]
pub enum PackError {
    /// A table is missing or cannot be used, or a file of the pocket is too new or unreadable.
    #[error(transparent)]
    Table(#[from] TableError),
    /// A file could not be written.
    #[error("cannot write {}", path.display())]
    File {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
}

impl HasKind for PackError {
    fn kind(&self) -> ErrorKind {
        match self {
            Self::Table(error) => error.kind(),
            Self::File { .. } => ErrorKind::Failed,
        }
    }
}

/// Turns an I/O error into one that names `path`.
pub fn at(path: &Path) -> impl FnOnce(io::Error) -> PackError {
    |source| PackError::File {
        path: path.to_owned(),
        source,
    }
}

//! Makes the files of a pocket that are not there yet, on all cores.

use super::part::pack_part;
use super::plan::{Plan, PocketFile};
use crate::unfinished::UnfinishedFile;
use merels_rules::{ErrorKind, HasKind};
use merels_tables::{Fault, Form, Store, TableError, TableSet};
use rayon::prelude::*;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::{fs, io};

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

/// What a pocket holds after [`pack`].
pub struct Packed {
    /// How many tables it has.
    pub tables: usize,
    /// How many of those have kept their depths.
    pub with_depths: usize,
    /// How many files it has.
    pub files: usize,
    /// How many of those this run wrote, because they were missing or damaged.
    pub written: usize,
    /// The size of all its files.
    pub bytes: u64,
    /// A table that was not at hand, and so is not in the pocket.
    pub missing: Option<TableError>,
}

impl PocketFile {
    /// The length of the file in `out`, if it is there and sound.
    ///
    /// # Errors
    /// If the file may be sound, but is too new or cannot be read.
    fn sound_len(self, out: &Store) -> Result<Option<usize>, TableError> {
        let checked = match self.form {
            Form::Part(part) => out
                .open_part(self.id, part)
                .map(|part| part.check().map(|()| part.file_len())),
            form => out
                .open_as(self.id, form)
                .map(|table| table.check().map(|()| table.file_len())),
        };
        match checked {
            Err(
                error @ TableError::Unusable {
                    fault: Fault::Newer(_) | Fault::Io(_),
                    ..
                },
            ) => Err(error),
            Ok(Ok(len)) => Ok(Some(len)),
            Ok(Err(_)) | Err(_) => Ok(None),
        }
    }

    /// The bytes of the file, from the table in `store`.
    fn make(self, store: &Store) -> Result<Vec<u8>, TableError> {
        let table = if self.form == Form::Clock {
            store.clock_table(self.id)?
        } else {
            store.table(self.id)?
        };
        let bytes = match self.form {
            Form::Part(part) => pack_part(table, part),
            _ => table.check().and_then(|()| Ok(table.bytes()?.into_owned())),
        };
        bytes.map_err(|fault| store.unusable_as(self.id, table.form(), fault))
    }
}

/// Writes a file, which takes its name only once the disk has all of it.
fn publish(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    // The extension is added and not replaced, because it is all that tells a table from its clock
    // table.
    let file = UnfinishedFile::write(&path.with_added_extension("unfinished"), [bytes])?;
    file.sync()?;
    file.rename(path)
}

/// Packs the tables of `set` that `store` has into the folder `out`. Endings of up to so many bytes
/// keep their `depths`. Sound files that are in `out` already are kept.
///
/// After each file, `progress` is called with the name of its table and the share of the work that
/// is done.
///
/// # Errors
/// If `store` has no table of `set`, a table is damaged, or a file cannot be written.
pub fn pack(
    store: &Store,
    set: TableSet,
    depths: u64,
    out: &Path,
    progress: &(dyn Fn(&str, f64) + Sync),
) -> Result<Packed, PackError> {
    let Plan {
        files,
        tables,
        missing,
    } = Plan::new(store, set, depths)?;
    if tables == 0
        && let Some(error) = missing
    {
        return Err(error.into());
    }
    fs::create_dir_all(out).map_err(|source| PackError::File {
        path: out.to_owned(),
        source,
    })?;
    let earlier = Store::new(Some(out.to_owned()), 0);
    let mut to_write = Vec::new();
    let mut bytes = 0;
    for &file in &files {
        match file.sound_len(&earlier)? {
            Some(len) => bytes += len as u64,
            None => to_write.push(file),
        }
    }
    let total_cost = to_write.iter().map(|file| file.cost).sum::<u64>();
    let done_cost = AtomicU64::new(0);
    progress("starting", 0.0);
    let write = |file: &PocketFile| {
        let contents = file.make(store)?;
        let path = out.join(file.id.path_of(file.form));
        publish(&path, &contents).map_err(|source| PackError::File { path, source })?;
        let done = done_cost.fetch_add(file.cost, Relaxed) + file.cost;
        progress(
            &file.id.material.to_string(),
            done as f64 / total_cost as f64,
        );
        Ok(contents.len() as u64)
    };
    let lengths = to_write.iter().par_bridge().map(write);
    bytes += lengths.sum::<Result<u64, PackError>>()?;
    let with_depths = files.iter().filter(|file| file.form == Form::Table).count();
    Ok(Packed {
        tables,
        with_depths,
        files: files.len(),
        written: to_write.len(),
        bytes,
        missing,
    })
}

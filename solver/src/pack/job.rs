//! Makes the files of a pocket that are not there yet, on all cores.

use super::clock_part::pack_clock_part;
use super::error::PackError;
use super::folder::PocketFolder;
use super::part::pack_part;
use super::plan::{Plan, PocketFile};
use merels_tables::{Fault, Form, Metric, Store, TableError, TableSet};
use rayon::prelude::*;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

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
    /// The size of each other file of the game in the folder, such as a full table.
    pub others: Vec<u64>,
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
            Form::ClockPart(part) => out
                .open_clock_part(self.id, part)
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
        if let Form::ClockPart(part) = self.form {
            let table = store.table(self.id.in_metric(Metric::ToEnd))?;
            let bytes = pack_clock_part(table, store.clock_table(self.id)?, part);
            return bytes.map_err(|(damaged, fault)| {
                let id = self.id.in_metric(damaged.id().set.metric);
                store.unusable_as(id, damaged.form(), fault)
            });
        }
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

/// Packs the tables of `set` that `store` has into the folder `out`. Endings of up to so many bytes
/// keep their `depths`. Sound files that are in `out` already are kept. Where an earlier pocket
/// has a table in the other form, that form is deleted.
///
/// If another pack is at work in `out`, this one calls `waiting` and waits for it.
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
    waiting: &dyn Fn(),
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
    let mut folder = PocketFolder::claim(out, set, waiting)?;
    let earlier = Store::new(Some(out.to_owned()), 0);
    let mut to_write = Vec::new();
    let mut bytes = 0;
    for &file in &files {
        match file.sound_len(&earlier)? {
            Some(len) => bytes += len as u64,
            None => to_write.push(file),
        }
    }
    folder.enter_copies(&files)?;
    let total_cost = to_write.iter().map(|file| file.cost).sum::<u64>();
    let done_cost = AtomicU64::new(0);
    progress("starting", 0.0);
    let write = |file: &PocketFile| {
        let contents = file.make(store)?;
        folder.publish(*file, &contents)?;
        let done = done_cost.fetch_add(file.cost, Relaxed) + file.cost;
        progress(
            &file.id.material.to_string(),
            done as f64 / total_cost as f64,
        );
        Ok(contents.len() as u64)
    };
    let lengths = to_write.iter().par_bridge().map(write);
    bytes += lengths.sum::<Result<u64, PackError>>()?;
    folder.clear(&files, store.folder())?;
    let with_depths = files.iter().filter(|file| file.form == Form::Table).count();
    Ok(Packed {
        tables,
        with_depths,
        files: files.len(),
        written: to_write.len(),
        bytes,
        others: folder.others(&files),
        missing,
    })
}

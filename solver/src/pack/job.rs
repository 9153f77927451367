//! Makes the files of a pocket that are not there yet, on all cores.

use crate::pack::plan::{Plan, Task};
use crate::pack::plane;
use merels_tables::{Fault, Form, Store, TableError, TableSet};
use rayon::prelude::*;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

#[derive(Debug, thiserror::Error)]
pub enum PackError {
    #[error(transparent)]
    Table(#[from] TableError),
    #[error("cannot write {}", path.display())]
    File { path: PathBuf, source: io::Error },
}

/// What a pocket has come to.
pub struct Packed {
    pub tables: usize,
    /// Those of them that have kept their depths.
    pub with_depths: usize,
    pub files: usize,
    /// Those of them that were not there before, or not sound.
    pub written: usize,
    pub bytes: u64,
    /// A table that was not at hand, and so is not in the pocket.
    pub missing: Option<TableError>,
}

impl Task {
    /// The length of its file in `out`, if that is there and sound. One that is too new or unreadable is an error.
    fn done(self, out: &Store) -> Result<Option<usize>, TableError> {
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
            checked => Ok(checked.ok().and_then(Result::ok)),
        }
    }

    fn make(self, store: &Store) -> Result<Vec<u8>, TableError> {
        let table = if self.form == Form::Clock {
            store.clock_table(self.id)?
        } else {
            store.table(self.id)?
        };
        let bytes = match self.form {
            Form::Part(part) => plane::pack_part(table, part),
            _ => table.check().and_then(|()| Ok(table.bytes()?.into_owned())),
        };
        bytes.map_err(|fault| store.unusable_as(self.id, table.form(), fault))
    }
}

/// The file takes its name only once the disk has all of it.
fn publish(path: &Path, bytes: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    // Added, not replaced: a table and its clock table differ in their endings alone.
    let unfinished = path.with_added_extension("unfinished");
    let mut file = File::create(&unfinished)?;
    // On a full disk, the room is better given back.
    file.write_all(bytes)
        .and_then(|()| file.sync_all())
        .inspect_err(|_| drop(fs::remove_file(&unfinished)))?;
    drop(file);
    fs::rename(&unfinished, path)
}

/// Packs the tables of `set` that `store` has into the folder `out`. Endings of up to so many bytes keep their `depths`.
///
/// `progress` is told of each table that has been worked on, and of the share of the work that is done.
pub fn pack(
    store: &Store,
    set: TableSet,
    depths: u64,
    out: &Path,
    progress: &(dyn Fn(&str, f64) + Sync),
) -> Result<Packed, PackError> {
    let Plan {
        tasks,
        tables,
        missing,
    } = Plan::new(store, set, depths)?;
    if let Some(error) = missing.clone().filter(|_| tables == 0) {
        return Err(error.into());
    }
    fs::create_dir_all(out).map_err(|source| PackError::File {
        path: out.to_owned(),
        source,
    })?;
    let earlier = Store::new(Some(out.to_owned()), 0);
    let mut open = Vec::new();
    let mut bytes = 0;
    for &task in &tasks {
        match task.done(&earlier)? {
            Some(len) => bytes += len as u64,
            None => open.push(task),
        }
    }
    let total = open.iter().map(|task| task.cost).sum::<u64>();
    let done = AtomicU64::new(0);
    progress("starting", 0.0);
    let run = |task: &Task| {
        let file = task.make(store)?;
        let path = out.join(task.id.path_of(task.form));
        publish(&path, &file).map_err(|source| PackError::File { path, source })?;
        progress(
            &task.id.material.to_string(),
            (done.fetch_add(task.cost, Relaxed) + task.cost) as f64 / total as f64,
        );
        Ok(file.len() as u64)
    };
    bytes += open
        .iter()
        .par_bridge()
        .map(run)
        .sum::<Result<u64, PackError>>()?;
    let with_depths = tasks.iter().filter(|task| task.form == Form::Table).count();
    Ok(Packed {
        tables,
        with_depths,
        files: tasks.len(),
        written: open.len(),
        bytes,
        missing,
    })
}

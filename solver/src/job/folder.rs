//! The folder of one table set. Only the names made here are ever written or deleted.

use super::cost::slots;
use super::queue::DiskQueue;
use super::scratch;
use crate::disk;
use crate::error::SolveError;
use crate::unfinished::UnfinishedFile;
use merels_tables::{Fault, Form, Metric, Store, TableError, TableId, TableSet, values::Values};
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Added to the name of a table's file, it names the scratch file with the table's grid.
const SCRATCH: &str = "-scratch";
/// Added to the name of a table's file while that is being written.
const PART: &str = "-part";

pub struct Folder {
    set: TableSet,
    root: PathBuf,
    store: Store,
    queue: Mutex<DiskQueue>,
}

/// Turns an I/O error into one that names `path`.
fn at(path: &Path) -> impl FnOnce(io::Error) -> SolveError {
    |source| SolveError::File {
        path: path.to_owned(),
        source,
    }
}

/// Deletes a file, if it is there.
fn remove(path: &Path) -> Result<(), SolveError> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        result => result.map_err(at(path)),
    }
}

impl Folder {
    pub fn new(root: &Path, set: TableSet) -> Self {
        Self {
            set,
            root: root.to_owned(),
            store: Store::new(Some(root.to_owned()), 0),
            queue: Mutex::default(),
        }
    }

    /// The form of the file of `id`. In a solve by depth to end, an `id` by depth to capture means
    /// a clock table.
    fn form(&self, id: TableId) -> Form {
        if id.set == self.set {
            Form::Table
        } else {
            Form::Clock
        }
    }

    fn table(&self, id: TableId) -> PathBuf {
        self.root.join(id.path_of(self.form(id)))
    }

    fn beside(&self, id: TableId, ending: &str) -> PathBuf {
        let mut path = self.table(id).into_os_string();
        path.push(ending);
        path.into()
    }

    /// Every table that a solve may make, stored or not.
    fn all(&self) -> impl Iterator<Item = TableId> {
        self.set.graph().materials().flat_map(|material| {
            let id = self.set.table(material);
            let clock_table = self
                .set
                .has_clock_tables()
                .then(|| id.in_metric(Metric::ToCapture));
            [id].into_iter().chain(clock_table)
        })
    }

    /// Locks each subfolder of this set against other solves, or gives `None` if another solve has
    /// one. The locks last until the files are closed, which happens however the process ends.
    pub fn lock(&self) -> Result<Option<Vec<File>>, SolveError> {
        let folders: BTreeSet<PathBuf> = self
            .all()
            .filter_map(|id| Some(self.table(id).parent()?.to_owned()))
            .collect();
        let lock = |folder: PathBuf| {
            fs::create_dir_all(&folder).map_err(at(&folder))?;
            let path = folder.join(".lock");
            let file = File::options()
                .append(true)
                .read(true)
                .create(true)
                .open(&path)
                .map_err(at(&path))?;
            Ok(disk::claim(&file).then_some(file))
        };
        folders.into_iter().map(lock).collect()
    }

    /// The length of the table's file if every checksum holds, and else why it must be built.
    ///
    /// # Errors
    /// If the file may be sound, but is too new or cannot be read.
    pub fn inspect(&self, id: TableId) -> Result<Result<u64, TableError>, SolveError> {
        let form = self.form(id);
        let checked = self.store.open_as(id, form).and_then(|table| {
            table
                .check()
                .map_err(|fault| self.store.unusable_as(id, form, fault))?;
            Ok(table.file_len() as u64)
        });
        match checked {
            Err(
                error @ TableError::Unusable {
                    fault: Fault::Newer(_) | Fault::Io(_),
                    ..
                },
            ) => Err(error.into()),
            checked => Ok(checked),
        }
    }

    pub fn has_scratch(&self, id: TableId) -> bool {
        let path = self.beside(id, SCRATCH);
        path.is_file() && scratch::is_whole(&path, id, slots(id.set, id.material))
    }

    /// Deletes what a solve leaves while it runs, but for the scratch files of `spared`.
    pub fn clear(&self, spared: &[TableId]) -> Result<(), SolveError> {
        for id in self.all() {
            remove(&self.beside(id, PART))?;
            if !spared.contains(&id) {
                remove(&self.beside(id, SCRATCH))?;
            }
        }
        Ok(())
    }

    fn queue(&self) -> MutexGuard<'_, DiskQueue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits until all finished tables are in their place.
    pub fn flush(&self) -> Result<(), SolveError> {
        self.queue().finish()
    }

    /// The finished tables.
    pub fn store(&self) -> Result<&Store, SolveError> {
        self.flush()?;
        Ok(&self.store)
    }

    /// Writes the parts of a finished table's file. It takes the table's name once the disk has all
    /// of it.
    pub fn publish(&self, id: TableId, parts: Vec<Vec<u8>>) -> Result<(), SolveError> {
        let part = self.beside(id, PART);
        let table = self.table(id);
        let file = UnfinishedFile::write(&part, parts).map_err(at(&part))?;
        self.queue().add(move || {
            file.sync().map_err(at(&part))?;
            file.rename(&table).map_err(at(&table))?;
            match table.parent() {
                Some(folder) => disk::sync_folder(folder).map_err(at(folder)),
                None => Ok(()),
            }
        })
    }

    /// Writes the scratch file of a table, which keeps every depth for later tasks.
    pub fn keep(&self, id: TableId, values: &Values) -> Result<(), SolveError> {
        let path = self.beside(id, SCRATCH);
        let written = scratch::write(&path, id, values);
        if written.is_err() {
            // The disk may be full, so give the room back. The first error is the one to report.
            let _ = remove(&path);
        }
        written.map_err(at(&path))
    }

    /// Fills `values` from the table's scratch file.
    pub fn fetch(&self, id: TableId, values: &mut Values) -> Result<(), SolveError> {
        let path = self.beside(id, SCRATCH);
        scratch::read(&path, id, values).map_err(at(&path))
    }

    /// Deletes a table's scratch file.
    pub fn discard(&self, id: TableId) -> Result<(), SolveError> {
        // This waits in the queue behind the tables that were made from the file. Until the disk
        // has those, a solve after a crash would need the file again.
        let path = self.beside(id, SCRATCH);
        self.queue().add(move || remove(&path))
    }
}

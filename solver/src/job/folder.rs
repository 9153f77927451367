//! The folder of one table set. Only the names made here are ever written or deleted.

use super::queue::DiskQueue;
use super::scratch::Scratch;
use super::task::clock_table;
use crate::clock::SlotSet;
use crate::disk;
use crate::error::SolveError;
use crate::grids::{Memory, Parked};
use crate::solved::Solved;
use crate::special::{Bans, SideBans};
use crate::unfinished::UnfinishedFile;
use merels_tables::simd::Cpu;
use merels_tables::{Fault, Form, Store, TableError, TableId, TableSet, values::Values};
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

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
            [id].into_iter().chain(clock_table(id))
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
        let open = || Scratch::new(File::open(&path)?, id);
        path.is_file() && open().is_ok_and(|scratch| scratch.is_whole())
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
    pub fn keep(&self, cpu: Cpu, id: TableId, table: &Solved) -> Result<(), SolveError> {
        let path = self.beside(id, SCRATCH);
        let write = |file| {
            Scratch::new(file, id)?.write(cpu, &table.values, &table.spoilage.spoiled, &table.bans)
        };
        let written = File::create(&path).and_then(write);
        if written.is_err() {
            // The disk may be full, so give the room back. The first error is the one to report.
            let _ = remove(&path);
        }
        written.map_err(at(&path))
    }

    /// Reads a table from its scratch file.
    pub fn fetch(&self, cpu: Cpu, memory: &dyn Memory, id: TableId) -> Result<Solved, SolveError> {
        let path = self.beside(id, SCRATCH);
        let mut values = memory.grid(id.set.rules.board(), id.material.men())?.into();
        let mut bans = Bans {
            sides: [
                SideBans::blank(memory, id, 0)?,
                SideBans::blank(memory, id, 1)?,
            ],
            of_both: Vec::new(),
        };
        let read = |file| Scratch::new(file, id)?.read(cpu, &mut values, &mut bans);
        let spoiled = File::open(&path).and_then(read).map_err(at(&path))?;
        let table = if id.set.has_clock_tables() {
            Solved::under_clock(cpu, id.set, values, spoiled)
        } else {
            values.into()
        };
        Ok(Solved {
            bans: Arc::new(bans),
            ..table
        })
    }

    /// Moves the unfinished `values` of a table to a file without a name, which no kill leaves
    /// behind.
    pub fn park<'a>(
        &'a self,
        cpu: Cpu,
        memory: &'a dyn Memory,
        id: TableId,
        values: Values,
    ) -> Result<Parked<'a>, SolveError> {
        let write = |file| {
            let scratch = Scratch::new(file, id)?;
            scratch.write(cpu, &values, &SlotSet::default(), &Bans::default())?;
            Ok(scratch)
        };
        let scratch = tempfile::tempfile_in(&self.root)
            .and_then(write)
            .map_err(at(&self.root))?;
        Ok(Box::new(move || {
            let mut values = memory.grid(id.set.rules.board(), id.material.men())?.into();
            scratch
                .read(cpu, &mut values, &mut Bans::default())
                .map_err(at(&self.root))?;
            Ok(values)
        }))
    }

    /// Deletes a table's scratch file.
    pub fn discard(&self, id: TableId) -> Result<(), SolveError> {
        // This waits in the queue behind the tables that were made from the file. Until the disk
        // has those, a solve after a crash would need the file again.
        let path = self.beside(id, SCRATCH);
        self.queue().add(move || remove(&path))
    }
}

//! The folder that a pocket is packed into.
//!
//! A table that keeps its depths is copied as it is, so nothing in its file tells it from a table
//! that a solve has built. The folder's ledger does: it has a line for each such copy, with the
//! game whose pocket wanted it. Only a table that is in the ledger is ever deleted.

use super::error::{PackError, at};
use super::plan::PocketFile;
use crate::unfinished::UnfinishedFile;
use merels_tables::pocket::Tiling;
use merels_tables::{Form, TableId, TableSet};
use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

/// The ledger's name. The lock on this file keeps other packs out.
const LEDGER: &str = ".pack";
/// A solve leaves this file in each subfolder that it has worked in.
const SOLVE_LOCK: &str = ".lock";

/// A line of the ledger.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    /// The copy's path within the folder, written the same on every system.
    file: String,
    game: String,
}

impl Entry {
    fn of(id: TableId) -> Self {
        Self {
            file: id.path().to_string_lossy().replace('\\', "/"),
            game: id.set.rules.to_string(),
        }
    }

    fn parse(line: &str) -> Option<Self> {
        let (file, game) = line.split_once('\t')?;
        Some(Self {
            file: file.into(),
            game: game.into(),
        })
    }
}

/// A folder that this pack has to itself, until this is dropped.
pub struct PocketFolder {
    root: PathBuf,
    set: TableSet,
    ledger: File,
    entries: BTreeSet<Entry>,
}

/// The name of the file at `path` while it is being written. The extension is added and not
/// replaced, because it is all that tells a table from its clock table.
fn unfinished(path: &Path) -> PathBuf {
    path.with_added_extension("unfinished")
}

/// Deletes a file, if it is there.
fn remove(path: &Path) -> Result<(), PackError> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        result => result.map_err(at(path)),
    }
}

/// Each file of `id` in the `form` of a part, or of a clock part.
fn parts(id: TableId, form: fn(usize) -> Form) -> impl Iterator<Item = Form> {
    (0..Tiling::new(id).parts()).map(form)
}

/// Opens and locks the ledger at `path`, and gives its text too.
fn open_ledger(path: &Path, waiting: &dyn Fn()) -> io::Result<(File, String)> {
    let mut ledger = File::options()
        .read(true)
        .write(true)
        .create(true)
        .truncate(false)
        .open(path)?;
    // Any other error means a file system without locks, and packing goes on without one.
    if let Err(TryLockError::WouldBlock) = ledger.try_lock() {
        waiting();
        ledger.lock()?;
    }
    let mut bytes = Vec::new();
    ledger.read_to_end(&mut bytes)?;
    Ok((ledger, String::from_utf8_lossy(&bytes).into_owned()))
}

impl PocketFolder {
    /// Claims `root` for the pocket of `set`. If another pack has it, this calls `waiting` and
    /// waits.
    pub fn claim(root: &Path, set: TableSet, waiting: &dyn Fn()) -> Result<Self, PackError> {
        fs::create_dir_all(root).map_err(at(root))?;
        let path = root.join(LEDGER);
        let (ledger, text) = open_ledger(&path, waiting).map_err(at(&path))?;
        let mut entries: BTreeSet<_> = text.lines().filter_map(Entry::parse).collect();
        // Once a copy is gone, whatever takes its name later is not ours.
        entries.retain(|entry| root.join(&entry.file).exists());
        Ok(Self {
            root: root.into(),
            set,
            ledger,
            entries,
        })
    }

    fn path(&self, id: TableId, form: Form) -> PathBuf {
        self.root.join(id.path_of(form))
    }

    /// The path of every file that the set may have here.
    fn all_paths(&self) -> Vec<PathBuf> {
        let mut paths = Vec::new();
        for id in self.set.stored() {
            paths.push(self.path(id, Form::Table));
            paths.extend(parts(id, Form::Part).map(|part| self.path(id, part)));
            if self.set.has_clock_tables() {
                paths.push(self.path(id, Form::Clock));
                paths.extend(parts(id, Form::ClockPart).map(|part| self.path(id, part)));
            }
        }
        paths
    }

    /// Whether the pocket of any game has the table `id` as a copy.
    fn is_copy(&self, id: TableId) -> bool {
        let file = Entry::of(id).file;
        self.entries.iter().any(|entry| entry.file == file)
    }

    fn is_foreign(&self, id: TableId) -> bool {
        self.path(id, Form::Table).exists() && !self.is_copy(id)
    }

    fn save_ledger(&mut self) -> Result<(), PackError> {
        let line = |entry: &Entry| format!("{}\t{}\n", entry.file, entry.game);
        let text: String = self.entries.iter().map(line).collect();
        // It is written in place, since it bears the lock. A lost line only spares a file.
        let mut write = || {
            self.ledger.rewind()?;
            self.ledger.write_all(text.as_bytes())?;
            self.ledger.set_len(text.len() as u64)
        };
        write().map_err(at(&self.root.join(LEDGER)))
    }

    /// Enters the copies among `files` in the ledger. This comes before they are written, so that
    /// an interruption leaves none that is not entered.
    pub fn enter_copies(&mut self, files: &[PocketFile]) -> Result<(), PackError> {
        for file in files {
            if file.form == Form::Table && !self.is_foreign(file.id) {
                self.entries.insert(Entry::of(file.id));
            }
        }
        self.save_ledger()
    }

    /// Writes a file, which takes its name only once the disk has all of it.
    pub fn publish(&self, file: PocketFile, bytes: &[u8]) -> Result<(), PackError> {
        let path = self.path(file.id, file.form);
        let publish = || {
            if let Some(folder) = path.parent() {
                fs::create_dir_all(folder)?;
            }
            let file = UnfinishedFile::write(&unfinished(&path), [bytes])?;
            file.sync()?;
            file.rename(&path)
        };
        publish().map_err(at(&path))
    }

    /// Whether the folder also serves as one of full tables, which may count on the copies: it is
    /// the `source` of the pocket, or a solve has worked in it, or it has tables from elsewhere.
    fn has_full_tables(&self, source: Option<&Path>) -> bool {
        let is_source = source
            .is_some_and(|source| source.canonicalize().ok() == self.root.canonicalize().ok());
        let is_solved = |id| {
            let lock = self.path(id, Form::Table).with_file_name(SOLVE_LOCK);
            lock.exists()
        };
        is_source
            || self
                .set
                .stored()
                .any(|id| is_solved(id) || self.is_foreign(id))
    }

    /// Deletes what earlier packs have left and `files` now stand in for: the other form of each
    /// table, and unfinished files.
    pub fn clear(&mut self, files: &[PocketFile], source: Option<&Path>) -> Result<(), PackError> {
        for path in self.all_paths() {
            remove(&unfinished(&path))?;
        }
        let keeps_copies = self.has_full_tables(source);
        for &PocketFile { id, form, .. } in files {
            if form == Form::Table {
                parts(id, Form::Part).try_for_each(|part| remove(&self.path(id, part)))?;
            } else if form == Form::Clock {
                parts(id, Form::ClockPart).try_for_each(|part| remove(&self.path(id, part)))?;
            } else if form == Form::Part(0) && !keeps_copies {
                let was_ours = self.entries.remove(&Entry::of(id));
                // Games share tables, so the pocket of another may still want it.
                if was_ours && !self.is_copy(id) {
                    remove(&self.path(id, Form::Table))?;
                    if self.set.has_clock_tables() {
                        remove(&self.path(id, Form::Clock))?;
                    }
                }
            }
        }
        self.save_ledger()
    }

    /// The length of each file of the set that is here, but is not among `files`.
    pub fn others(&self, files: &[PocketFile]) -> Vec<u64> {
        let path = |file: &PocketFile| self.path(file.id, file.form);
        let own: BTreeSet<_> = files.iter().map(path).collect();
        let mut others = self.all_paths();
        others.retain(|path| !own.contains(path));
        let lengths = others
            .iter()
            .map(|path| path.metadata().map(|file| file.len()));
        lengths.flatten().collect()
    }
}

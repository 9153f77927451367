//! The folder of the tables, and what it holds.

use crate::files::path_in_environment;
use crate::solve::job;
use etcetera::BaseStrategy;
use merels_probe::{ErrorKind, HasKind};
use merels_solver::SolveError;
use merels_tables::{Form, Store, TableId, TableSet, pocket};
use std::ops::Deref;
use std::path::{Path, PathBuf};

/// The platform has no data folder for this user.
#[derive(Debug, thiserror::Error)]
#[error("there is no home folder; name one for the tables with --tables")]
pub struct NoHome;

impl HasKind for NoHome {
    fn kind(&self) -> ErrorKind {
        ErrorKind::Failed
    }
}

/// Our folder within the platform's data folder.
pub fn data_folder() -> Result<PathBuf, NoHome> {
    let platform = etcetera::base_strategy::choose_native_strategy().map_err(|_| NoHome)?;
    Ok(platform.data_dir().join("merels"))
}

/// A folder of tables, which need not exist.
#[derive(Clone, Debug)]
pub struct Folder(pub PathBuf);

impl Deref for Folder {
    type Target = Path;

    fn deref(&self) -> &Path {
        &self.0
    }
}

impl Folder {
    /// The one that is `named`, or else that of `MERELS_TABLES`, or else the [`data_folder`].
    pub fn find(named: Option<PathBuf>) -> Result<Self, NoHome> {
        match named.or_else(|| path_in_environment("MERELS_TABLES")) {
            Some(path) => Ok(Self(path)),
            None => data_folder().map(Self),
        }
    }

    /// Whether it has a file for `table`, sound or not.
    pub fn has(&self, table: TableId) -> bool {
        self.join(table.path()).exists()
    }

    /// Whether it has a file for the clock table of `table`.
    pub fn has_clock_table(&self, table: TableId) -> bool {
        self.join(table.clock_path()).exists()
    }

    /// Whether it has the first clock part of the pocket form of `table`.
    fn has_clock_part(&self, table: TableId) -> bool {
        self.join(table.path_of(Form::ClockPart(0))).exists()
    }

    /// Whether it has some part of the pocket form of `table`.
    pub fn has_pocket(&self, table: TableId) -> bool {
        (0..2).any(|part| self.join(pocket::path(table, part)).exists())
    }

    /// Whether it has each table of `set` in one form or the other, with its clock table.
    pub fn has_all(&self, set: TableSet) -> bool {
        set.stored().all(|id| {
            let lacks_clock =
                set.has_clock_tables() && !self.has_clock_table(id) && !self.has_clock_part(id);
            (self.has(id) || self.has_pocket(id)) && !lacks_clock
        })
    }

    /// The files of `set`, for reading them whole.
    ///
    /// A quick game is solved in memory if the folder lacks it, unless a solve of that very game
    /// has been begun here.
    pub fn store(&self, set: TableSet) -> Result<Store, SolveError> {
        let is_begun = || {
            set.stored()
                .any(|id| id.shared().set == set && self.has(id))
        };
        if !job(set).is_quick() || self.has_all(set) || is_begun() {
            return Ok(Store::new(Some(self.0.clone()), 0));
        }
        let store = Store::new(None, 0);
        for file in job(set).solve_in_memory()? {
            let added = store.add(Box::new(file));
            added.expect("a solve gives sound files");
        }
        Ok(store)
    }

    /// What is wrong, if this is the folder of one game and not the one above it.
    pub fn misplaced(&self) -> Option<String> {
        let entries = self.read_dir().ok()?.flatten();
        let paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
        if !paths.iter().any(|path| is_table(path)) || paths.iter().any(|path| path.is_dir()) {
            return None;
        }
        let own = self.canonicalize().ok()?;
        Some(format!(
            "{} is one game's own folder, so its tables are not found; \
             name the folder above it: --tables {}",
            self.display(),
            merels_tables::quoted(own.parent()?)
        ))
    }
}

fn is_table(path: &Path) -> bool {
    let ending = path.extension().and_then(|ending| ending.to_str());
    matches!(ending, Some("merels" | "clock" | "pocket"))
}

//! The folder of the tables, and what stands in for the tables that it lacks.

use crate::files::path_in_environment;
use crate::solve::job;
use etcetera::BaseStrategy;
use merels_probe::{ErrorKind, HasKind, Metric, Tablebase};
use merels_solver::SolveError;
use merels_tables::{Store, TableId, TableSet, pocket};
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// How many games may be solved in memory. Each keeps a few megabytes, and a server can be asked
/// about thousands of rule sets.
const MOST_SOLVED_IN_MEMORY: usize = 64;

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

    /// Whether it has some part of the pocket form of `table`.
    pub fn has_pocket(&self, table: TableId) -> bool {
        (0..2).any(|part| self.join(pocket::path(table, part)).exists())
    }

    /// Whether `set` is a quick game whose tables are not all here, in one form or the other.
    pub fn needs_solving(&self, set: TableSet) -> bool {
        job(set).is_quick() && !set.stored().all(|id| self.has(id) || self.has_pocket(id))
    }

    /// Its tables. A game that solves in about a second is solved in memory where they lack it.
    pub fn tablebase(&self) -> Tablebase {
        let solved = AtomicUsize::new(0);
        Tablebase::open(&self.0).with_fallback(move |rules, metric| {
            // Few questions need the clock, so depth to the end is solved without it. A question
            // that does need it is asked again by depth to capture.
            let rules = if metric == Metric::ToEnd {
                rules.without_clock()
            } else {
                rules
            };
            let job = job(TableSet { rules, metric });
            if !job.is_quick() || solved.fetch_add(1, Relaxed) >= MOST_SOLVED_IN_MEMORY {
                return Vec::new();
            }
            // If the solve fails, the tables stay missing, and their error says how to build them.
            job.solve_in_memory().unwrap_or_default()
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
        if !self.needs_solving(set) || is_begun() {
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

#[cfg(test)]
mod tests {
    use super::*;
    use merels_probe::{Position, Rules, Value};

    #[test]
    fn a_quick_game_is_solved_in_memory_and_a_slow_one_is_missing() {
        let empty = tempfile::tempdir().unwrap();
        let tables = Folder(empty.path().into()).tablebase();
        let four: Rules = "four men without flying".parse().unwrap();
        assert_eq!(tables.result(&Position::start(four)).unwrap(), Value::Draw);
        let nine = tables.result(&Position::start(Rules::NINE)).unwrap_err();
        assert_eq!(nine.kind(), ErrorKind::MissingTable);
        assert_eq!(empty.path().read_dir().unwrap().count(), 0);
    }
}

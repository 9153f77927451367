//! A player's progress on disk.

use crate::files::{Destination, decode, path_in_environment, read_if_there, write_whole};
use crate::{NoHome, data_folder};
use merels_coach::train::{Day, Progress};
use merels_rules::{ErrorKind, HasKind};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Why progress cannot be read or saved.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each message is its variant's documentation")]
pub enum ProgressError {
    #[error("cannot use {}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
    #[error("{} holds no progress that can be read ({cause}); \
         it is left as it is, and --progress names another file", path.display())]
    Unreadable {
        path: PathBuf,
        cause: serde_json::Error,
    },
}

impl HasKind for ProgressError {
    fn kind(&self) -> ErrorKind {
        ErrorKind::Failed
    }
}

/// The day in UTC.
pub fn today() -> Day {
    let seconds = SystemTime::UNIX_EPOCH
        .elapsed()
        .unwrap_or_default()
        .as_secs();
    Day((seconds / (24 * 60 * 60)) as u32)
}

/// The file of one player's progress.
#[derive(Clone)]
pub struct ProgressFile(PathBuf);

/// Makes an I/O error into one that names `path`.
pub(crate) fn at(path: &Path) -> impl Fn(io::Error) -> ProgressError {
    |cause| ProgressError::Io {
        path: path.into(),
        cause,
    }
}

impl ProgressFile {
    /// The one at `path`, which need not exist.
    pub fn new(path: PathBuf) -> Self {
        Self(path)
    }

    /// The one that is `named`, or else that of `MERELS_PROGRESS`, or else that in the data folder.
    pub fn find(named: Option<PathBuf>) -> Result<Self, NoHome> {
        match named.or_else(|| path_in_environment("MERELS_PROGRESS")) {
            Some(path) => Ok(Self(path)),
            None => Ok(Self(data_folder()?.join("progress.json"))),
        }
    }

    pub(crate) fn path(&self) -> &Path {
        &self.0
    }

    /// The progress as it is on disk. A file that does not exist has none.
    pub fn load(&self) -> Result<Progress, ProgressError> {
        let bytes = read_if_there(&self.0).map_err(at(&self.0))?;
        let json = decode(&bytes).map_err(at(&self.0))?;
        if json.trim_ascii().is_empty() {
            return Ok(Progress::default());
        }
        serde_json::from_slice(&json).map_err(|cause| ProgressError::Unreadable {
            path: self.0.clone(),
            cause,
        })
    }

    /// Changes the progress as it is on disk now, and saves it whole. Another trainer waits
    /// meanwhile, so that each adds to the other's.
    pub fn update<T>(
        &self,
        change: impl FnOnce(&mut Progress) -> T,
    ) -> Result<(Progress, T), ProgressError> {
        let destination = Destination::of(&self.0).map_err(at(&self.0))?;
        let _lock = destination.lock().map_err(at(&self.0))?;
        let mut progress = self.load()?;
        let answer = change(&mut progress);
        let json = serde_json::to_string_pretty(&progress)
            .map_err(io::Error::from)
            .map_err(at(&self.0))?;
        write_whole(&self.0, json, true).map_err(at(&self.0))?;
        Ok((progress, answer))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::{fs, thread};

    fn count_up(file: &ProgressFile) {
        let add_one = |progress: &mut Progress| progress.reviewed_bytes += 1;
        file.update(add_one).unwrap();
    }

    #[test]
    fn trainers_side_by_side_lose_none_of_each_others_changes() {
        let folder = tempfile::tempdir().unwrap();
        let file = ProgressFile::new(folder.path().join("new/progress.json"));
        thread::scope(|scope| {
            for _ in 0..20 {
                scope.spawn(|| count_up(&file));
            }
        });
        assert_eq!(file.load().unwrap().reviewed_bytes, 20);
    }

    #[test]
    #[cfg(unix)]
    fn a_link_and_its_file_are_one_progress() {
        let folder = tempfile::tempdir().unwrap();
        let link = ProgressFile::new(folder.path().join("link.json"));
        let file = ProgressFile::new(folder.path().join("synced/progress.json"));
        std::os::unix::fs::symlink(file.path(), link.path()).unwrap();
        thread::scope(|scope| {
            for _ in 0..10 {
                scope.spawn(|| count_up(&link));
                scope.spawn(|| count_up(&file));
            }
        });
        assert!(link.path().is_symlink());
        assert_eq!(file.load().unwrap().reviewed_bytes, 20);
    }

    #[test]
    fn an_export_that_powershell_has_saved_is_read() {
        let folder = tempfile::tempdir().unwrap();
        let file = ProgressFile::new(folder.path().join("progress.json"));
        count_up(&file);
        let marked = format!("\u{FEFF}{}", fs::read_to_string(file.path()).unwrap());
        let utf16 = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for saved in [utf16, marked.into_bytes()] {
            fs::write(file.path(), saved).unwrap();
            assert_eq!(file.load().unwrap().reviewed_bytes, 1);
        }
    }
}

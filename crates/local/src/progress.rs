//! A player's progress on disk, and beside it the games that he has played.

use crate::files::{path_in_environment, write_whole};
use crate::{NoHome, data_folder};
use merels_coach::train::{Day, Progress};
use merels_rules::{ErrorKind, HasKind};
use std::fs;
use std::io::{self, Write};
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
fn at(path: &Path) -> impl Fn(io::Error) -> ProgressError {
    |cause| ProgressError::Io {
        path: path.into(),
        cause,
    }
}

/// A file that does not exist counts as empty.
fn read(path: &Path) -> Result<Vec<u8>, ProgressError> {
    match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
        other => other.map_err(at(path)),
    }
}

fn make_folder_of(path: &Path) -> Result<(), ProgressError> {
    fs::create_dir_all(path.parent().unwrap_or(path)).map_err(at(path))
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

    /// The progress as it is on disk. A file that does not exist has none.
    pub fn load(&self) -> Result<Progress, ProgressError> {
        let bytes = read(&self.0)?;
        match bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&bytes) {
            [] => Ok(Progress::default()),
            json => serde_json::from_slice(json).map_err(|cause| ProgressError::Unreadable {
                path: self.0.clone(),
                cause,
            }),
        }
    }

    /// Changes the progress as it is on disk now, so that two trainers add to each other's, and
    /// saves it whole.
    pub fn update<T>(
        &self,
        change: impl FnOnce(&mut Progress) -> T,
    ) -> Result<(Progress, T), ProgressError> {
        let mut progress = self.load()?;
        let answer = change(&mut progress);
        make_folder_of(&self.0)?;
        let json = serde_json::to_string_pretty(&progress)
            .map_err(io::Error::from)
            .map_err(at(&self.0))?;
        write_whole(&self.0, &json, true).map_err(at(&self.0))?;
        Ok((progress, answer))
    }

    /// The file of the games that were played on the terminal board.
    pub fn played(&self) -> PathBuf {
        self.0.with_file_name("played.pgn")
    }

    /// Adds finished games to those that have been [played](Self::played).
    pub fn add_played(&self, pgn: &str) -> Result<(), ProgressError> {
        let path = self.played();
        make_folder_of(&path)?;
        let file = fs::File::options().create(true).append(true).open(&path);
        let mut file = file.map_err(at(&path))?;
        file.write_all(pgn.as_bytes()).map_err(at(&path))
    }

    /// The played games whose mistakes are not yet in the progress, and the length of the whole
    /// file.
    pub fn unreviewed(&self) -> Result<(Vec<u8>, usize), ProgressError> {
        let pgn = read(&self.played())?;
        let reviewed = self.load()?.reviewed_bytes;
        let unreviewed = match pgn.get(reviewed..) {
            Some(rest) if rest.is_empty() || rest.starts_with(b"[White ") => rest,
            // The file has been edited, so all of it is read again. No mistake is added twice.
            _ => &pgn[..],
        };
        Ok((unreviewed.to_vec(), pgn.len()))
    }

    /// Notes that so many `bytes` of the played games have been reviewed.
    pub fn mark_reviewed(&self, bytes: usize) -> Result<(), ProgressError> {
        self.update(|progress| progress.reviewed_bytes = bytes)
            .map(drop)
    }
}

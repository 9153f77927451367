//! A user's own files.

use encoding_rs_io::DecodeReaderBytes;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::{env, time::Duration};
use tempfile::NamedTempFile;

/// As many links in a row as Linux follows.
const MOST_LINKS: usize = 40;
const DRAFT_PREFIX: &str = ".merels-";
const DRAFT_SUFFIX: &str = ".draft";
/// A draft is written in one go. So one that has not changed for this long has lost its program.
const ABANDONED_AFTER: Duration = Duration::from_secs(60 * 60);

/// A path that no shell has seen, so that `~` is still to be expanded.
pub fn typed_path(text: &str) -> PathBuf {
    let path = Path::new(text.trim());
    match (path.strip_prefix("~"), env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.into(),
    }
}

/// The place of a file that is to be written. If its path is a link, that is where the link leads,
/// so that the link stays.
pub struct Destination {
    folder: PathBuf,
    name: OsString,
}

impl Destination {
    /// The place of the file at `path`, which need not exist. Anything but a file is refused, since
    /// a device must not be replaced.
    pub fn of(path: &Path) -> io::Result<Self> {
        let not_a_file = || io::Error::other("it is not a file");
        if path.exists() && !path.is_file() {
            return Err(not_a_file());
        }
        // `canonicalize` would refuse a link to a file that is still to be made.
        let mut path = std::path::absolute(path)?;
        for _ in 0..=MOST_LINKS {
            let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else {
                return Err(not_a_file());
            };
            if !path.is_symlink() {
                return Ok(Self {
                    folder: folder.into(),
                    name: name.into(),
                });
            }
            path = folder.join(path.read_link()?);
        }
        Err(io::Error::other("its links lead in a circle"))
    }

    /// The folder of the file.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    fn path(&self) -> PathBuf {
        self.folder.join(&self.name)
    }

    /// Waits until no other program of ours is changing the file, and keeps them out until the
    /// result is dropped. The folder is made if it is missing.
    pub(crate) fn lock(&self) -> io::Result<File> {
        fs::create_dir_all(&self.folder)?;
        // The lock is on another file, because saving puts a new file in the place of this one.
        let mut name = OsString::from(".");
        name.push(&self.name);
        name.push(".lock");
        let lock = File::options()
            .read(true)
            .append(true)
            .create(true)
            .open(self.folder.join(name))?;
        // A network share may refuse locks. To save without one is better than not to save.
        let _ = lock.lock();
        Ok(lock)
    }

    /// A hidden file beside this one, to be filled at once and then [published](Self::publish). It
    /// is deleted if it is dropped.
    pub fn draft(&self) -> io::Result<NamedTempFile> {
        self.remove_abandoned_drafts();
        // The draft is opened as any file is, since a temporary one would be private to its owner.
        let draft = tempfile::Builder::new()
            .prefix(DRAFT_PREFIX)
            .suffix(DRAFT_SUFFIX)
            .make_in(&self.folder, |draft| File::create_new(draft))?;
        // A private file is to stay private. Some file systems have no permissions to set.
        if cfg!(unix)
            && let Ok(old) = self.path().metadata()
        {
            let _ = draft.as_file().set_permissions(old.permissions());
        }
        Ok(draft)
    }

    /// Deletes what killed programs have left in the folder, as far as it can.
    fn remove_abandoned_drafts(&self) {
        let is_abandoned = |entry: &fs::DirEntry| {
            let name = entry.file_name().to_string_lossy().into_owned();
            let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
            name.starts_with(DRAFT_PREFIX)
                && name.ends_with(DRAFT_SUFFIX)
                && age().is_some_and(|age| age > ABANDONED_AFTER)
        };
        let entries = self.folder.read_dir().into_iter().flatten().flatten();
        for entry in entries.filter(is_abandoned) {
            let _ = fs::remove_file(entry.path());
        }
    }

    /// Gives `draft` the file's name, once the disk has all of it. An existing file is an error,
    /// unless `replaces` is set.
    pub fn publish(&self, draft: NamedTempFile, replaces: bool) -> io::Result<()> {
        merels_solver::sync_file(draft.as_file())?;
        if !replaces {
            draft.persist_noclobber(self.path())?;
            return Ok(());
        }
        // On Windows, `persist` cannot replace a file that another program is reading.
        let mut draft = draft.into_temp_path();
        fs::rename(&draft, self.path())?;
        draft.disable_cleanup(true);
        Ok(())
    }
}

/// Writes `bytes` to `path`, whole or not at all. An existing file is an error, unless `replaces`
/// is set.
pub fn write_whole(path: &Path, bytes: impl AsRef<[u8]>, replaces: bool) -> io::Result<()> {
    let destination = Destination::of(path)?;
    let mut draft = destination.draft()?;
    draft.write_all(bytes.as_ref())?;
    destination.publish(draft, replaces)
}

/// The bytes of the file at `path`. One that does not exist counts as empty.
pub(crate) fn read_if_there(path: &Path) -> io::Result<Vec<u8>> {
    match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
        other => other,
    }
}

/// `bytes` in UTF-8, and without a byte order mark.
pub(crate) fn decode(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut text = Vec::new();
    DecodeReaderBytes::new(bytes).read_to_end(&mut text)?;
    Ok(text)
}

/// The path in the environment variable `name`.
///
/// An empty variable counts as none, as shells and service files often leave it so.
pub(crate) fn path_in_environment(name: &str) -> Option<PathBuf> {
    let value = env::var_os(name).filter(|value| !value.is_empty())?;
    Some(value.into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::time::SystemTime;

    #[test]
    fn only_an_abandoned_draft_is_cleared_away() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.pgn");
        let destination = Destination::of(&path).unwrap();
        let abandoned = destination.draft().unwrap();
        let in_use = destination.draft().unwrap();
        let other = File::create(folder.path().join(".merels-notes")).unwrap();
        let long_ago = SystemTime::now() - 2 * ABANDONED_AFTER;
        other.set_modified(long_ago).unwrap();
        abandoned.as_file().set_modified(long_ago).unwrap();
        let abandoned = abandoned.into_temp_path();

        write_whole(&path, "1. d2", false).unwrap();
        assert!(!abandoned.exists());
        assert!(in_use.path().exists());
        assert!(folder.path().join(".merels-notes").exists());
    }

    #[test]
    #[cfg(unix)]
    fn a_link_stays_and_so_do_the_permissions_of_its_file() {
        use std::os::unix::fs::{PermissionsExt, symlink};

        let folder = tempfile::tempdir().unwrap();
        let link = folder.path().join("link");
        let file = folder.path().join("file");
        symlink("file", &link).unwrap();
        write_whole(&link, "first", false).unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o600)).unwrap();
        let refused = write_whole(&link, "second", false).unwrap_err();
        assert_eq!(refused.kind(), io::ErrorKind::AlreadyExists);

        write_whole(&link, "third", true).unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read_to_string(&file).unwrap(), "third");
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }

    #[test]
    #[cfg(unix)]
    fn what_leads_to_no_file_is_not_replaced() {
        let folder = tempfile::tempdir().unwrap();
        for (name, target) in [("circle", "circle"), ("here", ".")] {
            let link = folder.path().join(name);
            std::os::unix::fs::symlink(target, &link).unwrap();
            assert!(write_whole(&link, "text", true).is_err());
            assert!(link.is_symlink());
        }
    }
}

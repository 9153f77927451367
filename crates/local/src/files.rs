//! A user's own files.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

/// A path that no shell has seen, so that `~` is still to be expanded.
pub fn typed_path(text: &str) -> PathBuf {
    let path = Path::new(text.trim());
    match (path.strip_prefix("~"), env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.into(),
    }
}

/// Writes `text` to `path`, whole or not at all. An existing file is an error, unless `replaces` is
/// set.
pub fn write_whole(path: &Path, text: &str, replaces: bool) -> io::Result<()> {
    // The draft is opened as any file is, since a temporary one would be private to its owner.
    let folder = path.parent().unwrap_or(path);
    let mut draft =
        tempfile::Builder::new().make_in(folder, |draft| fs::File::create_new(draft))?;
    draft.write_all(text.as_bytes())?;
    merels_solver::sync_file(draft.as_file())?;
    if replaces {
        draft.persist(path)?;
    } else {
        draft.persist_noclobber(path)?;
    }
    Ok(())
}

/// The path in the environment variable `name`.
///
/// An empty variable counts as none, as shells and service files often leave it so.
pub(crate) fn path_in_environment(name: &str) -> Option<PathBuf> {
    let value = env::var_os(name).filter(|value| !value.is_empty())?;
    Some(value.into())
}

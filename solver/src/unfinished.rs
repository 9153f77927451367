//! Files that take their name only once the disk has all their bytes.

use crate::disk::sync_file;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use tempfile::TempPath;

/// A file under a temporary name. Dropping it deletes the file, which gives the room back when the
/// disk is full.
///
/// The caller chooses a fixed name and not a random one, so that the next run finds what a killed
/// run has left.
pub struct UnfinishedFile(TempPath);

impl UnfinishedFile {
    /// Writes `parts` to `path`, in place of any file that is there.
    pub fn write(
        path: &Path,
        parts: impl IntoIterator<Item = impl AsRef<[u8]>>,
    ) -> io::Result<Self> {
        let path = TempPath::try_from_path(path)?;
        let mut file = File::create(&path)?;
        for part in parts {
            file.write_all(part.as_ref())?;
        }
        Ok(Self(path))
    }

    /// Waits until the disk has all of the file.
    pub fn sync(&self) -> io::Result<()> {
        sync_file(&File::options().write(true).open(&self.0)?)
    }

    /// Gives the file its final name, in place of any file that has it.
    pub fn rename(mut self, path: &Path) -> io::Result<()> {
        // On Windows, `TempPath::persist` cannot replace a damaged table that a reader has open.
        match fs::rename(&self.0, path) {
            Err(error) if cfg!(windows) && error.kind() == io::ErrorKind::PermissionDenied => {
                free_name(path).map_err(|_| error)?;
                fs::rename(&self.0, path)?;
            }
            result => result?,
        }
        self.0.disable_cleanup(true);
        Ok(())
    }
}

/// Deletes a file that another program may have open, so that its name can be used at once.
///
/// On exFAT and on network shares, Windows keeps the name of an open file taken, even when the file
/// is deleted. But it lets the file be renamed.
fn free_name(path: &Path) -> io::Result<()> {
    if !path.is_file() {
        return Err(io::ErrorKind::NotFound.into());
    }
    let folder = path.parent().unwrap_or(path);
    let aside = tempfile::Builder::new().make_in(folder, |aside| fs::rename(path, aside))?;
    aside.close()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_renamed_file_stays() {
        let folder = tempfile::tempdir().unwrap();
        let part = folder.path().join("table-part");
        let table = folder.path().join("table");
        drop(UnfinishedFile::write(&part, ["dropped"]).unwrap());
        assert!(!part.exists());

        fs::write(&part, "left by a killed run").unwrap();
        fs::write(&table, "damaged").unwrap();
        let _reader = File::open(&table).unwrap();
        let file = UnfinishedFile::write(&part, ["one", "two"]).unwrap();
        file.sync().unwrap();
        file.rename(&table).unwrap();
        assert_eq!(fs::read_to_string(&table).unwrap(), "onetwo");
        assert!(!part.exists());
    }
}

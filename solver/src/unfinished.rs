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
        fs::rename(&self.0, path)?;
        self.0.disable_cleanup(true);
        Ok(())
    }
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
        let file = UnfinishedFile::write(&part, ["one", "two"]).unwrap();
        file.sync().unwrap();
        file.rename(&table).unwrap();
        assert_eq!(fs::read_to_string(&table).unwrap(), "onetwo");
        assert!(!part.exists());
    }
}

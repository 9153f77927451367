//! The file of a dataset, which appears only when it is whole.
//!
//! The rows first go to spools: files without a name, which the system deletes however the program
//! ends. So a kill leaves nothing behind, unless it comes while they are copied at the end.

use crate::exit::{Doing, Result, Status};
use crate::signals;
use merels_local::files::Destination;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

/// The hidden file that the spools are being copied to.
static DRAFT: OnceLock<PathBuf> = OnceLock::new();

pub struct OutFile<'a> {
    path: &'a Path,
    destination: Destination,
}

fn unwritable(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

fn remove_draft_and_exit() {
    if let Some(draft) = DRAFT.get() {
        let _ = fs::remove_file(draft);
    }
    std::process::exit(Status::Interrupted as i32);
}

impl<'a> OutFile<'a> {
    pub fn new(path: &'a Path) -> Result<Self> {
        signals::on_interrupt(remove_draft_and_exit)?;
        let destination = Destination::of(path).doing(unwritable(path))?;
        Ok(Self { path, destination })
    }

    /// A spool on the file's own disk. The folder for temporary files may be small, or in memory.
    pub fn spool(&self) -> Result<File> {
        tempfile::tempfile_in(self.destination.folder()).doing(unwritable(self.path))
    }

    /// Makes the file of what `write` writes, in place of any that is there.
    pub fn publish(&self, write: impl FnOnce(&mut File) -> Result<()>) -> Result<()> {
        let publish = || -> Result<()> {
            let mut draft = self.destination.draft()?;
            DRAFT.get_or_init(|| draft.path().into());
            write(draft.as_file_mut())?;
            Ok(self.destination.publish(draft, true)?)
        };
        publish().doing(unwritable(self.path))
    }
}

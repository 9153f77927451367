//! Syncs and locks, as far as the file system has them.
//!
//! A network share may refuse either. The work then goes on without: a table that a loss of power
//! or a rival has spoiled fails its checksums, and is built again.

use std::fs::{File, TryLockError};
use std::io;
use std::path::Path;

/// The codes with which a file system says that it has no such operation. macOS has two for "not
/// supported".
#[cfg(unix)]
const REFUSALS: &[i32] = &[
    libc::EINVAL,
    libc::ENOSYS,
    libc::ENOTSUP,
    libc::ENOTTY,
    libc::EOPNOTSUPP,
];
/// `ERROR_INVALID_FUNCTION`, `ERROR_NOT_SUPPORTED`, `ERROR_INVALID_PARAMETER` and
/// `ERROR_CALL_NOT_IMPLEMENTED`.
#[cfg(not(unix))]
const REFUSALS: &[i32] = &[1, 50, 87, 120];

fn has_code(error: &io::Error, codes: &[i32]) -> bool {
    error
        .raw_os_error()
        .is_some_and(|code| codes.contains(&code))
}

/// Waits until the disk has all of `file`, unless its file system cannot do that.
///
/// # Errors
/// If writing has failed. A full disk may show only now.
pub fn sync_file(file: &File) -> io::Result<()> {
    match file.sync_all() {
        Err(error) if has_code(&error, REFUSALS) => Ok(()),
        result => result,
    }
}

/// Makes the renaming of a file outlast a loss of power.
#[cfg(unix)]
pub fn sync_folder(folder: &Path) -> io::Result<()> {
    match File::open(folder).and_then(|folder| sync_file(&folder)) {
        // Some file systems sync only what is open for writing, which a folder never is.
        Err(error) if has_code(&error, &[libc::EACCES, libc::EBADF, libc::EPERM]) => Ok(()),
        result => result,
    }
}

/// Only Unix lets a folder be synced.
#[cfg(not(unix))]
pub fn sync_folder(_: &Path) -> io::Result<()> {
    Ok(())
}

/// Locks `file` until it is closed, and tells whether the caller may go on. It may not if another
/// process has the lock.
pub fn claim(file: &File) -> bool {
    // No other failure of a lock loses data. If the disk is at fault, the first write will say so.
    !matches!(file.try_lock(), Err(TryLockError::WouldBlock))
}

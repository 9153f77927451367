//! Where a table's bytes come from: memory, a file, or ranges that are fetched as they are wanted.
//!
//! A file is read, unless the caller asks for it to be mapped. Another program may cut a file short
//! at any time, as `cp` does to its target. A read beyond the new end then fails with an error, but
//! touching a mapped page there would kill the process.

use crate::Fault;
use std::{borrow::Cow, io, ops::Range, path::PathBuf};

/// The bytes of a table file, wherever they are kept.
pub type Bytes = Box<dyn AsRef<[u8]> + Send + Sync>;

/// A file that lies elsewhere, and is fetched in ranges.
pub trait Ranges: Send + Sync {
    /// These bytes, if they have come. If not, they are wanted from now on.
    fn read(&self, range: Range<usize>) -> Option<Vec<u8>>;
}

/// A file, as a supplier hands it over.
pub enum Supply {
    /// All its bytes.
    Whole(Bytes),
    /// Its length, and the way to its bytes.
    Ranged(usize, Box<dyn Ranges>),
    /// It is being fetched in ranges, and too few have come to open it.
    Pending,
}

/// The kind of file to read at offsets. A plain `File` would be mapped and unmapped for every read.
#[cfg(all(feature = "files", windows))]
pub type ReadAtFile = positioned_io::RandomAccessFile;
/// The kind of file to read at offsets. A `RandomAccessFile` would stop Linux from reading ahead.
#[cfg(all(feature = "files", not(windows)))]
pub type ReadAtFile = std::fs::File;

const CUT: Fault = Fault::Damaged("it ends too soon");

pub enum Medium {
    Bytes(Bytes),
    Ranged(usize, Box<dyn Ranges>),
    #[cfg(feature = "files")]
    File(disk::TableFile),
}

impl Medium {
    pub fn supplied(supply: Supply) -> Result<Self, Fault> {
        match supply {
            Supply::Whole(bytes) => Ok(Self::Bytes(bytes)),
            Supply::Ranged(len, ranges) => Ok(Self::Ranged(len, ranges)),
            Supply::Pending => Err(Fault::Pending),
        }
    }

    /// Whether each read may cost a round trip.
    pub fn is_ranged(&self) -> bool {
        matches!(self, Self::Ranged(..))
    }

    #[cfg(feature = "files")]
    pub fn open(path: PathBuf, mapped: bool) -> io::Result<Self> {
        // Opening a named pipe would wait for ever.
        if !path.metadata()?.is_file() {
            return Err(io::Error::other("it is not a file"));
        }
        Ok(if mapped {
            Self::Bytes(Box::new(disk::map(&path)?))
        } else {
            Self::File(disk::TableFile::open(path)?)
        })
    }

    /// Without files, every folder is empty.
    #[cfg(not(feature = "files"))]
    pub fn open(_: PathBuf, _: bool) -> io::Result<Self> {
        Err(io::ErrorKind::NotFound.into())
    }

    /// Its length when it was opened.
    pub fn len(&self) -> usize {
        match self {
            Self::Bytes(bytes) => (**bytes).as_ref().len(),
            Self::Ranged(len, _) => *len,
            #[cfg(feature = "files")]
            Self::File(file) => file.len,
        }
    }

    #[inline]
    pub fn read(&self, range: Range<usize>) -> Result<Cow<'_, [u8]>, Fault> {
        match self {
            Self::Bytes(bytes) => (**bytes).as_ref().get(range).map(Cow::Borrowed).ok_or(CUT),
            Self::Ranged(len, _) if range.end > *len => Err(CUT),
            Self::Ranged(_, ranges) => ranges.read(range).map(Cow::Owned).ok_or(Fault::Pending),
            #[cfg(feature = "files")]
            Self::File(file) if range.end > file.len => Err(CUT),
            #[cfg(feature = "files")]
            Self::File(file) => {
                file.read(range)
                    .map(Cow::Owned)
                    .map_err(|error| match error.kind() {
                        io::ErrorKind::UnexpectedEof => CUT,
                        _ => Fault::Io(error.into()),
                    })
            }
        }
    }
}

#[cfg(feature = "files")]
mod disk {
    use super::ReadAtFile;
    use memmap2::Mmap;
    use positioned_io::{ReadAt, Size};
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
    use std::{fs::File, io, ops::Range, path::Path, path::PathBuf};

    /// Enough for all of nine men, and half of what macOS allows a process. Other files are opened
    /// for each read.
    const MOST_KEPT_OPEN: usize = 128;

    static KEPT_OPEN: AtomicUsize = AtomicUsize::new(0);

    #[expect(
        unsafe_code,
        reason = "it spares each look-up that misses the cache a system call: \
                  see docs/performance.md"
    )]
    pub fn map(path: &Path) -> io::Result<Mmap> {
        // SAFETY: the bytes must not change while they are mapped. The solver renames finished
        // tables into place and never rewrites one. Whoever calls `Tablebase::with_mapped_files`
        // answers for other programs.
        unsafe { Mmap::map(&File::open(path)?) }
    }

    pub struct TableFile {
        path: PathBuf,
        pub len: usize,
        kept: Option<ReadAtFile>,
    }

    impl TableFile {
        pub fn open(path: PathBuf) -> io::Result<Self> {
            let file = ReadAtFile::open(&path)?;
            let len = usize::try_from(file.size()?.unwrap_or(0)).map_err(io::Error::other)?;
            let has_room = KEPT_OPEN.fetch_update(Relaxed, Relaxed, |kept| {
                (kept < MOST_KEPT_OPEN).then_some(kept + 1)
            });
            let kept = if has_room.is_ok() { Some(file) } else { None };
            Ok(Self { path, len, kept })
        }

        pub fn read(&self, range: Range<usize>) -> io::Result<Vec<u8>> {
            let mut bytes = vec![0; range.len()];
            match &self.kept {
                Some(file) => file.read_exact_at(range.start as u64, &mut bytes)?,
                None => {
                    ReadAtFile::open(&self.path)?.read_exact_at(range.start as u64, &mut bytes)?
                }
            }
            Ok(bytes)
        }
    }

    impl Drop for TableFile {
        fn drop(&mut self) {
            if self.kept.is_some() {
                KEPT_OPEN.fetch_sub(1, Relaxed);
            }
        }
    }
}

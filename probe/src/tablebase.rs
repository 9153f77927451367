//! The tables that a program has: where they come from, and how one entry is read.
//!
//! The questions that a [`Tablebase`] answers stand beside the code that answers them, in `prober`
//! and `verdict`.

use crate::remote::{Guesses, likely_entry};
use merels_rules::Position;
use merels_tables::{
    Bytes, Countdown, Fault, Material, Men, Metric, Store, Supply, TableError, TableId, TableSet,
    Value,
};

use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

const DEFAULT_CACHE_BYTES: usize = 64 << 20;

/// Tables of any rules and metrics, whole or partial. Share it between threads by reference.
///
/// ```
/// use merels_probe::{Depth, Position, Rules, Tablebase, Value};
///
/// let tables = Tablebase::open("data"); // three against three, beside this crate's source
/// let position: Position = ".BB/.W./.WW/....../.../.../B.. w 0 0".parse()?;
/// assert_eq!(tables.result(&position)?, Value::Win(Depth::new(1)));
///
/// let error = tables.result(&Position::start(Rules::NINE)).unwrap_err();
/// assert!(error.is_missing());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Tablebase {
    store: Store,
    has_missed: AtomicBool,
    pub(crate) guesses: Guesses,
}

/// A [`Tablebase`] that is either borrowed or shared.
#[derive(Clone)]
pub(crate) enum Handle<'a> {
    Borrowed(&'a Tablebase),
    Shared(Arc<Tablebase>),
}

impl Deref for Handle<'_> {
    type Target = Tablebase;

    #[inline]
    fn deref(&self) -> &Tablebase {
        match self {
            Self::Borrowed(tables) => tables,
            Self::Shared(tables) => tables,
        }
    }
}

impl Tablebase {
    fn new(folder: Option<PathBuf>) -> Self {
        Self {
            store: Store::new(folder, DEFAULT_CACHE_BYTES),
            has_missed: AtomicBool::new(false),
            guesses: Guesses::default(),
        }
    }

    /// The tables in `folder`, which need not exist. Nothing is read until it is needed.
    ///
    /// Files may be added, rebuilt or overwritten at any time. Reading a file while it is only half
    /// written gives an error.
    #[cfg(feature = "files")]
    pub fn open(folder: impl Into<PathBuf>) -> Self {
        Self::new(Some(folder.into()))
    }

    /// The tables in these files' bytes, from `include_bytes!` for example.
    ///
    /// # Errors
    /// If one of the files is not a sound table.
    pub fn from_bytes<B>(files: impl IntoIterator<Item = B>) -> Result<Self, Fault>
    where
        B: AsRef<[u8]> + Send + Sync + 'static,
    {
        let tables = Self::new(None);
        for bytes in files {
            tables.add(bytes)?;
        }
        Ok(tables)
    }

    /// The tables that `supply` hands over one file at a time, for a program with its own storage.
    ///
    /// `supply` is called with a path such as `nine/7v6.merels` when that file is first needed. If
    /// it gives `None`, it is called again whenever the file is needed.
    ///
    /// ```
    /// use merels_probe::{Bytes, Position, Tablebase};
    /// use std::path::Path;
    ///
    /// let tables = Tablebase::supplied(|path| {
    ///     let bytes = std::fs::read(Path::new("data").join(path)).ok()?;
    ///     Some(Box::new(bytes) as Bytes)
    /// });
    /// let position: Position = ".BB/.W./.WW/....../.../.../B.. w 0 0".parse()?;
    /// assert_eq!(tables.result(&position)?.to_string(), "win in 1 ply");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn supplied(supply: impl Fn(&Path) -> Option<Bytes> + Send + Sync + 'static) -> Self {
        Self::with_supplier(move |path| supply(path).map(Supply::Whole))
    }

    pub(crate) fn with_supplier(
        supply: impl Fn(&Path) -> Option<Supply> + Send + Sync + 'static,
    ) -> Self {
        let mut tables = Self::new(None);
        tables.store.set_supplier(Box::new(supply));
        tables
    }

    /// Limits the cache of decoded values, which is 64 MiB unless this is called. With 0 there is
    /// none.
    #[must_use]
    pub fn with_cache_limit(mut self, bytes: usize) -> Self {
        self.store.set_cache_limit(bytes);
        self
    }

    /// Maps files into memory instead of reading them. That is faster for very many probes that
    /// miss the cache.
    ///
    /// Nothing may then change a file in place while it is in use, as `cp` does: the system would
    /// kill the process. `merels solve` never does.
    #[cfg(feature = "files")]
    #[must_use]
    pub fn with_mapped_files(mut self) -> Self {
        self.store.map_files();
        self
    }

    /// Adds the table in this file's `bytes`. It takes the place of the folder's file, unless that
    /// is open already.
    ///
    /// # Errors
    /// If the file is not a sound table.
    pub fn add(&self, bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<(), Fault> {
        self.store.add(Box::new(bytes))?;
        Ok(())
    }

    /// Whether some look-up has found its table missing. Many answers do without such a table, and
    /// would have said more with it.
    pub fn has_missed_a_table(&self) -> bool {
        self.has_missed.load(Relaxed)
    }

    /// The folder that is searched, if there is one.
    pub fn folder(&self) -> Option<&Path> {
        self.store.folder()
    }

    /// Leaves the folder out of all errors, for a program that shows them to strangers.
    #[must_use]
    pub fn with_folder_hidden(mut self) -> Self {
        self.store.hide_folder();
        self
    }

    /// The entry of `position` by depth to end. A table with cycles stores only losses, so there a
    /// draw stands for any other value.
    #[inline]
    pub(crate) fn stored(&self, position: &Position) -> Result<Value, TableError> {
        self.read(position, Metric::ToEnd, |id, men| {
            self.store.stored_value(id, men)
        })
        .or_else(|error| self.guesses.instead_of(error, likely_entry(position)))
    }

    /// The [entries](Tablebase::stored) of these `men` in one table.
    pub(crate) fn stored_in_order(
        &self,
        id: TableId,
        men: &[Men],
    ) -> Result<Vec<Value>, TableError> {
        self.noting_misses(self.store.stored_values(id, men))
    }

    /// The entry of `position` by depth to capture. A depth of up to `enough` plies may be too
    /// high. See [`Store::countdown`].
    #[inline]
    pub(crate) fn countdown(
        &self,
        position: &Position,
        enough: usize,
    ) -> Result<Countdown, TableError> {
        self.read(position, Metric::ToCapture, |id, men| {
            self.store.countdown(id, men, enough)
        })
        .or_else(|error| {
            self.guesses
                .instead_of(error, Countdown::exact(Value::Draw))
        })
    }

    /// Does a `look_up` in the table of `position`.
    #[inline]
    fn read<T>(
        &self,
        position: &Position,
        metric: Metric,
        look_up: impl Fn(TableId, Men) -> Result<T, TableError>,
    ) -> Result<T, TableError> {
        let set = TableSet {
            rules: position.rules(),
            metric,
        };
        self.noting_misses(look_up(
            set.table(Material::of(position)),
            Men::of(position),
        ))
    }

    #[inline]
    fn noting_misses<T>(&self, found: Result<T, TableError>) -> Result<T, TableError> {
        if found.as_ref().is_err_and(TableError::is_missing) {
            self.has_missed.store(true, Relaxed);
        }
        found
    }

    /// Whether `table` is at hand with its depths, and not only as a pocket table.
    pub(crate) fn has_depths(&self, table: TableId) -> bool {
        match self.store.table(table) {
            Ok(_) => true,
            Err(error) => self.guesses.instead_of(error, true).unwrap_or(false),
        }
    }
}

//! The tables that a program has, and the questions that need no state.

use crate::{Prober, RankedMove};
use merels_rules::{Position, Rules};
use merels_tables::{
    Bytes, Countdown, Fault, Material, Men, Metric, Store, TableError, TableId, TableSet, Value,
};
use std::collections::HashMap;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

const DEFAULT_CACHE_BYTES: usize = 64 << 20;

type Fallback = Box<dyn Fn(Rules, Metric) -> Vec<Vec<u8>> + Send + Sync>;

/// Tables of any rules and metrics, whole or partial. Share it between threads by reference.
///
/// ```
/// use merels_probe::{Depth, Metric, Position, Rules, Tablebase, Value};
///
/// let tables = Tablebase::open("data"); // three against three, beside this crate's source
/// let position = Position::parse(".BB/.W./.WW/....../.../.../B.. w 0 0", Rules::NINE)?;
/// assert_eq!(tables.value(&position, Metric::ToEnd)?, Value::Win(Depth::new(1)));
/// assert!(tables.value(&Position::start(Rules::NINE), Metric::ToEnd).is_err_and(|error| error.is_missing()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Tablebase {
    store: Store,
    fallback: Option<Fallback>,
    /// The sets that the fallback has been asked for.
    asked: Mutex<HashMap<TableSet, Arc<OnceLock<()>>>>,
}

/// A [`Tablebase`] that is borrowed, or kept alive.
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
            fallback: None,
            asked: Mutex::default(),
        }
    }

    /// The tables in `folder`, which need not exist. Nothing is read until it is needed.
    ///
    /// Files may be added, rebuilt or overwritten at any time. One that is not whole just then gives an error.
    #[cfg(feature = "files")]
    pub fn open(folder: impl Into<PathBuf>) -> Self {
        Self::new(Some(folder.into()))
    }

    /// The tables in these files' bytes, from `include_bytes!` for example.
    ///
    /// # Errors
    /// If one is no sound table.
    pub fn from_bytes<B>(files: impl IntoIterator<Item = B>) -> Result<Self, Fault>
    where
        B: AsRef<[u8]> + Send + Sync + 'static,
    {
        let tables = Self::new(None);
        files
            .into_iter()
            .try_for_each(|bytes| tables.store.add(Box::new(bytes)).map(drop))?;
        Ok(tables)
    }

    /// The tables in the files that `supply` has, which is asked by a path such as `nine/7v6.merels`.
    ///
    /// It is asked when a file is first needed, and again each time for one that it did not have.
    #[doc(hidden)]
    pub fn supplied(supply: impl Fn(&Path) -> Option<Bytes> + Send + Sync + 'static) -> Self {
        let mut tables = Self::new(None);
        tables.store.set_supplier(Box::new(supply));
        tables
    }

    /// Limits the cache of decoded values, which is 64 MiB unless this is called. With 0 there is none.
    #[must_use]
    pub fn with_cache_limit(mut self, bytes: usize) -> Self {
        self.store.set_cache_limit(bytes);
        self
    }

    /// Has files mapped into memory, and not read. That is faster for very many probes that miss the cache.
    ///
    /// Nothing may then change a file in place while it is in use, as `cp` does: the system would kill the process.
    /// `merels solve` never does.
    #[cfg(feature = "files")]
    #[must_use]
    pub fn with_mapped_files(mut self) -> Self {
        self.store.map_files();
        self
    }

    /// Has `supply` asked for table files when a table is missing, once for each rule set and metric.
    ///
    /// Every thread that needs those tables waits for it, so `supply` must not wait for any of them.
    #[must_use]
    pub fn with_fallback(
        self,
        supply: impl Fn(Rules, Metric) -> Vec<Vec<u8>> + Send + Sync + 'static,
    ) -> Self {
        Self {
            fallback: Some(Box::new(supply)),
            ..self
        }
    }

    /// The folder that is searched, if there is one.
    pub fn folder(&self) -> Option<&Path> {
        self.store.folder()
    }

    /// The value of `position` in the tables of one `metric`. Depth to end ignores the clock: [`Tablebase::result`]
    /// heeds it.
    ///
    /// # Errors
    /// If a table that it needs is missing or damaged.
    pub fn value(&self, position: &Position, metric: Metric) -> Result<Value, TableError> {
        self.prober(metric).value(position)
    }

    /// Every legal move with its [value](Tablebase::value) in one `metric`, best first.
    ///
    /// # Errors
    /// As [`Tablebase::value`].
    pub fn moves(
        &self,
        position: &Position,
        metric: Metric,
    ) -> Result<Vec<RankedMove>, TableError> {
        self.prober(metric).moves(position)
    }

    /// A prober for one thread. It is faster for related positions, and answers more questions.
    pub fn prober(&self, metric: Metric) -> Prober<'_> {
        Prober::new(Handle::Borrowed(self), metric)
    }

    /// What the table of `position` stores for it by depth to end: among cycles a loss, or a draw for anything else.
    #[inline]
    pub(crate) fn stored(&self, position: &Position) -> Result<Value, TableError> {
        self.read(position, Metric::ToEnd, |id, men| {
            self.store.stored_value(id, men)
        })
    }

    /// The same by depth to capture, where a rough depth of up to `enough` plies will do. See [`Store::countdown`].
    #[inline]
    pub(crate) fn countdown(
        &self,
        position: &Position,
        enough: usize,
    ) -> Result<Countdown, TableError> {
        self.read(position, Metric::ToCapture, |id, men| {
            self.store.countdown(id, men, enough)
        })
    }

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
        let read = || look_up(set.table(Material::of(position)), Men::of(position));
        match read() {
            Err(error) if error.is_missing() && self.fall_back(set) => read(),
            found => found,
        }
    }

    /// Whether `table` is at hand with its depths, and not only as a pocket table.
    pub(crate) fn has_depths(&self, table: TableId) -> bool {
        self.store.table(table).is_ok()
    }

    /// Takes in what the fallback has for `set`. Says whether there is a fallback.
    #[doc(hidden)]
    #[cold]
    pub fn fall_back(&self, set: TableSet) -> bool {
        let Some(supply) = &self.fallback else {
            return false;
        };
        let once = Arc::clone(
            self.asked
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .entry(set)
                .or_default(),
        );
        // A file that is refused leaves its table missing, which the caller is then told.
        once.get_or_init(|| {
            supply(set.rules, set.metric)
                .into_iter()
                .for_each(|file| drop(self.store.add(Box::new(file))))
        });
        true
    }
}

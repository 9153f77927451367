//! Tables in a folder or in memory, opened on first use, behind one cache of decoded tiles.

use crate::file::Tile;
use crate::{Fault, Grid, Men, Score, Table, TableError, TableId, TableSet};
use memmap2::Mmap;
use quick_cache::sync::Cache;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::{fs::File, io};

/// The bytes of a table file, wherever they are kept.
pub type Bytes = Box<dyn AsRef<[u8]> + Send + Sync>;

/// What a tile takes in the cache, with its key and the cache's own bookkeeping.
const CACHED_TILE_BYTES: usize = 400;
/// No side has more than twelve men.
const COUNTS: usize = 13;
const SETS: usize = 3 * 2 * 2;

type Shelf = Box<[OnceLock<Box<Table>>]>;

/// Any number of table sets, shared between threads.
pub struct Store {
    folder: Option<PathBuf>,
    /// By set, then by material. A table that is missing is looked for again, since a solve may be running.
    shelves: [OnceLock<Shelf>; SETS],
    cache: Option<Cache<u64, Tile>>,
}

#[inline]
fn set_number(set: TableSet) -> usize {
    (set.rules.board() as usize * 2 + usize::from(set.rules.flying())) * 2 + set.metric as usize
}

/// A tile of an open table as one word, which is quicker to hash and compare. Each count of men fits four bits.
#[inline]
fn cache_key(TableId { set, material }: TableId, tile: u32) -> u64 {
    let counts = material.board.into_iter().chain(material.hand);
    counts.fold(set_number(set) as u64, |key, men| key << 4 | u64::from(men)) << 32 | u64::from(tile)
}

impl Store {
    /// The tables in `folder`, or none yet, with at most `cache_bytes` of decoded tiles.
    pub fn new(folder: Option<PathBuf>, cache_bytes: usize) -> Self {
        let mut store = Self { folder, shelves: Default::default(), cache: None };
        store.set_cache_limit(cache_bytes);
        store
    }

    /// Empties the cache, and limits it to `bytes`.
    pub fn set_cache_limit(&mut self, bytes: usize) {
        // No set has more tiles than this, and a greater capacity would only reserve memory.
        let tiles = (bytes / CACHED_TILE_BYTES).min(1 << 27);
        self.cache = (tiles > 0).then(|| Cache::new(tiles));
    }

    /// The folder that is searched.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    #[inline]
    fn place(&self, TableId { set, material }: TableId) -> Option<&OnceLock<Box<Table>>> {
        let shelf =
            self.shelves[set_number(set)].get_or_init(|| (0..2 * COUNTS.pow(3)).map(|_| OnceLock::new()).collect());
        let ([movers, waiters], [hand, other_hand]) = (material.men(), material.hand.map(usize::from));
        let valid = movers < COUNTS && waiters < COUNTS && (hand == other_hand || hand == other_hand + 1);
        shelf.get(((hand + other_hand) * COUNTS + movers) * COUNTS + waiters).filter(|_| valid)
    }

    /// Adds a table from the bytes of its file, unless that table is open already.
    ///
    /// # Errors
    /// If the bytes are no sound table.
    pub fn add(&self, bytes: Bytes) -> Result<TableId, Fault> {
        let table = Table::new(bytes)?;
        let id = table.id();
        self.place(id).map(|place| place.get_or_init(|| Box::new(table)));
        Ok(id)
    }

    /// The table, which stays open from now on.
    ///
    /// # Errors
    /// If it is missing, or its header is damaged.
    #[inline]
    pub fn table(&self, id: TableId) -> Result<&Table, TableError> {
        let place = self.place(id).ok_or_else(|| self.missing(id))?;
        match place.get() {
            Some(table) => Ok(table),
            None => self.open(id).map(|table| &**place.get_or_init(|| Box::new(table))),
        }
    }

    /// The table from its file, mapped only for as long as the caller keeps it.
    ///
    /// # Errors
    /// As [`Store::table`].
    #[cold]
    pub fn open(&self, id: TableId) -> Result<Table, TableError> {
        let folder = self.folder.as_ref().ok_or_else(|| self.missing(id))?;
        let bytes = map(&folder.join(id.path())).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => self.missing(id),
            _ => self.unusable(id, Fault::Io(Arc::new(error))),
        })?;
        let table = Table::new(Box::new(bytes)).map_err(|fault| self.unusable(id, fault))?;
        if table.id() == id { Ok(table) } else { Err(self.unusable(id, Fault::Misnamed(table.id()))) }
    }

    /// As [`Table::decode_into`]. A table that was not open is closed again, so that its pages leave the memory.
    ///
    /// # Errors
    /// If the table is missing or damaged.
    pub fn decode_into(
        &self,
        id: TableId,
        grid: &mut Grid,
        merge: impl Fn(u8, u8) -> u8 + Sync,
    ) -> Result<(), TableError> {
        match self.place(id).and_then(OnceLock::get) {
            Some(table) => table.decode_into(grid, merge),
            None => self.open(id)?.decode_into(grid, merge),
        }
        .map_err(|fault| self.unusable(id, fault))
    }

    /// What the table stores for `men`: in movement a loss, or [`Score::DRAW`] for anything else.
    ///
    /// # Errors
    /// If the table is missing or damaged.
    #[inline]
    pub fn stored(&self, id: TableId, men: Men) -> Result<Score, TableError> {
        let table = self.table(id)?;
        let cell = table.locate(men).ok_or_else(|| self.missing(id))?;
        let key = cache_key(id, cell.tile);
        if let Some(score) = self.cache.as_ref().and_then(|cache| cache.get(&key)?.get(cell)) {
            return Ok(score);
        }
        let tile = table.decode_through(cell).map_err(|fault| self.unusable(id, fault))?;
        self.cache.iter().for_each(|cache| cache.insert(key, tile));
        tile.get(cell).ok_or_else(|| self.unusable(id, Fault::Damaged("a tile is too short")))
    }

    #[cold]
    fn missing(&self, table: TableId) -> TableError {
        TableError::Missing { table, folder: self.folder.clone() }
    }

    /// The error that names the file of `table`, and the cure for `fault`.
    #[cold]
    pub fn unusable(&self, table: TableId, fault: Fault) -> TableError {
        TableError::Unusable { table, folder: self.folder.clone(), fault }
    }
}

#[expect(unsafe_code, reason = "mapping a file has no safe form; reading it whole would take 50 ms, not 50 µs")]
fn map(path: &Path) -> io::Result<Mmap> {
    // Opening a named pipe would wait for ever.
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    // SAFETY: the bytes must not change while they are mapped. The solver renames finished tables into place
    // and never rewrites one. We cannot stop other programs from doing so; `Tablebase::open` documents that.
    unsafe { Mmap::map(&File::open(path)?) }
}

//! Tables in a folder or in memory, opened on first use, behind one cache of decoded tiles.

mod clock_parts;
mod clocks;
mod parts;
mod pockets;

use crate::cache::TileCache;
use crate::file::Medium;
use crate::pocket::{self, AnyPart, ClockPart, Part, Pocket};
use crate::shelf::{Entry, Shelf};
use crate::{Bytes, Depth, Fault, Form, Men, Score, Supply, Table, TableError, TableId, Value};
use std::path::{Path, PathBuf};
use std::{io, sync::Arc};

type Supplier = Box<dyn Fn(&Path) -> Option<Supply> + Send + Sync>;

/// Any number of table sets, shared between threads.
///
/// Files may come and go while it is in use. A table that is missing is looked for again each time,
/// and one that fails is opened afresh, in case it has been rebuilt.
///
/// ```
/// use merels_rules::Rules;
/// use merels_tables::{Material, Metric, Outcome, Store, TableSet};
///
/// let store = Store::new(Some("../../probe/data".into()), 0);
/// let set = TableSet { rules: Rules::NINE, metric: Metric::ToEnd };
/// let census = store.table(set.table(Material::movement(3, 3)))?.census();
/// assert_eq!(census.longest(Outcome::Win).map(|depth| depth.plies()), Some(25));
/// let absent = store.table(set.table(Material::movement(4, 3)));
/// assert!(absent.is_err_and(|error| error.is_missing()));
/// # Ok::<(), merels_tables::TableError>(())
/// ```
pub struct Store {
    folder: Option<PathBuf>,
    hides_folder: bool,
    supplier: Option<Supplier>,
    maps_files: bool,
    shelf: Shelf<Table>,
    pockets: Shelf<Pocket<Part>>,
    clocks: Shelf<Table>,
    clock_pockets: Shelf<Pocket<ClockPart>>,
    cache: Option<TileCache>,
}

impl Store {
    /// The tables in `folder`, or none yet, with at most `cache_bytes` of decoded tiles.
    pub fn new(folder: Option<PathBuf>, cache_bytes: usize) -> Self {
        Self {
            folder,
            hides_folder: false,
            supplier: None,
            maps_files: false,
            shelf: Shelf::new(0),
            pockets: Shelf::new(1),
            clocks: Shelf::new(2),
            clock_pockets: Shelf::new(3),
            cache: TileCache::new(cache_bytes),
        }
    }

    /// Empties the cache, and limits it to `bytes`.
    pub fn set_cache_limit(&mut self, bytes: usize) {
        self.cache = TileCache::new(bytes);
    }

    /// From now on, maps files into memory instead of reading them. No program may then change such
    /// a file in place.
    pub fn map_files(&mut self) {
        self.maps_files = true;
    }

    /// Lets a store without a folder ask `supplier` for a file, by its path within a folder of
    /// tables.
    pub fn set_supplier(&mut self, supplier: Supplier) {
        self.supplier = Some(supplier);
    }

    /// The folder that is searched.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// From now on, errors name a file only by its path within the folder.
    pub fn hide_folder(&mut self) {
        self.hides_folder = true;
    }

    fn folder_in_errors(&self) -> Option<PathBuf> {
        if self.hides_folder {
            None
        } else {
            self.folder.clone()
        }
    }

    /// Adds a table, a clock table or any part of a pocket table, from the bytes of its file,
    /// unless it is open already.
    ///
    /// # Errors
    /// If the bytes are no sound table.
    pub fn add(&self, bytes: Bytes) -> Result<TableId, Fault> {
        if (*bytes).as_ref().starts_with(pocket::MAGIC) {
            let part = Part::read(Medium::Bytes(bytes))?;
            return Ok(self.pockets.shelve(part, None).table.id);
        }
        if (*bytes).as_ref().starts_with(pocket::CLOCK_MAGIC) {
            let part = ClockPart::read(Medium::Bytes(bytes))?;
            return Ok(self.clock_pockets.shelve(part, None).table.id);
        }
        let table = Table::new(bytes)?;
        Ok(self.shelf_of(table.form()).put(table, None).table.id())
    }

    fn shelf_of(&self, form: Form) -> &Shelf<Table> {
        if form == Form::Table {
            &self.shelf
        } else {
            &self.clocks
        }
    }

    /// The table, which stays open from now on.
    ///
    /// # Errors
    /// If it is missing, or its header is damaged.
    #[inline]
    pub fn table(&self, id: TableId) -> Result<&Table, TableError> {
        Ok(&self.entry(id, Form::Table)?.table)
    }

    #[inline]
    fn entry(&self, id: TableId, form: Form) -> Result<&Entry, TableError> {
        let shelf = self.shelf_of(form);
        match shelf.get(id.shared()) {
            Some(entry) => Ok(entry),
            None => Ok(shelf.put(self.open_as(id, form)?, None)),
        }
    }

    /// The table from its file, open only for as long as the caller keeps it.
    ///
    /// # Errors
    /// As [`Store::table`].
    pub fn open(&self, id: TableId) -> Result<Table, TableError> {
        self.open_as(id, Form::Table)
    }

    /// As [`Store::open`], for the table itself or its clock table. A clock table's `id` is by
    /// depth to capture.
    ///
    /// # Errors
    /// As [`Store::table`].
    #[cold]
    pub fn open_as(&self, id: TableId, form: Form) -> Result<Table, TableError> {
        let unusable = |fault| self.unusable_as(id, form, fault);
        let file = self
            .file(&id.path_of(form))
            .map_err(unusable)?
            .ok_or_else(|| self.missing_as(id, form))?;
        let table = Table::read(file).map_err(unusable)?;
        if table.id() != id.shared() {
            return Err(unusable(Fault::Misnamed(table.id())));
        }
        if table.form() != form {
            return Err(unusable(Fault::Damaged("it holds another kind of table")));
        }
        Ok(table)
    }

    /// The file at `path` within the folder, if there is one.
    fn file(&self, path: &Path) -> Result<Option<Medium>, Fault> {
        let Some(folder) = &self.folder else {
            let supplied = self.supplier.as_ref().and_then(|supply| supply(path));
            return supplied.map(Medium::supplied).transpose();
        };
        match Medium::open(folder.join(path), self.maps_files) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            opened => opened.map(Some).map_err(|error| Fault::Io(Arc::new(error))),
        }
    }

    /// As [`Table::decode_into`]. A table that was not open is closed again.
    ///
    /// # Errors
    /// If the table is missing or damaged.
    #[cfg(feature = "grids")]
    pub fn decode_into(
        &self,
        id: TableId,
        grid: &mut crate::Grid,
        merge: impl Fn(u8, u8) -> u8 + Sync,
    ) -> Result<(), TableError> {
        self.briefly(id, Form::Table, |table| table.decode_into(grid, merge))
    }

    /// As [`Table::decode_values`]. A table that was not open is closed again.
    #[cfg(feature = "grids")]
    pub fn decode_values(
        &self,
        id: TableId,
        values: &mut crate::values::Values,
        merge: impl Fn(u8, u8) -> u8 + Sync,
    ) -> Result<(), TableError> {
        self.briefly(id, Form::Table, |table| table.decode_values(values, merge))
    }

    /// Calls `read` with the table. If it was not open, it is opened for this call only.
    #[cfg(feature = "grids")]
    fn briefly(
        &self,
        id: TableId,
        form: Form,
        read: impl FnOnce(&Table) -> Result<(), Fault>,
    ) -> Result<(), TableError> {
        let result = match self.shelf_of(form).get(id.shared()) {
            Some(entry) => read(&entry.table),
            None => read(&self.open_as(id, form)?),
        };
        result.map_err(|fault| self.unusable_as(id, form, fault))
    }

    /// What the table stores for `men`, at any depth. Where both sides slide, that is a loss, or
    /// else a draw that stands for any other value.
    /// Where only its pocket table is at hand, the depth is [unknown](Depth::UNKNOWN).
    ///
    /// # Errors
    /// If the table is missing or damaged.
    #[inline]
    pub fn stored_value(&self, id: TableId, men: Men) -> Result<Value, TableError> {
        let Some(entry) = self.shelf.get(id.shared()) else {
            return self.value_in_any(id, men);
        };
        match self.score(id, men, entry)? {
            score if !score.is_deep() => Ok(score.value(id.set.metric)),
            deep => self
                .table(id)?
                .depth_of(men, deep)
                .map(Depth::to_end)
                .map_err(|fault| self.unusable(id, fault)),
        }
    }

    /// As [`Store::stored_value`], for many positions of one table. It does not turn to a pocket.
    ///
    /// # Errors
    /// If the table is missing or damaged.
    pub fn stored_values(&self, id: TableId, men: &[Men]) -> Result<Vec<Value>, TableError> {
        let table = self.table(id)?;
        let mut look_ups = Vec::with_capacity(men.len());
        for (&men, place) in men.iter().zip(0..) {
            look_ups.push((table.locate(men).ok_or_else(|| self.missing(id))?, place));
        }
        let scores = table
            .read_scores(look_ups)
            .map_err(|fault| self.unusable(id, fault))?;
        let value = |(score, &men): (Score, &Men)| {
            if score.is_deep() {
                self.stored_value(id, men)
            } else {
                Ok(score.value(id.set.metric))
            }
        };
        scores.into_iter().zip(men).map(value).collect()
    }

    #[inline]
    fn score(&self, id: TableId, men: Men, entry: &Entry) -> Result<Score, TableError> {
        let address = entry.table.locate(men).ok_or_else(|| self.missing(id))?;
        let score = match &self.cache {
            Some(cache) => cache.score(entry, address),
            None => entry.table.read_score(address),
        };
        score.or_else(|fault| self.stored_afresh(id, men, entry, fault))
    }

    /// Opens the file again after the `open` table has shown a `fault`, since it may have been
    /// rebuilt. If the new table answers, it replaces the old one.
    #[cold]
    fn stored_afresh(
        &self,
        id: TableId,
        men: Men,
        open: &Entry,
        fault: Fault,
    ) -> Result<Score, TableError> {
        let form = open.table.form();
        let unusable = |fault| self.unusable_as(id, form, fault);
        if matches!(fault, Fault::Pending) {
            return Err(unusable(fault));
        }
        let table = match self.open_as(id, form) {
            Err(error) if error.is_missing() => return Err(unusable(fault)),
            table => table?,
        };
        let address = table.locate(men).ok_or_else(|| self.missing(id))?;
        let score = table.read_score(address).map_err(unusable)?;
        self.shelf_of(form).put(table, Some(open));
        Ok(score)
    }

    #[cold]
    fn missing(&self, table: TableId) -> TableError {
        self.missing_as(table, Form::Table)
    }

    #[cold]
    fn missing_as(&self, table: TableId, form: Form) -> TableError {
        TableError::Missing {
            table,
            folder: self.folder_in_errors(),
            form: self.in_this_folder(form),
        }
    }

    /// A pocket's clock tables are mended by packing, and not by solving.
    fn in_this_folder(&self, form: Form) -> Form {
        if form == Form::Clock && !self.pockets.is_empty() {
            Form::ClockInPocket
        } else {
            form
        }
    }

    /// The error that names the file of `table`, and the cure for `fault`.
    #[cold]
    pub fn unusable(&self, table: TableId, fault: Fault) -> TableError {
        self.unusable_as(table, Form::Table, fault)
    }

    /// As [`Store::unusable`], for a file of any `form`.
    #[cold]
    pub fn unusable_as(&self, table: TableId, form: Form, fault: Fault) -> TableError {
        TableError::Unusable {
            table,
            folder: self.folder_in_errors(),
            fault,
            form: self.in_this_folder(form),
        }
    }
}

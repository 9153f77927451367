//! The tables that a folder holds, once they have passed their checksums.

use crate::VerifyError;
use crate::progress::{Meter, Observer, Stage};
use merels_rules::Position;
use merels_tables::pool::Pool;
use merels_tables::values::Values;
use merels_tables::{
    Census, Form, Grid, GridIndex, Material, Men, Metric, Store, Table, TableError, TableId,
    TableSet, Value,
};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// The tables of one set, or its clock tables.
pub struct Inventory {
    pub folder: PathBuf,
    /// For clock tables, it is by depth to capture.
    pub set: TableSet,
    pub form: Form,
    /// The first table that the folder lacks.
    pub missing: Option<TableError>,
    /// For its grids.
    pub pool: Pool,
    /// Tables are opened afresh for each use, so that their caches do not add up.
    store: Store,
    file_lengths: BTreeMap<Material, u64>,
}

impl Inventory {
    /// Checks every checksum of the tables, and of their clock tables if they have any. Names every
    /// file that fails.
    pub fn take(
        folder: &Path,
        set: TableSet,
        observer: &Observer,
    ) -> Result<(Self, Option<Self>), VerifyError> {
        let files_per_table = if set.has_clock_tables() { 2 } else { 1 };
        let files = files_per_table * set.stored().count();
        let meter = Meter::start(observer, Stage::Checksums, files as u64);
        let mut unusable = Vec::new();
        let pool = Pool::new(usize::MAX);
        let mut take = |set, form| Self::of_form(folder, set, form, &pool, &meter, &mut unusable);
        let tables = take(set, Form::Table);
        let mut clocks = None;
        if set.has_clock_tables() {
            let to_capture = TableSet {
                metric: Metric::ToCapture,
                ..set
            };
            clocks = Some(take(to_capture, Form::Clock));
        }
        if !unusable.is_empty() {
            return Err(VerifyError::Unusable(unusable));
        }
        if tables.file_lengths.is_empty()
            && let Some(first) = tables.missing
        {
            return Err(VerifyError::NoTables(first));
        }
        Ok((tables, clocks))
    }

    fn of_form(
        folder: &Path,
        set: TableSet,
        form: Form,
        pool: &Pool,
        meter: &Meter,
        unusable: &mut Vec<TableError>,
    ) -> Self {
        let store = Store::new(Some(folder.to_owned()), 0);
        let mut file_lengths = BTreeMap::new();
        let mut missing = None;
        for id in set.stored() {
            let check = |table: Table| {
                table
                    .check()
                    .map_err(|fault| store.unusable_as(id, form, fault))?;
                Ok(table.file_len() as u64)
            };
            match store.open_as(id, form).and_then(check) {
                Ok(length) => {
                    file_lengths.insert(id.material, length);
                }
                Err(error) if error.is_missing() => missing = missing.or(Some(error)),
                Err(error) => unusable.push(error),
            }
            meter.advance(1);
        }
        Self {
            folder: folder.to_owned(),
            set,
            form,
            missing,
            pool: pool.clone(),
            store,
            file_lengths,
        }
    }

    pub fn has(&self, material: Material) -> bool {
        self.file_lengths.contains_key(&material)
    }

    pub fn materials(&self) -> BTreeSet<Material> {
        self.file_lengths.keys().copied().collect()
    }

    pub fn bytes(&self) -> u64 {
        self.file_lengths.values().sum()
    }

    pub fn file(&self, material: Material) -> PathBuf {
        self.folder
            .join(self.set.table(material).path_of(self.form))
    }

    pub fn open(&self, material: Material) -> Result<Table, TableError> {
        self.store.open_as(self.set.table(material), self.form)
    }

    pub fn census(&self, material: Material) -> Result<Census, TableError> {
        Ok(self.open(material)?.census().clone())
    }

    /// One entry. Its table stays open.
    pub fn stored(&self, position: &Position) -> Result<Value, TableError> {
        let id = self.set.table(Material::of(position));
        entry(&self.store, id, self.form, Men::of(position))
    }

    /// A grid whose bytes are all to be written.
    pub fn blank_grid(&self, material: Material) -> Result<Grid, VerifyError> {
        let index = GridIndex::new(self.set.rules.board(), material.men());
        self.pool.grid(index).map_err(VerifyError::Memory)
    }

    /// Every entry of a table, as it is stored.
    pub fn decode(&self, material: Material) -> Result<Values, VerifyError> {
        let mut values = self.blank_grid(material)?.into();
        self.decode_over(material, &mut values, |_, stored| stored)?;
        Ok(values)
    }

    /// Gives each slot of `values` what `merge` makes of its byte and the stored one.
    pub fn decode_over(
        &self,
        material: Material,
        values: &mut Values,
        merge: impl Fn(u8, u8) -> u8 + Sync,
    ) -> Result<(), TableError> {
        let decoded = self.open(material)?.decode_values(values, merge);
        decoded.map_err(|fault| {
            self.store
                .unusable_as(self.set.table(material), self.form, fault)
        })
    }

    #[cold]
    pub fn wrong_entry(&self, position: Position, stored: Value, expected: Value) -> VerifyError {
        let material = Material::of(&position);
        VerifyError::WrongEntry {
            table: self.set.table(material),
            file: self.file(material),
            position,
            stored,
            expected,
        }
    }
}

/// What the table `id` in this `form` stores for `men`. Of a clock table's answer, only the outcome
/// is sure to be right.
pub fn entry(store: &Store, id: TableId, form: Form, men: Men) -> Result<Value, TableError> {
    if form == Form::Clock {
        Ok(store.countdown(id, men, 0)?.value)
    } else {
        store.stored_value(id, men)
    }
}

//! Labels in bulk. Arrays come and go as `bytes`, which no other thread can change while the GIL is released.

use crate::errors::{bad_position, raise, raise_at};
use crate::position::Position;
use crate::rules::Rules;
use crate::tables::{Tables, level};
use crate::work;
use merels_probe::{TableSet, Tablebase};
use merels_research::arrays::{Batch, BatchError, Column};
use merels_research::sampler::{self, MOST_ROWS, Recipe};
use pyo3::exceptions::{PyKeyboardInterrupt, PyValueError};
use pyo3::prelude::*;

/// Fewer rows than this are not worth a thread.
const ROWS_PER_THREAD: usize = 16;
/// So many rows are worth mapping the files for, as `merels probe` does for a file of positions.
const ROWS_TO_MAP: usize = 50_000;

/// See `Tables.label`. An error counts the rows from `first_row`.
pub fn label(
    py: Python,
    tables: &Tables,
    rules: merels_probe::Rules,
    columns: [&[u8]; 3],
    first_row: usize,
    masks: bool,
) -> PyResult<[Vec<u8>; 2]> {
    let set = TableSet {
        rules,
        metric: tables.metric,
    };
    let rows = columns[2].len();
    let labelled = work::run(py, tables.threads.min(1 + rows / ROWS_PER_THREAD), |stop| {
        // The files are mapped only for this call, since one that is cut while it is mapped kills the process.
        let is_large = rows >= ROWS_TO_MAP && !merels_local::solve::job(set).is_quick();
        let mapped = is_large.then(|| Tablebase::open(&*tables.folder).with_mapped_files());
        let batch = Batch::read(set, columns)?;
        let tables = mapped.as_ref().unwrap_or(&tables.tables);
        if masks {
            batch.masks(tables, stop)
        } else {
            batch.values(tables, stop)
        }
    })?;
    let place = |row: usize| format!("row {}: ", first_row.saturating_add(row));
    labelled.map_err(|error| match error {
        BatchError::Row(row, cause) => bad_position(format_args!("{}{cause}", place(row))),
        BatchError::Table(row, error) => raise_at(&place(row), &error),
        BatchError::Stopped => PyKeyboardInterrupt::new_err(()),
    })
}

/// The name of each array of a dataset, the type of its items, and its width if it has two dimensions.
#[pyfunction]
pub fn columns(rules: Rules) -> Vec<(&'static str, &'static str, Option<usize>)> {
    Column::ALL
        .map(|column| (column.name(), column.dtype(), column.width(rules.0.board())))
        .into()
}

/// The positions of some rows, and the bytes of each of their `columns`.
type Round = (Vec<Position>, [Vec<u8>; Column::ALL.len()]);

/// The rows of a dataset, a round of games at a time.
#[pyclass(module = "merels._merels")]
pub struct Sampler {
    tables: Py<Tables>,
    sampler: sampler::Sampler,
}

#[pymethods]
impl Sampler {
    /// `wish` has the other keywords of `Tablebase.dataset`.
    #[new]
    fn new(tables: Py<Tables>, rules: Rules, count: u64, wish: &Bound<PyAny>) -> PyResult<Self> {
        let random: f64 = wish.get_item("random")?.extract()?;
        if count > MOST_ROWS.into() {
            return Err(PyValueError::new_err(format!(
                "count may be at most {MOST_ROWS}"
            )));
        } else if !(0.0..=1.0).contains(&random) {
            return Err(PyValueError::new_err("random must be a share from 0 to 1"));
        }
        let set = TableSet {
            rules: rules.0,
            metric: tables.get().metric,
        };

        let recipe = Recipe {
            set,
            level: level(&wish.get_item("level")?)?,
            random,
            seed: wish.get_item("seed")?.extract()?,
            critical: wish.get_item("critical")?.extract()?,
            unique: wish.get_item("unique")?.extract()?,
            captures: wish.get_item("captures")?.extract()?,
        };
        Ok(Self {
            tables,
            sampler: sampler::Sampler::new(recipe, count as usize),
        })
    }

    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&mut self, py: Python) -> PyResult<Option<Round>> {
        let tables = self.tables.get();
        let sampler = &mut self.sampler;
        let rows = work::run(py, tables.threads, |_| sampler.next_round(&tables.tables))?
            .map_err(raise)?;
        Ok(rows.map(|rows| {
            (
                rows.iter().map(|row| Position(row.position)).collect(),
                Column::ALL.map(|column| column.bytes(&rows)),
            )
        }))
    }
}

//! Labels in bulk.

use crate::errors::{bad_position, raise_at};
use crate::work;
use merels_local::Tables;
use merels_probe::TableSet;
use merels_research::arrays::{Batch, BatchError};
use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;

/// Fewer rows than this are not worth a thread.
const ROWS_PER_THREAD: usize = 16;

/// The tables that rows are looked up in, and the most threads to do it with.
pub struct Source<'a> {
    pub tables: &'a Tables,
    pub set: TableSet,
    pub threads: usize,
}

/// See `Tables.label`. An error counts the rows from `first_row`.
pub fn label(
    py: Python,
    source: &Source,
    columns: [&[u8]; 4],
    first_row: usize,
    masks: bool,
) -> PyResult<[Vec<u8>; 2]> {
    // The last column, `capturing`, has one byte for each row.
    let rows = columns[2].len();
    let threads = source.threads.min(1 + rows / ROWS_PER_THREAD);
    let labelled = work::run(py, threads, |stop| {
        let batch = Batch::read(source.set, columns)?;
        let tables = &source.tables.of(source.set.rules);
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

//! Labels in bulk.

use crate::errors::{bad_position, raise_at};
use crate::work;
use merels_probe::{TableSet, Tablebase};
use merels_research::arrays::{Batch, BatchError};
use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;
use std::path::Path;

/// Fewer rows than this are not worth a thread.
const ROWS_PER_THREAD: usize = 16;
/// So many rows are worth mapping the files for, as `merels probe` does for a file of positions.
const ROWS_TO_MAP: usize = 50_000;

/// The tables that rows are looked up in, and the most threads to do it with.
pub struct Source<'a> {
    pub tables: &'a Tablebase,
    pub folder: &'a Path,
    pub set: TableSet,
    pub threads: usize,
}

/// See `Tables.label`. An error counts the rows from `first_row`.
pub fn label(
    py: Python,
    source: &Source,
    columns: [&[u8]; 3],
    first_row: usize,
    masks: bool,
) -> PyResult<[Vec<u8>; 2]> {
    // The last column, `capturing`, has one byte for each row.
    let rows = columns[2].len();
    let threads = source.threads.min(1 + rows / ROWS_PER_THREAD);
    let labelled = work::run(py, threads, |stop| {
        // The files are mapped only for this call, since one that is cut while it is mapped kills
        // the process.
        let is_large = rows >= ROWS_TO_MAP && !merels_local::solve::job(source.set).is_quick();
        let mapped = is_large.then(|| Tablebase::open(source.folder).with_mapped_files());
        let batch = Batch::read(source.set, columns)?;
        let tables = mapped.as_ref().unwrap_or(source.tables);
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

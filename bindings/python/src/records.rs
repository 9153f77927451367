//! `merels.Record`, and reading them.

use crate::errors::{RecordError, unreadable};
use crate::game::Game;
use crate::rules::{self, Keywords};
use merels_api::review_report::has_start;
use merels_probe::record::{self, Notation};
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyBytes, PyDict};
use std::io::{Cursor, Read};
use std::sync::{Mutex, PoisonError};
use std::{fs::File, path::PathBuf};

/// A game, with all else that its record says.
#[pyclass(module = "merels", frozen)]
pub struct Record(pub record::Record);

#[pymethods]
impl Record {
    /// A copy of its main line, up to the error if there is one. It raises RecordError if not even
    /// the start is known.
    #[getter]
    pub fn game(&self) -> PyResult<Game> {
        match &self.0.error {
            Some(error) if !has_start(&self.0) => Err(RecordError::new_err(error.to_string())),
            _ => Ok(Game(self.0.game.clone())),
        }
    }

    #[getter]
    fn tags<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.0.tags.clone().into_py_dict(py)
    }

    /// What was passed over or assumed.
    #[getter]
    fn warnings(&self) -> Vec<String> {
        self.0.warnings.iter().map(ToString::to_string).collect()
    }

    /// Why it could not be read to its end, or None.
    #[getter]
    fn error(&self) -> Option<String> {
        self.0.error.as_ref().map(ToString::to_string)
    }

    /// The record as PGN, with its comments and variations.
    fn pgn(&self) -> PyResult<String> {
        // This raises if the record has no start.
        self.game()?;
        Ok(self.0.to_pgn())
    }

    fn __repr__(&self) -> String {
        format!(
            "<Record of {} plies, from line {}>",
            self.0.game.moves().len(),
            self.0.line
        )
    }
}

/// The records of an input, one at a time.
#[pyclass(module = "merels._merels", frozen)]
pub struct Records {
    records: Mutex<record::Records<Box<dyn Read + Send>>>,
    is_strict: bool,
}

impl Records {
    fn new(
        input: Box<dyn Read + Send>,
        is_strict: bool,
        notation: Option<&str>,
        rules: Option<&Keywords>,
    ) -> PyResult<Self> {
        let notation = notation.map(str::parse::<Notation>).transpose();
        let notation = notation.map_err(|cause| PyValueError::new_err(cause.to_string()))?;
        let records = record::read(input, rules::options(rules)?).with_notation(notation);
        Ok(Self {
            records: Mutex::new(records),
            is_strict,
        })
    }
}

#[pymethods]
impl Records {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&self, py: Python) -> PyResult<Option<Record>> {
        let next = py.detach(|| {
            let mut records = self.records.lock().unwrap_or_else(PoisonError::into_inner);
            records.next()
        });
        let Some(record) = next else { return Ok(None) };
        let record = record.map_err(unreadable)?;
        if self.is_strict
            && let Some(error) = &record.error
        {
            return Err(RecordError::new_err(error.to_string()));
        }
        Ok(Some(Record(record)))
    }
}

/// The records in a file, one at a time, in any format and encoding that `merels review` reads.
///
/// A game with a fault raises RecordError. With strict=False it is given up to that fault, which is
/// then its `error`.
#[pyfunction]
#[pyo3(signature = (path, *, strict = true, notation = None, **rules))]
pub fn read_records(
    py: Python,
    path: PathBuf,
    strict: bool,
    notation: Option<&str>,
    rules: Option<&Keywords>,
) -> PyResult<Records> {
    // Python picks the subclass of OSError by the error's number.
    let unopened = |error: std::io::Error| {
        PyOSError::new_err((
            error.raw_os_error(),
            error.kind().to_string(),
            path.clone().into_os_string(),
        ))
    };
    let file = py.detach(|| File::open(&path)).map_err(unopened)?;
    Records::new(Box::new(file), strict, notation, rules)
}

/// As read_records, from the text or the bytes of a file.
#[pyfunction]
#[pyo3(signature = (text, *, strict = true, notation = None, **rules))]
pub fn parse_records(
    text: &Bound<PyAny>,
    strict: bool,
    notation: Option<&str>,
    rules: Option<&Keywords>,
) -> PyResult<Records> {
    let bytes = match text.cast::<PyBytes>() {
        Ok(bytes) => bytes.as_bytes().to_vec(),
        Err(_) => text.extract::<String>()?.into_bytes(),
    };
    Records::new(Box::new(Cursor::new(bytes)), strict, notation, rules)
}

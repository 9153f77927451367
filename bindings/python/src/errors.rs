//! The exceptions of `merels.errors`, and which error raises which.

use merels_rules::record::ReadError;
use pyo3::exceptions::{PyMemoryError, PyUserWarning};
use pyo3::{import_exception, prelude::*};
use std::{ffi::CString, fmt::Display};

import_exception!(merels.errors, DamagedTableError);
import_exception!(merels.errors, MissingTableError);
import_exception!(merels.errors, MoveError);
import_exception!(merels.errors, PositionError);
import_exception!(merels.errors, RecordError);
import_exception!(merels.errors, RulesError);
import_exception!(merels.errors, SolveError);

pub fn bad_rules(cause: impl Display) -> PyErr {
    RulesError::new_err(cause.to_string())
}

pub fn bad_position(cause: impl Display) -> PyErr {
    PositionError::new_err(cause.to_string())
}

pub fn bad_move(cause: impl Display) -> PyErr {
    MoveError::new_err(cause.to_string())
}

pub fn table(error: merels_probe::TableError) -> PyErr {
    table_at("", &error)
}

/// The exception for `error`, whose message begins with `place`.
pub fn table_at(place: &str, error: &merels_probe::TableError) -> PyErr {
    let message = format!("{place}{error}");
    if error.is_missing() {
        MissingTableError::new_err(message)
    } else {
        DamagedTableError::new_err(message)
    }
}

pub fn unreadable(error: ReadError) -> PyErr {
    match error {
        ReadError::Io(error) => error.into(),
        other => RecordError::new_err(other.to_string()),
    }
}

pub fn unsolved(error: merels_solver::SolveError) -> PyErr {
    match error {
        merels_solver::SolveError::Table(error) => table(error),
        merels_solver::SolveError::Memory(_) => PyMemoryError::new_err(error.to_string()),
        merels_solver::SolveError::File { ref source, .. } => {
            SolveError::new_err(format!("{error}: {source}"))
        }
        other => SolveError::new_err(other.to_string()),
    }
}

pub fn warn(py: Python, message: impl Display) -> PyResult<()> {
    PyErr::warn(
        py,
        &py.get_type::<PyUserWarning>(),
        &CString::new(message.to_string())?,
        1,
    )
}

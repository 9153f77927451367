//! The exceptions of `merels.errors`, and which error raises which.

use merels_rules::record::ReadError;
use merels_rules::{ErrorKind, HasKind};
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

/// The exception for an error of the tables or of a solve.
pub fn raise(error: impl HasKind) -> PyErr {
    raise_at("", &error)
}

/// As [`raise`], with a message that begins with `place`.
pub fn raise_at(place: &str, error: &impl HasKind) -> PyErr {
    let mut message = format!("{place}{error}");
    if let Some(cause) = error.source() {
        message = format!("{message}: {cause}");
    }
    match error.kind() {
        ErrorKind::MissingTable => MissingTableError::new_err(message),
        ErrorKind::DamagedTable => DamagedTableError::new_err(message),
        ErrorKind::OutOfMemory => PyMemoryError::new_err(message),
        _ => SolveError::new_err(message),
    }
}

pub fn unreadable(error: ReadError) -> PyErr {
    match error {
        ReadError::Io(error) => error.into(),
        other => RecordError::new_err(other.to_string()),
    }
}

pub fn warn(py: Python, message: impl Display) -> PyResult<()> {
    let category = py.get_type::<PyUserWarning>();
    let message = CString::new(message.to_string())?;
    PyErr::warn(py, &category, &message, 1)
}

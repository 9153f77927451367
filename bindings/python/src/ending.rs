//! Makes a `merels.Ending`.

use crate::position::colour_name;
use merels_probe::{Ending, Rules};
use pyo3::prelude::*;

pub fn of(
    py: Python<'_>,
    ending: Option<Ending>,
    rules: Rules,
) -> PyResult<Option<Bound<'_, PyAny>>> {
    let Some(ending) = ending else {
        return Ok(None);
    };
    let winner = ending.winner().map(colour_name);
    let class = py.import("merels._results")?.getattr("Ending")?;
    let fields = (ending.name(), winner, ending.reason(rules));
    class.call1(fields).map(Some)
}

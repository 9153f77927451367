//! Between NumPy's arrays and the columns of `merels-research`.

use crate::rules::Rules;
use merels_probe::Board;
use merels_research::arrays::Column;
use numpy::ndarray::Dimension;
use numpy::{Element, IntoPyArray, PyArrayMethods, PyReadonlyArray};
use numpy::{PyReadonlyArray1, PyReadonlyArray2};
use pyo3::prelude::*;

/// The arrays `boards`, `hands`, `owed` and `bans`, in any layout.
#[derive(FromPyObject)]
pub struct Rows<'py>(
    PyReadonlyArray2<'py, i8>,
    PyReadonlyArray2<'py, u8>,
    PyReadonlyArray1<'py, u8>,
    PyReadonlyArray2<'py, i16>,
);

impl Rows<'_> {
    /// A copy of each array, which no other thread can change while the GIL is released.
    pub fn to_columns(&self) -> [Vec<u8>; 4] {
        let Self(boards, hands, owed, bans) = self;
        let boards = copy(boards).into_iter().map(i8::cast_unsigned).collect();
        let bans = copy(bans).into_iter().flat_map(i16::to_le_bytes).collect();
        [boards, copy(hands), copy(owed), bans]
    }
}

/// The items of `array`, row by row.
fn copy<T: Element + Copy, D: Dimension>(array: &PyReadonlyArray<T, D>) -> Vec<T> {
    let view = array.as_array();
    match view.as_slice() {
        Some(items) => items.to_vec(),
        None => view.iter().copied().collect(),
    }
}

/// The array of `column`, with its type and shape.
pub fn to_array(
    py: Python<'_>,
    column: Column,
    board: Board,
    bytes: Vec<u8>,
) -> PyResult<Bound<'_, PyAny>> {
    let width = column.width(board);
    match column {
        Column::Boards | Column::Value => shaped(py, width, bytes.into_iter().map(u8::cast_signed)),
        Column::Hands | Column::Owed => shaped(py, width, bytes.into_iter()),
        Column::Capturing | Column::Legal | Column::Optimal => {
            shaped(py, width, bytes.into_iter().map(|byte| byte != 0))
        }
        Column::Plies | Column::Bans => {
            let items = bytes.as_chunks().0.iter().copied();
            shaped(py, width, items.map(i16::from_le_bytes))
        }
        Column::Game => {
            let items = bytes.as_chunks().0.iter().copied();
            shaped(py, width, items.map(u32::from_le_bytes))
        }
    }
}

/// The array of these `items`, in rows of `width` if it has one.
pub fn shaped<T: Element>(
    py: Python<'_>,
    width: Option<usize>,
    items: impl Iterator<Item = T>,
) -> PyResult<Bound<'_, PyAny>> {
    let items: Vec<T> = items.collect();
    let count = items.len();
    let flat = items.into_pyarray(py);
    match width {
        Some(width) => Ok(flat.reshape([count / width, width])?.into_any()),
        None => Ok(flat.into_any()),
    }
}

/// The name of each array of a dataset, the type of its items, and its width if it has two
/// dimensions.
#[pyfunction]
pub fn columns(rules: Rules) -> Vec<(&'static str, &'static str, Option<usize>)> {
    Column::ALL
        .map(|column| (column.name(), column.dtype(), column.width(rules.0.board())))
        .into()
}

//! What `merels.Games` and `merels.Symmetries` stand on.

use crate::columns::shaped;
use crate::errors::bad_move;
use crate::rules::Rules;
use merels_research::environment::{self, MOST_GAMES};
use merels_research::numbering::{self, Action};
use merels_rules::Symmetry;
use numpy::PyReadonlyArray1;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

#[pyclass(module = "merels._merels")]
pub struct Games(environment::Games);

#[pymethods]
impl Games {
    #[new]
    fn new(rules: Rules, count: i64) -> PyResult<Self> {
        match usize::try_from(count) {
            Ok(count @ 1..=MOST_GAMES) => Ok(Self(environment::Games::new(rules.0, count))),
            _ => Err(PyValueError::new_err(format!(
                "count must be from 1 to {MOST_GAMES}"
            ))),
        }
    }

    fn step(&mut self, py: Python, actions: PyReadonlyArray1<i64>) -> PyResult<()> {
        let actions = actions.as_array().to_vec();
        py.detach(|| self.0.step(&actions)).map_err(bad_move)
    }

    /// The fields of a `merels.State`, in order.
    fn sight<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let sight = py.detach(|| self.0.sight());
        let count = sight.done.len();
        let width = |items: usize| Some(items / count);
        Ok(vec![
            shaped(py, width(sight.boards.len()), sight.boards.into_iter())?,
            shaped(py, width(sight.hands.len()), sight.hands.into_iter())?,
            shaped(py, None, sight.owed.into_iter())?,
            shaped(py, width(sight.bans.len()), sight.bans.into_iter())?,
            shaped(py, width(sight.legal.len()), sight.legal.into_iter())?,
            shaped(py, None, sight.clock.into_iter())?,
            shaped(py, None, sight.turn.into_iter())?,
            shaped(py, None, sight.reward.into_iter())?,
            shaped(py, None, sight.done.into_iter())?,
        ])
    }
}

/// For each symmetry, the image of each action. The first of those are the images of the points.
#[pyfunction]
pub fn images_of_actions(rules: Rules) -> Vec<Vec<usize>> {
    let board = rules.0.board();
    let images = |symmetry: Symmetry| {
        let numbers = 0..Action::count(board);
        let moves = numbers.filter_map(|number| numbering::move_of(board, number, &[]));
        let image = |play| Action::of(board, symmetry.of_move(play)).number();
        moves.map(image).collect()
    };
    Symmetry::all().map(images).collect()
}

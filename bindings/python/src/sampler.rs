//! What `Tablebase.dataset` draws its rows from.

use crate::columns::to_array;
use crate::errors::raise;
use crate::game::Game;
use crate::position::Position;
use crate::rules::Rules;
use crate::tables::{Tables, level};
use crate::work;
use merels_probe::TableSet;
use merels_research::arrays::Column;
use merels_research::sampler::{self, MOST_ROWS, Recipe};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

/// The positions of some rows, and the array of each of their `columns`.
type Round<'py> = (Vec<Position>, Vec<Bound<'py, PyAny>>);

/// The rows of a dataset, a round of games at a time.
#[pyclass(module = "merels._merels")]
pub struct Sampler {
    tables: Py<Tables>,
    rules: Rules,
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
        }
        if !(0.0..=1.0).contains(&random) {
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
            balanced: wish.get_item("balanced")?.extract()?,
            unique: wish.get_item("unique")?.extract()?,
            captures: wish.get_item("captures")?.extract()?,
        };
        if recipe.critical && recipe.balanced {
            return Err(PyValueError::new_err(
                "a critical dataset has no lost position, so it cannot be balanced",
            ));
        }
        Ok(Self {
            tables,
            rules,
            sampler: sampler::Sampler::new(recipe, count as usize),
        })
    }

    /// The first so many of the games that its rows are from.
    fn games(&self, py: Python, count: usize) -> PyResult<Vec<Game>> {
        let tables = self.tables.get();
        let recipe = self.sampler.recipe();
        let games = work::run(py, tables.threads, |_| {
            recipe.games(&tables.tables.of(recipe.set.rules), count)
        })?;
        Ok(games.into_iter().map(Game).collect())
    }

    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Round<'py>>> {
        let tables = self.tables.get();
        let sampler = &mut self.sampler;
        let Rules(rules) = self.rules;
        let round = work::run(py, tables.threads, |_| {
            sampler.next_round(&tables.tables.of(rules))
        })?;
        let Some(rows) = round.map_err(raise)? else {
            return Ok(None);
        };
        let positions = rows.iter().map(|row| Position(row.position)).collect();
        let arrays =
            Column::ALL.map(|column| to_array(py, column, rules.board(), column.bytes(&rows)));
        let arrays = arrays.into_iter().collect::<PyResult<_>>()?;
        Ok(Some((positions, arrays)))
    }
}

//! `merels.Rules`, and the keywords that stand for rules.

use crate::errors::bad_rules;
use merels_api::report::RulesReport;
use merels_api::{Options, Settings};
use merels_language::Language;
use merels_probe::{ClockLimit, Colour, Metric, RuleOptions};
use merels_research::numbering::{self, Action};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde::Deserialize;
use serde_json::{Map, Value, json};

pub type Keywords<'py> = Bound<'py, PyDict>;

/// The keywords are the rule fields of the HTTP API, and are read as those are.
#[derive(Deserialize)]
struct Fields {
    #[serde(flatten)]
    options: Options,
    #[serde(flatten)]
    unknown: Map<String, Value>,
}

/// The JSON field that the keyword `name` stands for. Most values are passed on as text.
fn field(name: &str, value: &Bound<PyAny>) -> PyResult<Value> {
    let text = value.str()?.to_string_lossy().into_owned();
    Ok(match text.parse::<merels_probe::Rules>() {
        Ok(rules) if name == "rules" => json!(RulesReport::from(rules)),
        _ if value.is_none() => Value::Null,
        _ => text.into(),
    })
}

/// What `keywords` say about the rules. An input may show the rest.
pub fn options(keywords: Option<&Keywords>) -> PyResult<RuleOptions> {
    let mut given = Map::new();
    for (name, value) in keywords.into_iter().flatten() {
        let name: String = name.extract()?;
        if name == "clock" {
            return Err(PyTypeError::new_err(
                "clock is no rule, but chooses the tables: write Tablebase(clock=True)",
            ));
        }
        given.insert(name.clone(), field(&name, &value)?);
    }
    if given.is_empty() {
        return Ok(RuleOptions::default());
    }
    let Fields { options, unknown } = Fields::deserialize(given).map_err(bad_rules)?;
    if let Some(name) = unknown.keys().next() {
        return Err(PyTypeError::new_err(format!(
            "unexpected keyword argument {name:?}"
        )));
    }
    let defaults = Settings {
        rules: RuleOptions::default(),
        metric: Metric::ToEnd,
        language: Language::english(),
    };
    options.choice(defaults).map_err(bad_rules)
}

/// The rules of `keywords`, for a board with so many `points` if that is known.
pub fn resolve(
    keywords: Option<&Keywords>,
    points: Option<usize>,
) -> PyResult<merels_probe::Rules> {
    let shown = merels_probe::Board::ALL
        .into_iter()
        .find(|board| Some(board.points().len()) == points);
    options(keywords)?.resolve(shown).map_err(bad_rules)
}

/// A rule set: nine men, or the game that is named, such as "lasker", with any changes, such as
/// flying=False.
#[pyclass(module = "merels", frozen, eq, hash, from_py_object)]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rules(pub merels_probe::Rules);

#[pymethods]
impl Rules {
    #[new]
    #[pyo3(signature = (rules = None, **changes))]
    fn new(py: Python, rules: Option<Bound<PyAny>>, changes: Option<&Keywords>) -> PyResult<Self> {
        let keywords = match changes {
            Some(changes) => changes.copy()?,
            None => PyDict::new(py),
        };
        keywords.set_item("rules", rules)?;
        resolve(Some(&keywords), None).map(Self)
    }

    /// The rules that `keywords` leave for arrays with so many `points`.
    #[staticmethod]
    #[pyo3(signature = (points, /, **keywords))]
    fn _for_points(points: usize, keywords: Option<&Keywords>) -> PyResult<Self> {
        resolve(keywords, Some(points)).map(Self)
    }

    /// White's men at the start.
    #[getter]
    fn men(&self) -> usize {
        self.0.men(Colour::White)
    }

    #[getter]
    fn black_men(&self) -> usize {
        self.0.men(Colour::Black)
    }

    /// The board, named by its usual game: 6, 9 or 12.
    #[getter]
    fn board(&self) -> usize {
        self.0.board().men()
    }

    #[getter]
    fn flying(&self) -> bool {
        self.0.flying()
    }

    #[getter]
    fn lasker(&self) -> bool {
        self.0.lasker()
    }

    #[getter]
    fn double_mills(&self) -> &'static str {
        self.0.double_mills().name()
    }

    #[getter]
    fn swing_back(&self) -> &'static str {
        self.0.swing_back().name()
    }

    #[getter]
    fn lasker_flying(&self) -> &'static str {
        self.0.lasker_flying().name()
    }

    #[getter]
    #[expect(clippy::wrong_self_convention, reason = "it is the name of the rule")]
    fn from_mills(&self) -> &'static str {
        self.0.from_mills().name()
    }

    #[getter]
    fn full_board(&self) -> &'static str {
        self.0.full_board().name()
    }

    /// The plies that draw, or "none".
    #[getter]
    fn clock_limit(&self, py: Python) -> PyResult<Py<PyAny>> {
        plies_or_none(self.0.clock_limit(), py)
    }

    /// The fewer plies that draw while a side has three men, or "none".
    #[getter]
    fn endgame_clock(&self, py: Python) -> PyResult<Py<PyAny>> {
        plies_or_none(self.0.endgame_clock(), py)
    }

    /// The names of the points, by their number.
    #[getter]
    fn points(&self) -> Vec<String> {
        numbering::points(self.0.board())
            .map(|point| self.0.board().name(point))
            .collect()
    }

    /// How many numbers there are for actions: the width of a mask.
    #[getter]
    fn action_count(&self) -> usize {
        Action::count(self.0.board())
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Rules('{}')", self.0)
    }

    fn __getnewargs__(&self) -> (String,) {
        (self.__str__(),)
    }
}

fn plies_or_none(limit: ClockLimit, py: Python) -> PyResult<Py<PyAny>> {
    match limit.plies() {
        Some(plies) => plies.into_py_any(py),
        None => limit.to_string().into_py_any(py),
    }
}

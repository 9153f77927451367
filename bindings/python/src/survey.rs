//! The questions about whole tables: `query`, `count`, `sample` and `stats` of `merels.Tablebase`.

use crate::errors::raise;
use crate::position::Position;
use crate::results::Value;
use crate::rules::Rules;
use crate::tables::Tables;
use crate::work;
use merels_local::solve::job;
use merels_probe::{Material, Outcome, TableSet};
use merels_research::query::{self, Conditions, Filter, Query, QueryError, Source};
use merels_rules::{ErrorKind, HasKind};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

type Valued = (merels_probe::Position, merels_probe::Value);
/// Both ends are included.
type Span = Option<(usize, usize)>;

fn outcome(name: &Option<String>) -> PyResult<Option<Outcome>> {
    let outcome = name.as_deref().map(str::parse).transpose();
    outcome.map_err(|cause| PyValueError::new_err(format!("{cause}")))
}

/// The conditions, as `_survey.py` has checked them.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Wish {
    value: Option<String>,
    plies: Span,
    keeping: Span,
    mills: Span,
    other_mills: Span,
    after_pass: Option<String>,
}

impl Wish {
    fn conditions(&self) -> PyResult<Conditions> {
        let range = |span: Span| span.map(|(least, most)| least..=most);
        Ok(Conditions {
            value: Filter {
                outcome: outcome(&self.value)?,
                plies: range(self.plies),
            },
            mills: [range(self.mills), range(self.other_mills)],
            pass: outcome(&self.after_pass)?,
            keeping: range(self.keeping),
        })
    }
}

#[derive(IntoPyObject)]
pub struct Census {
    table: String,
    bytes: usize,
    values: Vec<(Value, u64)>,
    deepest_win: Option<Position>,
    deepest_loss: Option<Position>,
}

/// One table of a game, or all of them.
#[pyclass(module = "merels._merels", frozen)]
pub struct Survey {
    tables: Py<Tables>,
    set: TableSet,
    material: Option<Material>,
}

fn refusal(error: QueryError) -> PyErr {
    match error.kind() {
        ErrorKind::BadInput => PyValueError::new_err(error.to_string()),
        _ => raise(error),
    }
}

fn for_python(positions: Vec<Valued>) -> Vec<(Position, Value)> {
    let pair = |(position, value): Valued| (Position(position), value.into());
    positions.into_iter().map(pair).collect()
}

impl Survey {
    /// Runs `work` without the GIL. It is told when Ctrl-C has been pressed.
    fn run<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(Source, &AtomicBool) -> Result<T, QueryError> + Send,
    ) -> PyResult<T> {
        let set = self.set;
        let Tables {
            tables,
            folder,
            threads,
            ..
        } = self.tables.get();
        let done = work::run(py, *threads, |stop| {
            let source = Source {
                set,
                job: job(set),
                store: &folder.store(set)?,
                tables: &tables.of(set.rules),
            };
            work(source, stop)
        });
        done?.map_err(refusal)
    }

    /// A sum over only some of the tables would be wrong, so a missing one is not passed over.
    fn materials(&self, source: Source) -> Vec<Material> {
        self.material
            .map_or_else(|| source.movement(), |material| vec![material])
    }
}

#[pymethods]
impl Survey {
    #[new]
    fn new(tables: Py<Tables>, rules: Rules, table: Option<&str>) -> PyResult<Self> {
        let set = TableSet {
            rules: rules.0,
            metric: tables.get().metric,
        };
        let material = table.map(|name| query::material(name, set));
        Ok(Self {
            tables,
            set,
            material: material.transpose().map_err(refusal)?,
        })
    }

    /// The first `most` matches.
    fn query(
        &self,
        py: Python,
        wish: Wish,
        classes: bool,
        most: usize,
    ) -> PyResult<Vec<(Position, Value)>> {
        let conditions = wish.conditions()?;
        let found = self.run(py, |source, stop| {
            let mut found = Vec::new();
            for material in self.materials(source) {
                let query = Query::new(source, material, conditions.clone())?;
                for matches in query.matches() {
                    for class in matches? {
                        let images = if classes {
                            vec![class.men]
                        } else {
                            merels_research::images(source.set.rules.board(), class.men)
                        };
                        found.extend(
                            images
                                .into_iter()
                                .map(|men| (query.position(men), class.value)),
                        );
                    }
                    if found.len() >= most || stop.load(Relaxed) {
                        found.truncate(most);
                        return Ok(found);
                    }
                }
            }
            Ok(found)
        });
        found.map(for_python)
    }

    fn count(&self, py: Python, wish: Wish, classes: bool) -> PyResult<u64> {
        let conditions = wish.conditions()?;
        self.run(py, |source, stop| {
            let mut total = 0;
            for material in self.materials(source) {
                if stop.load(Relaxed) {
                    break;
                }
                let tally = Query::new(source, material, conditions.clone())?.count(&|_| ())?;
                let by_outcome = if classes {
                    tally.classes
                } else {
                    tally.positions
                };
                total += by_outcome.iter().sum::<u64>();
            }
            Ok(total)
        })
    }

    fn sample(
        &self,
        py: Python,
        wish: Wish,
        count: usize,
        seed: u64,
    ) -> PyResult<Vec<(Position, Value)>> {
        let filter = wish.conditions()?.value;
        let sample = self.run(py, |source, _| {
            source.sample(self.material, &filter, count, seed)
        })?;
        Ok(for_python(sample.positions))
    }

    /// Of all tables, it gives those that are at hand.
    fn stats(&self, py: Python) -> PyResult<Vec<Census>> {
        self.run(py, |Source { set, store, .. }, _| {
            if let Some(material) = self.material
                && !set.graph().is_stored(material)
            {
                return Err(QueryError::NotStored(material));
            }
            let mut rows = Vec::new();
            let mut missing = None;
            for id in set
                .stored()
                .filter(|id| self.material.is_none_or(|only| only == id.material))
            {
                let (census, bytes) = match store.census_by_rules(id) {
                    Err(error) if error.is_missing() => {
                        missing = Some(error);
                        continue;
                    }
                    read => read?,
                };
                let deepest = |outcome| {
                    let position = id.material.position(set.rules, census.deepest(outcome)?);
                    position.ok().map(Position)
                };
                rows.push(Census {
                    table: id.material.to_string(),
                    bytes,
                    values: census
                        .values()
                        .map(|(value, count)| (value.into(), count))
                        .collect(),
                    deepest_win: deepest(Outcome::Win),
                    deepest_loss: deepest(Outcome::Loss),
                });
            }
            match missing {
                Some(error) if rows.is_empty() => Err(error.into()),
                _ => Ok(rows),
            }
        })
    }
}

//! What `merels.Tablebase` and `merels.Player` ask of the tables.

use crate::columns::{Rows, to_array};
use crate::errors::{bad_move, raise, warn};
use crate::moves::Move;
use crate::position::Position;
use crate::records::Record;
use crate::results::{self, Judgement, ReviewedPly, Value};
use crate::{arrays, game, work};
use merels_language::Language;
use merels_local::Folder;
use merels_play::{Level, Limits, Player, Review};
use merels_probe::{Judge, Metric, MoveError, Rules, TableError, TableSet, record};
use merels_research::arrays::Column;
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;
use std::{path::PathBuf, sync::atomic::AtomicBool, time::Duration};

const MOST_THREADS: usize = 1024;

/// The player that a `merels.Player` stands for.
fn player(given: &Bound<PyAny>) -> PyResult<Player> {
    let seconds: Option<f64> = given.getattr("seconds")?.extract()?;
    let time = seconds.map(Duration::try_from_secs_f64).transpose();
    let refusal = "seconds must be a finite number, and not negative";
    let mut limits = Limits::default();
    limits.time = time.map_err(|_| PyValueError::new_err(refusal))?;
    limits.depth = given.getattr("depth")?.extract()?;
    limits.nodes = given.getattr("nodes")?.extract()?;
    let level = level(&given.getattr("level")?)?;
    let seed: Option<u64> = given.getattr("seed")?.extract()?;
    Ok(Player::new(level).with_seed(seed).with_limits(limits))
}

pub fn level(name: &Bound<PyAny>) -> PyResult<Level> {
    let name = match name.extract::<u64>() {
        Ok(number) => number.to_string(),
        Err(_) => name.extract()?,
    };
    name.parse()
        .map_err(|cause| PyValueError::new_err(format!("{cause}")))
}

/// A folder of tables, with the metric and the threads to use.
#[pyclass(module = "merels._merels", frozen)]
pub struct Tables {
    pub tables: merels_local::Tables,
    pub metric: Metric,
    pub threads: usize,
    pub folder: Folder,
}

impl Tables {
    /// Puts a `question` about a game to a judge. The game may have to be solved first, so call it
    /// without the GIL.
    fn ask<A>(&self, rules: Rules, question: impl FnOnce(&mut Judge) -> A) -> A {
        question(&mut self.tables.of(rules).judge(self.metric))
    }
}

#[pymethods]
impl Tables {
    #[new]
    fn new(
        py: Python,
        folder: Option<PathBuf>,
        clock: bool,
        threads: Option<usize>,
    ) -> PyResult<Self> {
        let folder = Folder::find(folder).map_err(|error| PyOSError::new_err(error.to_string()))?;
        // A notebook may change its directory long before a table is opened.
        let folder = Folder(std::path::absolute(&*folder)?);
        if let Some(fault) = folder.misplaced() {
            warn(py, fault)?;
        }
        let threads =
            threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from));
        if !(1..=MOST_THREADS).contains(&threads) {
            return Err(PyValueError::new_err(format!(
                "threads must be from 1 to {MOST_THREADS}"
            )));
        }
        let metric = if clock {
            Metric::ToCapture
        } else {
            Metric::ToEnd
        };
        Ok(Self {
            tables: merels_local::Tables::new(folder.clone()),
            metric,
            threads,
            folder,
        })
    }

    #[getter]
    fn folder(&self) -> PathBuf {
        self.folder.to_path_buf()
    }

    fn value(&self, py: Python, position: Position) -> PyResult<Value> {
        let value = py.detach(|| self.ask(position.0.rules(), |judge| judge.value(&position.0)));
        Ok(value.map_err(raise)?.into())
    }

    fn moves(&self, py: Python, position: Position) -> PyResult<Vec<(Move, Value)>> {
        let moves = py
            .detach(|| self.ask(position.0.rules(), |judge| judge.ranked_moves(&position.0)))
            .map_err(raise)?;
        let board = position.0.board();
        let valued = moves
            .iter()
            .map(|ranked| (Move::on(board, ranked.play), ranked.value.into()));
        Ok(valued.collect())
    }

    fn optimal_moves(&self, py: Python, position: Position) -> PyResult<Vec<Move>> {
        let Position(position) = position;
        let find = |judge: &mut Judge| -> Result<_, TableError> {
            let outcome = judge.outcome(&position)?;
            let mut optimal = Vec::new();
            if !position.has_time_for(1) {
                return Ok(optimal);
            }
            for &legal in position.moves().iter() {
                if judge.keeps(&position.after(legal), outcome)? {
                    optimal.push(Move::on(position.board(), legal));
                }
            }
            Ok(optimal)
        };
        py.detach(|| self.ask(position.rules(), find))
            .map_err(raise)
    }

    fn judge(&self, py: Python, game: &Bound<PyAny>) -> PyResult<Judgement> {
        let game = game::read(game)?;
        let judgement = py
            .detach(|| self.ask(game.rules(), |judge| judge.judgement(&game)))
            .map_err(raise)?;
        let board = game.rules().board();
        let svg = merels_api::svg::diagram(
            &game.position(),
            Some((&judgement, self.metric)),
            Language::english(),
        );
        let moves = judgement
            .moves
            .iter()
            .map(|judged| (Move::on(board, judged.play), judged.verdict.into()));
        Ok(Judgement {
            verdict: judgement.verdict.into(),
            moves: moves.collect(),
            line: Move::list(board, &judgement.line),
            svg,
        })
    }

    fn review(&self, py: Python, game: &Bound<PyAny>) -> PyResult<results::Review> {
        let mut record = match game.cast::<Record>() {
            Ok(record) => {
                // This raises if the record has no start.
                record.get().game()?;
                record.get().0.clone()
            }
            Err(_) => record::Record::from(game::read(game)?),
        };
        let review = py
            .detach(|| {
                Review::of_record(&self.tables.of(record.game.rules()), &record, self.metric)
            })
            .map_err(raise)?;
        review.annotate(&mut record);
        let board = record.game.rules().board();
        let plies = review.plies.iter().map(|ply| ReviewedPly::new(board, ply));
        Ok(results::Review {
            plies: plies.collect(),
            missing: review
                .missing
                .map(|error| error.to_string())
                .or(record.unknown_rule().map(str::to_owned)),
            pgn: record.to_pgn(),
        })
    }

    /// The move that a `merels.Player` makes.
    fn choose(&self, py: Python, game: &Bound<PyAny>, given: &Bound<PyAny>) -> PyResult<Move> {
        let game = game::read(game)?;
        let player = player(given)?;
        if let Some(ending) = game.ending() {
            return Err(bad_move(MoveError::GameOver(ending)));
        }

        // A player without a seed draws on his thread's generator. A forked process has a copy of
        // that, and would play the same games as all others forked from its parent.
        let entropy = getrandom::u64().map_err(|error| PyOSError::new_err(error.to_string()))?;
        let choose = |stop: &AtomicBool| {
            fastrand::seed(entropy);
            player.choose(&self.tables.of(game.rules()), &game, stop)
        };
        let choice = match player.level() {
            // These think for less time than a thread takes to start.
            level if level <= Level::Strong => py.detach(|| choose(&false.into())),
            _ => work::run(py, 1, choose)?,
        };
        let choice = choice.expect("the game goes on");
        // Where Master's tables fail, Hard has chosen instead. Raise, or the caller would take that
        // move for Master's.
        match choice.fallback {
            Some(fault) => Err(raise(fault)),
            None => Ok(Move::on(game.rules().board(), choice.play)),
        }
    }

    /// Labels `rows`. It gives the arrays `legal` and `optimal` if `masks` is set, and else `value`
    /// and `plies`.
    fn label<'py>(
        &self,
        py: Python<'py>,
        rules: crate::rules::Rules,
        rows: Rows,
        first_row: usize,
        masks: bool,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let source = arrays::Source {
            tables: &self.tables,
            set: TableSet {
                rules: rules.0,
                metric: self.metric,
            },
            threads: self.threads,
        };
        let given = rows.to_columns();
        let given = given.each_ref().map(Vec::as_slice);
        let labels = arrays::label(py, &source, given, first_row, masks)?;
        let columns = if masks {
            [Column::Legal, Column::Optimal]
        } else {
            [Column::Value, Column::Plies]
        };
        let array = |(column, bytes)| to_array(py, column, rules.0.board(), bytes);
        columns.into_iter().zip(labels).map(array).collect()
    }
}

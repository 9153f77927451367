//! What `merels.Tablebase` and `merels.Player` ask of the tables.

use crate::errors::{bad_move, raise, warn};
use crate::moves::Move;
use crate::position::{Position, colour_name};
use crate::records::Record;
use crate::{game, work};
use merels_api::by_rules::Ruling;
use merels_api::report::ValueReport;
use merels_local::Folder;
use merels_play::{Appraisal, Level, Limits, Player, Review, ReviewedPly};
use merels_probe::{Metric, MoveError, TableError, Tablebase, record};
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;
use std::{path::PathBuf, time::Duration};

const MOST_THREADS: usize = 1024;

/// The fields of `merels.Value`.
type Value = (&'static str, Option<usize>);
/// The fields of `merels.Verdict`.
type Verdict = (
    &'static str,
    Option<usize>,
    Option<&'static str>,
    Option<&'static str>,
    Option<&'static str>,
    String,
);
/// The fields of `merels.Judgement`.
type Judgement = (Verdict, Vec<(Move, Verdict)>, Vec<Move>, String);
/// The fields of `merels.ReviewedPly`.
type Ply = (
    &'static str,
    Move,
    Verdict,
    Verdict,
    Option<Move>,
    Option<String>,
    Vec<Move>,
);

fn value(value: merels_probe::Value) -> Value {
    let ValueReport { value, plies, .. } = Some(value).into();
    (value, plies)
}

fn verdict(verdict: merels_probe::Verdict) -> Verdict {
    let Ruling {
        value,
        plies,
        metric,
        drawn_by,
        unproved,
        text,
        ..
    } = verdict.into();
    (value, plies, metric, drawn_by, unproved, text)
}

fn ply(board: merels_probe::Board, ply: &ReviewedPly) -> Ply {
    let judged = |known: Option<Appraisal>| {
        verdict(known.map_or(merels_probe::Verdict::Unknown, |known| known.verdict))
    };
    let play = Move::on(board, ply.play);
    let best = ply.best.map(|best| Move::on(board, best));
    (
        colour_name(ply.side),
        play,
        judged(ply.before),
        judged(ply.after),
        best,
        ply.mistake_in_words(),
        Move::list(board, &ply.line),
    )
}

pub fn level(name: &str) -> PyResult<Level> {
    name.parse()
        .map_err(|cause| PyValueError::new_err(format!("{cause}")))
}

/// A folder of tables, with the metric and the threads to use.
#[pyclass(module = "merels._merels", frozen)]
pub struct Tables {
    pub tables: Tablebase,
    pub metric: Metric,
    pub threads: usize,
    pub folder: Folder,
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
            tables: folder.tablebase(),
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
        py.detach(|| self.tables.judge(self.metric).value(&position.0))
            .map(value)
            .map_err(raise)
    }

    fn moves(&self, py: Python, position: Position) -> PyResult<Vec<(Move, Value)>> {
        let moves = py
            .detach(|| self.tables.judge(self.metric).ranked_moves(&position.0))
            .map_err(raise)?;
        Ok(moves
            .iter()
            .map(|ranked| {
                (
                    Move::on(position.0.board(), ranked.play),
                    value(ranked.value),
                )
            })
            .collect())
    }

    fn optimal_moves(&self, py: Python, position: Position) -> PyResult<Vec<Move>> {
        let Position(position) = position;
        let find = || -> Result<_, TableError> {
            let mut judge = self.tables.judge(self.metric);
            let outcome = judge.outcome(&position)?;
            let mut optimal = Vec::new();
            if !position.has_time_for(1) {
                return Ok(optimal);
            }
            for &legal in position.moves().iter() {
                let keeps = judge.keeps(&position.after(legal), outcome)?;
                optimal.extend(keeps.then(|| Move::on(position.board(), legal)));
            }
            Ok(optimal)
        };
        py.detach(find).map_err(raise)
    }

    fn judge(&self, py: Python, game: &Bound<PyAny>) -> PyResult<Judgement> {
        let game = game::read(game)?;
        let judgement = py
            .detach(|| self.tables.judge(self.metric).judgement(&game))
            .map_err(raise)?;
        let board = game.rules().board();
        let svg = merels_api::svg::diagram(&game.position(), Some((&judgement, self.metric)));
        let moves = judgement
            .moves
            .iter()
            .map(|judged| (Move::on(board, judged.play), verdict(judged.verdict)));
        Ok((
            verdict(judgement.verdict),
            moves.collect(),
            Move::list(board, &judgement.line),
            svg,
        ))
    }

    /// The plies, why some values are unknown, and the annotated PGN.
    fn review(
        &self,
        py: Python,
        game: &Bound<PyAny>,
    ) -> PyResult<(Vec<Ply>, Option<String>, String)> {
        let mut record = match game.cast::<Record>() {
            Ok(record) => record.get().game().map(|_| record.get().0.clone())?,
            Err(_) => record::Record::from(game::read(game)?),
        };
        let review = py
            .detach(|| Review::new(&self.tables, &record.game, self.metric))
            .map_err(raise)?;
        review.annotate(&mut record);
        let plies = review
            .plies
            .iter()
            .map(|reviewed| ply(record.game.rules().board(), reviewed));
        Ok((
            plies.collect(),
            review.missing.map(|error| error.to_string()),
            record.to_pgn(),
        ))
    }

    /// The move of a level, within the `limits` of seconds, plies and nodes.
    fn choose(
        &self,
        py: Python,
        game: &Bound<PyAny>,
        level: &str,
        seed: Option<u64>,
        limits: (Option<f64>, Option<usize>, Option<u64>),
    ) -> PyResult<Move> {
        let game = game::read(game)?;
        let (seconds, depth, nodes) = limits;
        let mut limits = Limits::default();
        let time = seconds.map(Duration::try_from_secs_f64).transpose();
        limits.time = time.map_err(|_| {
            PyValueError::new_err("seconds must be a finite number, and not negative")
        })?;
        limits.depth = depth;
        limits.nodes = nodes;
        if let Some(ending) = game.ending() {
            return Err(bad_move(MoveError::GameOver(ending)));
        }
        let player = Player::new(self::level(level)?)
            .with_seed(seed)
            .with_limits(limits);
        let choice = match player.level() {
            // These think for less time than a thread takes to start.
            Level::Beginner | Level::Easy | Level::Strong => {
                py.detach(|| player.choose(&self.tables, &game, &false.into()))
            }
            _ => work::run(py, 1, |stop| player.choose(&self.tables, &game, stop))?,
        };
        let choice = choice.expect("the game goes on");
        // Hard would stand in for Master, and nobody would know.
        choice
            .fallback
            .map_or(Ok(Move::on(game.rules().board(), choice.play)), |fault| {
                Err(raise(fault))
            })
    }

    /// The columns `value` and `plies`, or else the masks, of the columns `boards`, `hands` and `capturing`.
    fn label(
        &self,
        py: Python,
        rules: crate::rules::Rules,
        columns: (&[u8], &[u8], &[u8]),
        first_row: usize,
        masks: bool,
    ) -> PyResult<[Vec<u8>; 2]> {
        crate::arrays::label(py, self, rules.0, columns.into(), first_row, masks)
    }
}

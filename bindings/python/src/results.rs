//! What the tables answer. Each struct becomes a dict, with the fields of the class of the same
//! name in `_results.py` or `_value.py`.

use crate::moves::Move;
use crate::position::colour_name;
use merels_api::by_rules::Ruling;
use merels_api::report::ValueReport;
use merels_language::Language;
use merels_play::Appraisal;
use merels_probe::Board;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyType;

/// An outcome's name, which becomes a `merels.Outcome`.
struct Outcome(&'static str);

impl<'py> IntoPyObject<'py> for Outcome {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        CLASS
            .import(py, "merels._value", "Outcome")?
            .call1((self.0,))
    }
}

#[derive(IntoPyObject)]
pub struct Value {
    outcome: Outcome,
    plies: Option<usize>,
}

impl From<merels_probe::Value> for Value {
    fn from(value: merels_probe::Value) -> Self {
        let report = ValueReport::from(Some(value));
        Self {
            outcome: Outcome(report.value),
            plies: report.plies,
        }
    }
}

#[derive(IntoPyObject)]
pub struct Verdict {
    outcome: Outcome,
    plies: Option<usize>,
    metric: Option<&'static str>,
    drawn_by: Option<&'static str>,
    unproved: Option<Outcome>,
    text: String,
}

impl From<merels_probe::Verdict> for Verdict {
    fn from(verdict: merels_probe::Verdict) -> Self {
        let ruling = Ruling::new(verdict, Language::english());
        Self {
            outcome: Outcome(ruling.value),
            plies: ruling.plies,
            metric: ruling.metric,
            drawn_by: ruling.drawn_by,
            unproved: ruling.unproved.map(Outcome),
            text: ruling.text,
        }
    }
}

impl From<Option<Appraisal>> for Verdict {
    fn from(appraisal: Option<Appraisal>) -> Self {
        let verdict = appraisal.map_or(merels_probe::Verdict::Unknown, |known| known.verdict);
        verdict.into()
    }
}

#[derive(IntoPyObject)]
pub struct Judgement {
    pub verdict: Verdict,
    pub moves: Vec<(Move, Verdict)>,
    pub line: Vec<Move>,
    pub svg: String,
}

#[derive(IntoPyObject)]
pub struct ReviewedPly {
    side: &'static str,
    #[pyo3(item("move"))]
    play: Move,
    before: Verdict,
    after: Verdict,
    best: Option<Move>,
    mistake: Option<String>,
    line: Vec<Move>,
}

impl ReviewedPly {
    pub fn new(board: Board, ply: &merels_play::ReviewedPly) -> Self {
        Self {
            side: colour_name(ply.side),
            play: Move::on(board, ply.play),
            before: ply.before.into(),
            after: ply.after.into(),
            best: ply.best.map(|best| Move::on(board, best)),
            mistake: ply.mistake_in_words(),
            line: Move::list(board, &ply.line),
        }
    }
}

#[derive(IntoPyObject)]
pub struct Review {
    pub plies: Vec<ReviewedPly>,
    pub missing: Option<String>,
    pub pgn: String,
}

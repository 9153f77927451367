//! The analysis of a game, as `analyze --json` and the HTTP API give it.

use crate::by_rules::ByRules;
use crate::names::{ending_text, metric_name, missing_text, move_texts, outcome_name};
use crate::rehearsal::rehearse_all;
pub use crate::rules_report::{RulesReport, typed};
pub use merels_coach::listing::Traps;
use merels_coach::listing::{self, Listed, is_plain_draw, list};
use merels_language::Language;
use merels_play::{Grade, drawn_line};
use merels_probe::{Judge, JudgedMove, Metric, TableError, Tablebase, Value, Verdict, if_covered};
use merels_rules::{Board, Game};
use serde::Serialize;
use std::collections::HashMap;

/// A result under the rules, or the lack of one, as the fields `value` and `plies`.
#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Verdict"))]
pub struct ValueReport {
    #[cfg_attr(test, ts(type = "Outcome"))]
    pub value: &'static str,
    pub plies: Option<usize>,
}

impl From<Option<Value>> for ValueReport {
    fn from(value: Option<Value>) -> Self {
        let name = outcome_name(value.map(Value::outcome));
        Self {
            value: name,
            plies: value.and_then(Value::depth).map(|depth| depth.plies()),
        }
    }
}

impl ValueReport {
    /// The depth as a cell of a table, which is empty where there is none.
    pub fn plies_cell(self) -> String {
        self.plies
            .map(|plies| plies.to_string())
            .unwrap_or_default()
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "RankedMove"))]
pub struct MoveReport {
    #[serde(rename = "move")]
    pub text: String,
    #[serde(flatten)]
    pub valued: ValueReport,
    #[cfg_attr(test, ts(type = "Outcome"))]
    pub by_rules: &'static str,
    #[serde(flatten)]
    #[cfg_attr(test, ts(skip))]
    pub traps: Option<Traps>,
}

/// What a drawing move means for people. All three are left out of any other.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Grade", optional_fields))]
pub struct GradeReport {
    #[serde(skip_serializing_if = "Option::is_none")]
    risk: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pressure: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional, type = r#""safe" | "testing" | "dangerous""#))]
    kind: Option<&'static str>,
}

impl From<Option<Grade>> for GradeReport {
    fn from(grade: Option<Grade>) -> Self {
        Self {
            risk: grade.map(Grade::risk),
            pressure: grade.map(Grade::pressure),
            kind: grade.map(|grade| grade.kind().name()),
        }
    }
}

/// An entry of the list for people: a move, and its mirror images.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Listed"))]
pub struct ListedMove {
    #[serde(rename = "move")]
    pub text: String,
    pub images: Vec<String>,
    #[serde(flatten)]
    pub grade: GradeReport,
    #[serde(skip)]
    pub listed: Listed,
}

impl ListedMove {
    pub fn new(listed: Listed, board: Board) -> Self {
        Self {
            text: listed.play.text(board),
            images: move_texts(board, &listed.images),
            grade: listed.grade.into(),
            listed,
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Analysis"))]
pub struct Report {
    pub position: String,
    pub rules: RulesReport,
    #[cfg_attr(test, ts(type = "Metric"))]
    pub metric: &'static str,
    #[serde(flatten)]
    pub valued: ValueReport,
    /// Whether the draw rules leave the outcome as it is without them.
    pub stands: Option<bool>,
    /// The result without the draw rules, if they change it.
    pub without_draw_rules: Option<ValueReport>,
    pub by_rules: ByRules,
    pub moves: Vec<MoveReport>,
    pub listing: Vec<ListedMove>,
    pub line: Vec<String>,
    /// Why the game is over.
    pub ending: Option<String>,
    /// Why the value, or that of a move, is unknown.
    #[serde(rename = "missing")]
    missing_text: Option<String>,
    #[serde(skip)]
    pub missing: Option<TableError>,
}

/// Puts the draws among the `ranked` moves in the order of their rows.
fn follow(listing: &[Listed], ranked: &mut [JudgedMove]) {
    let row_of = |play| {
        listing
            .iter()
            .position(|listed| listed.moves().any(|each| each == play))
    };
    let both_draw = |one: &JudgedMove, next: &JudgedMove| {
        is_plain_draw(one.verdict) && is_plain_draw(next.verdict)
    };
    for run in ranked.chunk_by_mut(both_draw) {
        run.sort_by_cached_key(|judged| row_of(judged.play));
    }
}

impl Report {
    /// Analyses `game`. Missing tables make the values unknown; only damage is an error. More
    /// threads help while men are still to be placed, and each new one calls `begin` first.
    pub fn on_threads(
        tables: &Tablebase,
        game: &Game,
        metric: Metric,
        language: Language,
        threads: usize,
        begin: impl Fn() + Sync,
    ) -> Result<Self, TableError> {
        let position = game.position();
        let mut judge = tables.judge(metric);
        if threads > 1 && position.is_placing() {
            rehearse_all(judge.prober(metric), &position, threads, begin);
        }
        Self::by(judge, game, metric, language, true)
    }

    /// The report from a `judge` that was made for `metric`. It `grades` the draws, or leaves them
    /// in the order of the legal moves.
    pub(crate) fn by(
        mut judge: Judge,
        game: &Game,
        metric: Metric,
        language: Language,
        grades: bool,
    ) -> Result<Self, TableError> {
        let position = game.position();
        let mut judgement = judge.judgement(game)?;
        let mut traps = HashMap::new();
        for judged in judgement
            .moves
            .iter()
            .filter(|judged| is_plain_draw(judged.verdict))
        {
            let counted = if_covered(Traps::count(&mut judge, &position.after(judged.play)))?;
            traps.extend(counted.map(|counted| (judged.play, counted)));
        }
        let verdicts = judgement
            .moves
            .iter()
            .map(|judged| (judged.play, judged.verdict));
        let mut listing = list(&position, verdicts, |play| traps.get(&play).copied());
        if grades {
            listing::grade(&mut judge, game, &mut listing)?;
            follow(&listing, &mut judgement.moves);
        }
        if let Some(best) = listing.first()
            && best.grade.is_some()
            && is_plain_draw(best.verdict)
            && !judgement.line.is_empty()
        {
            judgement.line = drawn_line(&mut judge, game, best.play)?;
        }
        let report_on = |judged: &JudgedMove| {
            let valued = ValueReport::from(judged.value(metric));
            MoveReport {
                text: judged.play.to_string(),
                valued,
                by_rules: valued.value,
                traps: traps.get(&judged.play).copied(),
            }
        };
        let moves = judgement.moves.iter().map(report_on).collect();
        let is_spoiled = matches!(judgement.verdict, Verdict::Drawn(_)) && game.ending().is_none();
        let by_rules = ByRules::new(&judgement, language);
        Ok(Self {
            position: position.to_string(),
            rules: position.rules().into(),
            metric: metric_name(metric),
            valued: judgement.value.into(),
            stands: judgement.value.is_some().then_some(!is_spoiled),
            without_draw_rules: judgement.spoiled.map(|value| Some(value).into()),
            line: by_rules.line.clone(),
            by_rules,
            moves,
            listing: listing
                .into_iter()
                .map(|listed| ListedMove::new(listed, position.board()))
                .collect(),
            ending: ending_text(game.ending(), game.rules(), language),
            missing_text: missing_text(judgement.missing.as_ref(), language),
            missing: judgement.missing,
        })
    }
}

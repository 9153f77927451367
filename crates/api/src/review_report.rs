//! The review of a record, as `review --json` and the HTTP API give it.

use crate::by_rules::Ruling;
use crate::coaching::why::WhyReport;
use crate::names::{colour_name, ending_text, metric_name, missing_text, move_texts};
use crate::report::{RulesReport, ValueReport};
use merels_coach::commentary::{Commentary, Remark};
use merels_coach::why::Explanation;
use merels_coach::words;
use merels_language::Language;
use merels_play::{Appraisal, Level, Review, ReviewedPly};
use merels_probe::{Metric, TableError, Verdict};
use merels_rules::record::{Problem, Record};
use merels_rules::{Colour, Position};
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Remark"))]
pub(crate) struct RemarkReport {
    #[cfg_attr(test, ts(type = r#""only-move" | "trouble" | "longer" | "shorter""#))]
    kind: &'static str,
    mark: &'static str,
    text: String,
}

impl RemarkReport {
    fn new(remark: Remark, language: Language) -> Self {
        Self {
            kind: remark.name(),
            mark: remark.mark(),
            text: language.say(&remark.text()),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ReviewedPly"))]
pub(crate) struct PlyReport {
    #[serde(rename = "move")]
    text: String,
    #[cfg_attr(test, ts(type = "Colour"))]
    side: &'static str,
    #[cfg_attr(test, ts(type = "Outcome"))]
    before: &'static str,
    #[cfg_attr(test, ts(type = "Outcome"))]
    after: &'static str,
    /// The depth of `after`, and what it counts.
    after_plies: Option<usize>,
    #[cfg_attr(test, ts(type = "Metric | null"))]
    after_metric: Option<&'static str>,
    /// Whether `before` and `after` are both known.
    certain: bool,
    /// The verdict on the position after the ply, for the side that moved.
    by_rules: Ruling,
    mistake: bool,
    /// For a mistake: `?` or `??`, and what it changes.
    mark: Option<&'static str>,
    mistake_text: Option<String>,
    best: Option<String>,
    line: Vec<String>,
    why: Option<WhyReport>,
    remark: Option<RemarkReport>,
    /// The position after the ply.
    position: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ReviewedSide"))]
pub(crate) struct SideReport {
    name: Option<String>,
    plies: usize,
    valued: usize,
    mistakes: Vec<usize>,
    /// In percent.
    accuracy: Option<u32>,
    /// The name of the level that it has played like.
    level: Option<&'static str>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "RecordError"))]
pub(crate) struct ErrorReport {
    line: usize,
    ply: Option<usize>,
    cause: String,
    /// The line, the ply and the cause in one sentence.
    message: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Review"))]
pub struct ReviewReport {
    rules: RulesReport,
    #[cfg_attr(test, ts(type = "Tags"))]
    tags: BTreeMap<String, String>,
    /// Null, like the final position, if the record's start was refused.
    start_position: Option<String>,
    final_position: Option<String>,
    #[cfg_attr(test, ts(type = "Score | \"*\""))]
    result: &'static str,
    ending: Option<String>,
    pub warnings: Vec<String>,
    error: Option<ErrorReport>,
    /// The rule of the record that no game here has. No ply then has a value.
    unknown_rule: Option<String>,
    /// Why some values are unknown.
    #[serde(rename = "missing")]
    missing_text: Option<String>,
    #[serde(skip)]
    pub missing: Option<TableError>,
    white: SideReport,
    black: SideReport,
    plies: Vec<PlyReport>,
}

/// Whether the record says where its game begins. If not, its game is only a stand-in.
pub fn has_start(record: &Record) -> bool {
    record
        .error
        .as_ref()
        .is_none_or(|error| error.ply.is_some())
}

impl PlyReport {
    fn new(
        ply: &ReviewedPly,
        why: Option<&Explanation>,
        remark: Option<Remark>,
        position: &Position,
        metric: Metric,
        language: Language,
    ) -> Self {
        let board = position.board();
        let valued =
            |appraisal: Option<Appraisal>| ValueReport::from(appraisal.map(Appraisal::value));
        Self {
            text: ply.play.text(board),
            side: colour_name(ply.side),
            before: valued(ply.before).value,
            after: valued(ply.after).value,
            after_plies: valued(ply.after).plies,
            after_metric: ply
                .after
                .map(|after| metric_name(after.verdict.metric().unwrap_or(metric))),
            certain: ply.before.is_some() && ply.after.is_some(),
            by_rules: Ruling::new(
                ply.after.map_or(Verdict::Unknown, |after| after.verdict),
                language,
            ),
            mistake: ply.mistake().is_some(),
            mark: ply.mark(),
            mistake_text: ply
                .mistake()
                .map(|change| language.say(&words::mistake(change))),
            best: ply.best.map(|best| best.text(board)),
            line: move_texts(board, &ply.line),
            why: why.map(|why| WhyReport::new(why, language)),
            remark: remark.map(|remark| RemarkReport::new(remark, language)),
            position: position.to_string(),
        }
    }
}

impl From<&Problem> for ErrorReport {
    fn from(problem: &Problem) -> Self {
        Self {
            line: problem.line,
            ply: problem.ply,
            cause: problem.cause.to_string(),
            message: problem.to_string(),
        }
    }
}

impl ReviewReport {
    /// `review` and `commentary` are those of the record's game.
    pub fn new(
        record: &Record,
        review: &Review,
        commentary: &Commentary,
        language: Language,
    ) -> Self {
        let game = &record.game;
        let ending = record.ending();
        let text = |position: Position| has_start(record).then(|| position.to_string());
        let side = |colour: Colour| {
            let summary = review.summary(colour);
            let name = record.tag(&colour.to_string()).map(str::to_owned);
            SideReport {
                name,
                plies: summary.plies,
                valued: summary.valued,
                mistakes: summary.mistakes,
                accuracy: commentary.habits(colour).accuracy(),
                level: commentary.habits(colour).level().map(Level::name),
            }
        };
        // The error counts as a warning too, for callers that read only `warnings`.
        let problems = record.warnings.iter().chain(&record.error);
        let report_on = |(nth, ply): (usize, _)| {
            let why = commentary.whys[nth].as_ref();
            let position = &game.positions()[nth + 1];
            PlyReport::new(
                ply,
                why,
                commentary.remarks[nth],
                position,
                review.metric,
                language,
            )
        };
        Self {
            rules: game.rules().into(),
            tags: record.tags.iter().cloned().collect(),
            start_position: text(game.start()),
            final_position: text(game.position()),
            result: ending.map_or("*", |ending| ending.score()),
            ending: ending_text(ending, game.rules(), language),
            warnings: problems.map(ToString::to_string).collect(),
            error: record.error.as_ref().map(Into::into),
            unknown_rule: record.unknown_rule().map(str::to_owned),
            missing_text: missing_text(review.missing.as_ref(), language),
            missing: review.missing.clone(),
            white: side(Colour::White),
            black: side(Colour::Black),
            plies: review.plies.iter().enumerate().map(report_on).collect(),
        }
    }
}

//! The summary of one player's games. Each request adds one game, so that no request takes long.

use super::request::{About, Proceed, Side};
use crate::ignored::{Fields, Reading};
use crate::question::Question;
use crate::report::RulesReport;
use crate::{ApiError, Settings};
use merels_coach::Coach;
use merels_coach::summary::{Kind, Repeat, Summary};
use merels_coach::why::Idea;
use merels_language::Language;
use merels_probe::{Rules, Tablebase};
use merels_rules::record::Record;
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
pub struct Request {
    side: Side,
    /// The record's result, which counts if the rules have not ended the game.
    result: Option<String>,
    /// The answer for the games before this one.
    summary: Option<Summary>,
    #[serde(flatten)]
    question: Question,
}

impl About for Request {
    fn games(&self, settings: Settings) -> Vec<Rules> {
        self.question.games(settings)
    }
}

impl Fields for Request {
    fn reading(&self) -> Reading<'_> {
        self.question.reading()
    }
}

#[derive(Serialize)]
struct RepeatReport {
    #[serde(flatten)]
    repeat: Repeat,
    rules: RulesReport,
}

#[derive(Serialize)]
struct KindReport {
    idea: Option<Idea>,
    title: String,
    count: usize,
}

#[derive(Serialize)]
pub struct SummaryReport {
    #[serde(flatten)]
    summary: Summary,
    kinds: Vec<KindReport>,
    repeats: Vec<RepeatReport>,
}

impl SummaryReport {
    pub fn new(summary: Summary, language: Language) -> Self {
        let titled = |kind: Kind| KindReport {
            idea: kind.idea,
            title: language.say(&kind.title()),
            count: kind.count,
        };
        let report = |repeat: Repeat| RepeatReport {
            rules: repeat.first.setting.0.rules().into(),
            repeat,
        };
        Self {
            kinds: summary.kinds().into_iter().map(titled).collect(),
            repeats: summary.repeats().into_iter().map(report).collect(),
            summary,
        }
    }
}

pub fn add_game(
    tables: &Tablebase,
    settings: Settings,
    request: Request,
    proceed: Proceed,
) -> Result<SummaryReport, ApiError> {
    let mut record = Record::from(request.question.game(settings)?);
    if let Some(result) = request.result {
        record.tags.push(("Result".to_owned(), result));
    }
    let this_game =
        Coach::new(tables).summary(&record, request.side.into(), || proceed().is_ok())?;
    let mut summary = request.summary.unwrap_or_default();
    summary.merge(this_game);
    Ok(SummaryReport::new(summary, settings.language))
}

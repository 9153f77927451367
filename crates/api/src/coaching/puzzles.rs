//! A puzzle as `puzzles --json` gives it, and a set of them for a class.

use super::request::{About, Proceed};
use crate::ignored::{Fields, Reading};
use crate::names::move_texts;
use crate::question::Question;
use crate::report::RulesReport;
use crate::sheet::{self, Sheet};
use crate::{ApiError, Settings, limits};
use merels_coach::puzzle::{Difficulty, Filter, Puzzle, Puzzles, Theme};
use merels_coach::{Coach, Goal, Phase};
use merels_language::message;
use merels_probe::{Rules, Tablebase};
use serde::{Deserialize, Serialize};

#[derive(Serialize)]
pub struct PuzzleReport {
    position: String,
    rules: RulesReport,
    goal: Goal,
    solution: Vec<String>,
    difficulty: Difficulty,
    themes: Vec<Theme>,
    phase: Phase,
}

impl From<Puzzle> for PuzzleReport {
    fn from(puzzle: Puzzle) -> Self {
        let position = puzzle.position;
        Self {
            position: position.to_string(),
            rules: position.rules().into(),
            goal: puzzle.goal,
            solution: move_texts(position.board(), &puzzle.solution),
            difficulty: puzzle.difficulty,
            themes: puzzle.themes,
            phase: Phase::of(&position),
        }
    }
}

#[derive(Deserialize)]
pub struct SheetRequest {
    count: Option<usize>,
    #[serde(default)]
    seed: u64,
    #[serde(flatten)]
    filter: Filter,
    #[serde(flatten)]
    question: Question,
}

impl About for SheetRequest {
    fn games(&self, settings: Settings) -> Vec<Rules> {
        self.question.games(settings)
    }
}

impl Fields for SheetRequest {
    fn reading(&self) -> Reading<'_> {
        self.question.reading()
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Sheet"))]
pub struct SheetReport {
    /// Fewer than were asked for, if the stock has no more of that kind.
    codes: Vec<String>,
    html: String,
    css: &'static str,
}

/// Nine men's puzzles come from the stock, so a coach needs no tables, and nor do his pupils.
pub fn sheet(
    tables: &Tablebase,
    settings: Settings,
    request: SheetRequest,
    proceed: Proceed,
) -> Result<SheetReport, ApiError> {
    let rules = request.question.game(settings)?.rules();
    let count = request.count.unwrap_or(sheet::PUZZLES_A_PAGE);
    if !(1..=limits::SHEET_PUZZLES).contains(&count) {
        return Err(ApiError::Unusable(message!(
            "sheet-count",
            most = limits::SHEET_PUZZLES
        )));
    }
    let mut puzzles = Vec::new();
    if Puzzle::has_stock(rules) {
        puzzles = Puzzle::set_from_stock(request.filter, count, request.seed);
    } else {
        let mut run = Puzzles::new(rules, request.filter, request.seed);
        let mut coach = Coach::new(tables);
        for _ in 0..count {
            puzzles.push(run.next(&mut coach, || proceed().is_ok())?);
        }
    }
    if puzzles.is_empty() {
        return Err(ApiError::Unavailable(message!("lack-stock")));
    }
    let sheet = Sheet {
        puzzles: &puzzles,
        site: "",
        language: settings.language,
    };
    Ok(SheetReport {
        codes: sheet.codes(),
        html: sheet.pages(),
        css: sheet::CSS,
    })
}

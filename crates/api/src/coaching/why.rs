//! Why a move is wrong, as `analyze --why`, `review` and the HTTP API give it.

use super::request::{About, Proceed, next_move};
use crate::by_rules::Ruling;
use crate::ignored::{Fields, Reading};
use crate::names::{move_texts, point_names};
use crate::question::Question;
use crate::{ApiError, Settings};
use merels_coach::Coach;
use merels_coach::why::{Explanation, Finish, Idea};
use merels_language::Language;
use merels_probe::{Rules, Tablebase};
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
pub struct Request {
    #[serde(rename = "move")]
    text: String,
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
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct TurningPoint {
    /// A line from the position before the move, and how many of its plies lead to the turning
    /// point.
    line: Vec<String>,
    plies: usize,
    position: String,
    points: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "BetterMove"))]
pub(crate) struct BetterReport {
    #[serde(rename = "move")]
    text: String,
    by_rules: Ruling,
    line: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Why"))]
pub struct WhyReport {
    #[serde(rename = "move")]
    name: String,
    by_rules: Ruling,
    line: Vec<String>,
    #[cfg_attr(test, ts(type = "Finish | null"))]
    ending: Option<Finish>,
    first_capture: Option<usize>,
    #[cfg_attr(test, ts(type = "Idea | null"))]
    idea: Option<Idea>,
    title: Option<String>,
    /// The move and the play that `text` speaks of.
    shown: Vec<String>,
    turning_point: TurningPoint,
    better: Option<BetterReport>,
    text: String,
}

impl WhyReport {
    pub fn new(why: &Explanation, language: Language) -> Self {
        let board = why.position.board();
        let (way, points) = why.turning_point();
        let idea = why.idea.as_ref().map(|seen| seen.idea);
        Self {
            name: why.play.text(board),
            by_rules: Ruling::new(why.after, language),
            line: move_texts(board, &why.line),
            ending: why.finish,
            first_capture: why.first_capture,
            idea,
            title: idea.map(|idea| language.say(&idea.title())),
            shown: move_texts(board, &why.shown),
            turning_point: TurningPoint {
                line: move_texts(board, why.turning_line()),
                plies: way.len(),
                position: why.turning_position().to_string(),
                points: point_names(board, points),
            },
            better: why.better.as_ref().map(|better| BetterReport {
                text: better.play.text(board),
                by_rules: Ruling::new(better.verdict, language),
                line: move_texts(board, &better.line),
            }),
            text: language.say(&why.text()),
        }
    }
}

pub fn why(
    tables: &Tablebase,
    settings: Settings,
    request: Request,
    _: Proceed,
) -> Result<WhyReport, ApiError> {
    let game = request.question.game(settings)?;
    let play = next_move(&game, &request.text)?;
    let explanation = Coach::new(tables).why(&game, play)?;
    Ok(WhyReport::new(&explanation, settings.language))
}

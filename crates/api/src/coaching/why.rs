//! Why a move is wrong, as `analyze --why`, `review` and the HTTP API give it.

use super::{Proceed, next_move};
use crate::by_rules::Ruling;
use crate::question::Question;
use crate::view::{names, texts};
use crate::{ApiError, Settings};
use merels_coach::Coach;
use merels_coach::why::{Explanation, Finish, Idea};
use merels_probe::Tablebase;
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
pub struct Request {
    #[serde(rename = "move")]
    text: String,
    #[serde(flatten)]
    pub(super) question: Question,
}

#[derive(Serialize)]
struct TurningPoint {
    /// A line from the position before the move, and how many of its plies lead to the turning point.
    line: Vec<String>,
    plies: usize,
    position: String,
    points: Vec<String>,
}

#[derive(Serialize)]
struct BetterReport {
    #[serde(rename = "move")]
    text: String,
    by_rules: Ruling,
    line: Vec<String>,
}

#[derive(Serialize)]
pub struct WhyReport {
    #[serde(rename = "move")]
    name: String,
    by_rules: Ruling,
    line: Vec<String>,
    ending: Option<Finish>,
    first_capture: Option<usize>,
    idea: Option<Idea>,
    title: Option<&'static str>,
    turning_point: TurningPoint,
    better: Option<BetterReport>,
    text: String,
}

impl From<&Explanation> for WhyReport {
    fn from(why: &Explanation) -> Self {
        let board = why.position.board();
        let (way, points) = why.turning_point();
        let idea = why.idea.as_ref().map(|seen| seen.idea);
        Self {
            name: why.play.text(board),
            by_rules: why.after.into(),
            line: texts(board, &why.line),
            ending: why.finish,
            first_capture: why.first_capture,
            idea,
            title: idea.map(Idea::title),
            turning_point: TurningPoint {
                line: texts(board, why.shown_line()),
                plies: way.len(),
                position: why.turning_position().to_string(),
                points: names(board, points),
            },
            better: why.better.as_ref().map(|better| BetterReport {
                text: better.play.text(board),
                by_rules: better.verdict.into(),
                line: texts(board, &better.line),
            }),
            text: why.text(),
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
    Ok((&Coach::new(tables).why(&game, next_move(&game, &request.text)?)?).into())
}

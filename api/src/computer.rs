//! The computer's move, and its hint.

use crate::question::Question;
use crate::{ApiError, Settings};
use merels_play::{Choice, Level, Player, Score};
use merels_probe::Tablebase;
use merels_rules::Game;
use serde::{Deserialize, Serialize};
use std::sync::atomic::AtomicBool;

#[derive(Deserialize)]
pub struct Request {
    #[serde(flatten)]
    question: Question,
    level: String,
    seed: Option<u64>,
}

#[derive(Serialize)]
pub struct Advice {
    #[serde(rename = "move")]
    text: String,
    /// Whether the move comes from the tables.
    exact: bool,
    /// Whether its result is certain under the clock and repetition too.
    certain: bool,
    score: String,
    /// Why Hard chose in Master's place.
    missing: Option<String>,
}

fn advise(game: &Game, think: impl FnOnce(&Game) -> Option<Choice>) -> Result<Advice, ApiError> {
    if let Some(ending) = game.ending() {
        return Err(ApiError::GameOver(ending, game.rules()));
    }
    let choice = think(game).ok_or(ApiError::Stopped)?;
    Ok(Advice {
        text: choice.play.text(game.rules().board()),
        exact: choice.level == Level::Master,
        certain: matches!(choice.score, Score::Exact { certain: true, .. }),
        score: choice.score.to_string(),
        missing: choice.fallback.map(|error| error.to_string()),
    })
}

/// The move of the level that is asked for. Setting `stop` cuts its thinking short.
pub fn choose(
    tables: &Tablebase,
    settings: Settings,
    request: &Request,
    stop: &AtomicBool,
) -> Result<Advice, ApiError> {
    let player = Player::new(request.level.parse()?).with_seed(request.seed);
    advise(&request.question.game(settings)?, |game| player.choose(tables, game, stop))
}

/// The best move that can be found. Setting `stop` cuts the thinking short.
pub fn hint(
    tables: &Tablebase,
    settings: Settings,
    question: &Question,
    stop: &AtomicBool,
) -> Result<Advice, ApiError> {
    advise(&question.game(settings)?, |game| merels_play::hint(tables, game, stop))
}

//! `/api/move` and `/api/hint`

use super::Shared;
use super::error::{ApiError, Body, Reply};
use super::question::Question;
use axum::Json;
use merels_play::{Choice, Level, Player};
use merels_probe::Tablebase;
use merels_rules::{Game, MoveError};
use serde::{Deserialize, Serialize};
use std::sync::{Arc, atomic::AtomicBool};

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
    score: String,
    /// Why Hard chose in Master's place.
    missing: Option<String>,
}

async fn ask(
    app: Shared,
    question: Question,
    think: impl FnOnce(&Tablebase, &Game, &AtomicBool) -> Option<Choice> + Send + 'static,
) -> Reply<Advice> {
    let (game, shared) = (question.game(&app)?, Arc::clone(&app));
    if let Some(ending) = game.ending() {
        return Err(ApiError::bad_input(MoveError::GameOver(ending)));
    }
    let job = app.searches.run(move |asker| {
        let choice = think(&shared.tables, &game, asker.has_left()).ok_or_else(|| ApiError::internal("no move"))?;
        Ok(Json(Advice {
            text: choice.play.text(game.rules().board()),
            exact: choice.level == Level::Master,
            score: choice.score.to_string(),
            missing: choice.fallback.map(|error| error.to_string()),
        }))
    });
    job.await
}

pub async fn choose(app: Shared, Body(Request { question, level, seed }): Body<Request>) -> Reply<Advice> {
    let player = Player::new(level.parse().map_err(ApiError::bad_input)?).with_seed(seed);
    ask(app, question, move |tables, game, stop| player.choose(tables, game, stop)).await
}

pub async fn hint(app: Shared, Body(question): Body<Question>) -> Reply<Advice> {
    ask(app, question, merels_play::hint).await
}

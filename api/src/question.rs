//! How a request names its game.

use crate::options::{Options, switch};
use crate::{ApiError, Settings, limits};
use merels_rules::{Game, Move};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(untagged, expecting = "moves must be text or a list of texts")]
enum Moves {
    Text(String),
    List(Vec<String>),
}

/// A position, and the moves played from it.
#[derive(Deserialize)]
pub struct Question {
    #[serde(flatten)]
    pub options: Options,
    position: Option<String>,
    moves: Option<Moves>,
    /// Whether moves may follow a draw by repetition or the clock, as they do in some records.
    #[serde(default, deserialize_with = "switch")]
    play_on: Option<bool>,
}

impl Question {
    pub fn game(&self, settings: Settings) -> Result<Game, ApiError> {
        let mut game = Game::new(self.options.position(settings, self.position.as_deref())?);
        let list = match &self.moves {
            None => return Ok(game),
            Some(Moves::Text(list)) => list.clone(),
            Some(Moves::List(moves)) => moves.join(" "),
        };
        if self.play_on != Some(true) {
            game.play_list(&list)?;
            return Ok(game);
        }
        for (ply, text) in (1..).zip(list.split_whitespace()) {
            if ply > limits::PLIES {
                return Err(ApiError::TooManyPlies);
            }
            let played = Move::parse(text, game.rules().board()).and_then(|wanted| game.play_on(wanted));
            played.map_err(|cause| ApiError::Move { ply, text: text.to_owned(), cause })?;
        }
        Ok(game)
    }
}

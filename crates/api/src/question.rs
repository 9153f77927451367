//! How a request names its game.

use crate::ignored::{Fields, Ignored, Reading};
use crate::options::{Options, switch};
use crate::{ApiError, Settings, limits};
use merels_rules::{Game, Position, excerpt, split_moves};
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
    #[serde(flatten)]
    ignored: Ignored,
}

impl Question {
    fn move_list(&self) -> String {
        match &self.moves {
            None => String::new(),
            Some(Moves::Text(list)) => list.clone(),
            Some(Moves::List(moves)) => moves.join(" "),
        }
    }

    pub fn game(&self, settings: Settings) -> Result<Game, ApiError> {
        self.game_from(self.options.position(settings, self.position.as_deref())?)
    }

    /// The game of the question's moves, played from `start`.
    pub(crate) fn game_from(&self, start: Position) -> Result<Game, ApiError> {
        let mut game = Game::new(start);
        let play = if self.play_on == Some(true) {
            Game::play_on
        } else {
            Game::play
        };
        for (ply, text) in (1..).zip(split_moves(&self.move_list())) {
            if ply > limits::PLIES {
                return Err(ApiError::TooManyPlies);
            }
            let played = game
                .position()
                .parse_move(&text)
                .and_then(|wanted| play(&mut game, wanted));
            played.map_err(|cause| ApiError::Move {
                ply,
                text: excerpt(&text),
                cause,
            })?;
        }
        Ok(game)
    }
}

impl Fields for Question {
    fn reading(&self) -> Reading<'_> {
        let moves = !self.move_list().trim().is_empty();
        Reading {
            moves,
            ..self.ignored.beside(self.options, self.position.as_deref())
        }
    }
}

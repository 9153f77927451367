//! What the coach's requests have in common.

use crate::question::Question;
use crate::{ApiError, Settings};
use merels_rules::{Colour, Game, Move, Rules, excerpt};
use serde::Deserialize;

/// Is called between the steps of long work. Its error ends the work.
pub type Proceed<'a> = &'a mut dyn FnMut() -> Result<(), ApiError>;

/// A request that says which games it needs the tables of.
pub trait About {
    /// A game that cannot be read is left out. Answering the request then gives the reason.
    fn games(&self, settings: Settings) -> Vec<Rules>;
}

impl About for Question {
    fn games(&self, settings: Settings) -> Vec<Rules> {
        self.game(settings).iter().map(Game::rules).collect()
    }
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    #[default]
    White,
    Black,
}

impl From<Side> for Colour {
    fn from(side: Side) -> Self {
        match side {
            Side::White => Self::White,
            Side::Black => Self::Black,
        }
    }
}

/// The move in `text`, if it can be played next in `game`.
pub fn next_move(game: &Game, text: &str) -> Result<Move, ApiError> {
    let refusal = |cause| ApiError::Move {
        ply: game.moves().len() + 1,
        text: excerpt(text),
        cause,
    };
    let wanted = game.position().parse_move(text).map_err(refusal)?;
    game.clone().play(wanted).map_err(refusal)?;
    Ok(wanted)
}

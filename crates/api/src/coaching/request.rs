//! What the coach's requests have in common.

use crate::ApiError;
use merels_rules::{Colour, Game, Move, excerpt};
use serde::Deserialize;

/// Is called between the steps of long work. Its error ends the work.
pub type Proceed<'a> = &'a mut dyn FnMut() -> Result<(), ApiError>;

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

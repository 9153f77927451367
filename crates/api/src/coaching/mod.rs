//! The questions for the coach. Each is one function of the tables, the settings and a request.

pub mod book;
pub mod puzzles;
pub mod summary;
pub mod training;
pub mod why;

use crate::ApiError;
use merels_coach::CoachError;
use merels_probe::TableError;
use merels_rules::{Colour, Game, Move, excerpt};
use serde::Deserialize;

/// Asked between the steps of long work, which its error ends.
pub type Proceed<'a> = &'a mut dyn FnMut() -> Result<(), ApiError>;

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Side {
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

/// The coach has nothing to say without its tables, so a missing one is no unknown value but a refusal.
fn lack(error: TableError) -> ApiError {
    CoachError::from(error).into()
}

/// The move in `text`, if it can be played next in `game`.
fn next_move(game: &Game, text: &str) -> Result<Move, ApiError> {
    let legal = game
        .position()
        .parse_move(text)
        .and_then(|wanted| game.clone().play(wanted).map(|()| wanted));
    legal.map_err(|cause| ApiError::Move {
        ply: game.moves().len() + 1,
        text: excerpt(text),
        cause,
    })
}

/// Gives requests with a field `question` its reading.
macro_rules! read_as_question {
    ($($request:ty),*) => {$(
        impl $crate::ignored::Fields for $request {
            fn reading(&self) -> $crate::ignored::Reading<'_> {
                self.question.reading()
            }
        }
    )*};
}

read_as_question!(
    why::Request,
    summary::Request,
    training::ExerciseRequest,
    training::AttemptRequest,
    training::ProgressRequest
);

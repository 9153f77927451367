//! Values and moves, as C has them.

use crate::error::{Failure, terminated};
use merels_play::{Choice, Score};
use merels_probe::{Board, Metric, Move, Outcome, Value};
use std::ffi::c_char;

/// No position has more moves.
pub const MERELS_MOST_MOVES: usize = 480;

/// The result of perfect play for one side.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum MerelsOutcome {
    /// The other side can force a win.
    Loss = -1,
    /// Neither side can.
    Draw = 0,
    /// This side can.
    Win = 1,
    /// Only for a move: a level other than Master has chosen it, or the tables at hand cannot tell
    /// its result.
    Unknown = 2,
}

/// An outcome with its depth.
#[repr(C)]
pub struct MerelsValue {
    /// Win, draw or loss.
    pub outcome: MerelsOutcome,
    /// The depth of a win or loss. It is -1 for a draw, and where it is not known, as in pocket
    /// tables.
    pub plies: i32,
}

/// One player's whole turn, capture included.
#[repr(C)]
pub struct MerelsMove {
    /// Such as "d2" or "d2-d3xa1".
    pub text: [c_char; 12],
    /// Its value for the side that makes it, the move itself counted.
    pub value: MerelsValue,
}

impl From<Value> for MerelsValue {
    fn from(value: Value) -> Self {
        let outcome = match value.outcome() {
            Outcome::Loss => MerelsOutcome::Loss,
            Outcome::Draw => MerelsOutcome::Draw,
            Outcome::Win => MerelsOutcome::Win,
        };
        Self {
            outcome,
            plies: value.depth().map_or(-1, |depth| depth.plies() as i32),
        }
    }
}

impl MerelsMove {
    pub(crate) fn new(board: Board, play: Move, value: Option<Value>) -> Self {
        let unknown = MerelsValue {
            outcome: MerelsOutcome::Unknown,
            plies: -1,
        };
        Self {
            text: terminated(&play.text(board)),
            value: value.map_or(unknown, Into::into),
        }
    }
}

/// The move of `choice`, with what is certain of its value.
///
/// If Master could not read its tables, Hard has chosen the move. C gets the table's error instead.
pub fn of_choice(board: Board, choice: Choice) -> Result<MerelsMove, Failure> {
    if let Some(error) = choice.fallback {
        return Err(error.into());
    }
    let value = match choice.score {
        Score::Judged(verdict) => verdict.value_in(Metric::ToEnd),
        _ => None,
    };
    Ok(MerelsMove::new(board, choice.play, value))
}

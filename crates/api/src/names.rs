//! The words that stand for values in JSON.

use merels_probe::{Metric, Outcome, TableError};
use merels_rules::{Board, Colour, Move, Points};
use serde::{Serialize, Serializer};

pub fn colour_name(colour: Colour) -> &'static str {
    match colour {
        Colour::White => "white",
        Colour::Black => "black",
    }
}

pub fn outcome_name(outcome: Option<Outcome>) -> &'static str {
    match outcome {
        Some(Outcome::Win) => "win",
        Some(Outcome::Draw) => "draw",
        Some(Outcome::Loss) => "loss",
        None => "unknown",
    }
}

pub fn metric_name(metric: Metric) -> &'static str {
    if metric == Metric::ToEnd {
        "depth-to-end"
    } else {
        "depth-to-capture"
    }
}

pub fn point_names(board: Board, points: Points) -> Vec<String> {
    points.map(|point| board.name(point)).collect()
}

pub fn move_texts(board: Board, moves: &[Move]) -> Vec<String> {
    moves.iter().map(|played| played.text(board)).collect()
}

/// Writes an error as its message, or null.
pub(crate) fn as_message<S: Serializer>(
    error: &Option<TableError>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let message = error.as_ref().map(ToString::to_string);
    message.serialize(serializer)
}

//! The words that stand for values in JSON.

use merels_coach::words;
use merels_language::Language;
use merels_probe::{Metric, Outcome, TableError};
use merels_rules::{Board, Colour, Ending, Move, Points, Rules};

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

/// The field `missing`, which says why a value is unknown.
pub(crate) fn missing_text(error: Option<&TableError>, language: Language) -> Option<String> {
    error.map(|error| language.say(&words::table_error(error)))
}

/// Why a game is over, if it is.
pub(crate) fn ending_text(
    ending: Option<Ending>,
    rules: Rules,
    language: Language,
) -> Option<String> {
    ending.map(|ending| language.say(&words::ending(ending, rules)))
}

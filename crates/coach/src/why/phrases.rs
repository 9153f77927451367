//! Counts, points, lines and verdicts as parts of a sentence.

use crate::coach::outcome_of;
use merels_probe::{Metric, Outcome, Verdict};
use merels_rules::{Board, Move, Points};

/// As in "1 move" or "3 moves".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// As in "a1, d2 and g7".
pub fn points_text(board: Board, points: Points) -> String {
    let mut names: Vec<_> = points.map(|point| board.name(point)).collect();
    names.sort();
    let last = names.pop().unwrap_or_default();
    if names.is_empty() {
        last
    } else {
        format!("{} and {last}", names.join(", "))
    }
}

pub fn line_text(board: Board, moves: &[Move]) -> String {
    moves
        .iter()
        .map(|play| play.text(board))
        .collect::<Vec<_>>()
        .join(" ")
}

/// What a move with this verdict does, as in "loses in 12 plies".
pub fn effect(verdict: Verdict) -> String {
    let verb = match outcome_of(verdict) {
        Outcome::Win => "wins",
        Outcome::Draw => "draws",
        Outcome::Loss => "loses",
    };
    match verdict {
        // The plies to the next capture say little about a move.
        Verdict::Exact(_, Metric::ToCapture) => verb.to_owned(),
        _ => format!("{verb}{}", verdict.qualifier()),
    }
}

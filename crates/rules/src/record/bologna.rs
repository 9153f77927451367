//! The states of Bologna's NNMM data set: `M`, `E` or `O` for each point, four counts, and perhaps
//! `-` and a move.

use super::diagram::Diagram;
use super::error::Cause;
use super::snapshot::Snapshot;
use super::{point_order, words};
use crate::quote::excerpt;
use crate::{Colour, Points, RuleOptions, Side};

const POINTS: usize = 24;

/// Splits a word into a state and its move, which may be empty. A word that is nearly a state
/// counts too, so that its fault is reported.
pub fn split(word: &str) -> Option<(&str, &str)> {
    let (state, played) = word.split_once('-').unwrap_or((word, ""));
    let cells = state.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_board = cells.len().abs_diff(POINTS) <= 2 && cells.chars().all(|c| "MEOmeo".contains(c));
    (is_board && cells != state).then_some((state, played))
}

/// The side whose men are marked with `letter`. `hand` and `count` are its digits in the state.
fn side(cells: &[u8], letter: u8, hand: u8, count: u8) -> Result<Side, Cause> {
    let numbers = (0..POINTS).filter(|&number| cells[number] == letter);
    let men: Points = numbers.filter_map(point_order::by_rank).collect();
    if usize::from(count) != usize::from(b'0') + men.len() {
        let count = char::from(count).to_string();
        return Err(Cause::field("a count of men", &count, "that of the board"));
    }
    Ok(Side {
        men,
        hand: hand - b'0',
    })
}

/// The position before the move, which must be legal there.
pub fn parse(text: &str, choice: RuleOptions) -> Result<Snapshot, Cause> {
    let word = words::plain(text.trim_matches(words::is_gap));
    let (state, played) = split(&word).unwrap_or((&word, ""));
    let malformed = || {
        let expected = "24 of M, E and O, and then four digits";
        Cause::field("the state", &state.to_ascii_uppercase(), expected)
    };
    let Some((cells, counts)) = state.as_bytes().split_at_checked(POINTS) else {
        return Err(malformed());
    };
    let &[mover_hand, waiter_hand, mover_count, waiter_count] = counts else {
        return Err(malformed());
    };
    let has_hands = mover_hand.is_ascii_digit() && waiter_hand.is_ascii_digit();
    if !has_hands || cells.iter().any(u8::is_ascii_digit) {
        return Err(malformed());
    }
    let mover = side(cells, b'm', mover_hand, mover_count)?;
    let waiter = side(cells, b'e', waiter_hand, waiter_count)?;
    // A state has no colours. But White places first, so a mover with the larger hand is Black.
    let turn = if mover.hand > waiter.hand {
        Colour::Black
    } else {
        Colour::White
    };
    let sides = match turn {
        Colour::White => [mover, waiter],
        Colour::Black => [waiter, mover],
    };
    let rules = Diagram::rules(choice, mover.total().max(waiter.total()))?;
    let diagram = Diagram {
        sides,
        turn,
        captures_owed: 0,
        ways_back: [None; 2],
        clock: 0,
    };
    let snapshot = diagram.snapshot(rules)?;
    if !played.is_empty() {
        let mut trial = snapshot;
        if let Err(reason) = trial.play(played) {
            return Err(Cause::Move {
                text: excerpt(played),
                reason,
            });
        }
    }
    Ok(snapshot)
}

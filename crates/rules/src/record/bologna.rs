//! The states of Bologna's NNMM data set: `M`, `E` or `O` for each point, four counts, and perhaps `-` and a move.

use super::diagram::Diagram;
use super::{Cause, Snapshot, numbers, words};
use crate::error::excerpt;
use crate::{Colour, Points, RuleOptions, Side};

const POINTS: usize = 24;

/// Splits a word into a state and its move, which may be empty, if it is near enough to be refused as one.
pub fn split(word: &str) -> Option<(&str, &str)> {
    let (state, played) = word.split_once('-').unwrap_or((word, ""));
    let cells = state.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_board = cells.len().abs_diff(POINTS) <= 2 && cells.chars().all(|c| "MEOmeo".contains(c));
    (is_board && cells != state).then_some((state, played))
}

/// The position before the move, which must be legal there.
pub fn parse(text: &str, choice: RuleOptions) -> Result<Snapshot, Cause> {
    let word = words::plain(text.trim_matches(words::is_gap));
    let (state, played) = split(&word).unwrap_or((&word, ""));
    let malformed = || {
        Cause::field(
            "the state",
            &state.to_ascii_uppercase(),
            "24 of M, E and O, and then four digits",
        )
    };
    let (cells, counts) = state
        .as_bytes()
        .split_at_checked(POINTS)
        .ok_or_else(malformed)?;
    let (&[hand @ b'0'..=b'9', other_hand @ b'0'..=b'9', men, other_men], false) =
        (counts, cells.iter().any(u8::is_ascii_digit))
    else {
        return Err(malformed());
    };
    let side = |letter, hand: u8, count: u8| {
        let men: Points = (0..POINTS)
            .filter(|&number| cells[number] == letter)
            .filter_map(numbers::point)
            .collect();
        let miscounted = || {
            Cause::field(
                "a count of men",
                &char::from(count).to_string(),
                "that of the board",
            )
        };
        (usize::from(count) == usize::from(b'0') + men.len())
            .then_some(Side {
                men,
                hand: hand - b'0',
            })
            .ok_or_else(miscounted)
    };
    let mover = side(b'm', hand, men)?;
    let waiter = side(b'e', other_hand, other_men)?;
    // A state has no colours. Only Black moves with the larger hand.
    let (turn, sides) = if mover.hand > waiter.hand {
        (Colour::Black, [waiter, mover])
    } else {
        (Colour::White, [mover, waiter])
    };
    let rules = Diagram::rules(choice, mover.total().max(waiter.total()))?;
    let snapshot = Diagram {
        sides,
        turn,
        capture_owed: false,
        clock: 0,
    }
    .snapshot(rules)?;
    if !played.is_empty() {
        { snapshot }.play(played).map_err(|reason| Cause::Move {
            text: excerpt(played),
            reason,
        })?;
    }
    Ok(snapshot)
}

//! Old logs of Sanmill, whose position may already hold the first of the moves that follow it.

use super::diagram::side_before;
use super::snapshot::Snapshot;
use super::tokens::Token;
use crate::{Board, Move, Position};

/// How many moves of a log are tried as being in its position already.
const MOST_ALREADY_PLAYED: usize = 400;

/// The most plies at the start of `tokens` that `given` can already hold, and the position before
/// them. `None` if it cannot hold any.
pub fn earlier_start(given: Snapshot, tokens: &[Token]) -> Option<(usize, Position)> {
    if given.mill.is_some() {
        return None;
    }
    let moves = first_moves(tokens, given.position.board());
    for count in (1..=moves.len()).rev() {
        let mut last_first = moves[..count].iter().copied().rev();
        if let Some(start) = last_first.try_fold(given.position, take_back) {
            return Some((count, start));
        }
    }
    None
}

/// The moves with their captures, up to the first that is malformed.
fn first_moves(tokens: &[Token], board: Board) -> Vec<Move> {
    let mut plies: Vec<String> = Vec::new();
    for text in tokens.iter().filter_map(Token::played) {
        match plies.last_mut() {
            Some(mill) if text.starts_with('x') => mill.push_str(text),
            _ => plies.push(text.to_owned()),
        }
    }
    plies.truncate(MOST_ALREADY_PLAYED);
    plies
        .iter()
        .map_while(|text| Move::parse(text, board).ok())
        .collect()
}

/// The position before `played`, if that could have been the last move.
fn take_back(after: Position, played: Move) -> Option<Position> {
    let mover = side_before(after.waiter(), played.from, played.to);
    let mut waiter = after.mover();
    waiter.men = waiter.men | played.taken();
    let before = Position::new(after.rules(), !after.turn(), mover, waiter).ok()?;
    let before = before.with_clock(after.clock().saturating_sub(1)).ok()?;
    let replayed = before.play(played).ok()?;
    (replayed.without_clock().without_bans() == after.without_clock().without_bans())
        .then_some(before)
}

//! Which words of a game are its moves.
//!
//! People write titles and remarks among the moves, and those may name points. A name next to such
//! prose is judged in two ways: by how it stands on its line, and by whether the move numbers leave
//! room for it. Either judgment can be wrong. So unless the move numbers prove that the name was
//! played, it gets a warning, whether it is kept or not.

use super::error::{Cause, Problem};
use super::prose::{self, Standing, Surroundings};
use super::tokens::{Kind, Token};
use super::turns::{self, Gap, Turn};
use super::{bare_numbers, doubts};
use crate::quote::excerpt;
use std::cmp::Reverse;

/// What sifting has found.
pub struct Sifted {
    pub warnings: Vec<Problem>,
    /// The line and the text of a word that stands where a ply belongs, but is no move. The tokens
    /// now end before it.
    pub garbled: Option<(usize, String)>,
}

/// Leaves only the game's moves as [`Kind::Move`].
pub fn sift(tokens: &mut Vec<Token>, black_may_begin: bool) -> Sifted {
    bare_numbers::settle(tokens);
    let main_line = main_line(tokens);
    bare_numbers::drop_quoted(tokens, &main_line);
    let mut turns = turns::turns(tokens, &main_line);
    let standings = standings(tokens, &main_line);

    let mut dropped = drop_prose(tokens, &standings, &mut turns);
    make_remarks(tokens, &dropped);
    let captures = spoken_captures(tokens, &standings);
    make_remarks(tokens, &captures);
    dropped.extend(captures);

    let mut warnings = doubts::remarks(tokens, &main_line);
    warnings.extend(doubts::hidden_moves(tokens, &main_line, dropped));
    warnings.extend(doubts::doubtful_plies(tokens, &standings, &turns));
    let mut garbled = None;
    for gap in turns::gaps(&turns, black_may_begin) {
        match gap {
            Gap::Move { number, line } => warnings.push(Cause::SkippedMove(number).at(line, None)),
            Gap::Ply { number, line } => warnings.push(Cause::HalfMove(number).at(line, None)),
            Gap::Garbled { index } => {
                let line = tokens[index].line;
                let word = excerpt(tokens[index].remark().unwrap_or_default());
                garbled = Some((line, word));
                warnings.retain(|warning| warning.line < line);
                tokens.truncate(index);
                break;
            }
        }
    }
    Sifted { warnings, garbled }
}

/// The indices of the tokens outside variations.
fn main_line(tokens: &[Token]) -> Vec<usize> {
    let mut indices = Vec::new();
    let mut depth = 0_usize;
    for (index, token) in tokens.iter().enumerate() {
        match token.kind {
            Kind::Open => depth += 1,
            Kind::Close => depth -= 1,
            _ if depth == 0 => indices.push(index),
            _ => {}
        }
    }
    indices
}

/// Whether a line has moves and no remark.
fn is_plain_play(line: &[&Token]) -> bool {
    line.iter().any(|token| token.is_ply()) && !line.iter().any(|token| token.is_remark())
}

/// The standing of every token. Those in variations are certain.
fn standings(tokens: &[Token], main_line: &[usize]) -> Vec<Standing> {
    let indices_by_line = main_line.chunk_by(|&a, &b| tokens[a].line == tokens[b].line);
    let mut lines: Vec<Vec<&Token>> = Vec::new();
    for indices in indices_by_line.clone() {
        lines.push(indices.iter().map(|&index| &tokens[index]).collect());
    }
    let has_labels = lines.iter().filter(|line| prose::is_labelled(line)).count() > 1;
    let last_play = lines.iter().rposition(|line| is_plain_play(line));

    let mut standings = vec![Standing::Certain; tokens.len()];
    // The moves are over once a blank line or a sentence has followed the last line of plain play.
    let mut is_after_moves = false;
    let mut is_after_result = false;
    for (nth, indices) in indices_by_line.enumerate() {
        let line = &lines[nth];
        if last_play.is_some_and(|last| nth > last) {
            let follows_blank_line = line[0].line > tokens[indices[0] - 1].line + 1;
            let leading_words = line.iter().take_while(|token| token.is_remark()).count();
            if follows_blank_line || leading_words > 2 {
                is_after_moves = true;
            }
        }
        let is_sentence = line.iter().filter(|token| token.is_remark()).count() > 1;
        let surroundings = Surroundings {
            is_postscript: is_after_moves && is_sentence,
            has_labels,
        };
        for (&index, standing) in indices.iter().zip(prose::standings(line, surroundings)) {
            if matches!(tokens[index].kind, Kind::Result(_)) {
                is_after_result = true;
            }
            standings[index] = match standing {
                Standing::Likely if is_after_result => Standing::Unlikely,
                _ => standing,
            };
        }
    }
    standings
}

/// The index of the turn that the game begins with, or 0 if no title has a number.
///
/// A title may look like a move 1, as in `1. My first game`. Two real games would have been split
/// already. So the game begins at the last move 1 with a certain ply, unless a move 2 precedes it.
fn first_turn_of_game(standings: &[Standing], turns: &[Turn]) -> usize {
    let opens_game = |turn: &Turn| {
        let has_certain_ply = turn
            .plies
            .iter()
            .any(|&ply| standings[ply] == Standing::Certain);
        turn.whole_move() == Some(1) && has_certain_ply
    };
    match turns.iter().rposition(opens_game) {
        Some(nth) if turns[..nth].iter().all(|turn| turn.number != Some(2)) => nth,
        _ => 0,
    }
}

/// Takes the names that belong to prose out of the turns, and gives their indices.
fn drop_prose(tokens: &[Token], standings: &[Standing], turns: &mut [Turn]) -> Vec<usize> {
    let mut turns_with_plies = turns.iter().filter(|turn| !turn.plies.is_empty());
    let first_number = turns_with_plies.find_map(|turn| turn.number);
    // If the numbers begin at 2, the plies before them are move 1, whose number was mistyped.
    let is_numbered = first_number.is_some_and(|number| number != 2);
    let first_turn = first_turn_of_game(standings, turns);
    let mut dropped = Vec::new();
    for nth in 0..turns.len() {
        let next_number_follows = turns
            .get(nth + 1)
            .is_some_and(|next| turns[nth].precedes(next));
        let turn = &mut turns[nth];
        let count = |standing| {
            turn.plies
                .iter()
                .filter(|&&ply| standings[ply] == standing)
                .count()
        };
        let certain = count(Standing::Certain);
        let plausible = certain + count(Standing::Likely);
        let is_title = nth < first_turn && turn.remark.is_some();
        let kept = match turn.number {
            None if is_numbered => certain,
            None => plausible,
            Some(_) if is_title => 0,
            // The record does not number every move, so the room says nothing.
            Some(_) if certain > turn.room => plausible,
            Some(_) if next_number_follows => turn.room,
            Some(_) => turn.room.min(plausible),
        };
        // The surest names are kept, and then those on the line of the number. Among equals the
        // last is kept: a remark follows the ply that it is about, so it stands before the next.
        turn.plies
            .sort_by_key(|&ply| (standings[ply], tokens[ply].line != turn.line, Reverse(ply)));
        if kept < turn.plies.len() {
            dropped.extend(turn.plies.drain(kept..));
        }
    }
    dropped
}

/// The indices of the captures that belong to prose, such as `White now takes d6`. A capture that
/// comes straight after a ply is never one of them.
fn spoken_captures(tokens: &[Token], standings: &[Standing]) -> Vec<usize> {
    let mut spoken = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let is_capture = token.played().is_some() && !token.is_ply();
        let follows_ply = index > 0 && tokens[index - 1].is_ply();
        if is_capture && standings[index] == Standing::Unlikely && !follows_ply {
            spoken.push(index);
        }
    }
    spoken
}

/// Turns the moves with these indices into remarks.
fn make_remarks(tokens: &mut [Token], indices: &[usize]) {
    for &index in indices {
        if let Kind::Move(text) = &mut tokens[index].kind {
            tokens[index].kind = Kind::Remark(std::mem::take(text));
        }
    }
}

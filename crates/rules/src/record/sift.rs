//! Which words of a game are its moves.
//!
//! People write titles and remarks among the moves, and those may name points. A name next to such
//! prose is judged by how it stands on its line, and by whether the move numbers leave room for it.
//! Either judgment can be wrong, so each name that the numbers do not vouch for gets a warning,
//! whether it is kept or not.

use super::error::{Cause, Problem};
use super::prose::{self, LONGEST_REMARK, Standing, Surroundings};
use super::tokens::{Kind, Token};
use super::turns::{self, Gap, Turn};
use super::words;
use crate::error::excerpt;
use std::cmp::Reverse;

/// The places of the tokens outside variations.
fn main_line(tokens: &[Token]) -> Vec<usize> {
    let mut depth = 0;
    let outside = |&place: &usize| {
        depth += usize::from(tokens[place].kind == Kind::Open);
        let outside = depth == 0;
        depth -= usize::from(tokens[place].kind == Kind::Close);
        outside
    };
    (0..tokens.len()).filter(outside).collect()
}

/// The standing of every token. Those in variations are certain.
fn standings(tokens: &[Token], main_line: &[usize]) -> Vec<Standing> {
    let places = || main_line.chunk_by(|&a, &b| tokens[a].line == tokens[b].line);
    let lines: Vec<Vec<&Token>> = places()
        .map(|line| line.iter().map(|&place| &tokens[place]).collect())
        .collect();
    let has_labels = lines.iter().filter(|line| prose::is_labelled(line)).count() > 1;
    let is_plain_play = |line: &Vec<&Token>| {
        line.iter().any(|token| token.is_ply()) && !line.iter().any(|token| token.is_remark())
    };
    let last_play = lines.iter().rposition(is_plain_play);
    let mut standing = vec![Standing::Certain; tokens.len()];
    let mut is_apart = false;
    let mut is_concluded = false;
    for (nth, (line, places)) in lines.iter().zip(places()).enumerate() {
        let follows_blank_line = || line[0].line > tokens[places[0] - 1].line + 1;
        let opens_with_prose = line.iter().take_while(|token| token.is_remark()).count() > 2;
        is_apart |=
            last_play.is_some_and(|last| nth > last) && (opens_with_prose || follows_blank_line());
        let is_sentence = line.iter().filter(|token| token.is_remark()).count() > 1;
        let surroundings = Surroundings {
            is_postscript: is_apart && is_sentence,
            has_labels,
        };
        for (&place, found) in places.iter().zip(prose::standings(line, surroundings)) {
            is_concluded |= matches!(tokens[place].kind, Kind::Result(_));
            standing[place] = if is_concluded && found == Standing::Likely {
                Standing::Unlikely
            } else {
                found
            };
        }
    }
    standing
}

/// Takes the names that belong to prose out of the turns, and gives their places.
fn drop_prose(tokens: &[Token], standing: &[Standing], turns: &mut [Turn]) -> Vec<usize> {
    let first_numbered = turns
        .iter()
        .filter(|turn| !turn.plies.is_empty())
        .find_map(|turn| turn.number);
    let is_numbered = first_numbered.is_some_and(|(number, _)| number != 2);
    let numbers: Vec<_> = turns
        .iter()
        .map(|turn| turn.number.map(|(number, _)| number))
        .collect();
    let opens = |turn: &Turn| {
        turn.number == Some((1, 2))
            && turn
                .plies
                .iter()
                .any(|&ply| standing[ply] == Standing::Certain)
    };
    // Two games would have been split, so a move 1 before another is part of a title.
    let title = turns
        .iter()
        .rposition(opens)
        .filter(|&nth| !numbers[..nth].contains(&Some(2)))
        .unwrap_or(0);
    let mut dropped = Vec::new();
    for (nth, turn) in turns.iter_mut().enumerate() {
        let at_least = |least| {
            turn.plies
                .iter()
                .filter(|&&place| standing[place] <= least)
                .count()
        };
        let certain = at_least(Standing::Certain);
        let likely = at_least(Standing::Likely);
        let kept = match turn.number {
            None if is_numbered => certain,
            Some(_) if nth < title && turn.remark.is_some() => 0,
            Some((_, room)) if certain > room => likely,
            Some((number, room)) if numbers.get(nth + 1) == Some(&Some(number + 1)) => room,
            Some((_, room)) => room.min(likely),
            None => likely,
        };
        // Of equally doubtful names, the last is the move: a remark follows the ply that it is
        // about.
        turn.plies.sort_by_key(|&place| {
            (
                standing[place],
                tokens[place].line != turn.line,
                Reverse(place),
            )
        });
        dropped.extend(turn.plies.drain(kept.min(turn.plies.len())..));
    }
    dropped
}

/// The captures that belong to prose, such as `takes d6`. One counts only if it follows a ply at
/// once.
fn spoken_captures(tokens: &[Token], standing: &[Standing]) -> Vec<usize> {
    let is_spoken = |&place: &usize| {
        let is_capture = tokens[place].played().is_some() && !tokens[place].is_ply();
        is_capture
            && standing[place] == Standing::Unlikely
            && !tokens[..place].last().is_some_and(Token::is_ply)
    };
    (0..tokens.len()).filter(is_spoken).collect()
}

/// The plies that were kept beside a remark, though no later move number shows that they were
/// played.
fn doubtful_plies(tokens: &[Token], standing: &[Standing], turns: &[Turn]) -> Vec<usize> {
    let is_doubtful = |&place: &usize| {
        let word_at = |other: usize| {
            tokens
                .get(other)
                .filter(|token| token.line == tokens[place].line)?
                .remark()
        };
        let follows_prose = place
            .checked_sub(1)
            .and_then(word_at)
            .is_some_and(|word| !word.ends_with(':'));
        match standing[place] {
            Standing::Certain => {
                word_at(place + 1).is_some() && prose::begins_sentence(&tokens[place + 1..])
            }
            _ => follows_prose || word_at(place + 1).is_some(),
        }
    };
    let is_vouched_for = |nth: usize| {
        turns
            .get(nth + 1)
            .is_some_and(|next| turns[nth].precedes(next))
    };
    let unvouched = (0..turns.len()).filter(|&nth| !is_vouched_for(nth));
    unvouched
        .flat_map(|nth| turns[nth].plies.iter().copied())
        .filter(is_doubtful)
        .collect()
}

/// One warning for each line that has any of these places.
fn by_line(tokens: &[Token], mut places: Vec<usize>, cause: fn(String) -> Cause) -> Vec<Problem> {
    places.sort_unstable();
    places.dedup();
    let warning = |line: &[usize]| {
        let word = |&place: &usize| tokens[place].played().or(tokens[place].remark());
        let names: Vec<_> = line.iter().take(LONGEST_REMARK).filter_map(word).collect();
        cause(excerpt(&names.join(" "))).at(tokens[line[0]].line, None)
    };
    places
        .chunk_by(|&a, &b| tokens[a].line == tokens[b].line)
        .map(warning)
        .collect()
}

/// One warning for each run of remarks on a line.
fn remarks(tokens: &[Token], main_line: &[usize]) -> Vec<Problem> {
    let word = |&place: &usize| tokens[place].remark();
    let runs = main_line.chunk_by(|a, b| {
        word(a).is_some() && word(b).is_some() && tokens[*a].line == tokens[*b].line
    });
    let warning = |run: &[usize]| {
        let text = run
            .iter()
            .take(LONGEST_REMARK)
            .map(word)
            .collect::<Option<Vec<_>>>()?
            .join(" ");
        // PlayOK's page has this link beside the moves.
        (text != "TXT").then(|| Cause::Remark(excerpt(&text)).at(tokens[run[0]].line, None))
    };
    runs.filter_map(warning).collect()
}

/// What sifting has found.
pub struct Sifted {
    pub warnings: Vec<Problem>,
    /// The line and the text of a word that stands for a ply, but is no move. The tokens now end
    /// before it.
    pub garbled: Option<(usize, String)>,
}

/// Leaves only the game's moves as [`Kind::Move`].
pub fn sift(tokens: &mut Vec<Token>) -> Sifted {
    turns::settle_numbers(tokens);
    let main_line = main_line(tokens);
    turns::drop_quoted_numbers(tokens, &main_line);
    let mut turns = turns::turns(tokens, &main_line);
    let standing = standings(tokens, &main_line);
    let mut hidden = drop_prose(tokens, &standing, &mut turns);
    demote(tokens, &hidden);
    let captures = spoken_captures(tokens, &standing);
    demote(tokens, &captures);
    hidden.extend(captures);
    // An engine's talk is one remark with blanks in it, and its moves are never the game's.
    let hides_name = |word: &str| !word.contains(' ') && words::names_point(word);
    hidden.extend(
        main_line
            .iter()
            .filter(|&&place| tokens[place].remark().is_some_and(hides_name)),
    );

    let mut warnings = remarks(tokens, &main_line);
    warnings.extend(by_line(tokens, hidden, Cause::RemarkMayHideMove));
    warnings.extend(by_line(
        tokens,
        doubtful_plies(tokens, &standing, &turns),
        Cause::MoveMayBeRemark,
    ));
    for gap in turns::gaps(tokens, &turns) {
        match gap {
            Gap::Move { number, line } => warnings.push(Cause::SkippedMove(number).at(line, None)),
            Gap::Ply {
                number,
                line,
                remark: None,
            } => warnings.push(Cause::HalfMove(number).at(line, None)),
            Gap::Ply {
                remark: Some(place),
                ..
            } => {
                let line = tokens[place].line;
                let word = excerpt(tokens[place].remark().unwrap_or_default());
                warnings.retain(|warning| warning.line < line);
                tokens.truncate(place);
                return Sifted {
                    warnings,
                    garbled: Some((line, word)),
                };
            }
        }
    }
    Sifted {
        warnings,
        garbled: None,
    }
}

fn demote(tokens: &mut [Token], places: &[usize]) {
    for &place in places {
        if let Kind::Move(text) = &mut tokens[place].kind {
            tokens[place].kind = Kind::Remark(std::mem::take(text));
        }
    }
}

//! Which words of a game are its moves.
//!
//! People write titles and remarks among the moves, and those may name points. A name next to such prose is judged
//! by how it stands on its line, and by whether the move numbers leave room for it.

use super::tokens::{Kind, Token};
use super::{Cause, Problem, words};
use crate::error::excerpt;
use std::cmp::Reverse;

/// The most words of a remark that are looked at.
const MOST_WORDS: usize = 40;

#[derive(Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
enum Standing {
    Certain,
    Likely,
    Unlikely,
}

/// The tokens from one move number to the next.
struct Turn {
    /// The move number, and the plies that it has room for.
    number: Option<(u32, usize)>,
    line: usize,
    /// The places of its plies among the tokens.
    plies: Vec<usize>,
    remark: Option<usize>,
}

fn is_remark(token: &Token) -> bool {
    matches!(token.kind, Kind::Remark(_))
}

fn is_ply(token: &Token) -> bool {
    matches!(&token.kind, Kind::Move(text) if !text.starts_with('x'))
}

/// Settles what bare numbers are: moves in a game that names no point, and otherwise row numbers or remarks.
fn settle_numbers(tokens: &mut [Token]) {
    let lines = || tokens.chunk_by(|a, b| a.line == b.line);
    let outside_prose = || lines().flat_map(|line| line.iter().take_while(|token| !is_remark(token)));
    let numbers = outside_prose().filter(|token| matches!(token.kind, Kind::Numeric(_))).count();
    let names = outside_prose().filter(|token| matches!(token.kind, Kind::Move(_))).count();
    let is_numbered = tokens.iter().any(|token| matches!(token.kind, Kind::Number { number: 1, .. }));
    let are_moves =
        if is_numbered { numbers > 2 * names } else { names == 0 && numbers > 1 && !tokens.iter().any(is_remark) };
    let mut next_row = None;
    for line in tokens.chunk_by_mut(|a, b| a.line == b.line) {
        for place in 0..line.len() {
            let Kind::Numeric(text) = &line[place].kind else { continue };
            let leads_row = line.get(place + 1).is_some_and(is_ply) && (place == 0 || !is_remark(&line[place - 1]));
            line[place].kind = match text.parse() {
                _ if are_moves => Kind::Move(text.clone()),
                Ok(number) if leads_row || place == 0 && Some(number) == next_row => {
                    next_row = Some(number + 1);
                    Kind::Number { number, second_ply: false }
                }
                _ => Kind::Remark(text.clone()),
            };
        }
    }
}

/// How surely each token of a line is a move, if it looks like one.
fn standings(line: &[&Token]) -> Vec<Standing> {
    let is_prose = line.iter().any(|token| is_remark(token));
    let mut standings = Vec::with_capacity(line.len());
    for run in line.chunk_by(|a, b| !is_remark(a) && !is_remark(b) && !matches!(b.kind, Kind::Number { .. })) {
        let (start, plies) = (standings.len(), run.iter().filter(|token| is_ply(token)).count());
        let (before, ends_line) = (&line[..start], start + run.len() == line.len());
        let follows_a_ply = matches!(before, [.., ply, _] if is_ply(ply));
        let ends_a_list = ends_line && before.iter().rev().take(MOST_WORDS).filter(|token| is_ply(token)).count() > 2;
        let standing = match plies {
            _ if !is_prose || matches!(run[0].kind, Kind::Number { .. }) => Standing::Certain,
            ..4 if is_remark(line[0]) && !ends_line => Standing::Unlikely,
            2.. => Standing::Likely,
            _ if start == 0 || follows_a_ply || ends_a_list => Standing::Likely,
            _ => Standing::Unlikely,
        };
        standings.resize(start + run.len(), standing);
    }
    standings
}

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

fn turns(tokens: &[Token], main_line: &[usize]) -> Vec<Turn> {
    let mut turns = vec![Turn { number: None, line: 0, plies: Vec::new(), remark: None }];
    for &place in main_line {
        let (token, last) = (&tokens[place], turns.len() - 1);
        match token.kind {
            Kind::Number { number, second_ply: true } if turns[last].number.is_some_and(|(n, _)| n == number) => {}
            Kind::Number { number, second_ply } => {
                let number = Some((number, if second_ply { 1 } else { 2 }));
                turns.push(Turn { number, line: token.line, plies: Vec::new(), remark: None });
            }
            Kind::Remark(_) => turns[last].remark = turns[last].remark.or(Some(place)),
            _ if is_ply(token) => turns[last].plies.push(place),
            _ => {}
        }
    }
    turns
}

fn demote(token: &mut Token) {
    if let Kind::Move(text) = &mut token.kind {
        token.kind = Kind::Remark(std::mem::take(text));
    }
}

/// Makes remarks of the point names that belong to prose.
fn drop_prose(tokens: &mut [Token], main_line: &[usize], turns: &mut [Turn]) {
    let mut standing = vec![Standing::Certain; tokens.len()];
    for places in main_line.chunk_by(|&a, &b| tokens[a].line == tokens[b].line) {
        let line: Vec<_> = places.iter().map(|&place| &tokens[place]).collect();
        places.iter().zip(standings(&line)).for_each(|(&place, found)| standing[place] = found);
    }
    let first_numbered = turns.iter().filter(|turn| !turn.plies.is_empty()).find_map(|turn| turn.number);
    let is_numbered = first_numbered.is_some_and(|(number, _)| number != 2);
    let numbers: Vec<_> = turns.iter().map(|turn| turn.number.map(|(number, _)| number)).collect();
    let opens =
        |turn: &Turn| turn.number == Some((1, 2)) && turn.plies.iter().any(|&ply| standing[ply] == Standing::Certain);
    // Two games would have been split, so a move 1 before another is part of a title.
    let title = turns.iter().rposition(opens).filter(|&nth| !numbers[..nth].contains(&Some(2))).unwrap_or(0);
    for (nth, turn) in turns.iter_mut().enumerate() {
        let at_least = |least| turn.plies.iter().filter(|&&place| standing[place] <= least).count();
        let (certain, likely) = (at_least(Standing::Certain), at_least(Standing::Likely));
        let kept = match turn.number {
            None if is_numbered => certain,
            Some(_) if nth < title && turn.remark.is_some() => 0,
            Some((_, room)) if certain > room => likely,
            Some((number, room)) if numbers.get(nth + 1) == Some(&Some(number + 1)) => room,
            Some((_, room)) => room.min(likely),
            None => likely,
        };
        // Of equally doubtful names, the last is the move: a remark follows the ply that it is about.
        turn.plies.sort_by_key(|&place| (standing[place], tokens[place].line != turn.line, Reverse(place)));
        turn.plies.drain(kept.min(turn.plies.len())..).for_each(|place| demote(&mut tokens[place]));
    }
    for &place in main_line {
        // A capture in prose, such as `takes d6`, counts only if it follows a ply at once.
        if standing[place] == Standing::Unlikely
            && !is_ply(&tokens[place])
            && !tokens[..place].last().is_some_and(is_ply)
        {
            demote(&mut tokens[place]);
        }
    }
}

/// One warning for each run of remarks on a line.
fn remarks(tokens: &[Token], main_line: &[usize]) -> Vec<Problem> {
    let word = |&place: &usize| if let Kind::Remark(word) = &tokens[place].kind { Some(word.as_str()) } else { None };
    let runs = main_line.chunk_by(|a, b| word(a).is_some() && word(b).is_some() && tokens[*a].line == tokens[*b].line);
    let warning = |run: &[usize]| {
        let text = run.iter().take(MOST_WORDS).map(word).collect::<Option<Vec<_>>>()?.join(" ");
        // PlayOK's page has this link beside the moves.
        (text != "TXT").then(|| Cause::Remark(excerpt(&text)).at(tokens[run[0]].line, None))
    };
    runs.filter_map(warning).collect()
}

/// What sifting has found.
pub struct Sifted {
    pub warnings: Vec<Problem>,
    /// The line and the text of a word that stands for a ply, but is no move. The tokens now end before it.
    pub garbled: Option<(usize, String)>,
}

/// Leaves only the game's moves as [`Kind::Move`].
pub fn sift(tokens: &mut Vec<Token>) -> Sifted {
    settle_numbers(tokens);
    let main_line = main_line(tokens);
    let mut turns = turns(tokens, &main_line);
    drop_prose(tokens, &main_line, &mut turns);
    let mut sifted = Sifted { warnings: remarks(tokens, &main_line), garbled: None };

    // A lost ply swaps the colours of all that follow, and while men are placed nothing else would show it.
    let in_pairs = 2 * turns.iter().filter(|turn| turn.plies.len() == 2).count() >= turns.len() - 1;
    let black_begins = |nth| nth == 1 && tokens.iter().any(|token| sets_up(&token.kind));
    for (nth, pair) in turns.windows(2).enumerate().filter(|_| in_pairs) {
        let (Some((number, 2)), Some((next, 2))) = (pair[0].number, pair[1].number) else { continue };
        if next > number + 1 && pair.iter().all(|turn| turn.plies.len() == 2) {
            sifted.warnings.push(Cause::SkippedMove(number + 1).at(pair[1].line, None));
        }
        if pair[0].plies.len() != 1 || next != number + 1 || pair[1].plies.is_empty() || black_begins(nth) {
            continue;
        }
        if let Some((place, Kind::Remark(word))) = pair[0].remark.map(|place| (place, &tokens[place].kind)) {
            let line = tokens[place].line;
            sifted.garbled = Some((line, excerpt(word)));
            sifted.warnings.retain(|warning| warning.line < line);
            tokens.truncate(place);
            break;
        }
        sifted.warnings.push(Cause::HalfMove(number).at(pair[0].line, None));
    }
    sifted
}

fn sets_up(kind: &Kind) -> bool {
    match kind {
        Kind::Tag(name, _) => words::plain(name) == "fen",
        _ => matches!(kind, Kind::Position(_)),
    }
}

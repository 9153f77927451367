//! What the move numbers say: how many plies belong between two of them, and where one is missing.

use super::tokens::{Kind, Token};
use super::{prose, words};

/// The tokens from one move number to the next.
pub struct Turn {
    /// The move number, and the plies that it has room for.
    pub number: Option<(u32, usize)>,
    pub line: usize,
    /// The places of its plies among the tokens.
    pub plies: Vec<usize>,
    pub remark: Option<usize>,
}

impl Turn {
    pub fn precedes(&self, next: &Self) -> bool {
        self.number
            .zip(next.number)
            .is_some_and(|((number, _), (next, _))| next == number + 1)
    }
}

/// Settles what bare numbers are: moves in a game that names no point, and otherwise row numbers or
/// remarks.
pub fn settle_numbers(tokens: &mut [Token]) {
    /// So many numbers in a row are no part of a sentence.
    const LIST: usize = 4;
    let is_numeric = |token: &Token| matches!(token.kind, Kind::Numeric(_));
    let lines = || tokens.chunk_by(|a, b| a.line == b.line);
    let outside_prose =
        || lines().flat_map(|line| line.iter().take_while(|token| !token.is_remark()));
    let numbers = outside_prose().filter(|token| is_numeric(token)).count();
    let names = outside_prose().filter_map(Token::played).count();
    let is_numbered = tokens
        .iter()
        .any(|token| matches!(token.kind, Kind::Number { number: 1, .. }));
    let is_list = numbers > 1 && !tokens.iter().any(Token::is_remark)
        || tokens.windows(LIST).any(|run| run.iter().all(is_numeric))
        || outside_prose().any(|token| token.is_openspiel);
    let are_moves = if is_numbered {
        numbers > 2 * names
    } else {
        names == 0 && is_list
    };
    let mut next_row = 1;
    for line in tokens.chunk_by_mut(|a, b| a.line == b.line) {
        let is_plain = !line.iter().any(Token::is_remark);
        let has_both_plies = line
            .get(1..3)
            .is_some_and(|plies| plies.iter().all(Token::is_ply));
        // A number that leads a sentence and continues no rows is part of that sentence.
        let may_be_row =
            |number, next_row| is_plain || !is_numbered && (number == next_row || has_both_plies);
        for place in 0..line.len() {
            let Kind::Numeric(text) = &line[place].kind else {
                continue;
            };
            let leads_row = line.get(place + 1).is_some_and(Token::is_ply)
                && (place == 0 || !line[place - 1].is_remark());
            line[place].kind = match text.parse() {
                _ if are_moves => Kind::Move(text.clone()),
                Ok(number)
                    if may_be_row(number, next_row)
                        && (leads_row || place == 0 && number > 1 && number == next_row) =>
                {
                    next_row = number + 1;
                    Kind::Number {
                        number,
                        second_ply: false,
                    }
                }
                _ => Kind::Remark(text.clone()),
            };
        }
    }
}

/// Makes a remark of each move number that a remark looks back on, as in `3. b4 was the other way`.
pub fn drop_quoted_numbers(tokens: &mut [Token], main_line: &[usize]) {
    let mut completed = 0;
    let mut last = None;
    let first_ply = tokens.iter().position(Token::is_ply);
    let mut quoted = Vec::new();
    for stretch in main_line.chunk_by(|_, &next| !tokens[next].is_number()) {
        let start = stretch[0];
        let Kind::Number { number, second_ply } = tokens[start].kind else {
            continue;
        };
        let is_remark_here =
            |place: usize| tokens[place].is_remark() && tokens[place].line == tokens[start].line;
        let follows_remark = start.checked_sub(1).is_some_and(is_remark_here);
        let comments_on_list = last.is_none()
            && prose::speaks_of_move(&tokens[start + 1..])
            && first_ply < Some(start);
        if comments_on_list
            || number <= completed
                && (follows_remark || stretch.iter().any(|&place| is_remark_here(place)))
        {
            quoted.push((start, number));
        } else if !follows_remark {
            let before_prose = stretch
                .iter()
                .map(|&place| &tokens[place])
                .take_while(|token| !token.is_remark());
            if before_prose.filter(|token| token.is_ply()).count() + usize::from(second_ply) >= 2 {
                completed = number;
            } else if last.is_some_and(|last| last + 1 == number) {
                completed = number - 1;
            }
            last = Some(number);
        }
    }
    for (place, number) in quoted {
        tokens[place].kind = Kind::Remark(format!("{number}."));
    }
}

pub fn turns(tokens: &[Token], main_line: &[usize]) -> Vec<Turn> {
    let mut turns = vec![Turn {
        number: None,
        line: 0,
        plies: Vec::new(),
        remark: None,
    }];
    for &place in main_line {
        let token = &tokens[place];
        let last = turns.len() - 1;
        match token.kind {
            Kind::Number {
                number,
                second_ply: true,
            } if turns[last].number.is_some_and(|(n, _)| n == number) => {}
            Kind::Number { number, second_ply } => {
                let number = Some((number, if second_ply { 1 } else { 2 }));
                turns.push(Turn {
                    number,
                    line: token.line,
                    plies: Vec::new(),
                    remark: None,
                });
            }
            Kind::Remark(_) => turns[last].remark = turns[last].remark.or(Some(place)),
            _ if token.is_ply() => turns[last].plies.push(place),
            _ => {}
        }
    }
    // Some write the number before each of its two plies: `1. f4 1. b4`.
    turns.dedup_by(|second, first| {
        let is_one_turn =
            first.number == second.number && first.plies.len() == 1 && second.plies.len() == 1;
        if is_one_turn {
            first.plies.append(&mut second.plies);
            first.remark = first.remark.or(second.remark);
        }
        is_one_turn
    });
    turns
}

/// The line of a table's heading that has Black's column before White's, if the moves come after
/// one.
pub fn swapped_columns(tokens: &[Token]) -> Option<usize> {
    let head = tokens.split(Token::is_ply).next()?;
    let has_start = head
        .iter()
        .any(|token| matches!(token.kind, Kind::Tag(..) | Kind::Position(_)));
    let is = |token: &Token, word| {
        token
            .remark()
            .is_some_and(|remark| remark.eq_ignore_ascii_case(word))
    };
    let swapped = head
        .array_windows()
        .find(|[left, right]| is(left, "black") && is(right, "white") && left.line == right.line);
    swapped.filter(|_| !has_start).map(|[left, _]| left.line)
}

/// A place where the move numbers show that something is lost.
pub enum Gap {
    /// The move with this number.
    Move { number: u32, line: usize },
    /// The second ply of the move with this number. A remark may stand in its place.
    Ply {
        number: u32,
        line: usize,
        remark: Option<usize>,
    },
}

/// A lost ply swaps the colours of all that follow, and while men are placed nothing else would
/// show it.
pub fn gaps(tokens: &[Token], turns: &[Turn]) -> Vec<Gap> {
    let in_pairs = 2 * turns.iter().filter(|turn| turn.plies.len() == 2).count() >= turns.len() - 1;
    let sets_up = |token: &Token| match &token.kind {
        Kind::Tag(name, _) => words::plain(name) == "fen",
        kind => matches!(kind, Kind::Position(_)),
    };
    let black_begins = |nth| nth == 1 && tokens.iter().any(sets_up);
    let gap = |(nth, [turn, following]): (usize, &[Turn; 2])| {
        let (Some((number, 2)), Some((next, 2))) = (turn.number, following.number) else {
            return None;
        };
        match (turn.plies.len(), following.plies.len()) {
            (2, 2) if next > number + 1 => Some(Gap::Move {
                number: number + 1,
                line: following.line,
            }),
            (1, 1..) if next == number + 1 && !black_begins(nth) => Some(Gap::Ply {
                number,
                line: turn.line,
                remark: turn.remark,
            }),
            _ => None,
        }
    };
    turns
        .array_windows()
        .enumerate()
        .filter(|_| in_pairs)
        .filter_map(gap)
        .collect()
}

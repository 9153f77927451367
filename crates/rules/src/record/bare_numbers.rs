//! Settles what each number in a game is: a move, a move number, or part of a remark.

use super::prose;
use super::tokens::{Kind, Token, count_plies};

/// So many numbers in a row are no part of a sentence.
const LIST: usize = 4;

fn is_numeric(token: &Token) -> bool {
    matches!(token.kind, Kind::Numeric(_))
}

/// Gives each [`Kind::Numeric`] its meaning. They are moves in a game that names no points, and
/// otherwise the numbers of rows or parts of remarks.
pub fn settle(tokens: &mut [Token]) {
    let has_move_numbers = tokens
        .iter()
        .any(|token| matches!(token.kind, Kind::Number { number: 1, .. }));
    if are_moves(tokens, has_move_numbers) {
        for token in tokens {
            if let Kind::Numeric(text) = &token.kind {
                token.kind = Kind::Move(text.clone());
            }
        }
    } else {
        settle_rows(tokens, has_move_numbers);
    }
}

/// Whether the game writes its moves in numbers.
fn are_moves(tokens: &[Token], has_move_numbers: bool) -> bool {
    let mut numbers = 0;
    let mut names = 0;
    let mut is_openspiel = false;
    for line in tokens.chunk_by(|a, b| a.line == b.line) {
        // What follows a remark on its line may be part of that remark.
        for token in line.iter().take_while(|token| !token.is_remark()) {
            match token.kind {
                Kind::Numeric(_) => numbers += 1,
                Kind::Move(_) => names += 1,
                _ => {}
            }
            is_openspiel |= token.is_openspiel;
        }
    }
    if has_move_numbers {
        return numbers > 2 * names;
    }
    if names > 0 {
        return false;
    }
    let is_bare_list = numbers > 1 && !tokens.iter().any(Token::is_remark);
    let has_long_run = tokens.windows(LIST).any(|run| run.iter().all(is_numeric));
    is_bare_list || has_long_run || is_openspiel
}

/// Makes a move number of each number that begins a row of a table, and a remark of the others.
fn settle_rows(tokens: &mut [Token], has_move_numbers: bool) {
    let mut next_row = 1;
    for line in tokens.chunk_by_mut(|a, b| a.line == b.line) {
        let has_remark = line.iter().any(Token::is_remark);
        let has_both_plies = line.len() >= 3 && line[1].is_ply() && line[2].is_ply();
        for index in 0..line.len() {
            let Kind::Numeric(text) = &line[index].kind else {
                continue;
            };
            let follows_remark = index > 0 && line[index - 1].is_remark();
            let leads_ply = line.get(index + 1).is_some_and(Token::is_ply) && !follows_remark;
            let is_row_number = |number: u32| {
                let is_next = number == next_row;
                // On a line with a remark, it is part of the remark unless the line fits a table.
                let fits_table = !has_move_numbers && (is_next || has_both_plies);
                if has_remark && !fits_table {
                    return false;
                }
                leads_ply || (index == 0 && number > 1 && is_next)
            };
            line[index].kind = match text.parse() {
                Ok(number) if is_row_number(number) => {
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

/// Makes a remark of each move number that a remark only quotes, as in `3. b4 was the other way`.
pub fn drop_quoted(tokens: &mut [Token], main_line: &[usize]) {
    let first_ply = tokens.iter().position(Token::is_ply);
    // The number of the last move that has both its plies.
    let mut completed = 0;
    // The last move number that was the game's own.
    let mut last = None;
    let mut quoted = Vec::new();
    // Each stretch runs from one move number to the next.
    for stretch in main_line.chunk_by(|_, &next| !tokens[next].is_number()) {
        let start = stretch[0];
        let Kind::Number { number, second_ply } = tokens[start].kind else {
            continue;
        };
        let is_remark_on_line =
            |index: usize| tokens[index].is_remark() && tokens[index].line == tokens[start].line;
        let follows_remark = start > 0 && is_remark_on_line(start - 1);
        let is_in_remark = follows_remark || stretch.iter().any(|&index| is_remark_on_line(index));
        let looks_back = number <= completed && is_in_remark;
        let comments_on_bare_list = last.is_none()
            && first_ply < Some(start)
            && prose::speaks_of_move(&tokens[start + 1..]);
        if looks_back || comments_on_bare_list {
            quoted.push((start, number));
        } else if !follows_remark {
            let stretch = stretch.iter().map(|&index| &tokens[index]);
            let plies = count_plies(stretch.take_while(|token| !token.is_remark()));
            let plies_to_complete = if second_ply { 1 } else { 2 };
            if plies >= plies_to_complete {
                completed = number;
            } else if last.is_some_and(|last| last + 1 == number) {
                completed = number - 1;
            }
            last = Some(number);
        }
    }
    for (index, number) in quoted {
        tokens[index].kind = Kind::Remark(format!("{number}."));
    }
}

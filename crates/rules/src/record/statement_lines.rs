//! The lines of text that state a game's rules, start or result, such as `flying no`.

use super::start_names;
use super::statement::{self, Statement};
use super::tokens::{Kind, TokenLine};
use super::words::{self, is_gap};
use crate::Colour;

/// The longest that such a line is, in bytes.
const LONGEST_LINE: usize = 200;

/// `text` without the quotes, brackets and empty cells round it.
fn bare(text: &str) -> &str {
    text.trim_matches(|c| is_gap(c) || matches!(c, ';' | '[' | ']' | '*' | '\'' | '.'))
}

/// What `text` states, if it is one phrase or a name with its value.
fn read(text: &str) -> Vec<Statement> {
    let text = bare(text);
    if let Some(statement) = statement::phrase(text) {
        return vec![statement];
    }
    if let Some((name, value)) = text.split_once([':', '=']) {
        return statement::read(name, bare(value));
    }
    // Without a sign the line may be a remark, such as `flying now`. So its value must fit.
    for (at, _) in text.match_indices(|c| is_gap(c) || c == ';').take(4) {
        let (name, value) = text.split_at(at);
        let value = bare(value);
        let statements = statement::read(name, value);
        // `Variant B` heads a line of analysis, but `variant zhiqi` names another game.
        let is_other_game = words::key(name) == "variant" && value.len() > 3;
        let fits = |statement: &Statement| match statement {
            Statement::Setting(_) => !value.contains(is_gap),
            _ => statement.is_readable() || (is_other_game && !value.contains(is_gap)),
        };
        if !statements.is_empty() && statements.iter().all(fits) {
            return statements;
        }
    }
    Vec::new()
}

/// What a line states, if it does nothing else. It may be a list, as in `men 12, no flying`.
fn statements(text: &str) -> Vec<Statement> {
    let parts: Vec<_> = bare(text).split([',', ';']).map(read).collect();
    if parts.iter().any(Vec::is_empty) {
        return read(text);
    }
    parts.concat()
}

/// The result in a line of Game::Merrills, such as `result white resign`.
fn result(text: &str) -> Option<&'static str> {
    let words: Vec<&str> = text.split_whitespace().collect();
    match words[..] {
        ["result", "draw", "agreement"] => Some("1/2-1/2"),
        ["result", winner, "resign" | "timeout"] => match words::colour(winner)? {
            Colour::White => Some("1-0"),
            Colour::Black => Some("0-1"),
        },
        _ => None,
    }
}

/// Takes a line that is a statement, and gives what is left to be read word by word.
pub fn take<'a>(text: &'a str, line: &mut TokenLine) -> &'a str {
    // A comment or a variation states nothing, whatever its words.
    if text.starts_with(['{', '(', ';']) {
        return text;
    }
    if let Some((label, value)) = text.split_once([':', '='])
        && !label.contains('{')
        && label.len() <= LONGEST_LINE
        && let value = value.trim_start_matches(is_gap)
        && start_names::is_given(label, value)
    {
        if value.is_empty() || start_names::begins_with_position(value) {
            return value;
        }
        line.push(Kind::Position(start_names::position(value)));
        return "";
    }
    // The moves or a comment may follow on the same line.
    let end = [" 1.", "{"]
        .into_iter()
        .filter_map(|start| text.find(start))
        .min();
    let (head, moves) = text.split_at(end.unwrap_or(text.len()));
    if head.len() > LONGEST_LINE || head.split(is_gap).any(words::names_point) {
        return text;
    }
    if let Some(result) = result(head) {
        line.push(Kind::Result(result));
        return moves.trim_start();
    }
    let statements = statements(head);
    if statements.is_empty() {
        return text;
    }
    for statement in statements {
        line.push(Kind::Statement(statement));
    }
    moves.trim_start()
}

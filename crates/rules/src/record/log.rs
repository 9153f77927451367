//! The lines of an engine's log, and the settings at the top of Sanmill's bug reports.

use super::point_order::FEN_ORDER;
use super::settings::{self, Setting};
use super::tokens::{Kind, TokenLine};
use super::{phrases, words};
use crate::text::{is_blank, is_dash};
use crate::{Board, Point};

/// The first words of the lines that do not belong to the game.
const ENGINE_TALK: [&str; 9] = [
    "go",
    "info",
    "bestmove",
    "uci",
    "uciok",
    "ucinewgame",
    "isready",
    "readyok",
    "setoption",
];

/// How much a logger may put before a command, in characters.
const LONGEST_PREFIX: usize = 160;

/// Whether `text`, which follows `prefix` on its line, begins with a command.
fn is_command(prefix: &str, text: &str) -> bool {
    let mut words = text.split(is_blank).filter(|word| !word.is_empty());
    let first = words.next().unwrap_or_default();
    match (first, words.next()) {
        ("position", Some("fen" | "startpos")) | ("setoption", Some("name")) => true,
        // Words such as `go` occur in remarks too. So they count only at the start of a line, or
        // after what looks like a logger's prefix.
        _ if ENGINE_TALK.contains(&first) => {
            let prefix = prefix.trim_end();
            prefix.is_empty() || prefix.ends_with(ends_prefix)
        }
        _ => false,
    }
}

fn ends_prefix(c: char) -> bool {
    matches!(c, ':' | '<' | '>' | ']')
}

/// The command on a line, after any prefix such as `I/Engine(42): input:`.
fn command(line: &str) -> Option<&str> {
    let mut may_begin_word = true;
    for (at, c) in line.char_indices().take(LONGEST_PREFIX + 1) {
        let (prefix, text) = line.split_at(at);
        if may_begin_word && c.is_alphabetic() && is_command(prefix, text) {
            // A logger writes neither moves nor comments, so with those the line is a game's.
            let has_comment = prefix.contains(['{', ';']);
            if has_comment || prefix.split(words::is_gap).any(words::names_point) {
                return None;
            }
            return Some(text);
        }
        may_begin_word = is_blank(c) || ends_prefix(c);
    }
    None
}

/// The name and value of `setoption name N value V`, `N = V`, or two cells of a table.
fn assignment(line: &str) -> Option<(&str, &str)> {
    let separators = ['=', ':', ',', ';', '\t'];
    let (name, value) = match line.strip_prefix("setoption") {
        Some(rest) => rest
            .trim_start()
            .strip_prefix("name")?
            .split_once("value")?,
        None => line.split_once(separators)?,
    };
    Some((
        name.trim_matches(words::is_gap),
        value.trim_matches(|c| words::is_gap(c) || separators.contains(&c)),
    ))
}

/// Takes a line of settings or of engine talk. Of any other line, it gives the part that may
/// belong to a game.
pub fn take<'a>(text: &'a str, line: &mut TokenLine) -> &'a str {
    let command = command(text);
    if let Some((name, value)) = assignment(command.unwrap_or(text)) {
        if let Some(setting) = Setting::new(name, value) {
            line.push(Kind::Setting(setting));
            return "";
        }
        if settings::changes_no_rule(name) && !words::names_point(value) {
            return "";
        }
    }
    match command {
        Some(position) if position.starts_with("position") => take_unknown_fen(position, line),
        Some(talk) => {
            line.push(Kind::Remark(talk.to_owned()));
            ""
        }
        None => text,
    }
}

/// Takes the start of `position fen X moves ...` if X looks like no position, so that it is refused
/// and not passed over. Gives the rest.
fn take_unknown_fen<'a>(command: &'a str, line: &mut TokenLine) -> &'a str {
    let after_position = command["position".len()..].trim_start_matches(is_blank);
    let Some(fen) = after_position.strip_prefix("fen") else {
        return command;
    };
    let fen = fen.trim_start_matches(words::is_gap);
    if fen.is_empty() || phrases::take_position(fen).is_some() {
        return command;
    }
    let (fen, moves) = fen.split_at(fen.find("moves").unwrap_or(fen.len()));
    line.push(Kind::Position(fen.trim_end().to_owned()));
    moves
}

/// Takes a move of Sanmill's old logs off the front of `text`: `(2,5)`, `(2,5)->(3,5)` or `-(2,3)`.
pub fn take_old_move(text: &str) -> Option<(Kind, &str)> {
    if let Some(capture) = text.strip_prefix(is_dash) {
        let (victim, rest) = take_old_point(capture)?;
        return Some((Kind::Move(format!("x{victim}")), rest));
    }
    let (first, rest) = take_old_point(text)?;
    if let Some(after_dash) = rest.trim_start().strip_prefix(is_dash)
        && let Some(after_arrow) = after_dash.strip_prefix('>')
        && let Some((to, rest)) = take_old_point(after_arrow.trim_start())
    {
        return Some((Kind::Move(format!("{first}-{to}")), rest));
    }
    Some((Kind::Move(first), rest))
}

/// Takes `(ring,place)` off the front of `text`, and gives our name for the point and the rest.
/// A point that is off the board stays as it was written, for the replay to refuse.
fn take_old_point(text: &str) -> Option<(String, &str)> {
    let (written, rest) = text.split_at_checked(5)?;
    let &[b'(', ring @ b'0'..=b'9', b',', place @ b'0'..=b'9', b')'] = written.as_bytes() else {
        return None;
    };
    if !matches!(ring, b'1'..=b'3') || !matches!(place, b'1'..=b'8') {
        return Some((written.to_owned(), rest));
    }
    let index = usize::from(8 * (ring - b'1') + (place - b'1'));
    let point = Point::new(FEN_ORDER[index])?;
    Some((Board::Nine.name(point), rest))
}

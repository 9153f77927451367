//! The names under which a tag, a field of JSON or a line gives a game's start.

use super::{malom, phrases, words};

/// How surely a name means the start, and not a later position. The surest sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sureness {
    /// Such as `setup_fen`.
    Start,
    /// Such as `FEN`.
    Position,
    /// Any other name, if its value is a position.
    Unnamed,
}

fn has_any(key: &str, parts: &[&str]) -> bool {
    parts.iter().any(|part| key.contains(part))
}

/// Whether this [key](words::key) is one such as `initialposition`.
fn names_start(key: &str) -> bool {
    let begins = ["start", "init", "setup", "root"]
        .iter()
        .any(|word| key.starts_with(word));
    let ends = ["fen", "position", "pos", "board", "state"]
        .iter()
        .any(|word| key.ends_with(word));
    begins && ends
}

/// Whether a line of `label`, a colon and `value` is meant to give the start.
pub fn is_given(label: &str, value: &str) -> bool {
    let key = words::key(label);
    match key.as_str() {
        "fen" | "mfen" => true,
        // These may head a remark too. But `W:a1,d1 B:g7` lists men.
        "position" | "start" | "setup" => {
            begins_with_position(value) || (value.contains(':') && words::names_point(value))
        }
        _ => label.split_whitespace().count() <= 2 && names_start(&key),
    }
}

pub fn begins_with_position(text: &str) -> bool {
    phrases::take_position(text).is_some()
}

/// Whether `text` is a position in any form, and no more.
pub fn is_position(text: &str) -> bool {
    let is_whole = phrases::take_position(text).is_some_and(|(_, rest)| rest.trim().is_empty());
    is_whole || malom::is_malom(text)
}

/// Whether `value` is a count, a time or a switch, which `Start` and `SetUp` may also hold.
fn is_no_board(value: &str) -> bool {
    let has_only_digits = value
        .chars()
        .all(|c| c.is_ascii_digit() || "-+:./ TZ".contains(c));
    let is_short = value.len() < 16 || value.contains(':');
    (has_only_digits && is_short) || matches!(value, "true" | "false")
}

/// How surely `value` under this `name` is the game's start. `None` if it is something else.
pub fn sureness(name: &str, value: &str) -> Option<Sureness> {
    let key = words::key(name);
    let value = value.trim();
    match key.as_str() {
        _ if value.is_empty() => None,
        _ if names_start(&key) => Some(Sureness::Start),
        "start" | "setup" | "initial" if !is_no_board(value) => Some(Sureness::Start),
        "origin" if begins_with_position(value) => Some(Sureness::Start),
        "fen" | "mfen" | "boardfen" => Some(Sureness::Position),
        "position" if !is_no_board(value) => Some(Sureness::Position),
        "board" if value.len() >= 16 => Some(Sureness::Position),
        _ if has_any(
            &key,
            &["final", "end", "current", "after", "last", "result"],
        ) =>
        {
            None
        }
        _ if is_position(value) => Some(Sureness::Unnamed),
        _ => None,
    }
}

/// The text of the position that `value` gives. That is `startpos` for a word such as `standard`.
pub fn position(value: &str) -> String {
    match words::key(value).as_str() {
        "start" | "standard" | "initial" | "default" | "empty" => "startpos".to_owned(),
        _ => value.trim().to_owned(),
    }
}

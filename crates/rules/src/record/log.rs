//! The lines of an engine's log, and the settings at the top of Sanmill's bug reports.

use super::settings::{self, Setting};
use super::tokens::{Kind, TokenLine};
use super::words;
use crate::text::is_blank;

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

/// Whether `text` begins with a command. Words such as `go` count only where a logger's `prefix` can have ended.
fn is_command(prefix: &str, text: &str) -> bool {
    let mut words = text.split(is_blank).filter(|word| !word.is_empty());
    match (words.next().unwrap_or_default(), words.next()) {
        ("position", Some("fen" | "startpos")) | ("setoption", Some("name")) => true,
        (word, _) => {
            ENGINE_TALK.contains(&word)
                && prefix
                    .trim_end()
                    .chars()
                    .next_back()
                    .is_none_or(ends_prefix)
        }
    }
}

fn ends_prefix(c: char) -> bool {
    matches!(c, ':' | '<' | '>' | ']')
}

/// The command on a line, after any prefix such as `I/Engine(42): input:`.
fn command(line: &str) -> Option<&str> {
    let gaps = line
        .char_indices()
        .take(LONGEST_PREFIX)
        .filter(|&(_, c)| is_blank(c) || ends_prefix(c));
    let starts = [0].into_iter().chain(gaps.map(|(at, c)| at + c.len_utf8()));
    let mut splits = starts
        .map(|at| line.split_at(at))
        .filter(|(_, text)| text.starts_with(char::is_alphabetic));
    let (prefix, command) = splits.find(|&(prefix, text)| is_command(prefix, text))?;
    // A logger writes neither moves nor comments.
    let is_game =
        prefix.contains(['{', ';']) || prefix.split(words::is_gap).any(words::names_point);
    (!is_game).then_some(command)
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

/// Takes a line of settings or of engine talk. Of any other it gives what may belong to a game.
pub fn take<'a>(text: &'a str, line: &mut TokenLine) -> &'a str {
    let command = command(text);
    match (assignment(command.unwrap_or(text)), command) {
        (Some((name, value)), _) if let Some(setting) = Setting::new(name, value) => {
            line.push(Kind::Setting(setting));
        }
        (Some((name, value)), _)
            if settings::changes_no_rule(name) && !words::names_point(value) => {}
        (_, Some(position)) if position.starts_with("position") => return position,
        (_, Some(talk)) => _ = line.push(Kind::Remark(talk.to_owned())),
        (_, None) => return text,
    }
    ""
}

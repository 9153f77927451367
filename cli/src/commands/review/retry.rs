//! The command that takes a reviewed game up again.

use merels_rules::record::Notation;
use merels_rules::{NamedRules, Rules};
use std::path::Path;

/// The path as one word of a command, or `FILE` for standard input and for a name that shells would read differently.
fn file_word(path: &Path) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "/._-".contains(c);
    let is_quotable = |c: char| is_plain(c) || " ()[]',+&#~:".contains(c);
    match path.to_str().filter(|name| !name.starts_with('-')) {
        Some(name) if name.chars().all(is_plain) => name.to_owned(),
        Some(name) if name.chars().all(is_quotable) => format!("\"{name}\""),
        _ => "FILE".to_owned(),
    }
}

/// Plays game number `game` of the file from just before `ply`. `rules` are given if options had a say in them.
pub fn command(
    path: &Path,
    notation: Option<Notation>,
    rules: Option<Rules>,
    game: usize,
    ply: usize,
) -> String {
    let file = file_word(path);
    let game = if game > 1 {
        format!(" --game {game}")
    } else {
        String::new()
    };
    let notation = notation
        .map(|notation| format!(" --notation {notation}"))
        .unwrap_or_default();
    // A name says every rule, so it also overrides a tag that departs from the usual game.
    let options = |rules: Rules| {
        NamedRules::of(rules).map_or(rules.flags(), |named| format!(" --rules {}", named.name))
    };
    format!(
        "merels play --from {file}{game} --ply {ply}{notation}{}",
        rules.map(options).unwrap_or_default()
    )
}

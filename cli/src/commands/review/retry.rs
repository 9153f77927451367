//! The command that takes a reviewed game up again.

use merels_rules::record::Notation;
use merels_rules::{NamedRules, Rules, is_obeyed};
use merels_tables::quoted;
use std::path::Path;

/// The path as one word of a shell's command. `FILE` stands for standard input, for a name that
/// would be read as an option, and for a name that cannot be printed.
fn file_word(path: &Path) -> String {
    match path.to_str() {
        Some(name) if !name.starts_with('-') && !name.contains(is_obeyed) => quoted(path),
        _ => "FILE".to_owned(),
    }
}

/// The command that plays game number `game` of the file from just before `ply`. It names the
/// `rules` if they are given, which they should be if the review had rule options.
pub fn command(
    path: &Path,
    notation: Option<Notation>,
    rules: Option<Rules>,
    game: usize,
    ply: usize,
) -> String {
    let mut command = format!("merels play --from {}", file_word(path));
    if game > 1 {
        command += &format!(" --game {game}");
    }
    command += &format!(" --ply {ply}");
    if let Some(notation) = notation {
        command += &format!(" --notation {notation}");
    }
    if let Some(rules) = rules {
        // A name is better than flags. It sets every rule, so it overrides any tag in the record.
        match NamedRules::of(rules) {
            Some(named) => command += &format!(" --rules {}", named.name),
            None => command += &rules.flags(),
        }
    }
    command
}

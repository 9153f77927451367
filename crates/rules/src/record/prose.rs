//! How surely a point's name is a move, by the words round it on its line.

use super::tokens::{Kind, Token};
use super::words;

/// The most words of a remark that are looked at.
pub const LONGEST_REMARK: usize = 40;
/// So many names in a row are a list of moves, whatever is said round them.
const LIST: usize = 4;

const COMPARATIVES: [&str; 6] = ["better", "safer", "stronger", "best", "besser", "sicherer"];
const CONDITIONALS: [&str; 9] = [
    "would", "should", "could", "might", "instead", "why", "wäre", "hätte", "statt",
];

#[derive(Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
pub enum Standing {
    Certain,
    Likely,
    Unlikely,
}

/// The words of the remark that these tokens begin with, in lower case and without punctuation.
fn remark<'a>(tokens: impl Iterator<Item = &'a Token>) -> impl Iterator<Item = String> {
    let word = |written| {
        words::plain(written)
            .trim_matches(|c: char| !c.is_alphanumeric())
            .to_owned()
    };
    tokens
        .map_while(Token::remark)
        .take(LONGEST_REMARK)
        .map(word)
}

/// Whether the remark after a move is about one that was not played: `b4 would have been safer`.
fn is_hindsight<'a>(after: impl Iterator<Item = &'a Token>) -> bool {
    let words: Vec<String> = remark(after).take(3).collect();
    match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["wäre" | "hätte", ..] | ["would", ..] | ["could" | "might", "have", "been"] => true,
        ["was" | "is" | "war" | "ist", word, ..] => COMPARATIVES.contains(&word),
        _ => false,
    }
}

fn begins_with_verb<'a>(tokens: impl Iterator<Item = &'a Token>) -> bool {
    let is_verb = |word: String| {
        matches!(&*word, "is" | "was" | "ist" | "war") || CONDITIONALS.contains(&&*word)
    };
    remark(tokens).next().is_some_and(is_verb)
}

/// Whether these tokens begin with a sentence about a move, such as `b4 is the other way`.
pub fn speaks_of_move(tokens: &[Token]) -> bool {
    tokens.first().is_some_and(Token::is_ply) && begins_with_verb(tokens[1..].iter())
}

/// Whether the remark before a move proposes it: `better was b4`.
fn proposes(before: &[&Token]) -> bool {
    let is_cue = |word: String| {
        COMPARATIVES
            .iter()
            .chain(&CONDITIONALS)
            .any(|cue| *cue == word)
    };
    remark(before.iter().rev().copied()).any(is_cue)
}

/// Whether a line is one word with a colon and then moves, as in `Anna: f4`.
pub fn is_labelled(line: &[&Token]) -> bool {
    matches!(line, [label, ply, rest @ ..] if label.remark().is_some_and(|word| word.ends_with(':'))
        && ply.is_ply()
        && !rest.iter().any(|token| token.is_remark()))
}

/// What the other lines of a game show about one line.
#[derive(Clone, Copy)]
pub struct Surroundings {
    /// It is a sentence after the moves, and no more of them.
    pub is_postscript: bool,
    /// Several lines have a label before their move, so the labels are the players.
    pub has_labels: bool,
}

/// How surely each token of a line is a move, if it looks like one.
pub fn standings(line: &[&Token], surroundings: Surroundings) -> Vec<Standing> {
    if !line.iter().any(|token| token.is_remark()) {
        return vec![Standing::Certain; line.len()];
    }
    let is_players_line = surroundings.has_labels && is_labelled(line);
    let mut standings = Vec::with_capacity(line.len());
    for run in line.chunk_by(|a, b| !a.is_remark() && !b.is_remark() && !b.is_number()) {
        let before = &line[..standings.len()];
        let after = &line[standings.len() + run.len()..];
        let plies = run.iter().filter(|token| token.is_ply()).count();
        // In a title such as `Game 7 of 12`, the name or number before was no ply either.
        let follows_a_ply = matches!(standings[..], [.., Standing::Certain | Standing::Likely, _])
            && before[before.len() - 2].is_ply();
        let ends_a_list = || {
            after.is_empty()
                && before
                    .iter()
                    .rev()
                    .take(LONGEST_REMARK)
                    .filter(|token| token.is_ply())
                    .count()
                    > 2
        };
        let is_aside = line[0].is_remark() || plies == 1 && !run[0].is_number();
        let standing = match plies {
            _ if run[0].is_remark() => Standing::Unlikely,
            ..LIST if is_aside && proposes(before) => Standing::Unlikely,
            1 if surroundings.is_postscript && begins_with_verb(after.iter().copied()) => {
                Standing::Unlikely
            }
            _ if run[0].is_number() => Standing::Certain,
            _ if is_players_line => Standing::Likely,
            ..LIST if surroundings.is_postscript || line[0].is_remark() && !after.is_empty() => {
                Standing::Unlikely
            }
            2.. => Standing::Likely,
            _ if before.is_empty() || follows_a_ply || ends_a_list() => Standing::Likely,
            _ => Standing::Unlikely,
        };
        standings.resize(before.len() + run.len(), standing);
        if plies > 0
            && is_hindsight(after.iter().copied())
            && let Some(spoken_of) = run.iter().rposition(|token| token.is_ply())
        {
            standings[before.len() + spoken_of..].fill(Standing::Unlikely);
        }
    }
    standings
}

/// Whether a sentence, and no mere word or bracket, begins with these tokens.
pub fn begins_sentence(tokens: &[Token]) -> bool {
    matches!(tokens, [Token { kind: Kind::Remark(word), line, .. }, second, ..]
        if word.starts_with(char::is_alphabetic) && second.is_remark() && second.line == *line)
}

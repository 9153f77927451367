//! How surely a point's name is a move, by the words round it on its line.

use super::tokens::{Token, count_plies};
use super::words;

/// The most words of a remark that are looked at.
pub const LONGEST_REMARK: usize = 40;
/// So many names in a row are a list of moves, whatever is said round them.
const LIST: usize = 4;

const COMPARATIVES: [&str; 6] = ["better", "safer", "stronger", "best", "besser", "sicherer"];
const CONDITIONALS: [&str; 9] = [
    "would", "should", "could", "might", "instead", "why", "wäre", "hätte", "statt",
];

/// How surely a token is a move that was played. The surest sorts first.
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

/// Whether the remark after a move says that it was not played: `b4 would have been safer`.
fn is_hindsight<'a>(after: impl Iterator<Item = &'a Token>) -> bool {
    let mut words = remark(after);
    let first = words.next().unwrap_or_default();
    let second = words.next().unwrap_or_default();
    let third = words.next().unwrap_or_default();
    match first.as_str() {
        "would" | "wäre" | "hätte" => true,
        "could" | "might" => second == "have" && third == "been",
        "was" | "is" | "war" | "ist" => COMPARATIVES.contains(&second.as_str()),
        _ => false,
    }
}

fn begins_with_verb<'a>(tokens: impl Iterator<Item = &'a Token>) -> bool {
    let Some(word) = remark(tokens).next() else {
        return false;
    };
    matches!(word.as_str(), "is" | "was" | "ist" | "war") || CONDITIONALS.contains(&word.as_str())
}

/// Whether these tokens begin with a sentence about a move, such as `b4 is the other way`.
pub fn speaks_of_move(tokens: &[Token]) -> bool {
    tokens.first().is_some_and(Token::is_ply) && begins_with_verb(tokens[1..].iter())
}

/// Whether the remark before a move proposes it: `better was b4`.
fn proposes(before: &[&Token]) -> bool {
    let mut words = remark(before.iter().rev().copied());
    words.any(|word| COMPARATIVES.contains(&word.as_str()) || CONDITIONALS.contains(&word.as_str()))
}

/// Whether a line is one word with a colon and then moves, as in `Anna: f4`.
pub fn is_labelled(line: &[&Token]) -> bool {
    let [label, first, rest @ ..] = line else {
        return false;
    };
    let has_label = label.remark().is_some_and(|word| word.ends_with(':'));
    has_label && first.is_ply() && !rest.iter().any(|token| token.is_remark())
}

/// What the other lines of a game show about one line.
#[derive(Clone, Copy)]
pub struct Surroundings {
    /// The line is a sentence that comes after the game's moves have ended.
    pub is_postscript: bool,
    /// Several lines have a label before their move, so the labels are the players.
    pub has_labels: bool,
}

/// Tokens on one line that are judged together: one word of a remark, or else all tokens up to the
/// next remark or move number.
struct Run<'a> {
    tokens: &'a [&'a Token],
    /// What precedes it on its line.
    before: &'a [&'a Token],
    /// What follows it on its line.
    after: &'a [&'a Token],
    /// Whether only one word parts it from an earlier ply, as `nice` does in `f4 nice b4`.
    follows_ply: bool,
    /// Whether its line is a player's name and that player's move.
    is_on_players_line: bool,
    is_in_postscript: bool,
}

impl Run<'_> {
    fn standing(&self) -> Standing {
        let first = self.tokens[0];
        if first.is_remark() {
            return Standing::Unlikely;
        }
        let plies = count_plies(self.tokens.iter().copied());
        let is_short = plies < LIST;
        let line_opens_with_remark = self.before.first().is_some_and(|token| token.is_remark());

        // `better was b4`
        let may_be_aside = line_opens_with_remark || (plies == 1 && !first.is_number());
        if is_short && may_be_aside && proposes(self.before) {
            return Standing::Unlikely;
        }
        // `b4 is the other way`, below the game
        if plies == 1 && self.is_in_postscript && begins_with_verb(self.after.iter().copied()) {
            return Standing::Unlikely;
        }
        if first.is_number() {
            return Standing::Certain;
        }
        if self.is_on_players_line {
            return Standing::Likely;
        }
        // `The line f4 b4 again`
        let is_within_sentence = line_opens_with_remark && !self.after.is_empty();
        if is_short && (self.is_in_postscript || is_within_sentence) {
            return Standing::Unlikely;
        }
        if plies >= 2 || self.before.is_empty() || self.follows_ply || self.ends_list() {
            Standing::Likely
        } else {
            Standing::Unlikely
        }
    }

    /// Whether it ends a line of several moves, as `d6` does in `f2 g4 b2xd6 and now d6`.
    fn ends_list(&self) -> bool {
        let recent = self.before.iter().rev().take(LONGEST_REMARK).copied();
        self.after.is_empty() && count_plies(recent) > 2
    }
}

/// How surely each token of a line is a move, if it looks like one.
pub fn standings(line: &[&Token], surroundings: Surroundings) -> Vec<Standing> {
    if !line.iter().any(|token| token.is_remark()) {
        return vec![Standing::Certain; line.len()];
    }
    let is_players_line = surroundings.has_labels && is_labelled(line);
    let mut standings = Vec::with_capacity(line.len());
    for tokens in line.chunk_by(|a, b| !a.is_remark() && !b.is_remark() && !b.is_number()) {
        let start = standings.len();
        let end = start + tokens.len();
        let run = Run {
            tokens,
            before: &line[..start],
            after: &line[end..],
            // The earlier ply must itself be believed. In `Game 7 of 12`, 7 is not, so 12 is not.
            follows_ply: start >= 2
                && line[start - 2].is_ply()
                && standings[start - 2] != Standing::Unlikely,
            is_on_players_line: is_players_line,
            is_in_postscript: surroundings.is_postscript,
        };
        standings.resize(end, run.standing());
        if let Some(last_ply) = tokens.iter().rposition(|token| token.is_ply())
            && is_hindsight(run.after.iter().copied())
        {
            standings[start + last_ply..].fill(Standing::Unlikely);
        }
    }
    standings
}

/// Whether these tokens begin with a sentence: a word, and another remark on the same line.
pub fn begins_sentence(tokens: &[Token]) -> bool {
    let [first, second, ..] = tokens else {
        return false;
    };
    let is_word = first
        .remark()
        .is_some_and(|word| word.starts_with(char::is_alphabetic));
    is_word && second.is_remark() && second.line == first.line
}

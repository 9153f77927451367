//! The warnings about remarks, and about moves that sifting may have judged wrongly.

use super::error::{Cause, Problem};
use super::prose::{self, LONGEST_REMARK, Standing};
use super::tokens::Token;
use super::turns::Turn;
use super::words;
use crate::quote::excerpt;

/// One warning for each run of remarks on a line.
pub fn remarks(tokens: &[Token], main_line: &[usize]) -> Vec<Problem> {
    let is_one_run = |&a: &usize, &b: &usize| {
        tokens[a].is_remark() && tokens[b].is_remark() && tokens[a].line == tokens[b].line
    };
    let mut warnings = Vec::new();
    for run in main_line.chunk_by(is_one_run) {
        let first = &tokens[run[0]];
        if !first.is_remark() {
            continue;
        }
        let text = quote(tokens, run);
        // PlayOK's page has this link beside the moves.
        if text != "TXT" {
            warnings.push(Cause::Remark(text).at(first.line, None));
        }
    }
    warnings
}

/// Warns of the moves that were `dropped` as prose, and of all other remarks that name a point.
pub fn hidden_moves(tokens: &[Token], main_line: &[usize], dropped: Vec<usize>) -> Vec<Problem> {
    let mut hidden = dropped;
    for &index in main_line {
        // Only an engine's talk is a remark with blanks in it, and its moves are never the game's.
        if let Some(word) = tokens[index].remark()
            && !word.contains(' ')
            && words::names_point(word)
        {
            hidden.push(index);
        }
    }
    by_line(tokens, hidden, Cause::RemarkMayHideMove)
}

/// Warns of the plies that were kept beside a remark. If the next move number follows in order,
/// it shows that they were played, and there is no warning.
pub fn doubtful_plies(tokens: &[Token], standings: &[Standing], turns: &[Turn]) -> Vec<Problem> {
    let mut doubtful = Vec::new();
    for (nth, turn) in turns.iter().enumerate() {
        if turns.get(nth + 1).is_some_and(|next| turn.precedes(next)) {
            continue;
        }
        for &index in &turn.plies {
            if is_beside_remark(tokens, index, standings[index]) {
                doubtful.push(index);
            }
        }
    }
    by_line(tokens, doubtful, Cause::MoveMayBeRemark)
}

/// Whether the ply at `index` touches a remark that it could be part of.
fn is_beside_remark(tokens: &[Token], index: usize, standing: Standing) -> bool {
    let remark_on_line = |other: usize| match tokens.get(other) {
        Some(token) if token.line == tokens[index].line => token.remark(),
        _ => None,
    };
    let leads_remark = remark_on_line(index + 1).is_some();
    if standing == Standing::Certain {
        return leads_remark && prose::begins_sentence(&tokens[index + 1..]);
    }
    // A word with a colon is a label, as in `Anna: f4`.
    let follows_remark =
        index > 0 && remark_on_line(index - 1).is_some_and(|word| !word.ends_with(':'));
    leads_remark || follows_remark
}

/// One warning for each line that has any of the tokens with these indices.
fn by_line(tokens: &[Token], mut indices: Vec<usize>, cause: fn(String) -> Cause) -> Vec<Problem> {
    indices.sort_unstable();
    indices.dedup();
    let mut warnings = Vec::new();
    for on_line in indices.chunk_by(|&a, &b| tokens[a].line == tokens[b].line) {
        let line = tokens[on_line[0]].line;
        warnings.push(cause(quote(tokens, on_line)).at(line, None));
    }
    warnings
}

/// The words of the tokens with these indices, cut to fit a message.
fn quote(tokens: &[Token], indices: &[usize]) -> String {
    let quoted = indices.iter().take(LONGEST_REMARK);
    let words: Vec<_> = quoted.filter_map(|&index| tokens[index].word()).collect();
    excerpt(&words.join(" "))
}

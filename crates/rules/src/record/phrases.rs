//! Reads the words that together spell one move or one position.
//!
//! A move may be `2.f4!`, `d6 -> d5`, `take f4` or `W: place point 4`.

use super::tokens::{Kind, TokenLine};
use super::words::{self, is_gap};
use super::{bologna, mfen, nmm_llm};
use crate::Colour;

/// The longest that a move can be with its number, label and signs, in bytes.
const LONGEST_MOVE: usize = 40;
/// The most words between a verb and its point, as in `capture opponent piece at point 4`.
const MOST_FILLERS: usize = 3;
/// Quotes and emphasis, as a program or a forum puts them round a move.
const EMPHASIS: [char; 5] = ['\'', '*', '_', '[', ']'];

/// Whether a slash between these two texts separates moves. It could also be part of a board, a
/// date or `1/2`.
fn separates_moves(before: &str, after: &str) -> bool {
    let before = words::plain(before);
    let last = before.rsplit(['.', ':']).next().unwrap_or_default();
    if is_named_move(last) {
        return true;
    }
    // After a move in numbers, a move number must follow: `5/2. 14`.
    let after_digits = after.trim_start_matches(|c: char| c.is_ascii_digit());
    is_any_move(last) && after_digits.len() < after.len() && after_digits.starts_with('.')
}

/// Splits `text` after its first word, which has at least one character.
fn split_word(text: &str) -> (&str, &str) {
    for (at, c) in text.char_indices().skip(1) {
        let word = &text[..at];
        let ends_word = if c == '/' {
            at <= LONGEST_MOVE && separates_moves(word, &text[at + 1..])
        } else {
            word == "/" || is_gap(c) || matches!(c, '{' | '(' | ')' | ';' | '$' | '[' | '（')
        };
        if ends_word {
            return text.split_at(at);
        }
    }
    (text, "")
}

/// The plain form of the next word of `text`, and what follows it.
fn peek(text: &str) -> (String, &str) {
    let (word, rest) = split_word(text.trim_start_matches(is_gap));
    (words::plain(word), rest)
}

/// A word without the signs that may follow a move.
fn bare(word: &str) -> &str {
    word.trim_end_matches(['!', '?', '.', '+', '#'])
}

fn is_named_move(word: &str) -> bool {
    words::is_move(bare(word))
}

/// Whether it is a move in names or in numbers, with any signs after it.
pub fn is_any_move(word: &str) -> bool {
    is_named_move(word) || words::is_numeric_move(bare(word))
}

/// Whether a move of several words can begin with it.
pub fn leads_move(word: &str) -> bool {
    matches!(word, "place" | "point" | "move" | "fly" | "capture")
        || word.strip_suffix(':').and_then(words::colour).is_some()
}

/// Reads a move as OpenSpiel or Kaggle spells it, such as `Point 4` or `Move 3 -> 10`. `word` is
/// its first word, and `rest` follows that. Gives the move in numbers, and the text after it.
fn take_openspiel<'a>(word: &str, rest: &'a str) -> Option<(String, &'a str)> {
    match word {
        "point" => take_number(rest),
        "place" => take_point_and_number(rest),
        "capture" => {
            let (victim, rest) = take_point_and_number(rest)?;
            Some((format!("x{victim}"), rest))
        }
        "move" | "fly" => take_numeric_slide(rest).or_else(|| take_spelled_slide(rest)),
        _ => None,
    }
}

fn take_number(text: &str) -> Option<(String, &str)> {
    let (number, rest) = peek(text);
    words::is_number(bare(&number)).then_some((number, rest))
}

/// Takes `point 4` off the front of `text`, with any words such as `opponent piece at` before it.
fn take_point_and_number(mut text: &str) -> Option<(String, &str)> {
    for _ in 0..=MOST_FILLERS {
        let (word, rest) = peek(text);
        match word.as_str() {
            "point" => return take_number(rest),
            "at" | "on" | "from" | "to" | "-" | "opponent" | "piece" => text = rest,
            _ => break,
        }
    }
    None
}

/// Takes `point 3 -> point 10` off the front of `text`.
fn take_spelled_slide(text: &str) -> Option<(String, &str)> {
    let (from, rest) = take_point_and_number(text)?;
    let (to, rest) = take_point_and_number(rest)?;
    Some((format!("{from}-{to}"), rest))
}

/// Takes `3 -> 10` off the front of `text`. Blanks may split it into as many as three words.
fn take_numeric_slide(mut text: &str) -> Option<(String, &str)> {
    let mut slide = String::new();
    for _ in 0..3 {
        let (part, rest) = peek(text);
        slide.push_str(&part);
        if let Some((from, to)) = slide.split_once('-')
            && words::is_number(from)
            && words::is_number(bare(to))
        {
            return Some((slide, rest));
        }
        text = rest;
    }
    None
}

/// Whether a blank beside a sign has split one move into these two words: `d6- d5` or `d6 -d5`.
fn is_split_move(first: &str, second: &str) -> bool {
    if let Some(from) = first.strip_suffix(['-', 'x'])
        && is_any_move(from)
        && is_any_move(second)
    {
        return true;
    }
    is_any_move(first) && second.strip_prefix('-').is_some_and(is_any_move)
}

/// Joins to `word` those words of `rest` that spell one move with it.
fn join(word: String, rest: &str) -> (String, &str) {
    let (second, after_second) = peek(rest);
    let (third, after_third) = peek(after_second);
    match (word.as_str(), second.as_str()) {
        ("place", "to") if is_named_move(&third) => (third, after_third),
        ("x" | "take" | "takes", point) if is_any_move(point) => {
            (format!("x{point}"), after_second)
        }
        // In `1 - d2`, the dash only follows the row's number.
        (row, "-") if words::is_number(row) && is_named_move(third.trim_matches(EMPHASIS)) => {
            (word, after_second)
        }
        (from, "-") if is_any_move(from) && is_any_move(&third) => {
            (format!("{from}-{third}"), after_third)
        }
        (from, to) if is_split_move(from, to) => (format!("{from}{to}"), after_second),
        _ => (word, rest),
    }
}

/// Whether `word` only announces what follows it, as a prompt or `FEN:` does.
fn is_lead_in(word: &str, rest: &str) -> bool {
    if matches!(word, ">" | "<") {
        return true;
    }
    if word == "position" && matches!(peek(rest).0.as_str(), "fen" | "startpos") {
        return true;
    }
    let label = word.trim_end_matches(':');
    matches!(label, "fen" | "position") && take_position(rest.trim_start()).is_some()
}

/// The side that `word` names, if it is the label of a move at the front of `rest`.
fn labelled_side(word: &str, rest: &str) -> Option<Colour> {
    let side = words::colour(word.trim_end_matches(':'))?;
    let (next, _) = peek(rest);
    let is_label = if word.ends_with(':') {
        is_any_move(&next) || leads_move(&next)
    } else {
        is_named_move(&next)
    };
    is_label.then_some(side)
}

/// Takes emphasis, a move number and a side's label off a word, as in `**2.w:f4**`. The number and
/// the side are noted in `line`. Gives the plain word that is left.
fn take_prefixes(written: &str, line: &mut TokenLine) -> String {
    let mut word = words::plain(written);
    let inner = word.trim_matches(EMPHASIS);
    if !inner.is_empty() {
        word = inner.to_owned();
    }
    if let Some((number, second_ply, glued)) = words::move_number(&word)
        && words::result(&word).is_none()
    {
        line.push(Kind::Number { number, second_ply });
        word = glued.to_owned();
    }
    if let Some((label, glued)) = word.split_once(':')
        && let Some(side) = words::colour(label)
        && is_any_move(glued)
    {
        line.side = Some(side);
        word = glued.to_owned();
    }
    // NMM_LLM takes a label without its colon, as in `Wd2`.
    if let Some((label @ ("w" | "b"), glued)) = word.split_at_checked(1)
        && is_named_move(glued)
        && glued.starts_with(|c| matches!(c, 'a'..='g'))
    {
        line.side = words::colour(label);
        word = glued.to_owned();
    }
    word
}

/// Whether `word` fills White's place after a move number, as in `2. ... b4` and `1.— b4`.
fn stands_for_first_ply(word: &str, written: &str, rest: &str) -> bool {
    match word {
        ".." | "..." => true,
        // A dash may also just follow the number, as in `1. - d2 d6`.
        "-" if written != "-" => {
            let (next, after) = peek(rest);
            is_any_move(&next) && !is_any_move(&peek(after).0)
        }
        _ => false,
    }
}

/// Takes a word off the front of `text`, or the several that spell one move, and gives the rest.
pub fn take<'a>(text: &'a str, line: &mut TokenLine) -> &'a str {
    let (written, rest) = split_word(text);
    let word = take_prefixes(written, line);
    if let Some((numbers, rest)) = take_openspiel(&word, rest) {
        line.push_openspiel(bare(&numbers));
        return rest;
    }
    if is_lead_in(&word, rest) {
        return rest;
    }
    if let Some(side) = labelled_side(&word, rest) {
        line.side = Some(side);
        return rest;
    }
    if stands_for_first_ply(&word, written, rest)
        && let Some(last) = line.tokens.last_mut()
        && let Kind::Number { second_ply, .. } = &mut last.kind
    {
        *second_ply = true;
        return rest;
    }
    let (word, rest) = join(word, rest);
    let bare_word = bare(&word);
    let kind = match word.as_str() {
        "" | "." | ".." | "..." | "[" | "]" => return rest,
        "startpos" => Kind::Position(word.clone()),
        "moves" | "moves:" => Kind::MovesFollow,
        _ if let Some(result) = words::result(&word) => Kind::Result(result),
        _ if let Some(glyph) = words::glyph(&word) => Kind::Glyph(glyph),
        _ if words::is_move(bare_word) => Kind::Move(bare_word.to_owned()),
        _ if words::is_numeric_move(bare_word) => Kind::Numeric(bare_word.to_owned()),
        _ => Kind::Remark(written.to_owned()),
    };
    line.push(kind);
    let signs = word[bare_word.len()..].trim_matches(['.', '+', '#']);
    if let Some(glyph) = words::glyph(signs)
        && is_any_move(&word)
    {
        line.push(Kind::Glyph(glyph));
    }
    rest
}

/// Takes a board and its fields off the front of `text`.
pub fn take_position(text: &str) -> Option<(Kind, &str)> {
    if let Some((position, rest)) = mfen::split(text).or_else(|| nmm_llm::split(text)) {
        return Some((Kind::Position(position.to_owned()), rest));
    }
    let (board, mut rest) = split_word(text);
    if let Some((state, played)) = bologna::split(board) {
        let from_move = &text[board.len() - played.len()..];
        return Some((Kind::Position(state.to_owned()), from_move));
    }
    // A board may have a few stray characters. But these belong to a comment or a variation.
    if board.starts_with(['{', ';', '(', ')']) {
        return None;
    }
    let is_followed_by_side = || matches!(peek(rest).0.as_str(), "w" | "b");
    let is_ours =
        words::is_our_board(board) || (words::may_be_our_board(board) && is_followed_by_side());
    if !is_ours && !words::is_fen_board(board) && !words::is_unknown_board(board) {
        return None;
    }
    let mut position = board.to_owned();
    loop {
        let (field, after) = peek(rest);
        if !words::is_position_field(&field) {
            return Some((Kind::Position(position), rest));
        }
        position.extend([" ", &field]);
        rest = after;
    }
}

//! The one or more words that spell a move, such as `2.f4!`, `d6 -> d5`, `take f4` or `W: place point 4`.

use super::tokens::{Kind, TokenLine, take_position};
use super::words::{self, is_gap};
use crate::Colour;

/// The longest that a move can be with its number, label and signs, in bytes.
const LONGEST_MOVE: usize = 40;
/// Quotes and emphasis, as a program or a forum puts them round a move.
const EMPHASIS: [char; 5] = ['\'', '*', '_', '[', ']'];

/// Whether a slash between these stands between moves, and not within a board, a date or `1/2`.
fn parts_moves(before: &str, after: &str) -> bool {
    let before = words::plain(before);
    let last = before.rsplit(['.', ':']).next().unwrap_or_default();
    let leads_number = || {
        after
            .trim_start_matches(|c: char| c.is_ascii_digit())
            .starts_with('.')
    };
    is_named_move(last)
        || is_any_move(last) && after.starts_with(|c: char| c.is_ascii_digit()) && leads_number()
}

/// Splits `text` after its first word, which is never empty.
pub fn split_word(text: &str) -> (&str, &str) {
    let ends_word = |&(at, c): &(usize, char)| match c {
        _ if at == 0 => false,
        '/' => at <= LONGEST_MOVE && parts_moves(&text[..at], &text[at + 1..]),
        _ if &text[..at] == "/" => true,
        _ => is_gap(c) || matches!(c, '{' | '(' | ')' | ';' | '$' | '[' | '（'),
    };
    text.split_at(
        text.char_indices()
            .find(ends_word)
            .map_or(text.len(), |(at, _)| at),
    )
}

/// The plain form of the next word of `text`, and what follows it.
pub fn peek(text: &str) -> (String, &str) {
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
        || word.strip_suffix(':').and_then(side).is_some()
}

/// The side that a label names, in English or German.
fn side(label: &str) -> Option<Colour> {
    match label {
        "w" | "white" | "weiss" | "weiß" => Some(Colour::White),
        "b" | "black" | "s" | "schwarz" => Some(Colour::Black),
        _ => None,
    }
}

/// Takes OpenSpiel's `Point 4` or `Move 3 -> 10` off the front of `rest`, whose first word was `word`, or what
/// Kaggle makes of them. Gives the move in numbers.
fn take_openspiel<'a>(word: &str, rest: &'a str) -> Option<(String, &'a str)> {
    let take_point = |text| Some(peek(text)).filter(|(point, _)| words::is_number(bare(point)));
    match word {
        "point" => take_point(rest),
        "place" | "capture" => {
            let (point, rest) =
                take_point(Some(peek(rest)).filter(|(word, _)| word == "point")?.1)?;
            Some((
                if word == "place" {
                    point
                } else {
                    format!("x{point}")
                },
                rest,
            ))
        }
        "move" | "fly" => {
            let mut slide = String::new();
            let mut rest = rest;
            (0..3).find_map(|_| {
                let (part, after) = peek(rest);
                slide.push_str(&part);
                rest = after;
                let (from, to) = slide.split_once('-')?;
                (words::is_number(from) && words::is_number(bare(to)))
                    .then(|| (slide.clone(), rest))
            })
        }
        _ => None,
    }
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
        (row, "-") if words::is_number(row) && is_named_move(third.trim_matches(EMPHASIS)) => {
            (word, after_second)
        }
        (from, "-") if is_any_move(from) && is_any_move(&third) => {
            (format!("{from}-{third}"), after_third)
        }
        (from, to)
            if from.strip_suffix(['-', 'x']).is_some_and(is_any_move) && is_any_move(to)
                || is_any_move(from) && to.strip_prefix('-').is_some_and(is_any_move) =>
        {
            (format!("{from}{to}"), after_second)
        }
        _ => (word, rest),
    }
}

/// Whether `word` only introduces what follows it. A label's side is noted.
fn introduces(word: &str, rest: &str, line: &mut TokenLine) -> bool {
    let next = peek(rest).0;
    let label = word.trim_end_matches(':');
    match word {
        ">" | "<" => true,
        "position" if matches!(next.as_str(), "fen" | "startpos") => true,
        _ if matches!(label, "fen" | "position") => take_position(rest.trim_start()).is_some(),
        _ if side(label).is_some()
            && (is_named_move(&next)
                || label != word && (is_any_move(&next) || leads_move(&next))) =>
        {
            line.side = side(label);
            true
        }
        _ => false,
    }
}

/// Takes a word off the front of `text`, or the several that spell one move, and gives the rest.
pub fn take<'a>(text: &'a str, line: &mut TokenLine) -> &'a str {
    let (written, rest) = split_word(text);
    let mut word = words::plain(written);
    if let Some(inner) = Some(word.trim_matches(EMPHASIS)).filter(|inner| !inner.is_empty()) {
        word = inner.to_owned();
    }
    if let Some((number, second_ply, glued)) =
        words::move_number(&word).filter(|_| words::result(&word).is_none())
    {
        line.push(Kind::Number { number, second_ply });
        word = glued.to_owned();
    }
    if let Some((label, glued)) = word
        .split_once(':')
        .filter(|(label, glued)| side(label).is_some() && is_any_move(glued))
    {
        line.side = side(label);
        word = glued.to_owned();
    }
    if let Some((numbers, rest)) = take_openspiel(&word, rest) {
        line.push(Kind::Numeric(bare(&numbers).to_owned()))
            .is_openspiel = true;
        return rest;
    } else if introduces(&word, rest, line) {
        return rest;
    }
    let (word, rest) = join(word, rest);
    let kind = match (word.as_str(), bare(&word)) {
        ("" | "." | ".." | "..." | "[" | "]", _) => return rest,
        ("startpos", _) => Kind::Position(word.clone()),
        ("moves" | "moves:", _) => Kind::MovesFollow,
        (word, _) if let Some(result) = words::result(word) => Kind::Result(result),
        (word, _) if let Some(glyph) = words::glyph(word) => Kind::Glyph(glyph),
        (_, bare) if words::is_move(bare) => Kind::Move(bare.to_owned()),
        (_, bare) if words::is_numeric_move(bare) => Kind::Numeric(bare.to_owned()),
        _ => Kind::Remark(written.to_owned()),
    };
    line.push(kind);
    let signs = word[bare(&word).len()..].trim_matches(['.', '+', '#']);
    if let Some(glyph) = words::glyph(signs).filter(|_| is_any_move(&word)) {
        line.push(Kind::Glyph(glyph));
    }
    rest
}

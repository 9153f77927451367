//! What a word of a record looks like. Each function takes plain text, as [`plain`] makes it.

use crate::text::{is_blank, is_dash};
use crate::{Board, Point};

/// Our number for each point of a FEN: the inner ring first, each clockwise from its top middle.
pub const FEN_ORDER: [usize; 24] = [
    17, 18, 19, 20, 21, 22, 23, 16, 9, 10, 11, 12, 13, 14, 15, 8, 1, 2, 3, 4, 5, 6, 7, 0,
];

/// Undoes what word processors and East Asian keyboards do to the characters of moves.
pub fn plain(word: &str) -> String {
    let simple = |c: char| match c {
        '×' => 'x',
        '→' => '-',
        '\u{FF01}'..='\u{FF5E}' => char::from((u32::from(c) - 0xFEE0) as u8).to_ascii_lowercase(),
        _ if is_dash(c) => '-',
        _ => c.to_ascii_lowercase(),
    };
    word.chars()
        .map(simple)
        .collect::<String>()
        .replace('…', "...")
        .replace("->", "-")
        .replace("--", "-")
}

/// Whether `c` only separates words, as in a table or a quoted list.
pub fn is_gap(c: char) -> bool {
    is_blank(c)
        || matches!(
            c,
            ',' | '|' | '"' | '`' | '“' | '”' | '，' | '\u{200B}' | '\u{1A}'
        )
}

pub fn first(text: &str) -> &str {
    text.split(is_gap)
        .find(|word| !word.is_empty())
        .unwrap_or_default()
}

pub fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether it is meant as a move or a capture. A slip such as `d9` or `d2-` counts, so that it is reported.
pub fn is_move(word: &str) -> bool {
    let body = word
        .strip_prefix('x')
        .filter(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()))
        .unwrap_or(word);
    matches!(body.as_bytes(), [b'a'..=b'w' | b'y' | b'z', b'0'..=b'9', rest @ ..]
        if rest.len() <= 12 && rest.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'-'))
}

/// Whether it could be a move in numbers: PlayOK's `5`, `3x4`, `10-1x23` or `x4`, or one of OpenSpiel's 600 actions.
pub fn is_numeric_move(word: &str) -> bool {
    let is_point = |number: &str| is_number(number) && number.len() <= 2;
    is_number(word) && word.len() == 3
        || word
            .strip_prefix('x')
            .unwrap_or(word)
            .split(['-', 'x'])
            .all(is_point)
}

/// Whether a word as it was written has a move in it, as `d2+d6` has.
pub fn names_point(written: &str) -> bool {
    let begins_with_point = |part: &str| matches!(part.as_bytes(), [b'a'..=b'g', b'1'..=b'7', rest @ ..] if rest.len() <= 8);
    let word = plain(written);
    word.split(|c: char| !c.is_alphanumeric())
        .any(|part| begins_with_point(part.trim_start_matches(|c| matches!(c, 'x' | '0'..='9'))))
}

/// Takes `(ring,place)` off the front of `text`.
fn take_logged_point(text: &str) -> Option<(String, &str)> {
    let (inside, rest) = text.strip_prefix('(')?.split_at_checked(3)?;
    let (&[ring @ b'0'..=b'9', b',', place @ b'0'..=b'9'], Some(rest)) =
        (inside.as_bytes(), rest.strip_prefix(')'))
    else {
        return None;
    };
    let on_board = (b'1'..=b'3').contains(&ring) && (b'1'..=b'8').contains(&place);
    let index = on_board.then(|| FEN_ORDER[usize::from(8 * (ring - b'1') + place - b'1')]);
    Some((
        index
            .and_then(Point::new)
            .map_or_else(|| format!("({inside})"), |point| Board::Nine.name(point)),
        rest,
    ))
}

/// Takes a move of Sanmill's old logs off the front of `text`: `(2,5)`, `(2,5)->(3,5)` or `-(2,3)`.
pub fn take_logged_move(text: &str) -> Option<(String, &str)> {
    if let Some(capture) = text.strip_prefix(is_dash) {
        return take_logged_point(capture).map(|(victim, rest)| (format!("x{victim}"), rest));
    }
    let (first, rest) = take_logged_point(text)?;
    let after_arrow = rest
        .trim_start()
        .strip_prefix(is_dash)
        .and_then(|rest| rest.strip_prefix('>'));
    Some(
        match after_arrow.and_then(|rest| take_logged_point(rest.trim_start())) {
            Some((to, rest)) => (format!("{first}-{to}"), rest),
            None => (first, rest),
        },
    )
}

pub fn result(word: &str) -> Option<&'static str> {
    match word {
        "1-0" | "1:0" => Some("1-0"),
        "0-1" | "0:1" => Some("0-1"),
        "1/2-1/2" | "1/2" | "½-½" | "½:½" | "0.5-0.5" => Some("1/2-1/2"),
        "*" => Some("*"),
        _ => None,
    }
}

/// The signs of the glyphs 1 to 6.
pub const GLYPHS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

pub fn glyph(word: &str) -> Option<u8> {
    let by_sign = (1..)
        .zip(GLYPHS)
        .find(|(_, sign)| *sign == word)
        .map(|(glyph, _)| glyph);
    by_sign.or_else(|| word.strip_prefix('$')?.parse().ok())
}

/// Splits `12.`, `12...` or `12.d6` into the number, whether Black's move follows, and the rest.
pub fn move_number(word: &str) -> Option<(u32, bool, &str)> {
    let (number, dotted) = word.split_at(word.find(['.', ':'])?);
    let rest = dotted.trim_start_matches(['.', ':']);
    let is_date_or_time = rest.starts_with(|c: char| c.is_ascii_digit())
        && word[number.len() + 1..].contains(['.', ':'])
        || dotted.starts_with(':') && is_number(rest);
    let number = number
        .parse()
        .ok()
        .filter(|_| is_number(number) && number.len() <= 4 && !is_date_or_time)?;
    Some((number, dotted.len() - rest.len() > 1, rest))
}

/// Whether it is the board of our position text, or near enough to be refused as one.
pub fn is_our_board(word: &str) -> bool {
    let cells = word
        .chars()
        .filter(|c| matches!(c, 'W' | 'w' | 'B' | 'b' | '.' | '…'))
        .count();
    let slashes = word.matches('/').count();
    match word.chars().count() - cells - slashes {
        0 => slashes >= 4 || matches!(cells, 16 | 24) && word.contains(['W', 'w']),
        strays => strays <= 2 && slashes >= 4 && cells >= 12,
    }
}

/// Whether it is the board of a FEN, or near enough to be refused as one.
pub fn is_fen_board(word: &str) -> bool {
    let cells = word
        .chars()
        .filter(|c| matches!(c, '*' | '@' | 'O' | 'o' | 'X' | 'x'))
        .count();
    word.contains('/') && cells >= 16 && word.len() <= cells + 6
}

/// Whether it is one of the fields that follow the board of a position.
pub fn is_position_field(word: &str) -> bool {
    // `s:b4` is Black's move, by its German label.
    let is_state = matches!(word.split_once(':'), Some(("c" | "i" | "l" | "p" | "s" | "ids", state)) if !state.is_empty() && !is_move(state));
    is_number(word.trim_start_matches('-'))
        || is_state
        || word.len() == 1 && word != "*" && word != "x"
}

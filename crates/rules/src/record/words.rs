//! What a word of a record looks like. Unless a function says otherwise, it takes a word as
//! [`plain`] makes it.

use crate::Colour;
use crate::text::{is_blank, is_dash};

/// Undoes what word processors and East Asian keyboards do to the characters of moves.
pub fn plain(word: &str) -> String {
    let simple = |c: char| match c {
        '×' => 'x',
        '→' => '-',
        // The full-width forms of ASCII.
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

/// The first word of `text`, as it was written.
pub fn first(text: &str) -> &str {
    text.split(is_gap)
        .find(|word| !word.is_empty())
        .unwrap_or_default()
}

/// A name as it was written, as names are compared: `Side_To-Move` is `sidetomove`.
pub fn key(name: &str) -> String {
    let letters = name.chars().filter(|c| c.is_alphanumeric());
    letters.map(|c| c.to_ascii_lowercase()).collect()
}

/// The side that a word as it was written names, in English or German.
pub fn colour(word: &str) -> Option<Colour> {
    match word.to_ascii_lowercase().as_str() {
        "w" | "white" | "weiss" | "weiß" => Some(Colour::White),
        "b" | "black" | "s" | "schwarz" => Some(Colour::Black),
        _ => None,
    }
}

pub fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether it is meant as a move or a capture. A slip such as `d9` or `d2-` counts, so that it is
/// reported.
pub fn is_move(word: &str) -> bool {
    let body = word.strip_prefix('x').unwrap_or(word);
    let [file, rank, rest @ ..] = body.as_bytes() else {
        return false;
    };
    // `x4` is a capture in numbers.
    let begins_with_name = file.is_ascii_lowercase() && *file != b'x' && rank.is_ascii_digit();
    let fits_move = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'-';
    begins_with_name && rest.len() <= 12 && rest.iter().all(fits_move)
}

/// Whether it could be a move in numbers: PlayOK's `5`, `3x4`, `10-1x23` or `x4`, or one of
/// OpenSpiel's 600 actions.
pub fn is_numeric_move(word: &str) -> bool {
    let is_long_action = is_number(word) && word.len() == 3;
    let is_point = |number: &str| is_number(number) && number.len() <= 2;
    let body = word.strip_prefix('x').unwrap_or(word);
    is_long_action || body.split(['-', 'x']).all(is_point)
}

/// Whether a word as it was written has a move in it, as `d2+d6` has.
pub fn names_point(written: &str) -> bool {
    let begins_with_point = |part: &str| {
        let name = part.trim_start_matches(|c| matches!(c, 'x' | '0'..='9'));
        name.len() <= 10 && matches!(name.as_bytes(), [b'a'..=b'g', b'1'..=b'7', ..])
    };
    plain(written)
        .split(|c: char| !c.is_alphanumeric())
        .any(begins_with_point)
}

/// The result that it spells, as PGN writes it.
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

/// The number of the glyph that it spells, as a sign or as in `$14`.
pub fn glyph(word: &str) -> Option<u8> {
    match GLYPHS.iter().position(|sign| *sign == word) {
        Some(index) => Some(index as u8 + 1),
        None => word.strip_prefix('$')?.parse().ok(),
    }
}

/// Splits `12.`, `12...` or `12.d6` into the number, whether Black's move follows, and the rest.
pub fn move_number(word: &str) -> Option<(u32, bool, &str)> {
    const MARKS: [char; 2] = ['.', ':'];
    let (number, marked) = word.split_at(word.find(MARKS)?);
    if !is_number(number) || number.len() > 4 {
        return None;
    }
    let rest = marked.trim_start_matches(MARKS);
    let is_date = rest.starts_with(|c: char| c.is_ascii_digit()) && marked[1..].contains(MARKS);
    let is_time = marked.starts_with(':') && is_number(rest);
    if is_date || is_time {
        return None;
    }
    let marks = marked.len() - rest.len();
    Some((number.parse().ok()?, marks > 1, rest))
}

/// Whether it is the board of our position text, or near enough to be refused as one.
pub fn is_our_board(word: &str) -> bool {
    let cells = word
        .chars()
        .filter(|c| matches!(c, 'W' | 'w' | 'B' | 'b' | '.' | '…'))
        .count();
    let slashes = word.matches('/').count();
    let strays = word.chars().count() - cells - slashes;
    if strays > 0 {
        return strays <= 2 && slashes >= 4 && cells >= 12;
    }
    slashes >= 4 || (matches!(cells, 16 | 24) && word.contains(['W', 'w', 'B', 'b']))
}

/// Whether it has enough of our board's letters to be one, if a side to move follows it.
pub fn may_be_our_board(word: &str) -> bool {
    let is_cell = |c: &char| matches!(c, 'W' | 'w' | 'B' | 'b' | '.' | '…' | '/');
    let strays = word.chars().filter(|c| !is_cell(c)).count();
    strays <= 2 && word.len() >= 14
}

/// Whether a word as it was written is a board in letters that are not known here: 24 characters
/// of only a few kinds.
pub fn is_unknown_board(word: &str) -> bool {
    if !(24..=32).contains(&word.len()) {
        return false;
    }
    let mut cells: Vec<char> = word.chars().filter(|&c| c != '/').collect();
    let has_all_points = cells.len() == 24;
    cells.sort_unstable();
    cells.dedup();
    let has_men = cells.iter().any(|&c| c.is_alphanumeric() || c == '@');
    has_all_points && has_men && matches!(cells.len(), 2 | 3)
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
    let is_state = match word.split_once(':') {
        // `s:b4` is no state of a FEN. It is a move with the German label for Black.
        Some(("c" | "i" | "l" | "p" | "s" | "ids", state)) => !state.is_empty() && !is_move(state),
        Some(("ban", _)) => true,
        _ => false,
    };
    let is_flag = word.len() == 1 && word != "*" && word != "x";
    is_number(word.trim_start_matches('-')) || is_state || is_flag
}

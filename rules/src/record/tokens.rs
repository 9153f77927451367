//! Lines as tokens. Every notation's moves come out in our names, but for PlayOK's, which only a whole game shows.

use super::{malom, words};
use words::is_gap;

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Tag(String, String),
    /// A position in any form, or `startpos`.
    Position(String),
    /// The word `moves`, as an engine's log has it after a position.
    MovesFollow,
    Comment(String),
    /// A comment that ran into the next game or the end of the input.
    UnclosedComment,
    Open,
    Close,
    Glyph(u8),
    Number {
        number: u32,
        second_ply: bool,
    },
    Result(&'static str),
    /// A move or a capture that stands apart, not yet checked.
    Move(String),
    /// A move in PlayOK's games, and a row number or part of a remark in others.
    Numeric(String),
    /// A word that means nothing here, as it was written.
    Remark(String),
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub line: usize,
}

/// The first words of the lines of an engine's log that do not belong to the game.
const ENGINE_TALK: [&str; 9] =
    ["go", "info", "bestmove", "uci", "uciok", "ucinewgame", "isready", "readyok", "setoption"];

/// How far the end of a tag is looked for.
const MOST_TAG_BYTES: usize = 2048;

#[derive(Default)]
pub struct Lexer {
    /// A comment that is still open, and the line that it began on.
    comment: Option<(String, usize)>,
    in_row: bool,
}

impl Lexer {
    pub fn tokens(&mut self, text: &str, line: usize) -> Vec<Token> {
        let mut rest = text.trim_start_matches(is_gap);
        let mut tokens = Vec::new();
        if matches!(take_tag(rest), Some((Kind::Tag(name, _), _)) if name == "Event") {
            tokens.extend(self.finish());
        }
        let mut kinds = Vec::new();
        self.in_row = is_row(rest);
        if self.comment.is_none() {
            if rest.starts_with(['%', '#']) {
                return tokens;
            } else if malom::is_malom(rest) && !rest.contains('{') && take_tag(rest).is_none() {
                kinds.push(Kind::Position(std::mem::take(&mut rest).to_owned()));
            } else if ENGINE_TALK.contains(&words::first(rest.trim_start_matches(['<', '>']))) {
                kinds.push(Kind::Remark(std::mem::take(&mut rest).to_owned()));
            }
        }
        while !rest.is_empty() {
            rest = self.take(rest, line, &mut kinds);
            rest = if self.comment.is_some() { rest } else { rest.trim_start_matches(is_gap) };
        }
        tokens.extend(kinds.into_iter().map(|kind| Token { kind, line }));
        tokens
    }

    /// Gives up on a comment that is still open.
    pub fn finish(&mut self) -> Option<Token> {
        self.comment.take().map(|(_, line)| Token { kind: Kind::UnclosedComment, line })
    }

    /// Takes something off the front of `text`, and gives the rest.
    fn take<'a>(&mut self, text: &'a str, line: usize, kinds: &mut Vec<Kind>) -> &'a str {
        if let Some((comment, _)) = &mut self.comment {
            let (inside, rest) = text.split_once('}').map_or((text, None), |(inside, rest)| (inside, Some(rest)));
            comment.extend([" ", inside]);
            kinds.extend(self.comment.take_if(|_| rest.is_some()).map(|(comment, _)| Kind::Comment(comment)));
            return rest.unwrap_or_default();
        }
        let logged = || words::take_logged_move(text).map(|(name, rest)| (Kind::Move(name), rest));
        if let Some((kind, rest)) = take_tag(text).or_else(logged).or_else(|| take_position(text)) {
            kinds.push(kind);
            return rest;
        }
        if let Some(face) = [":(", ":-(", ";)", ";-)"].into_iter().find(|face| text.starts_with(face)) {
            kinds.push(Kind::Remark(face.to_owned()));
            return &text[face.len()..];
        }
        match text.as_bytes()[0] {
            b'{' => self.comment = Some((String::new(), line)),
            b'(' => kinds.push(Kind::Open),
            b')' => kinds.push(Kind::Close),
            b';' if self.in_row => {}
            b';' => {
                kinds.push(Kind::Comment(text[1..].to_owned()));
                return "";
            }
            _ => return take_words(text, kinds),
        }
        &text[1..]
    }
}

/// Whether the semicolons of a line separate moves, as in a spreadsheet's row. In PGN one begins a comment.
fn is_row(line: &str) -> bool {
    let Some((head, tail)) = line.split_once(';') else { return false };
    let is_cell = |cell: &str| {
        let word = words::plain(words::first(cell));
        is_any_move(&word) || words::move_number(&word).is_some() || word == "place"
    };
    let is_tight = !head.ends_with(' ') && !tail.trim_end().contains(' ');
    (is_tight || tail.contains(';')) && is_cell(head) && tail.split(';').next().is_some_and(is_cell)
}

/// Takes `[Name "value"]` off the front of `text`.
fn take_tag(text: &str) -> Option<(Kind, &str)> {
    const QUOTES: [char; 4] = ['"', '“', '”', '„'];
    let text = text.strip_prefix('[')?.trim_start();
    let (name, rest) = text.split_at(text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_')?);
    let mut chars = rest.trim_start().strip_prefix(QUOTES).filter(|_| !name.is_empty())?.chars();
    let mut value = String::new();
    loop {
        match chars.next()? {
            '\\' if chars.as_str().starts_with(['"', '\\']) => value.extend(chars.next()),
            // Only the quote before the bracket ends the value, as not every writer escapes the others.
            c if QUOTES.contains(&c) && chars.as_str().trim_start().starts_with(']') => break,
            _ if value.len() > MOST_TAG_BYTES => return None,
            c => value.push(c),
        }
    }
    Some((Kind::Tag(name.to_owned(), value), &chars.as_str().trim_start()[1..]))
}

/// Splits `text` after its first word, which is never empty.
fn split_word(text: &str) -> (&str, &str) {
    let ends_word =
        |&(at, c): &(usize, char)| at > 0 && (is_gap(c) || matches!(c, '{' | '(' | ')' | ';' | '$' | '[' | '（'));
    text.split_at(text.char_indices().find(ends_word).map_or(text.len(), |(at, _)| at))
}

/// The plain form of the next word of `text`, and what follows it.
fn peek(text: &str) -> (String, &str) {
    let (word, rest) = split_word(text.trim_start_matches(is_gap));
    (words::plain(word), rest)
}

/// Takes a board and its fields off the front of `text`.
fn take_position(text: &str) -> Option<(Kind, &str)> {
    let (board, mut rest) = split_word(text);
    // A FEN's board may have stray characters, but one that opens a comment or a variation is none of them.
    if board.starts_with(['{', ';', '(', ')']) || !words::is_our_board(board) && !words::is_fen_board(board) {
        return None;
    }
    let mut position = board.to_owned();
    while let (field, after) = peek(rest)
        && words::is_position_field(&field)
    {
        position.extend([" ", &field]);
        rest = after;
    }
    Some((Kind::Position(position), rest))
}

/// Takes a word off the front of `text`, or the several that spell one move, such as `d6 -> d5` or `take f4`.
fn take_words<'a>(text: &'a str, kinds: &mut Vec<Kind>) -> &'a str {
    let (written, mut rest) = split_word(text);
    let mut word = words::plain(written);
    // Quotes and emphasis, as a program or a forum puts them round a move.
    if let Some(inner) = Some(word.trim_matches(['\'', '*', '_', '[', ']'])).filter(|inner| !inner.is_empty()) {
        word = inner.to_owned();
    }
    if let Some((number, second_ply, glued)) = words::move_number(&word).filter(|_| words::result(&word).is_none()) {
        kinds.push(Kind::Number { number, second_ply });
        word = glued.to_owned();
    }
    let ((second, after_second), (third, after_third)) = (peek(rest), peek(peek(rest).1));
    match (word.as_str(), second.as_str()) {
        ("place", "to") if words::is_move(bare(&third)) => (word, rest) = (third, after_third),
        ("x" | "take" | "takes", point) if is_any_move(point) => (word, rest) = (format!("x{point}"), after_second),
        (row, "-") if words::is_number(row) && words::is_move(bare(&third)) => rest = after_second,
        (from, "-") if is_any_move(from) && is_any_move(&third) => {
            (word, rest) = (format!("{from}-{third}"), after_third)
        }
        (from, to)
            if from.strip_suffix(['-', 'x']).is_some_and(is_any_move) && is_any_move(to)
                || is_any_move(from) && to.strip_prefix('-').is_some_and(is_any_move) =>
        {
            (word, rest) = (format!("{from}{to}"), after_second);
        }
        ("white" | "white:" | "w:" | "black" | "black:" | "b:", next) if words::is_move(bare(next)) => return rest,
        ("position", "fen" | "startpos") | (">" | "<", _) => return rest,
        ("fen" | "fen:" | "position" | "position:", _) if take_position(rest.trim_start()).is_some() => return rest,
        _ => {}
    }
    let signs = word[bare(&word).len()..].trim_matches(['.', '+', '#']);
    kinds.extend(match (word.as_str(), bare(&word)) {
        ("" | "." | ".." | "...", _) => None,
        ("startpos", _) => Some(Kind::Position(word.clone())),
        ("moves" | "moves:", _) => Some(Kind::MovesFollow),
        (word, _) if let Some(result) = words::result(word) => Some(Kind::Result(result)),
        (word, _) if let Some(glyph) = words::glyph(word) => Some(Kind::Glyph(glyph)),
        (_, bare) if words::is_move(bare) => Some(Kind::Move(bare.to_owned())),
        (_, bare) if words::is_numeric_move(bare) => Some(Kind::Numeric(bare.to_owned())),
        _ => Some(Kind::Remark(written.to_owned())),
    });
    kinds.extend(words::glyph(signs).filter(|_| is_any_move(&word)).map(Kind::Glyph));
    rest
}

/// Whether it is a move in names or in numbers, with any signs after it.
fn is_any_move(word: &str) -> bool {
    words::is_move(bare(word)) || words::is_numeric_move(bare(word))
}

/// A word without the signs that may follow a move.
fn bare(word: &str) -> &str {
    word.trim_end_matches(['!', '?', '.', '+', '#'])
}

//! Lines as tokens. Moves come out in our names, but for those in numbers, which only a whole game can explain.

use super::phrases::{self, peek, split_word};
use super::settings::Setting;
use super::{MOST_WORDS, ReadError, bologna, log, malom, words};
use crate::Colour;
use words::is_gap;

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Tag(String, String),
    /// One of Sanmill's rule settings.
    Setting(Setting),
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
    /// A move in a game that numbers its points, and a row number or part of a remark in others.
    Numeric(String),
    /// A word that means nothing here, as it was written.
    Remark(String),
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub line: usize,
    /// The side that a label such as `W:` gives this move to.
    pub side: Option<Colour>,
    /// Whether this move is spelled as OpenSpiel does it, such as `Point 4`.
    pub is_openspiel: bool,
}

impl Token {
    pub fn new(kind: Kind, line: usize) -> Self {
        Self {
            kind,
            line,
            side: None,
            is_openspiel: false,
        }
    }

    pub fn remark(&self) -> Option<&str> {
        if let Kind::Remark(word) = &self.kind {
            Some(word)
        } else {
            None
        }
    }

    pub fn is_remark(&self) -> bool {
        self.remark().is_some()
    }

    pub fn is_number(&self) -> bool {
        matches!(self.kind, Kind::Number { .. })
    }

    /// The text of a move or of a capture that stands apart.
    pub fn played(&self) -> Option<&str> {
        if let Kind::Move(text) = &self.kind {
            Some(text)
        } else {
            None
        }
    }

    pub fn is_ply(&self) -> bool {
        self.played().is_some_and(|text| !text.starts_with('x'))
    }
}

/// The tokens of one line so far.
pub struct TokenLine {
    pub tokens: Vec<Token>,
    number: usize,
    /// What a label has said of the next token.
    pub side: Option<Colour>,
    /// Whether its semicolons separate moves.
    is_row: bool,
    /// False once the end of a tag has been looked for in vain, so that no text is searched twice.
    may_end_tag: bool,
}

impl TokenLine {
    pub fn push(&mut self, kind: Kind) -> &mut Token {
        let token = Token {
            side: self.side.take(),
            ..Token::new(kind, self.number)
        };
        self.tokens.push_mut(token)
    }

    /// Takes `[Name "value"]` off the front of `text`.
    fn take_tag<'a>(&mut self, text: &'a str) -> Option<(Kind, &'a str)> {
        let (name, rest) = tag_name(text).filter(|_| self.may_end_tag)?;
        let value = tag_value(rest);
        self.may_end_tag = value.is_some();
        value.map(|(value, rest)| (Kind::Tag(name.to_owned(), value), rest))
    }
}

#[derive(Default)]
pub struct Lexer {
    /// A comment that is still open, and the line that it began on.
    comment: Option<(String, usize)>,
}

impl Lexer {
    pub fn tokens(&mut self, text: &str, number: usize) -> Result<Vec<Token>, ReadError> {
        let mut rest = text.trim_start_matches(is_gap);
        let mut line = TokenLine {
            tokens: Vec::new(),
            number,
            side: None,
            is_row: is_row(rest),
            may_end_tag: true,
        };
        let tag = tag_name(rest)
            .filter(|(_, value)| tag_value(value).is_some())
            .map(|(name, _)| name);
        if tag == Some("Event") {
            line.tokens.extend(self.finish());
        }
        if self.comment.is_none() && tag.is_none() {
            rest = take_whole_line(rest, &mut line);
        }
        while !rest.is_empty() {
            if line.tokens.len() > MOST_WORDS {
                return Err(ReadError::TooManyWords { line: number });
            }
            rest = self.take(rest, &mut line);
            rest = if self.comment.is_some() {
                rest
            } else {
                rest.trim_start_matches(is_gap)
            };
        }
        Ok(line.tokens)
    }

    pub fn is_in_comment(&self) -> bool {
        self.comment.is_some()
    }

    /// Gives up on a comment that is still open.
    pub fn finish(&mut self) -> Option<Token> {
        self.comment
            .take()
            .map(|(_, line)| Token::new(Kind::UnclosedComment, line))
    }

    /// Takes something off the front of `text`, and gives the rest.
    fn take<'a>(&mut self, text: &'a str, line: &mut TokenLine) -> &'a str {
        if let Some((comment, _)) = &mut self.comment {
            let (inside, rest) = text
                .split_once('}')
                .map_or((text, None), |(inside, rest)| (inside, Some(rest)));
            comment.extend([" ", inside]);
            if let Some((comment, _)) = self.comment.take_if(|_| rest.is_some()) {
                line.push(Kind::Comment(comment));
            }
            return rest.unwrap_or_default();
        }
        let logged = || words::take_logged_move(text).map(|(name, rest)| (Kind::Move(name), rest));
        let face = || {
            let face = [":(", ":-(", ";)", ";-)"]
                .into_iter()
                .find(|face| text.starts_with(face))?;
            Some((Kind::Remark(face.to_owned()), &text[face.len()..]))
        };
        if let Some((kind, rest)) = line
            .take_tag(text)
            .or_else(logged)
            .or_else(|| take_position(text))
            .or_else(face)
        {
            line.push(kind);
            return rest;
        }
        let follows_move = matches!(
            line.tokens.last(),
            Some(Token {
                kind: Kind::Move(_) | Kind::Numeric(_) | Kind::Glyph(_),
                ..
            })
        );
        match text.as_bytes()[0] {
            b'{' => self.comment = Some((String::new(), line.number)),
            b'(' => _ = line.push(Kind::Open),
            b')' => _ = line.push(Kind::Close),
            b'/' if follows_move && !text.starts_with("//") => {}
            b';' if line.is_row => {}
            b';' => {
                line.push(Kind::Comment(text[1..].to_owned()));
                return "";
            }
            _ => return phrases::take(text, line),
        }
        &text[1..]
    }
}

/// Takes what only a whole line can be, and gives what is left to be read word by word.
fn take_whole_line<'a>(text: &'a str, line: &mut TokenLine) -> &'a str {
    let is_bullet = |sign: &str| matches!(sign, "*" | "-" | "•");
    match text.split_once(' ') {
        _ if text.starts_with(['%', '#']) => "",
        _ if malom::is_malom(text) && !text.contains('{') => {
            line.push(Kind::Position(text.to_owned()));
            ""
        }
        Some((sign, item)) if is_bullet(sign) => log::take(item.trim_start_matches(is_gap), line),
        _ => log::take(text, line),
    }
}

/// Whether the semicolons of a line separate moves, as in a spreadsheet's row. In PGN one begins a comment.
fn is_row(line: &str) -> bool {
    let Some((head, tail)) = line.split_once(';') else {
        return false;
    };
    let is_cell = |cell: &str| {
        let word = words::plain(words::first(cell));
        phrases::is_any_move(&word)
            || words::move_number(&word).is_some()
            || phrases::leads_move(&word)
    };
    let is_tight = !head.ends_with(' ') && !tail.trim_end().contains(' ');
    (is_tight || tail.contains(';')) && is_cell(head) && tail.split(';').next().is_some_and(is_cell)
}

const QUOTES: [char; 4] = ['"', '“', '”', '„'];

/// Takes `[Name "` off the front of `text`.
fn tag_name(text: &str) -> Option<(&str, &str)> {
    let text = text.strip_prefix('[')?.trim_start();
    let (name, rest) = text.split_at(text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_')?);
    Some((
        name,
        rest.trim_start()
            .strip_prefix(QUOTES)
            .filter(|_| !name.is_empty())?,
    ))
}

/// Takes `value"]` off the front of `text`.
fn tag_value(text: &str) -> Option<(String, &str)> {
    let mut chars = text.chars();
    let mut value = String::new();
    loop {
        match chars.next()? {
            '\\' if chars.as_str().starts_with(['"', '\\']) => value.extend(chars.next()),
            // Only the quote before the bracket ends the value, as not every writer escapes the others.
            c if QUOTES.contains(&c)
                && let Some(rest) = chars.as_str().trim_start().strip_prefix(']') =>
            {
                return Some((value, rest));
            }
            c => value.push(c),
        }
    }
}

/// Takes a board and its fields off the front of `text`.
pub fn take_position(text: &str) -> Option<(Kind, &str)> {
    let (board, mut rest) = split_word(text);
    if let Some((state, played)) = bologna::split(board) {
        return Some((
            Kind::Position(state.to_owned()),
            &text[board.len() - played.len()..],
        ));
    }
    // A FEN's board may have stray characters, but one that opens a comment or a variation is none of them.
    if board.starts_with(['{', ';', '(', ')'])
        || !words::is_our_board(board) && !words::is_fen_board(board)
    {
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

//! The tokens that the lexer makes of a line, and that all later steps work on.

use super::settings::Setting;
use super::statement::Statement;
use crate::Colour;

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Tag(String, String),
    /// One of Sanmill's rule settings.
    Setting(Setting),
    /// What a line or a field of JSON says of the rules, or of who begins.
    Statement(Statement),
    /// A position in any form, or `startpos`.
    Position(String),
    /// The position that the next move is said to be played from.
    #[cfg_attr(not(feature = "json"), expect(dead_code, reason = "only JSON has it"))]
    Before(String),
    /// A position that is given with the last move, as the one before it or the one after.
    #[cfg_attr(not(feature = "json"), expect(dead_code, reason = "only JSON has it"))]
    BeforeOrAfter(String),
    /// The word `moves`, as an engine's log has it after a position.
    MovesFollow,
    Comment(String),
    /// A comment that ran into the next game or the end of the input.
    UnclosedComment,
    /// The bracket that begins a variation.
    Open,
    /// The bracket that ends one.
    Close,
    /// A judgment of a move, such as `!` or `$1`.
    Glyph(u8),
    /// A move number: `12.`, or `12...` before the second ply of that move.
    Number {
        number: u32,
        second_ply: bool,
    },
    Result(&'static str),
    /// A move or a capture that stands apart, not yet checked.
    Move(String),
    /// Digits whose meaning is not yet known. They are a move if the game numbers its points, and
    /// otherwise a row's number or part of a remark.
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

    /// The text of a move, a capture or a remark.
    pub fn word(&self) -> Option<&str> {
        self.played().or(self.remark())
    }

    /// Whether it is a move, and not a capture that stands apart.
    pub fn is_ply(&self) -> bool {
        self.played().is_some_and(|text| !text.starts_with('x'))
    }

    /// Whether it is a move or a capture, in names or perhaps in numbers.
    pub fn may_be_move(&self) -> bool {
        matches!(self.kind, Kind::Move(_) | Kind::Numeric(_))
    }

    pub fn is_move_or_glyph(&self) -> bool {
        self.may_be_move() || matches!(self.kind, Kind::Glyph(_))
    }
}

/// How many of these tokens are plies.
pub fn count_plies<'a>(tokens: impl IntoIterator<Item = &'a Token>) -> usize {
    tokens.into_iter().filter(|token| token.is_ply()).count()
}

/// The tokens of one line so far, and what the lexer has learnt about that line.
pub struct TokenLine {
    pub tokens: Vec<Token>,
    pub number: usize,
    /// The side that a label has named for the next token.
    pub side: Option<Colour>,
    /// Whether its semicolons separate moves.
    pub is_row: bool,
    /// False once a search for the end of a tag has failed. Later searches would fail too, and
    /// would make a long line slow.
    pub may_end_tag: bool,
}

impl TokenLine {
    pub fn new(number: usize, is_row: bool) -> Self {
        Self {
            tokens: Vec::new(),
            number,
            side: None,
            is_row,
            may_end_tag: true,
        }
    }

    pub fn push(&mut self, kind: Kind) {
        let token = self.token(kind);
        self.tokens.push(token);
    }

    /// Adds a move in numbers that was spelled as OpenSpiel does it.
    pub fn push_openspiel(&mut self, numbers: &str) {
        let mut token = self.token(Kind::Numeric(numbers.to_owned()));
        token.is_openspiel = true;
        self.tokens.push(token);
    }

    fn token(&mut self, kind: Kind) -> Token {
        let mut token = Token::new(kind, self.number);
        token.side = self.side.take();
        token
    }
}

//! JSON among the lines of a file.
//!
//! `games` finds the games in a value. `header` reads what the objects round a game say of it,
//! `moves` its moves, and `manifest` the rules of the Mill Interchange Format.

#[cfg(feature = "json")]
mod document;
#[cfg(feature = "json")]
mod games;
#[cfg(feature = "json")]
mod header;
#[cfg(feature = "json")]
mod manifest;
#[cfg(feature = "json")]
mod moves;

use super::error::ReadError;
use super::limits::{MOST_BYTES, MOST_JSON_BYTES, MOST_NESTING};
use super::split::Draft;
use super::words;

/// The [keys](words::key) of a game's moves.
const MOVES: [&str; 6] = [
    "moves",
    "linemoves",
    "movelist",
    "movehistory",
    "solution",
    "solutionline",
];

/// The games of one block. Each is read only when it is asked for.
pub type Games = Box<dyn Iterator<Item = Result<Draft, ReadError>> + Send + Sync>;

/// Lines that may be JSON, gathered until their brackets are closed. A PGN comment begins in the
/// same way.
#[derive(Default)]
pub struct Block {
    pub text: String,
    /// How many brackets are open.
    depth: isize,
    /// The most that were open at once.
    deepest: isize,
    /// Whether it has a key: something in quotes and before a colon.
    has_key: bool,
    /// Whether one of its keys or formats is that of a game.
    shows_game: bool,
}

/// The length of the rest of a string that `text` begins within, without the closing quote.
fn string_length(text: &str) -> usize {
    let mut bytes = text.bytes().enumerate();
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'"' => return at,
            // Passes over the escaped character.
            b'\\' => drop(bytes.next()),
            _ => {}
        }
    }
    text.len()
}

impl Block {
    pub fn can_begin_with(line: &str) -> bool {
        let line = line.trim();
        line == "[" || line.trim_start_matches(['[', ' ']).starts_with('{')
    }

    /// Adds a line, and says whether more belong to the block.
    pub fn push(&mut self, line: &str) -> bool {
        self.text.extend([line, "\n"]);
        let mut rest = line;
        while let Some(at) = rest.find(['"', '{', '[', '}', ']']) {
            let sign = rest.as_bytes()[at];
            rest = &rest[at + 1..];
            match sign {
                b'"' => rest = self.take_string(rest),
                b'{' | b'[' => self.depth += 1,
                _ => self.depth -= 1,
            }
            self.deepest = self.deepest.max(self.depth);
        }
        self.depth > 0 && self.text.len() <= self.most_bytes()
    }

    /// Takes a string whose opening quote has been read off the front of `text`.
    fn take_string<'a>(&mut self, text: &'a str) -> &'a str {
        let (string, rest) = text.split_at(string_length(text));
        let rest = rest.strip_prefix('"').unwrap_or(rest);
        if rest.trim_start().starts_with(':') {
            self.has_key = true;
            self.shows_game = self.shows_game || MOVES.contains(&words::key(string).as_str());
        }
        self.shows_game |= string.starts_with("MSTATE/");
        rest
    }

    fn is_too_deep(&self) -> bool {
        self.deepest > MOST_NESTING as isize
    }

    /// How long the block may be. Only JSON may hold many games.
    fn most_bytes(&self) -> usize {
        if self.has_key && !self.is_too_deep() {
            MOST_JSON_BYTES
        } else {
            MOST_BYTES
        }
    }

    /// Its games, if it is JSON and has any. It began on `line`.
    pub fn games(&self, line: usize) -> Result<Option<Games>, ReadError> {
        if !self.has_key {
            return Ok(None);
        }
        if self.text.len() > MOST_JSON_BYTES {
            return Err(ReadError::JsonTooLong { line });
        }
        if self.text.len() > self.most_bytes() {
            return Err(ReadError::TooLong { line });
        }
        if self.is_too_deep() {
            let reason = format!("its brackets may nest at most {MOST_NESTING} deep");
            return Err(ReadError::Json { line, reason });
        }
        #[cfg(feature = "json")]
        return match games::find(&self.text, line) {
            // A comment may have quotes and a colon too.
            Err(ReadError::Json { .. }) if !self.shows_game => Ok(None),
            found => found,
        };
        #[cfg(not(feature = "json"))]
        if self.shows_game {
            Err(ReadError::NoJson { line })
        } else {
            Ok(None)
        }
    }
}

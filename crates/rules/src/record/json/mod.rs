//! JSON among the lines of a file.

#[cfg(feature = "json")]
mod games;
mod keys;

use super::error::ReadError;
use super::limits::{MOST_BYTES, MOST_WORDS};
use super::split::Draft;
use keys::{MOVES, plain_key};

/// Lines that may be JSON, gathered until their brackets are closed. A PGN comment begins in the
/// same way.
#[derive(Default)]
pub struct Block {
    pub text: String,
    /// How many brackets are open.
    depth: isize,
    /// The opening brackets and the commas so far, which is about the number of values.
    items: usize,
}

impl Block {
    pub fn can_begin_with(line: &str) -> bool {
        let line = line.trim();
        line == "[" || line.trim_start_matches(['[', ' ']).starts_with('{')
    }

    /// Adds a line, and says whether more belong to the block.
    pub fn push(&mut self, line: &str) -> bool {
        self.text.extend([line, "\n"]);
        let mut bytes = line.bytes();
        let mut in_string = false;
        while let Some(byte) = bytes.next() {
            match byte {
                b'"' => in_string = !in_string,
                b'\\' if in_string => {
                    // Passes over the escaped character.
                    bytes.next();
                }
                _ if in_string => {}
                b'{' | b'[' => {
                    self.depth += 1;
                    self.items += 1;
                }
                b'}' | b']' => self.depth -= 1,
                b',' => self.items += 1,
                _ => {}
            }
        }
        self.depth > 0 && self.text.len() <= MOST_BYTES
    }

    /// Whether a key for moves stands in it, in quotes and before a colon.
    fn has_moves_key(&self) -> bool {
        let pieces = self.text.split('"');
        let next_pieces = pieces.clone().skip(1);
        pieces.zip(next_pieces).any(|(key, after)| {
            after.trim_start().starts_with(':') && MOVES.contains(&plain_key(key).as_str())
        })
    }

    /// Its games, if it is JSON and has any. It began on `line`.
    pub fn games(&self, line: usize) -> Result<Vec<Draft>, ReadError> {
        if !self.has_moves_key() {
            return Ok(Vec::new());
        }
        if self.text.len() > MOST_BYTES {
            return Err(ReadError::TooLong { line });
        }
        if self.items > MOST_WORDS {
            return Err(ReadError::TooManyWords { line });
        }
        #[cfg(feature = "json")]
        return games::find(&self.text, line);
        #[cfg(not(feature = "json"))]
        Err(ReadError::NoJson { line })
    }
}

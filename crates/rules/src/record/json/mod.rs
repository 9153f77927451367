//! JSON among the lines of a file.

#[cfg(feature = "json")]
mod games;

use super::split::Draft;
use super::{MOST_BYTES, MOST_WORDS, ReadError};

/// Keys are compared in lower case and without underscores.
const MOVES: [&str; 2] = ["moves", "linemoves"];

fn plain_key(key: &str) -> String {
    key.to_ascii_lowercase().replace('_', "")
}

/// Lines that may be JSON, gathered until their brackets are closed. A PGN comment begins in the same way.
#[derive(Default)]
pub struct Block {
    pub text: String,
    depth: isize,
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
                b'\\' if in_string => _ = bytes.next(),
                _ if in_string => {}
                b'{' | b'[' => (self.depth, self.items) = (self.depth + 1, self.items + 1),
                b'}' | b']' => self.depth -= 1,
                b',' => self.items += 1,
                _ => {}
            }
        }
        self.depth > 0 && self.text.len() <= MOST_BYTES
    }

    fn has_moves_key(&self) -> bool {
        let mut pieces = self.text.split('"').zip(self.text.split('"').skip(1));
        pieces.any(|(key, after)| {
            after.trim_start().starts_with(':') && MOVES.contains(&plain_key(key).as_str())
        })
    }

    /// Its games, if it is JSON and has any. It began on `line`.
    pub fn games(&self, line: usize) -> Result<Vec<Draft>, ReadError> {
        if !self.has_moves_key() {
            return Ok(Vec::new());
        } else if self.text.len() > MOST_BYTES {
            return Err(ReadError::TooLong { line });
        } else if self.items > MOST_WORDS {
            return Err(ReadError::TooManyWords { line });
        }
        #[cfg(feature = "json")]
        return games::find(&self.text, line);
        #[cfg(not(feature = "json"))]
        Err(ReadError::NoJson { line })
    }
}

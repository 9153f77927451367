//! The lines of an input, counted and checked, with a way to read some of them again.

use super::encoding;
use super::error::ReadError;
use super::limits::{MOST_BYTES, MOST_JSON_BYTES};
use super::lines::TextLines;
use std::io::{BufRead, Cursor, Read};
use std::mem;

const BUFFER_BYTES: usize = 8192;

enum Input<R> {
    Unopened(R),
    Open(Box<TextLines<R>>),
    Ended,
}

pub struct Source<R> {
    input: Input<R>,
    /// Lines that are to be read again before any more of the input.
    put_back: Cursor<String>,
    /// The number of the line that was read last.
    pub line: usize,
}

impl<R: Read> Source<R> {
    pub fn new(input: R) -> Self {
        Self {
            input: Input::Unopened(input),
            put_back: Cursor::default(),
            line: 0,
        }
    }

    pub fn is_unopened(&self) -> bool {
        matches!(self.input, Input::Unopened(_))
    }

    pub fn is_rereading(&self) -> bool {
        self.put_back.position() < self.put_back.get_ref().len() as u64
    }

    /// Goes back to the end of line number `line`. `read_since` is all that was read after it.
    pub fn go_back(&mut self, line: usize, read_since: String) {
        self.put_back = Cursor::new(read_since);
        self.line = line;
    }

    /// The next line. `is_in_json` if it goes on with a value of JSON.
    pub fn next_line(&mut self, is_in_json: bool) -> Result<Option<String>, ReadError> {
        self.line += 1;
        if let Some(text) = self.put_back.by_ref().lines().next() {
            return Ok(Some(text?));
        }
        // The input counts as ended unless it gives a good line.
        let mut lines = match mem::replace(&mut self.input, Input::Ended) {
            Input::Unopened(input) => Box::new(TextLines::new(input, BUFFER_BYTES, MOST_BYTES)?),
            Input::Open(lines) => lines,
            Input::Ended => return Ok(None),
        };
        // One line of JSON may hold any number of games.
        let longest = |start: &[u8]| {
            if is_in_json || matches!(start.trim_ascii_start(), [b'{' | b'[', ..]) {
                MOST_JSON_BYTES
            } else {
                MOST_BYTES
            }
        };
        let Some(line) = lines.next_line_within(longest)? else {
            return Ok(None);
        };
        if encoding::has_zero_byte(&line.text) {
            return Err(ReadError::NotText { line: self.line });
        }
        if line.is_cut && longest(line.text.as_bytes()) == MOST_JSON_BYTES {
            return Err(ReadError::JsonTooLong { line: self.line });
        }
        if line.is_cut {
            return Err(ReadError::TooLong { line: self.line });
        }
        self.input = Input::Open(lines);
        Ok(Some(line.text))
    }
}

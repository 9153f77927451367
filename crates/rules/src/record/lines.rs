//! Bytes as lines of text.

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use std::io::{self, BufRead, BufReader, Read};

/// One line of text, without its end.
pub struct TextLine {
    /// What it says.
    pub text: String,
    /// Whether it was too long, so that this is only its beginning.
    pub is_cut: bool,
}

/// The lines of a file or a pipe. They may end in LF, CRLF or CR.
///
/// The text is UTF-8, unless a byte order mark says that it is UTF-16. Bytes that do not fit the
/// encoding become [`char::REPLACEMENT_CHARACTER`].
///
/// ```
/// # use merels_rules::record::TextLines;
/// let mut lines = TextLines::new("d2\r\nd6".as_bytes(), 8192, 80)?;
/// assert_eq!(lines.next_line()?.unwrap().text, "d2");
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct TextLines<R> {
    source: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    longest: usize,
    /// The last line ended in CR, so an LF that comes next is part of that line's end.
    after_carriage_return: bool,
    /// The last line was cut, and its rest is still to be passed over.
    after_cut: bool,
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

impl<R: Read> TextLines<R> {
    /// Reads up to `buffer` bytes at a time, and cuts a line after `longest`.
    ///
    /// # Errors
    /// If `buffer` is less than 4.
    pub fn new(source: R, buffer: usize, longest: usize) -> io::Result<Self> {
        let decoder = DecodeReaderBytesBuilder::new().build_with_buffer(source, vec![0; buffer])?;
        Ok(Self {
            source: BufReader::with_capacity(buffer, decoder),
            longest,
            after_carriage_return: false,
            after_cut: false,
        })
    }

    /// Whether the next line has arrived, so that reading it will not wait.
    pub fn is_ready(&self) -> bool {
        let mut buffer = self.source.buffer();
        if self.after_carriage_return && buffer.starts_with(b"\n") {
            buffer = &buffer[1..];
        }
        !self.after_cut && buffer.iter().any(is_line_end)
    }

    /// The next line, or `None` at the end of the input.
    ///
    /// # Errors
    /// If the source cannot be read.
    pub fn next_line(&mut self) -> io::Result<Option<TextLine>> {
        let longest = self.longest;
        self.next_line_within(|_| longest)
    }

    /// The next line, which may be as long as `longest` says for a line that begins as it does.
    /// That limit must not shrink as the line grows.
    pub(super) fn next_line_within(
        &mut self,
        longest: impl Fn(&[u8]) -> usize,
    ) -> io::Result<Option<TextLine>> {
        // The rest of a cut line may be endless. So it is passed over only now, when the caller
        // has seen the cut and still wants more.
        while self.after_cut {
            self.next_piece(&longest)?;
        }
        let Some(bytes) = self.next_piece(&longest)? else {
            return Ok(None);
        };
        // The decoder hands on text without a byte order mark unchecked.
        let text = match String::from_utf8(bytes) {
            Ok(text) => text,
            Err(error) => String::from_utf8_lossy(error.as_bytes()).into_owned(),
        };
        Ok(Some(TextLine {
            text,
            is_cut: self.after_cut,
        }))
    }

    /// The bytes up to the end of the line, or one more than a line may have.
    fn next_piece(&mut self, longest: impl Fn(&[u8]) -> usize) -> io::Result<Option<Vec<u8>>> {
        if self.after_carriage_return {
            self.after_carriage_return = false;
            if self.source.fill_buf()?.starts_with(b"\n") {
                self.source.consume(1);
            }
        }
        let mut piece = Vec::new();
        self.after_cut = false;
        while !self.after_cut {
            let buffer = self.source.fill_buf()?;
            if buffer.is_empty() {
                return Ok(if piece.is_empty() { None } else { Some(piece) });
            }
            let room = longest(&piece) + 1 - piece.len();
            let window = &buffer[..buffer.len().min(room)];
            if let Some(end) = window.iter().position(is_line_end) {
                piece.extend_from_slice(&window[..end]);
                self.after_carriage_return = window[end] == b'\r';
                self.source.consume(end + 1);
                break;
            }
            let length = window.len();
            piece.extend_from_slice(window);
            self.source.consume(length);
            self.after_cut = piece.len() > longest(&piece);
        }
        Ok(Some(piece))
    }
}

//! Bytes as lines of text, whatever their encoding and line ends.

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use std::io::{self, BufRead, BufReader, Read};

/// One line, without its end.
pub struct Line {
    /// What it says.
    pub text: String,
    /// Whether it was too long, so that this is only its beginning.
    pub is_cut: bool,
}

/// The lines of a file or a pipe. They may end in LF, CRLF or CR.
pub struct Lines<R> {
    source: BufReader<DecodeReaderBytes<BufReader<R>, Vec<u8>>>,
    longest: usize,
    after_carriage_return: bool,
    after_cut: bool,
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// No encoding is guessed from the letters: moves are not language, and a detector takes `d2–d3×a1` for Chinese.
fn decode(line: Vec<u8>) -> String {
    String::from_utf8(line)
        .unwrap_or_else(|legacy| WINDOWS_1252.decode(legacy.as_bytes()).0.into_owned())
}

impl<R: Read> Lines<R> {
    /// Reads up to `buffer` bytes at a time, and cuts a line after `longest`.
    pub fn new(source: R, buffer: usize, longest: usize) -> io::Result<Self> {
        let mut source = BufReader::new(source);
        // The library knows UTF-16 only by its byte order mark, and records without one have always been read.
        let unmarked = source
            .fill_buf()?
            .windows(3)
            .take(256)
            .position(|bytes| matches!(bytes, [0, 1..=255, 0]));
        let source = DecodeReaderBytesBuilder::new()
            .encoding(unmarked.map(|zero| [UTF_16BE, UTF_16LE][zero % 2]))
            .bom_override(true)
            .utf8_passthru(true)
            .strip_bom(true)
            .build_with_buffer(source, vec![0; buffer])?;
        let source = BufReader::with_capacity(buffer, source);
        Ok(Self {
            source,
            longest,
            after_carriage_return: false,
            after_cut: false,
        })
    }

    /// Whether the next line has arrived, so that reading it cannot wait.
    pub fn is_ready(&self) -> bool {
        let buffer = self.source.buffer();
        let buffer = buffer
            .strip_prefix(b"\n")
            .filter(|_| self.after_carriage_return)
            .unwrap_or(buffer);
        !self.after_cut && buffer.iter().any(is_line_end)
    }

    /// The next line, or `None` at the end of the input.
    pub fn next_line(&mut self) -> io::Result<Option<Line>> {
        // The rest of a long line is passed over only now, since it may be endless.
        while self.after_cut {
            self.next_piece()?;
        }
        Ok(self.next_piece()?.map(|bytes| Line {
            text: decode(bytes),
            is_cut: self.after_cut,
        }))
    }

    /// The bytes up to the end of the line, or as many as a line may have.
    fn next_piece(&mut self) -> io::Result<Option<Vec<u8>>> {
        if std::mem::take(&mut self.after_carriage_return)
            && self.source.fill_buf()?.starts_with(b"\n")
        {
            self.source.consume(1);
        }
        let mut piece = Vec::new();
        self.after_cut = false;
        while !self.after_cut {
            let buffer = self.source.fill_buf()?;
            if buffer.is_empty() {
                return Ok(Some(piece).filter(|piece| !piece.is_empty()));
            }
            let window = &buffer[..buffer.len().min(self.longest + 1 - piece.len())];
            let end = window.iter().position(is_line_end);
            let length = end.unwrap_or(window.len());
            piece.extend_from_slice(&window[..length]);
            self.after_carriage_return = window.get(length) == Some(&b'\r');
            self.after_cut = piece.len() > self.longest;
            self.source.consume(length + usize::from(end.is_some()));
            if end.is_some() {
                break;
            }
        }
        Ok(Some(piece))
    }
}

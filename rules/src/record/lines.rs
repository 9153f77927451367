//! Bytes as lines of text, whatever their encoding and line ends.

use super::{MOST_BYTES, ReadError};
use std::io::{self, BufReader, Bytes, Chain, Cursor, Read};

/// The bytes that the encoding is judged by.
const SAMPLE: u64 = 256;

/// Windows-1252 from 0x80 to 0x9F. The rest of it is Latin-1.
const WINDOWS_1252: [char; 32] = [
    '€', '?', '‚', 'ƒ', '„', '…', '†', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', '?', 'Ž', '?', '?', '‘', '’', '“', '”', '•', '–',
    '—', '˜', '™', 'š', '›', 'œ', '?', 'ž', 'Ÿ',
];

#[derive(Clone, Copy, PartialEq)]
enum Encoding {
    /// UTF-8, or Windows-1252 in the lines that are not.
    Bytes,
    Utf16LittleEndian,
    Utf16BigEndian,
}

impl Encoding {
    /// Without a byte order mark, UTF-16 shows in the zero that comes with each ASCII character.
    fn of(sample: &[u8]) -> Self {
        let zeros = |offset| sample.iter().skip(offset).step_by(2).filter(|&&byte| byte == 0).count();
        match sample {
            [0xFF, 0xFE, ..] => Self::Utf16LittleEndian,
            [0xFE, 0xFF, ..] => Self::Utf16BigEndian,
            _ if 4 * zeros(1) > sample.len() => Self::Utf16LittleEndian,
            _ if 4 * zeros(0) > sample.len() => Self::Utf16BigEndian,
            _ => Self::Bytes,
        }
    }

    fn decode(self, units: &[u16]) -> String {
        if self != Self::Bytes {
            return String::from_utf16_lossy(units);
        }
        let legacy = |&byte: &u8| match byte {
            0x80..0xA0 => WINDOWS_1252[usize::from(byte - 0x80)],
            _ => char::from(byte),
        };
        String::from_utf8(units.iter().map(|&unit| unit as u8).collect()).unwrap_or_else(|error| {
            let bytes = error.as_bytes();
            bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes).iter().map(legacy).collect()
        })
    }
}

pub struct Lines<R> {
    bytes: Bytes<BufReader<Chain<Cursor<Vec<u8>>, R>>>,
    encoding: Encoding,
    after_carriage_return: bool,
    /// The number of the line that was read last.
    pub number: usize,
}

impl<R: Read> Lines<R> {
    pub fn new(mut source: R) -> io::Result<Self> {
        let mut sample = Vec::new();
        source.by_ref().take(SAMPLE).read_to_end(&mut sample)?;
        let encoding = Encoding::of(&sample);
        let bytes = BufReader::new(Cursor::new(sample).chain(source)).bytes();
        Ok(Self { bytes, encoding, after_carriage_return: false, number: 0 })
    }

    fn next_unit(&mut self) -> io::Result<Option<u16>> {
        let Some(first) = self.bytes.next().transpose()? else { return Ok(None) };
        let join = match self.encoding {
            Encoding::Bytes => return Ok(Some(first.into())),
            Encoding::Utf16LittleEndian => u16::from_le_bytes,
            Encoding::Utf16BigEndian => u16::from_be_bytes,
        };
        Ok(self.bytes.next().transpose()?.map(|second| join([first, second])))
    }

    pub fn next_line(&mut self) -> Result<Option<String>, ReadError> {
        let (mut units, line) = (Vec::new(), self.number + 1);
        loop {
            let unit = self.next_unit()?;
            let after_carriage_return = std::mem::replace(&mut self.after_carriage_return, unit == Some(0x0D));
            match unit {
                Some(0x0A) if after_carriage_return => {}
                None if units.is_empty() => return Ok(None),
                None | Some(0x0A | 0x0D) => break,
                Some(0) => return Err(ReadError::NotText { line }),
                Some(_) if units.len() == MOST_BYTES => return Err(ReadError::TooLong { line }),
                Some(unit) => units.push(unit),
            }
        }
        self.number = line;
        Ok(Some(self.encoding.decode(&units)))
    }
}

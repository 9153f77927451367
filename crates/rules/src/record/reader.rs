//! The games of an input, one at a time.

use super::json::Block;
use super::lines::Lines;
use super::settings::Settings;
use super::split::{Draft, Place};
use super::tokens::{Kind, Lexer, Token};
use super::{Cause, MOST_BYTES, Notation, ReadError, Record, assemble};
use crate::RuleOptions;
use std::io::{BufRead, Cursor, Read};
use std::{collections::VecDeque, iter::FusedIterator, mem};

const BUFFER_BYTES: usize = 8192;

enum Input<R> {
    Unopened(R),
    Open(Box<Lines<R>>),
    Ended,
}

/// Lines that can be read again.
struct Text<R> {
    input: Input<R>,
    put_back: Cursor<String>,
    /// The number of the line that was read last.
    line: usize,
}

impl<R: Read> Text<R> {
    fn is_rereading(&self) -> bool {
        self.put_back.position() < self.put_back.get_ref().len() as u64
    }

    fn next_line(&mut self) -> Result<Option<String>, ReadError> {
        self.line += 1;
        if let Some(text) = self.put_back.by_ref().lines().next() {
            return Ok(Some(text?));
        }
        let mut lines = match mem::replace(&mut self.input, Input::Ended) {
            Input::Unopened(source) => Box::new(Lines::new(source, BUFFER_BYTES, MOST_BYTES)?),
            Input::Open(lines) => lines,
            Input::Ended => return Ok(None),
        };
        let Some(line) = lines.next_line()? else {
            return Ok(None);
        };
        if line.text.contains('\0') {
            return Err(ReadError::NotText { line: self.line });
        } else if line.is_cut {
            return Err(ReadError::TooLong { line: self.line });
        }
        self.input = Input::Open(lines);
        Ok(Some(line.text))
    }

    /// The games of the JSON that begins with `first`, the line just read. If there are none, the lines after it are
    /// put back.
    fn take_json(&mut self, first: &str) -> Result<Vec<Draft>, ReadError> {
        let mut block = Block::default();
        let line = self.line;
        let mut is_open = block.push(first);
        while is_open && let Some(text) = self.next_line()? {
            is_open = block.push(&text);
        }
        let games = block.games(line)?;
        if games.is_empty() {
            self.put_back = Cursor::new(block.text.split_off(first.len() + 1));
            self.line = line;
        }
        Ok(games)
    }
}

/// The games of an input, one at a time. See [`read`](super::read).
pub struct Records<R> {
    text: Text<R>,
    rules: RuleOptions,
    notation: Option<Notation>,
    settings: Settings,
    lexer: Lexer,
    /// The rest of the current line.
    ahead: VecDeque<Token>,
    place: Place,
    draft: Draft,
    /// Games that are complete, and wait to be given out.
    finished: VecDeque<Draft>,
    is_exhausted: bool,
}

impl<R: Read> Records<R> {
    pub(super) fn new(source: R, rules: RuleOptions) -> Self {
        let text = Text {
            input: Input::Unopened(source),
            put_back: Cursor::default(),
            line: 0,
        };
        let (notation, settings, lexer, ahead, place, draft, finished, is_exhausted) =
            Default::default();
        Self {
            text,
            rules,
            notation,
            settings,
            lexer,
            ahead,
            place,
            draft,
            finished,
            is_exhausted,
        }
    }

    /// Says how the games number their points, if they do. With `None`, each shows that for itself.
    #[must_use]
    pub fn with_notation(self, notation: impl Into<Option<Notation>>) -> Self {
        Self {
            notation: notation.into(),
            ..self
        }
    }

    fn finish_draft(&mut self) {
        let next = Draft::under(self.settings.clone());
        self.finished.push_back(mem::replace(&mut self.draft, next));
    }

    fn read_line(&mut self) -> Result<(), ReadError> {
        let may_be_json = self.draft.allows_json(self.place)
            && !self.lexer.is_in_comment()
            && !self.text.is_rereading();
        let Some(text) = self.text.next_line()? else {
            self.draft.tokens.extend(self.lexer.finish());
            self.draft.warnings.extend(
                self.draft
                    .late_setting
                    .map(|line| Cause::LateSettings.at(line, None)),
            );
            self.finish_draft();
            self.is_exhausted = true;
            return Ok(());
        };
        if may_be_json && Block::can_begin_with(&text) {
            let games = self.text.take_json(&text)?;
            if !games.is_empty() {
                self.finish_draft();
                self.finished.extend(games);
                return Ok(());
            }
        }
        self.draft.bytes += text.len() + 1;
        if self.draft.bytes > MOST_BYTES {
            return Err(ReadError::TooLong {
                line: self.text.line,
            });
        }
        self.ahead = self.lexer.tokens(&text, self.text.line)?.into();
        self.place.begin_line(text.trim().is_empty());
        Ok(())
    }

    /// Reads on by one token, or by one line if none is left of the last.
    fn step(&mut self) -> Result<(), ReadError> {
        if !self.ahead.is_empty()
            && self
                .draft
                .ends_before(self.ahead.make_contiguous(), self.place)
        {
            self.finish_draft();
        }
        match self.ahead.pop_front() {
            None => return self.read_line(),
            Some(Token {
                kind: Kind::Setting(setting),
                line,
                ..
            }) => {
                self.settings.set(setting, line);
                self.draft.note_settings(&self.settings);
            }
            Some(token) => {
                let place = self.place;
                self.place.pass(&token);
                self.draft.push(token, place, self.ahead.front())?;
            }
        }
        Ok(())
    }
}

impl<R: Read> Iterator for Records<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let is_first = matches!(self.text.input, Input::Unopened(_));
        loop {
            if let Some(draft) = self.finished.pop_front() {
                if let Some(record) = assemble::record(draft, self.rules, self.notation) {
                    return Some(Ok(record));
                }
            } else if self.is_exhausted {
                return is_first.then_some(Err(ReadError::NoGame));
            } else if let Err(error) = self.step() {
                self.is_exhausted = true;
                return Some(Err(error));
            }
        }
    }
}

impl<R: Read> FusedIterator for Records<R> {}

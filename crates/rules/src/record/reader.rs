//! The games of an input, one at a time.

use super::error::{Cause, ReadError};
use super::json::Block;
use super::lexer::Lexer;
use super::limits::MOST_BYTES;
use super::model::Record;
use super::numbers::Notation;
use super::settings::Settings;
use super::source::Source;
use super::split::{Draft, Place};
use super::tokens::{Kind, Token};
use super::{assemble, encoding};
use crate::RuleOptions;
use std::{collections::VecDeque, io::Read, iter::FusedIterator, mem};

/// The games in `source`, which may be a `&[u8]` or a file. Where `rules` leave a rule open, it
/// is found from each game's record.
///
/// A fault in a game is that record's [`error`](Record::error), and the other games are still
/// read. A [`ReadError`] ends the reading. There is always at least one item.
pub fn read<R: Read>(source: R, rules: impl Into<RuleOptions>) -> Records<R> {
    Records {
        source: Source::new(source),
        rules: rules.into(),
        notation: None,
        settings: Settings::default(),
        lexer: Lexer::default(),
        ahead: VecDeque::new(),
        is_line_lossy: false,
        place: Place::default(),
        draft: Draft::default(),
        finished: VecDeque::new(),
        is_exhausted: false,
    }
}

/// The games of an input, one at a time. See [`read`].
pub struct Records<R> {
    source: Source<R>,
    rules: RuleOptions,
    notation: Option<Notation>,
    settings: Settings,
    lexer: Lexer,
    /// The rest of the current line.
    ahead: VecDeque<Token>,
    /// Whether decoding has lost a character of the current line.
    is_line_lossy: bool,
    /// Where the first token of `ahead` stands.
    place: Place,
    /// The game that is being read.
    draft: Draft,
    /// Games that are complete, and wait to be given out.
    finished: VecDeque<Draft>,
    is_exhausted: bool,
}

impl<R: Read> Records<R> {
    /// Says how the games number their points, if they do. With `None`, that is found from each
    /// game's record.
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

    fn finish_input(&mut self) {
        self.draft.tokens.extend(self.lexer.finish());
        if let Some(line) = self.draft.late_setting {
            self.draft.warnings.push(Cause::LateSettings.at(line, None));
        }
        self.finish_draft();
        self.is_exhausted = true;
    }

    /// The games of the JSON that begins with `first`, the line just read. If there are none, the
    /// lines after `first` are put back, to be read as ordinary text.
    fn take_json(&mut self, first: &str) -> Result<Vec<Draft>, ReadError> {
        let first_line = self.source.line;
        let mut block = Block::default();
        let mut is_open = block.push(first);
        while is_open && let Some(text) = self.source.next_line()? {
            is_open = block.push(&text);
        }
        let games = block.games(first_line)?;
        if games.is_empty() {
            let later_lines = block.text.split_off(first.len() + 1);
            self.source.go_back(first_line, later_lines);
        }
        Ok(games)
    }

    fn read_line(&mut self) -> Result<(), ReadError> {
        let may_be_json = self.draft.allows_json(self.place)
            && !self.lexer.is_in_comment()
            && !self.source.is_rereading();
        let Some(text) = self.source.next_line()? else {
            self.finish_input();
            return Ok(());
        };
        if may_be_json && Block::can_begin_with(&text) {
            let games = self.take_json(&text)?;
            if !games.is_empty() {
                self.finish_draft();
                self.finished.extend(games);
                return Ok(());
            }
        }
        let line = self.source.line;
        self.draft.bytes += text.len() + 1;
        if self.draft.bytes > MOST_BYTES {
            return Err(ReadError::TooLong { line });
        }
        self.ahead = self.lexer.tokens(&text, line)?.into();
        self.place.begin_line(text.trim().is_empty());
        self.is_line_lossy = encoding::has_lost_character(&text);
        // A line with tokens may begin another game, so `step` notes its loss.
        if self.is_line_lossy && self.ahead.is_empty() {
            self.draft.note_loss(line);
        }
        Ok(())
    }

    /// Reads on by one token, or by one line if no token is left of the last.
    fn step(&mut self) -> Result<(), ReadError> {
        let ahead = self.ahead.make_contiguous();
        if !ahead.is_empty() && self.draft.ends_before(ahead, self.place) {
            self.finish_draft();
        }
        let Some(token) = self.ahead.pop_front() else {
            return self.read_line();
        };
        if self.is_line_lossy {
            self.draft.note_loss(self.source.line);
        }
        if let Kind::Setting(setting) = token.kind {
            self.settings.set(setting, token.line);
            self.draft.note_settings(&self.settings);
            return Ok(());
        }
        let place = self.place;
        self.place.pass(&token);
        self.draft.push(token, place, self.ahead.front())
    }
}

impl<R: Read> Iterator for Records<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let is_first = self.source.is_unopened();
        // A draft may hold no game just because characters were lost. So its first loss is
        // reported with whatever comes next.
        let mut unreported_loss = None;
        loop {
            if let Some(mut draft) = self.finished.pop_front() {
                draft.lossy_lines.extend(unreported_loss);
                unreported_loss = draft.lossy_lines.iter().min().copied();
                if let Some(record) = assemble::record(draft, self.rules, self.notation) {
                    return Some(Ok(record));
                }
            } else if self.is_exhausted {
                if !is_first {
                    return None;
                }
                return Some(Err(match unreported_loss {
                    Some(line) => ReadError::NoGameWithLostCharacter { line },
                    None => ReadError::NoGame,
                }));
            } else if let Err(error) = self.step() {
                self.is_exhausted = true;
                return Some(Err(error));
            }
        }
    }
}

impl<R: Read> FusedIterator for Records<R> {}

//! The games of an input, one at a time.

use super::error::{Cause, ReadError};
use super::json::{Block, Games};
use super::lexer::Lexer;
use super::limits::{MOST_BYTES, MOST_STATEMENTS};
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
        statements: Vec::new(),
        statements_stand_apart: false,
        finished: VecDeque::new(),
        json_games: None,
        games: 0,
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
    /// The statements that came after the moves of `draft`, or after a blank line. What follows
    /// them shows whether they are about that game or the next.
    statements: Vec<Token>,
    /// Whether a blank line parts those from the game before them.
    statements_stand_apart: bool,
    /// Games that are complete, and wait to be given out.
    finished: VecDeque<Draft>,
    /// The rest of the games in the last value of JSON.
    json_games: Option<Games>,
    /// How many games have been given out.
    games: usize,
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

    /// Gives the statements that wait to the game that is being read.
    fn place_statements(&mut self) {
        self.draft.add_statements(mem::take(&mut self.statements));
    }

    fn add_statement(&mut self, statement: Token) {
        if self.statements.is_empty() {
            self.statements_stand_apart = self.place.is_after_blank_line();
        }
        self.statements.push(statement);
        if !self.draft.has_moves() && !self.statements_stand_apart {
            self.place_statements();
        }
    }

    fn finish_input(&mut self) {
        self.place_statements();
        self.draft.tokens.extend(self.lexer.finish());
        if let Some(line) = self.draft.late_setting {
            self.draft.warnings.push(Cause::LateSettings.at(line, None));
        }
        self.finish_draft();
        self.is_exhausted = true;
    }

    /// The games of the JSON that begins with `first`, the line just read. If there are none, the
    /// lines after `first` are put back, to be read as ordinary text.
    fn take_json(&mut self, first: &str) -> Result<Option<Games>, ReadError> {
        let first_line = self.source.line;
        let mut block = Block::default();
        let mut is_open = block.push(first);
        while is_open && let Some(text) = self.source.next_line(true)? {
            is_open = block.push(&text);
        }
        let games = block.games(first_line)?;
        if games.is_none() {
            let later_lines = block.text.split_off(first.len() + 1);
            self.source.go_back(first_line, later_lines);
        }
        Ok(games)
    }

    /// Ends the text before some JSON. Its last statements are about the `games` of that, and of
    /// any JSON that follows it.
    fn begin_json(&mut self, games: Games) -> Result<(), ReadError> {
        if !self.draft.has_moves() {
            let is_statement = |token: &mut Token| matches!(token.kind, Kind::Statement(_));
            self.statements
                .extend(self.draft.tokens.extract_if(.., is_statement));
        }
        // Each game gets a copy of them.
        if let Some(surplus) = self.statements.get(MOST_STATEMENTS) {
            return Err(ReadError::TooManyStatements { line: surplus.line });
        }
        self.finish_draft();
        self.json_games = Some(games);
        Ok(())
    }

    /// Reads on by one game of JSON.
    fn step_in_json(&mut self) -> Result<(), ReadError> {
        let Some(game) = self.json_games.as_mut().and_then(Iterator::next) else {
            self.json_games = None;
            return Ok(());
        };
        let mut game = game?;
        game.settings = self.settings.clone();
        game.tokens.splice(..0, self.statements.iter().cloned());
        self.finished.push_back(game);
        Ok(())
    }

    fn read_line(&mut self) -> Result<(), ReadError> {
        let may_be_json = self.draft.allows_json(self.place)
            && !self.lexer.is_in_comment()
            && !self.source.is_rereading();
        let Some(text) = self.source.next_line(false)? else {
            self.finish_input();
            return Ok(());
        };
        if may_be_json
            && Block::can_begin_with(&text)
            && let Some(games) = self.take_json(&text)?
        {
            return self.begin_json(games);
        }
        let is_blank = text.trim().is_empty();
        // A statement that stands with a game, and apart from what follows, is about that game.
        if is_blank && !self.statements_stand_apart {
            self.place_statements();
        }
        let line = self.source.line;
        self.draft.bytes += text.len() + 1;
        if self.draft.bytes > MOST_BYTES {
            return Err(ReadError::TooLong { line });
        }
        self.ahead = self.lexer.tokens(&text, line)?.into();
        self.place.begin_line(is_blank);
        self.is_line_lossy = encoding::has_lost_character(&text);
        // A line with tokens may begin another game, so `step` notes its loss.
        if self.is_line_lossy && self.ahead.is_empty() {
            self.draft.note_loss(line);
        }
        Ok(())
    }

    /// Reads on by one token, or by one line if no token is left of the last.
    fn step(&mut self) -> Result<(), ReadError> {
        if self.json_games.is_some() {
            return self.step_in_json();
        }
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
        if matches!(token.kind, Kind::Statement(_)) {
            self.add_statement(token);
            return Ok(());
        }
        // The next game's title may still come before its moves.
        let is_prose = token.is_remark() || matches!(token.kind, Kind::Comment(_));
        if !is_prose && !self.place.is_after_remark() {
            self.place_statements();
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
                let is_nested = draft.is_nested;
                if let Some(mut record) = assemble::record(draft, self.rules, self.notation) {
                    self.games += 1;
                    if is_nested {
                        for problem in record.warnings.iter_mut().chain(&mut record.error) {
                            problem.game = Some(self.games);
                        }
                    }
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

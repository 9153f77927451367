//! Where one game ends and the next begins.

use super::lines::Lines;
use super::tokens::{Kind, Lexer, Token};
use super::{MOST_BYTES, MOST_NESTING, ReadError, Record, assemble, malom};
use crate::RuleOptions;
use std::{collections::VecDeque, io::Read, iter::FusedIterator, mem};

/// The tokens of one game, and what they have shown so far.
#[derive(Default)]
struct Draft {
    tokens: Vec<Token>,
    bytes: usize,
    depth: usize,
    tag_names: std::collections::HashSet<String>,
    position: Option<String>,
    moves: usize,
    has_slide: bool,
    numbered: bool,
    concluded: bool,
    /// GoldToken's page goes on after the game.
    in_footer: bool,
}

/// What is known of the line that a token stands on.
#[derive(Clone, Copy, Default)]
struct Setting {
    after_blank_line: bool,
    first_on_line: bool,
    after_remark: bool,
}

fn is_move(token: &Token) -> bool {
    matches!(token.kind, Kind::Move(_) | Kind::Numeric(_))
}

impl Draft {
    fn is_game(&self) -> bool {
        self.moves > 0 || self.position.is_some() || !self.tag_names.is_empty()
    }

    /// Whether the first of `ahead`, the rest of a line, belongs to another game.
    fn ends_before(&self, ahead: &VecDeque<Token>, setting: Setting) -> bool {
        let has_body = self.moves > 0 || self.concluded;
        let leads_moves =
            !setting.after_remark && ahead.get(1).is_none_or(|next| !matches!(next.kind, Kind::Remark(_)));
        match &ahead[0].kind {
            Kind::Tag(name, _) => has_body || self.tag_names.contains(name),
            Kind::Position(next) => has_body || self.position.as_ref().is_some_and(|last| !malom::follows(last, next)),
            _ if self.depth > 0 || !has_body || !leads_moves => false,
            Kind::Number { number: 1, second_ply } => {
                self.concluded || !second_ply && (self.numbered || self.moves > 2)
            }
            Kind::Numeric(row) => {
                let next_is_named = ahead.get(1).is_some_and(|next| matches!(next.kind, Kind::Move(_)));
                row == "1" && setting.first_on_line && next_is_named
            }
            Kind::Move(_) if self.concluded => !self.numbered || setting.first_on_line,
            Kind::Move(_) => !self.numbered && setting.first_on_line && self.list_ends_before(ahead, setting),
            _ => false,
        }
    }

    /// Bare lists have nothing between them, but a game never goes back to placing.
    fn list_ends_before(&self, ahead: &VecDeque<Token>, setting: Setting) -> bool {
        let is_placement =
            |token: &&Token| matches!(&token.kind, Kind::Move(text) if !text.contains('-') && !text.starts_with('x'));
        match (ahead.iter().take(6).take_while(is_placement).count(), setting.after_blank_line) {
            (6, _) | (1.., true) if self.has_slide => true,
            (3.., true) => self.moves >= 3,
            _ => false,
        }
    }

    fn push(&mut self, mut token: Token, setting: Setting, ahead: &VecDeque<Token>) -> Result<(), ReadError> {
        let is_word = |token: Option<&Token>, wanted| matches!(token, Some(Token { kind: Kind::Remark(word), .. }) if word == wanted);
        self.in_footer |= self.moves > 0 && is_word(Some(&token), "Quick") && is_word(ahead.front(), "Jump");
        let in_prose = setting.after_remark || matches!(ahead.front(), Some(Token { kind: Kind::Remark(_), .. }));
        match &token.kind {
            _ if self.in_footer => return Ok(()),
            Kind::Tag(name, _) => drop(self.tag_names.insert(name.clone())),
            Kind::Position(text) => self.position = Some(text.clone()),
            Kind::Open if self.depth == MOST_NESTING => return Err(ReadError::TooDeep { line: token.line }),
            Kind::Open => self.depth += 1,
            Kind::Close if self.depth > 0 => self.depth -= 1,
            Kind::Close => match self.tokens.last_mut().map(|last| &mut last.kind) {
                Some(last)
                    if let Kind::Numeric(number) = &*last
                        && let Ok(number) = number.parse() =>
                {
                    *last = Kind::Number { number, second_ply: false };
                    return Ok(());
                }
                _ => token.kind = Kind::Remark(")".into()),
            },
            _ if self.depth > 0 => {}
            Kind::Result(result) if !self.is_game() || self.moves == 0 && in_prose => {
                token.kind = Kind::Remark((*result).into());
            }
            Kind::Result(_) => self.concluded = true,
            Kind::Number { .. } if !in_prose => (self.numbered, self.concluded) = (true, false),
            // The point names and numbers of a title do not begin a game.
            Kind::Move(text) | Kind::Numeric(text)
                if !in_prose || self.numbered || ahead.front().is_some_and(is_move) =>
            {
                self.moves += 1;
                self.has_slide |= text.contains('-');
            }
            _ => {}
        }
        self.tokens.push(token);
        Ok(())
    }
}

enum Input<R> {
    Unopened(R),
    Open(Lines<R>),
    Ended,
}

/// The games of an input, one at a time. See [`read`](super::read).
pub struct Records<R> {
    input: Input<R>,
    rules: RuleOptions,
    lexer: Lexer,
    /// The rest of the current line.
    ahead: VecDeque<Token>,
    setting: Setting,
    draft: Draft,
}

impl<R: Read> Records<R> {
    pub(super) fn new(source: R, rules: RuleOptions) -> Self {
        let (lexer, ahead, setting, draft) = Default::default();
        Self { input: Input::Unopened(source), rules, lexer, ahead, setting, draft }
    }

    /// Reads a line's tokens into `ahead`. Says whether there was a line.
    fn read_line(&mut self) -> Result<bool, ReadError> {
        let mut lines = match mem::replace(&mut self.input, Input::Ended) {
            Input::Unopened(source) => Lines::new(source)?,
            Input::Open(lines) => lines,
            Input::Ended => return Ok(false),
        };
        let Some(text) = lines.next_line()? else {
            self.ahead.extend(self.lexer.finish());
            return Ok(true);
        };
        self.draft.bytes += text.len() + 1;
        if self.draft.bytes > MOST_BYTES {
            return Err(ReadError::TooLong { line: lines.number });
        }
        self.ahead = self.lexer.tokens(&text, lines.number).into();
        let after_blank_line = text.trim().is_empty() || self.setting.first_on_line && self.setting.after_blank_line;
        self.setting = Setting { after_blank_line, first_on_line: true, after_remark: false };
        self.input = Input::Open(lines);
        Ok(true)
    }

    /// The tokens of the next game.
    fn next_draft(&mut self) -> Result<Draft, ReadError> {
        while !self.ahead.is_empty() || self.read_line()? {
            if !self.ahead.is_empty() && self.draft.ends_before(&self.ahead, self.setting) {
                return Ok(mem::take(&mut self.draft));
            }
            if let Some(token) = self.ahead.pop_front() {
                let after_remark = match token.kind {
                    Kind::Remark(_) => true,
                    Kind::Result(_) => false,
                    _ => self.setting.after_remark,
                };
                self.draft.push(token, self.setting, &self.ahead)?;
                self.setting = Setting { after_remark, first_on_line: false, ..self.setting };
            }
        }
        Ok(mem::take(&mut self.draft))
    }
}

impl<R: Read> Iterator for Records<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let is_first = matches!(self.input, Input::Unopened(_));
        loop {
            let draft = match self.next_draft() {
                Ok(draft) => draft,
                Err(error) => {
                    (self.input, self.ahead, self.draft) = (Input::Ended, VecDeque::new(), Draft::default());
                    return Some(Err(error));
                }
            };
            if let Some(record) = assemble::record(draft.tokens, self.rules) {
                return Some(Ok(record));
            } else if matches!(self.input, Input::Ended) && self.ahead.is_empty() {
                return is_first.then_some(Err(ReadError::NoGame));
            }
        }
    }
}

impl<R: Read> FusedIterator for Records<R> {}

//! Where one game ends and the next begins.

use super::error::{Problem, ReadError};
use super::limits::{MOST_NESTING, MOST_WORDS};
use super::settings::Settings;
use super::tokens::{Kind, Token, count_plies};
use super::{malom, prose};
use std::collections::HashSet;

/// The tokens of one game, and what they have shown so far.
#[derive(Default)]
pub struct Draft {
    pub tokens: Vec<Token>,
    pub warnings: Vec<Problem>,
    /// The settings that were in force when the game began.
    pub settings: Settings,
    /// The line of a setting that came after the game began, and so is for a later game.
    pub late_setting: Option<usize>,
    /// The lines on which decoding has lost a character.
    pub lossy_lines: Vec<usize>,
    pub bytes: usize,
    /// The line that it begins on, if that is not the line of its first token.
    pub line: Option<usize>,
    /// Whether it stands within a larger value of JSON.
    pub is_nested: bool,
    /// How many variations are open.
    depth: usize,
    tag_names: HashSet<String>,
    /// The text of the latest position.
    position: Option<String>,
    /// How many moves and captures the main line seems to have.
    moves: usize,
    has_slide: bool,
    /// Whether it has move numbers.
    numbered: bool,
    /// Whether its moves follow its position as they do in an engine's log.
    logged: bool,
    /// Whether a result or a setting has followed its moves.
    concluded: bool,
    /// Whether the text that follows the game on GoldToken's page has begun.
    in_footer: bool,
}

/// Where a token stands on its line.
#[derive(Clone, Copy, Default)]
pub struct Place {
    after_blank_line: bool,
    first_on_line: bool,
    after_remark: bool,
}

impl Place {
    pub fn begin_line(&mut self, is_blank: bool) {
        // A line without tokens, such as a comment, does not hide a blank line before it.
        let had_no_tokens = self.first_on_line;
        self.after_blank_line = is_blank || (had_no_tokens && self.after_blank_line);
        self.first_on_line = true;
        self.after_remark = false;
    }

    /// Whether a blank line has come since the last move or other word of a game.
    pub fn is_after_blank_line(self) -> bool {
        self.first_on_line && self.after_blank_line
    }

    pub fn is_after_remark(self) -> bool {
        self.after_remark
    }

    /// Moves on to the place after `token`.
    pub fn pass(&mut self, token: &Token) {
        match token.kind {
            Kind::Remark(_) => self.after_remark = true,
            Kind::Result(_) => self.after_remark = false,
            _ => {}
        }
        self.first_on_line = false;
    }
}

/// Whether it is a move such as `d2` or `b2xd6`.
fn is_placement(token: &Token) -> bool {
    let Some(text) = token.played() else {
        return false;
    };
    let before_capture = text.find('x').unwrap_or(text.len());
    before_capture == 2
}

impl Draft {
    pub fn under(settings: Settings) -> Self {
        Self {
            settings,
            ..Self::default()
        }
    }

    /// Adds statements, unless they stand in the footer of GoldToken's page.
    pub fn add_statements(&mut self, statements: Vec<Token>) {
        if !self.in_footer {
            self.tokens.extend(statements);
        }
    }

    pub fn has_moves(&self) -> bool {
        self.moves > 0
    }

    fn is_game(&self) -> bool {
        self.moves > 0 || self.position.is_some() || !self.tag_names.is_empty()
    }

    /// Whether JSON may begin here. Within a game, a brace begins a comment instead.
    pub fn allows_json(&self, place: Place) -> bool {
        let is_set_apart = self.moves > 0 && place.first_on_line && place.after_blank_line;
        !self.is_game() || self.concluded || is_set_apart
    }

    /// Takes note that decoding has lost a character on this line.
    pub fn note_loss(&mut self, line: usize) {
        if self.lossy_lines.last() != Some(&line) {
            self.lossy_lines.push(line);
        }
    }

    /// Takes note of a change in the settings. After a game's moves, it ends that game.
    pub fn note_settings(&mut self, settings: &Settings) {
        if self.moves > 0 || self.position.is_some() {
            self.late_setting = self.late_setting.or(settings.line);
            if self.moves > 0 {
                self.concluded = true;
            }
        } else {
            self.settings = settings.clone();
        }
    }

    /// Whether another game begins with `ahead`, which is the rest of a line and not empty.
    pub fn ends_before(&self, ahead: &[Token], place: Place) -> bool {
        let has_body = self.moves > 0 || self.concluded;
        let second = ahead.get(1);
        let in_prose = place.after_remark || second.is_some_and(Token::is_remark);
        match &ahead[0].kind {
            Kind::Tag(name, _) => has_body || self.tag_names.contains(name),
            Kind::Position(next) => has_body || !self.can_go_on_to(next),
            _ if self.depth > 0 || !has_body || in_prose => false,
            Kind::Number {
                number: 1,
                second_ply,
            } => self.ends_before_move_one(ahead, *second_ply),
            // A number before a named move is the number of a table's row.
            Kind::Numeric(row) if second.and_then(Token::played).is_some() => {
                row == "1" && place.first_on_line && !self.is_second_ply(ahead)
            }
            Kind::Numeric(_) => {
                let is_list = ahead.len() >= 3 && ahead[..3].iter().all(Token::may_be_move);
                let is_apart = self.concluded || (place.after_blank_line && self.moves >= 3);
                !self.numbered && place.first_on_line && is_list && is_apart
            }
            Kind::Move(_) if self.concluded => !self.numbered || place.first_on_line,
            Kind::Move(_) => {
                !self.numbered && place.first_on_line && self.list_ends_before(ahead, place)
            }
            _ => false,
        }
    }

    /// Whether the position `next` can belong to this game. Only Malom gives a game several.
    fn can_go_on_to(&self, next: &str) -> bool {
        match &self.position {
            Some(last) => malom::follows(last, next),
            None => true,
        }
    }

    /// Whether the move number 1 at the front of `ahead` begins another game.
    fn ends_before_move_one(&self, ahead: &[Token], second_ply: bool) -> bool {
        if prose::speaks_of_move(&ahead[1..]) {
            return false;
        }
        if self.concluded {
            return true;
        }
        if second_ply {
            return false;
        }
        let counts_anew = self.numbered && !self.is_second_ply(ahead);
        counts_anew || self.logged || self.moves > 2
    }

    /// Whether `ahead` begins with Black's half of the first move, numbered again as in
    /// `1. f4 1. b4`.
    fn is_second_ply(&self, ahead: &[Token]) -> bool {
        let recent_plies = count_plies(self.tokens.iter().rev().take(8));
        let has_both_plies = ahead.len() >= 3 && ahead[1].is_ply() && ahead[2].is_ply();
        self.moves <= 2 && recent_plies <= 1 && !has_both_plies
    }

    /// Whether `ahead` begins another bare list of moves. Nothing marks the end of such a list. The
    /// signs are a blank line, and placements after a slide, since a game does not go back to
    /// placing.
    fn list_ends_before(&self, ahead: &[Token], place: Place) -> bool {
        let placements = ahead
            .iter()
            .take(6)
            .take_while(|token| is_placement(token))
            .count();
        if !place.after_blank_line {
            return self.has_slide && placements == 6;
        }
        (self.has_slide && placements >= 1) || (self.moves >= 3 && placements >= 3)
    }

    /// Adds `token`, which stands at `place`. `next` follows it on its line.
    pub fn push(
        &mut self,
        mut token: Token,
        place: Place,
        next: Option<&Token>,
    ) -> Result<(), ReadError> {
        let next_word = next.and_then(Token::remark);
        if self.moves > 0 && token.remark() == Some("Quick") && next_word == Some("Jump") {
            self.in_footer = true;
        }
        if self.in_footer {
            return Ok(());
        }
        if self.tokens.len() >= MOST_WORDS {
            return Err(ReadError::TooManyWords { line: token.line });
        }
        match &token.kind {
            Kind::Tag(name, _) => {
                self.tag_names.insert(name.clone());
            }
            Kind::Position(text) => self.position = Some(text.clone()),
            Kind::MovesFollow => self.logged = self.position.is_some() && !place.first_on_line,
            Kind::Open if self.depth == MOST_NESTING => {
                return Err(ReadError::TooDeep { line: token.line });
            }
            Kind::Open => self.depth += 1,
            Kind::Close if self.depth > 0 => self.depth -= 1,
            Kind::Close => {
                // A bracket that closes nothing may end a move number, as in `1) d2 d6`.
                if let Some(last) = self.tokens.last_mut()
                    && let Kind::Numeric(digits) = &last.kind
                    && let Ok(number) = digits.parse()
                {
                    last.kind = Kind::Number {
                        number,
                        second_ply: false,
                    };
                    return Ok(());
                }
                token.kind = Kind::Remark(")".into());
            }
            // How a variation would have ended is not the game's result.
            Kind::Result(result) if self.depth > 0 => token.kind = Kind::Comment((*result).into()),
            _ if self.depth == 0 => self.note_in_main_line(&mut token, place, next),
            _ => {}
        }
        self.tokens.push(token);
        Ok(())
    }

    /// Takes note of a result, a move number or a move. A title may hold any of these, as in
    /// `Anna 1-0 Bob, game 1.`, and there they do not count.
    fn note_in_main_line(&mut self, token: &mut Token, place: Place, next: Option<&Token>) {
        let in_prose = place.after_remark || next.is_some_and(Token::is_remark);
        match &token.kind {
            Kind::Result(result) if !self.is_game() || (self.moves == 0 && in_prose) => {
                token.kind = Kind::Remark((*result).into());
            }
            Kind::Result(_) => self.concluded = true,
            Kind::Number { .. } if !in_prose => {
                self.numbered = true;
                self.concluded = false;
            }
            Kind::Move(text) | Kind::Numeric(text)
                if !in_prose || self.numbered || next.is_some_and(Token::may_be_move) =>
            {
                self.moves += 1;
                if text.contains('-') {
                    self.has_slide = true;
                }
            }
            _ => {}
        }
    }
}

//! Where one game ends and the next begins.

use super::settings::Settings;
use super::tokens::{Kind, Token};
use super::{MOST_NESTING, MOST_WORDS, Problem, ReadError, malom, prose};
use std::collections::HashSet;

/// The tokens of one game, and what they have shown so far.
#[derive(Default)]
pub struct Draft {
    pub tokens: Vec<Token>,
    pub warnings: Vec<Problem>,
    /// Those in force when it began.
    pub settings: Settings,
    /// The line of a setting that came after its start, and so is for a later game.
    pub late_setting: Option<usize>,
    pub bytes: usize,
    depth: usize,
    tag_names: HashSet<String>,
    position: Option<String>,
    moves: usize,
    has_slide: bool,
    numbered: bool,
    /// Whether its moves follow its position as they do in an engine's log.
    logged: bool,
    concluded: bool,
    /// GoldToken's page goes on after the game.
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
        let after_blank_line = is_blank || self.first_on_line && self.after_blank_line;
        *self = Self {
            after_blank_line,
            first_on_line: true,
            after_remark: false,
        };
    }

    pub fn pass(&mut self, token: &Token) {
        self.after_remark =
            token.is_remark() || self.after_remark && !matches!(token.kind, Kind::Result(_));
        self.first_on_line = false;
    }
}

fn is_move(token: &Token) -> bool {
    matches!(token.kind, Kind::Move(_) | Kind::Numeric(_))
}

impl Draft {
    pub fn under(settings: Settings) -> Self {
        Self {
            settings,
            ..Self::default()
        }
    }

    fn is_game(&self) -> bool {
        self.moves > 0 || self.position.is_some() || !self.tag_names.is_empty()
    }

    /// Whether a line that looks like JSON may be that, and no comment within this game.
    pub fn allows_json(&self, place: Place) -> bool {
        !self.is_game()
            || self.concluded
            || self.moves > 0 && place.first_on_line && place.after_blank_line
    }

    /// Takes note of a change in the settings. After a game's moves, it ends that game.
    pub fn note_settings(&mut self, settings: &Settings) {
        if self.moves > 0 || self.position.is_some() {
            self.late_setting = self.late_setting.or(settings.line);
            self.concluded |= self.moves > 0;
        } else {
            self.settings = settings.clone();
        }
    }

    /// Whether the first of `ahead`, the rest of a line, belongs to another game.
    pub fn ends_before(&self, ahead: &[Token], place: Place) -> bool {
        let has_body = self.moves > 0 || self.concluded;
        let leads_moves = !place.after_remark && ahead.get(1).is_none_or(|next| !next.is_remark());
        match &ahead[0].kind {
            Kind::Tag(name, _) => has_body || self.tag_names.contains(name),
            Kind::Position(next) => {
                has_body
                    || self
                        .position
                        .as_ref()
                        .is_some_and(|last| !malom::follows(last, next))
            }
            _ if self.depth > 0 || !has_body || !leads_moves => false,
            Kind::Number {
                number: 1,
                second_ply,
            } => {
                let restarts =
                    self.numbered && !self.is_second_ply(ahead) || self.logged || self.moves > 2;
                (self.concluded || !second_ply && restarts) && !prose::speaks_of_move(&ahead[1..])
            }
            Kind::Numeric(row) if ahead.get(1).is_some_and(|next| next.played().is_some()) => {
                row == "1" && place.first_on_line && !self.is_second_ply(ahead)
            }
            Kind::Numeric(_) => {
                let is_list = ahead
                    .iter()
                    .take(3)
                    .take_while(|token| is_move(token))
                    .count()
                    == 3;
                let is_apart = self.concluded || place.after_blank_line && self.moves >= 3;
                !self.numbered && place.first_on_line && is_list && is_apart
            }
            Kind::Move(_) if self.concluded => !self.numbered || place.first_on_line,
            Kind::Move(_) => {
                !self.numbered && place.first_on_line && self.list_ends_before(ahead, place)
            }
            _ => false,
        }
    }

    /// Whether `ahead` begins with Black's half of the first move, numbered again as in `1. f4 1. b4`.
    fn is_second_ply(&self, ahead: &[Token]) -> bool {
        let is_first_ply = self
            .tokens
            .iter()
            .rev()
            .take(8)
            .filter(|token| token.is_ply())
            .count()
            <= 1;
        let has_both = ahead
            .get(1..3)
            .is_some_and(|next| next.iter().all(Token::is_ply));
        self.moves <= 2 && is_first_ply && !has_both
    }

    /// Bare lists have nothing between them, but a game never goes back to placing.
    fn list_ends_before(&self, ahead: &[Token], place: Place) -> bool {
        let is_placement = |token: &&Token| {
            token.is_ply()
                && token
                    .played()
                    .is_some_and(|text| text.find('x').unwrap_or(text.len()) == 2)
        };
        match (
            ahead.iter().take(6).take_while(is_placement).count(),
            place.after_blank_line,
        ) {
            (6, _) | (1.., true) if self.has_slide => true,
            (3.., true) => self.moves >= 3,
            _ => false,
        }
    }

    pub fn push(
        &mut self,
        mut token: Token,
        place: Place,
        next: Option<&Token>,
    ) -> Result<(), ReadError> {
        self.in_footer |= self.moves > 0
            && token.remark() == Some("Quick")
            && next.and_then(Token::remark) == Some("Jump");
        let in_prose = place.after_remark || next.is_some_and(Token::is_remark);
        match &token.kind {
            _ if self.in_footer => return Ok(()),
            _ if self.tokens.len() >= MOST_WORDS => {
                return Err(ReadError::TooManyWords { line: token.line });
            }
            Kind::Tag(name, _) => drop(self.tag_names.insert(name.clone())),
            Kind::Position(text) => self.position = Some(text.clone()),
            Kind::MovesFollow => self.logged = self.position.is_some() && !place.first_on_line,
            Kind::Open if self.depth == MOST_NESTING => {
                return Err(ReadError::TooDeep { line: token.line });
            }
            Kind::Open => self.depth += 1,
            Kind::Close if self.depth > 0 => self.depth -= 1,
            Kind::Close => match self.tokens.last_mut().map(|last| &mut last.kind) {
                Some(last)
                    if let Kind::Numeric(number) = &*last
                        && let Ok(number) = number.parse() =>
                {
                    *last = Kind::Number {
                        number,
                        second_ply: false,
                    };
                    return Ok(());
                }
                _ => token.kind = Kind::Remark(")".into()),
            },
            // How a variation would have ended is not the game's result.
            Kind::Result(result) if self.depth > 0 => token.kind = Kind::Comment((*result).into()),
            _ if self.depth > 0 => {}
            Kind::Result(result) if !self.is_game() || self.moves == 0 && in_prose => {
                token.kind = Kind::Remark((*result).into());
            }
            Kind::Result(_) => self.concluded = true,
            Kind::Number { .. } if !in_prose => (self.numbered, self.concluded) = (true, false),
            // The point names and numbers of a title do not begin a game.
            Kind::Move(text) | Kind::Numeric(text)
                if !in_prose || self.numbered || next.is_some_and(is_move) =>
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

//! Plays a game's tokens under one rule set.

use super::error::{Cause, Problem};
use super::limits::MOST_PLIES;
use super::model::{Note, Record};
use super::numbers::Notation;
use super::snapshot::Snapshot;
use super::tokens::{Kind, Token};
use super::words;
use crate::error::excerpt;
use crate::{Colour, Game, Move, MoveError, Position};
use std::slice::Iter;

/// The main line or a variation, as far as it has been read.
struct Line {
    now: Snapshot,
    notation: Notation,
    game: Game,
    /// The plies of the main line before this one begins.
    offset: usize,
    preface: String,
    notes: Vec<Note>,
    /// What has been said of a mill whose capture is still to come.
    unfinished: Note,
    /// The line of the input that the last move stood on.
    last_line: usize,
    /// Whether the start was between a mill and its capture, so that its ply is not known.
    begins_at_mill: bool,
    is_past_a_draw: bool,
    warnings: Vec<Problem>,
}

fn append(comment: &mut String, more: &str) {
    for word in more.split_whitespace() {
        comment.extend([if comment.is_empty() { "" } else { " " }, word]);
    }
}

impl Line {
    fn new(now: Snapshot, notation: Notation, offset: usize, last_line: usize) -> Self {
        let (preface, notes, unfinished, is_past_a_draw, warnings) = Default::default();
        let game = Game::new(now.position);
        let begins_at_mill = now.mill.is_some();
        Self {
            now,
            notation,
            game,
            offset,
            preface,
            notes,
            unfinished,
            last_line,
            begins_at_mill,
            is_past_a_draw,
            warnings,
        }
    }

    fn next_ply(&self) -> usize {
        self.offset + self.notes.len() + 1
    }

    /// The note that a comment or a variation here belongs to.
    fn note(&mut self) -> Option<&mut Note> {
        match self.now.mill {
            Some(_) if self.begins_at_mill => None,
            Some(_) => Some(&mut self.unfinished),
            None => self.notes.last_mut(),
        }
    }

    fn push(&mut self, legal: Move, line: usize) -> Result<(), Problem> {
        if std::mem::take(&mut self.begins_at_mill) {
            self.game = Game::new(self.now.position);
            return Ok(());
        } else if self.notes.len() == MOST_PLIES {
            return Err(Cause::TooManyPlies.at(line, self.next_ply()));
        }
        if let Some(draw) = self.game.ending().filter(|_| !self.is_past_a_draw) {
            self.is_past_a_draw = true;
            self.warnings
                .push(Cause::GoesOn(draw).at(self.last_line, self.next_ply() - 1));
        }
        let refusal = |reason| Cause::Move {
            text: legal.text(self.now.position.board()),
            reason,
        };
        let ply = self.next_ply();
        self.game
            .play_on(legal)
            .map_err(|reason| refusal(reason).at(line, ply))?;
        self.notes.push(std::mem::take(&mut self.unfinished));
        Ok(())
    }

    fn play(&mut self, written: &str, line: usize) -> Result<(), Problem> {
        let is_numeric = words::is_numeric_move(written);
        let text = if is_numeric {
            self.notation.named_move(written, self.now.mill.is_some())
        } else {
            written.to_owned()
        };
        let follows_capture = self.now.mill.is_none()
            && self
                .game
                .moves()
                .last()
                .is_some_and(|last| last.capture.is_some());
        // A capture that stands apart belongs to the ply before it.
        let ply = self.next_ply()
            - usize::from(
                text.starts_with('x') && self.now.mill.is_none() && !self.notes.is_empty(),
            );
        if text.matches('x').count() + usize::from(follows_capture && text.starts_with('x')) > 1 {
            return Err(Cause::other_variant("one move captures two men").at(line, ply));
        }
        let mill = self.now.mill.filter(|_| !self.begins_at_mill);
        let board = self.now.position.board();
        match self.now.play(&text) {
            Ok(Some(legal)) => self.push(legal, line)?,
            Ok(None) => {}
            Err(MoveError::CaptureOwed(victims)) if self.begins_at_mill => {
                return Err(Cause::CaptureOwed(victims).at(line, None));
            }
            Err(reason @ MoveError::CaptureOwed(_)) if let Some(mill) = mill => {
                return Err(Cause::Move {
                    text: mill.text(board),
                    reason,
                }
                .at(self.last_line, self.next_ply()));
            }
            Err(MoveError::Shape) if text.contains('(') || is_numeric => {
                let reason = MoveError::NoSuchPoint("that point".into());
                return Err(Cause::Move {
                    text: excerpt(written),
                    reason,
                }
                .at(line, self.next_ply()));
            }
            Err(reason) => {
                let text = if is_numeric {
                    format!("{written} = {text}")
                } else {
                    text
                };
                return Err(Cause::Move {
                    text: excerpt(&text),
                    reason,
                }
                .at(line, ply));
            }
        }
        self.last_line = line;
        Ok(())
    }

    /// Warns of the first label that gives a move to the side that is not to move.
    fn check_side(&mut self, label: Option<Colour>, line: usize) {
        if let Some(side) = label.filter(|&side| side != self.now.position.turn())
            && !self
                .warnings
                .iter()
                .any(|warning| matches!(warning.cause, Cause::WrongSide(_)))
        {
            self.warnings
                .push(Cause::WrongSide(side).at(line, self.next_ply()));
        }
    }

    /// Goes on to the next of a list of positions. A mill without its capture is passed over: the
    /// next one shows both.
    fn reach(&mut self, text: &str, line: usize) -> Result<(), Problem> {
        let from = self.now.position;
        let ply = self.next_ply();
        let next = Snapshot::parse(text, from.rules()).map_err(|cause| cause.at(line, ply))?;
        let shows = |snapshot: Snapshot| {
            let men = |snapshot: Snapshot| {
                [from.turn(), !from.turn()].map(|colour| snapshot.side(colour))
            };
            men(snapshot) == men(next) && snapshot.position.turn() == next.position.turn()
        };
        if shows(self.now) {
            return Ok(());
        }
        let step = |legal: Move| match next.mill {
            Some(_) => Snapshot {
                position: from,
                mill: legal.capture.map(|_| Move {
                    capture: None,
                    ..legal
                }),
            },
            None => from.after(legal).into(),
        };
        let legal = from
            .moves()
            .iter()
            .copied()
            .find(|&legal| shows(step(legal)));
        let legal = legal.ok_or_else(|| Cause::Unconnected.at(line, ply))?;
        self.now = step(legal);
        if next.mill.is_none() {
            self.push(legal, line)?;
        }
        self.last_line = line;
        Ok(())
    }

    /// Reads up to the end of the tokens, or the bracket that closes this variation.
    fn read(&mut self, tokens: &mut Iter<Token>) -> Result<(), Problem> {
        while let Some(Token {
            kind, line, side, ..
        }) = tokens.next()
        {
            match kind {
                Kind::Move(text) => {
                    self.check_side(side.filter(|_| !text.starts_with('x')), *line);
                    self.play(text, *line)?;
                }
                Kind::Position(text) => self.reach(text, *line)?,
                Kind::Comment(text) => match self.note() {
                    Some(note) => append(&mut note.comment, text),
                    None => append(&mut self.preface, text),
                },
                Kind::Glyph(glyph) => self
                    .note()
                    .into_iter()
                    .for_each(|note| note.glyphs.push(*glyph)),
                Kind::UnclosedComment => {
                    return Err(Cause::Unclosed('{').at(*line, self.next_ply()));
                }
                Kind::Open => self.read_variation(tokens, *line)?,
                _ => {}
            }
        }
        Ok(())
    }

    fn read_variation(&mut self, tokens: &mut Iter<Token>, line: usize) -> Result<(), Problem> {
        let rest = tokens.as_slice();
        let mut depth = 1;
        let length = tokens.position(|token| {
            depth += i32::from(token.kind == Kind::Open) - i32::from(token.kind == Kind::Close);
            depth == 0
        });
        let inside =
            &rest[..length.ok_or_else(|| Cause::Unclosed('(').at(line, self.next_ply()))?];
        let replaced = self
            .notes
            .len()
            .checked_sub(usize::from(self.now.mill.is_none()));
        let (Some(replaced), None) = (replaced.filter(|_| !self.begins_at_mill), prose(inside))
        else {
            let text = prose(inside).unwrap_or_else(|| "(...)".into());
            self.warnings
                .push(Cause::Remark(excerpt(&text)).at(line, None));
            return Ok(());
        };
        let mut variation = Self::new(
            self.game.positions()[replaced].into(),
            self.notation,
            self.offset + replaced,
            line,
        );
        // `b2 xd6 (xf4)` offers another capture for the same mill.
        let first = inside.iter().find_map(Token::played);
        if first.is_some_and(|text| text.starts_with('x')) {
            let played = self
                .game
                .moves()
                .get(replaced)
                .filter(|played| played.capture.is_some());
            variation.now.mill = played.map(|&played| Move {
                capture: None,
                ..played
            });
        }
        if let Err(Problem { line, ply, cause }) = variation.read(&mut inside.iter()) {
            variation
                .warnings
                .push(Cause::InVariation(Box::new(cause)).at(line, ply));
        }
        self.warnings.append(&mut variation.warnings);
        if let (Some(note), Some(first)) = (self.note(), variation.notes.first_mut()) {
            append(&mut variation.preface, &first.comment);
            first.comment = variation.preface;
            note.variations.push(
                variation
                    .game
                    .moves()
                    .iter()
                    .copied()
                    .zip(variation.notes)
                    .collect(),
            );
        }
        Ok(())
    }
}

/// The words in a pair of brackets, if they begin with a remark and so are no variation.
fn prose(inside: &[Token]) -> Option<String> {
    let word = |token: &'_ Token| token.remark().or(token.played()).map(str::to_owned);
    let is_prose = inside
        .iter()
        .filter(|token| word(token).is_some())
        .take(2)
        .any(Token::is_remark);
    is_prose.then(|| {
        format!(
            "({})",
            inside
                .iter()
                .filter_map(word)
                .take(40)
                .collect::<Vec<_>>()
                .join(" ")
        )
    })
}

/// The record of `tokens` played from `start`, which was given on `line`. It has no tags yet.
pub fn replay(start: Snapshot, line: usize, tokens: &[Token], notation: Notation) -> Record {
    let mut main = Line::new(start, notation, 0, line);
    let mut error = main.read(&mut tokens.iter()).err();
    if let Some(mill) = main.now.mill.filter(|_| error.is_none()) {
        let position = main.now.position;
        let ply = main.next_ply();
        match position.play(mill) {
            Err(MoveError::CaptureOwed(victims)) if main.begins_at_mill => {
                error = Some(Cause::CaptureOwed(victims).at(line, None))
            }
            _ => main
                .warnings
                .push(Cause::StopsAtMill(mill.text(position.board())).at(main.last_line, ply)),
        }
    }
    if main.begins_at_mill {
        main.game = Game::new(Position::start(start.position.rules()));
        error = error.map(|error| Problem { ply: None, ..error });
    }
    let Line {
        game,
        preface,
        notes,
        warnings,
        ..
    } = main;
    Record {
        preface,
        notes,
        warnings,
        error,
        ..game.into()
    }
}

//! Plays a game's tokens under one rule set.

use super::error::{Cause, Problem};
use super::limits::{MOST_NESTING, MOST_PLIES};
use super::model::{Note, Record};
use super::numbering::{self, Numbering};
use super::numbers::Notation;
use super::prose::LONGEST_REMARK;
use super::snapshot::Snapshot;
use super::tokens::{Kind, Token};
use super::words;
use crate::quote::excerpt;
use crate::{Colour, Game, Move, MoveError, Position};
use std::slice::Iter;

/// The main line or a variation, as far as it has been read.
struct Replay {
    now: Snapshot,
    notation: Notation,
    numbering: Numbering,
    /// How many variations it is within, itself included.
    depth: usize,
    game: Game,
    /// The plies of the main line before this one begins.
    offset: usize,
    preface: String,
    notes: Vec<Note>,
    /// What has been said of a mill whose capture is still to come.
    unfinished: Note,
    /// The line of the input that the last move stood on.
    last_line: usize,
    /// Whether the start lies between a mill and its capture, and that capture has not come yet.
    /// Which move closed the mill is not known, so the game begins after the capture.
    begins_at_mill: bool,
    is_past_a_draw: bool,
    warnings: Vec<Problem>,
}

/// Adds the words of `more` to `comment`, with one blank between words.
fn append(comment: &mut String, more: &str) {
    for word in more.split_whitespace() {
        if !comment.is_empty() {
            comment.push(' ');
        }
        comment.push_str(word);
    }
}

/// Whether both have the same men on the board and in hand, and the same side to move.
fn look_alike(a: Snapshot, b: Snapshot) -> bool {
    a.side(Colour::White) == b.side(Colour::White)
        && a.side(Colour::Black) == b.side(Colour::Black)
        && a.position.turn() == b.position.turn()
}

/// Takes the tokens of a variation whose opening bracket has been read, and its closing bracket.
fn take_variation<'a>(tokens: &mut Iter<'a, Token>) -> Option<&'a [Token]> {
    let rest = tokens.as_slice();
    let mut depth = 0;
    for (length, token) in tokens.enumerate() {
        match token.kind {
            Kind::Open => depth += 1,
            Kind::Close if depth == 0 => return Some(&rest[..length]),
            Kind::Close => depth -= 1,
            _ => {}
        }
    }
    None
}

impl Replay {
    fn new(now: Snapshot, notation: Notation, numbering: Numbering, last_line: usize) -> Self {
        Self {
            now,
            notation,
            game: Game::new(now.position),
            numbering,
            depth: 0,
            offset: 0,
            preface: String::new(),
            notes: Vec::new(),
            unfinished: Note::default(),
            last_line,
            begins_at_mill: now.mill.is_some(),
            is_past_a_draw: false,
            warnings: Vec::new(),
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

    /// Adds to the game the ply that has just led to `self.now`.
    fn push(&mut self, legal: Move, line: usize) -> Result<(), Problem> {
        if self.begins_at_mill {
            self.begins_at_mill = false;
            self.game = Game::new(self.now.position);
            return Ok(());
        }
        let ply = self.next_ply();
        if self.notes.len() == MOST_PLIES {
            return Err(Cause::TooManyPlies.at(line, ply));
        }
        if !self.is_past_a_draw
            && let Some(draw) = self.game.ending()
        {
            self.is_past_a_draw = true;
            self.warnings
                .push(Cause::GoesOn(draw).at(self.last_line, ply - 1));
        }
        if let Err(reason) = self.game.play_on(legal) {
            let text = legal.text(self.now.position.board());
            return Err(Cause::Move { text, reason }.at(line, ply));
        }
        self.notes.push(std::mem::take(&mut self.unfinished));
        Ok(())
    }

    /// Plays a move, or a capture that stands apart.
    fn play(&mut self, written: &str, line: usize) -> Result<(), Problem> {
        let text = if words::is_numeric_move(written) {
            self.notation.named_move(written, self.now.mill.is_some())
        } else {
            written.to_owned()
        };
        let mut ply = self.next_ply();
        // A capture that no mill is waiting for is counted with the ply before it.
        if text.starts_with('x')
            && self.now.mill.is_none()
            && let Some(last) = self.game.moves().last()
        {
            ply -= 1;
            let before = self.game.positions()[self.game.moves().len() - 1];
            let with_more = last.to_string() + &text;
            if let Err(reason) =
                Move::parse(&with_more, last.board).and_then(|wanted| before.play(wanted))
            {
                return Err(self.refusal(reason, written, &text, line, ply));
            }
        }
        match self.now.play(&text) {
            Ok(Some(legal)) => self.push(legal, line)?,
            Ok(None) => {}
            Err(reason) => return Err(self.refusal(reason, written, &text, line, ply)),
        }
        self.last_line = line;
        Ok(())
    }

    /// The error for a move that cannot be played. `text` is the `written` move in our names.
    fn refusal(
        &self,
        reason: MoveError,
        written: &str,
        text: &str,
        line: usize,
        ply: usize,
    ) -> Problem {
        let is_numeric = words::is_numeric_move(written);
        match reason {
            MoveError::CaptureOwed(victims) if self.begins_at_mill => {
                Cause::CaptureOwed(victims).at(line, None)
            }
            // The fault lies with the move before, which closed a mill and captured nothing.
            MoveError::CaptureOwed(_) if let Some(mill) = self.now.mill => {
                let text = mill.text(self.now.position.board());
                Cause::Move { text, reason }.at(self.last_line, self.next_ply())
            }
            // A number or a `(ring,place)` that is no point was left as it is, and so did not
            // parse.
            MoveError::Shape if is_numeric || text.contains('(') => {
                let text = excerpt(written);
                let reason = MoveError::NoSuchPoint("that point".into());
                Cause::Move { text, reason }.at(line, self.next_ply())
            }
            _ => {
                let text = if is_numeric {
                    excerpt(&format!("{written} = {text}"))
                } else {
                    excerpt(text)
                };
                Cause::Move { text, reason }.at(line, ply)
            }
        }
    }

    /// Refuses a ply that its label or its number gives to the side that is not to move.
    fn check_turn(&mut self, token: &Token) -> Result<(), Cause> {
        if !token.is_ply() || self.now.mill.is_some() {
            self.numbering.forget();
            return Ok(());
        }
        let turn = self.now.position.turn();
        if token.side == Some(!turn) {
            return Err(Cause::WrongSide(!turn));
        }
        self.numbering.pass(turn)
    }

    /// Refuses a position that the record gives here, unless it is the present one or `earlier`.
    fn check_position(&self, text: &str, earlier: Option<Position>) -> Result<(), Cause> {
        let given = Snapshot::parse(text, self.now.position.rules())?;
        let is_earlier = earlier.is_some_and(|earlier| look_alike(earlier.into(), given));
        if is_earlier || look_alike(self.now, given) {
            Ok(())
        } else {
            Err(Cause::OtherPosition)
        }
    }

    /// Finds the move that leads to the next of a list of positions, and plays it. If that position
    /// lies between a mill and its capture, the ply is added only when the one after shows the
    /// capture.
    fn reach(&mut self, text: &str, line: usize) -> Result<(), Problem> {
        let from = self.now.position;
        let ply = self.next_ply();
        let next = Snapshot::parse(text, from.rules()).map_err(|cause| cause.at(line, ply))?;
        if look_alike(self.now, next) {
            return Ok(());
        }
        let stops_at_mill = next.mill.is_some();
        let taken_so_far = from.waiter().men - next.side(!from.turn()).men;
        for &legal in from.moves().iter() {
            let reached = if !stops_at_mill {
                Snapshot::from(from.after(legal))
            } else if taken_so_far.len() < legal.taken().len()
                && (taken_so_far - legal.taken()).is_empty()
            {
                Snapshot {
                    position: from,
                    mill: Some(taken_so_far.fold(legal.without_captures(), Move::taking)),
                }
            } else {
                Snapshot::from(from)
            };
            if look_alike(reached, next) {
                self.now = reached;
                if !stops_at_mill {
                    self.push(legal, line)?;
                }
                self.last_line = line;
                return Ok(());
            }
        }
        Err(Cause::Unconnected.at(line, ply))
    }

    /// Plays all of `tokens`, and notes their comments, glyphs and variations.
    fn read(&mut self, tokens: &[Token]) -> Result<(), Problem> {
        let mut tokens = tokens.iter();
        while let Some(token) = tokens.next() {
            let line = token.line;
            let ply = self.next_ply();
            let here = |cause: Cause| cause.at(line, ply);
            match &token.kind {
                Kind::Move(text) => {
                    self.check_turn(token).map_err(here)?;
                    self.play(text, line)?;
                }
                &Kind::Number { number, second_ply } => {
                    if second_ply && self.offers_other_reply(number, tokens.as_slice()) {
                        self.read_brackets(tokens.as_slice(), line);
                        break;
                    }
                    self.numbering.announce(number, second_ply);
                }
                Kind::Remark(_) => self.numbering.forget(),
                Kind::Before(text) => self.check_position(text, None).map_err(here)?,
                // This comes with the first move. If it fits neither, the start is not known.
                Kind::BeforeOrAfter(text) => {
                    if let Err(cause) = self.check_position(text, Some(self.game.start())) {
                        self.game = Game::new(self.game.start());
                        self.notes.clear();
                        return Err(cause.at(line, None));
                    }
                }
                Kind::Position(text) => self.reach(text, line)?,
                Kind::Comment(text) => match self.note() {
                    Some(note) => append(&mut note.comment, text),
                    None => append(&mut self.preface, text),
                },
                Kind::Glyph(glyph) => {
                    if let Some(note) = self.note() {
                        note.glyphs.push(*glyph);
                    }
                }
                Kind::UnclosedComment => return Err(Cause::Unclosed('{').at(line, self.next_ply())),
                Kind::Open => match take_variation(&mut tokens) {
                    Some(inside) => self.read_brackets(inside, line),
                    None => return Err(Cause::Unclosed('(').at(line, self.next_ply())),
                },
                _ => {}
            }
        }
        Ok(())
    }

    /// Whether `number...` and then `rest` are a variation of the last ply that lacks its brackets,
    /// as in `(2. d2 b4 2... f4)`. In the main line, nothing would tell which reply was played.
    fn offers_other_reply(&self, number: u32, rest: &[Token]) -> bool {
        let turn = self.now.position.turn();
        self.depth > 0
            && self.now.mill.is_none()
            && self.numbering.repeats_second_ply(number, turn)
            && rest.first().is_some_and(Token::is_ply)
    }

    /// The index of the ply that a variation here would replace, if there is one.
    fn replaced_ply(&self) -> Option<usize> {
        if self.begins_at_mill {
            None
        } else if self.now.mill.is_some() {
            Some(self.notes.len())
        } else {
            self.notes.len().checked_sub(1)
        }
    }

    /// Reads what stands in a pair of brackets, which is a variation or a remark.
    fn read_brackets(&mut self, inside: &[Token], line: usize) {
        if let Some(text) = bracketed_remark(inside) {
            self.warnings
                .push(Cause::Remark(excerpt(&text)).at(line, None));
        } else if self.depth < MOST_NESTING
            && let Some(replaced) = self.replaced_ply()
        {
            self.read_variation(inside, replaced, line);
        } else {
            self.warnings
                .push(Cause::Remark("(...)".into()).at(line, None));
        }
    }

    /// Reads a variation of the ply with the index `replaced`. An error in it is only a warning.
    fn read_variation(&mut self, inside: &[Token], replaced: usize, line: usize) {
        let start = self.game.positions()[replaced];
        let mut variation = Self {
            depth: self.depth + 1,
            offset: self.offset + replaced,
            ..Self::new(
                start.into(),
                self.notation,
                self.numbering.of_variation(),
                line,
            )
        };
        // `b2 xd6 (xf4)` offers another capture for the same mill.
        if let Some(first) = inside.iter().find_map(Token::played)
            && first.starts_with('x')
            && let Some(&played) = self.game.moves().get(replaced)
            && played.capture.is_some()
        {
            variation.now.mill = Some(played.without_captures());
        }
        if let Err(error) = variation.read(inside) {
            let cause = Cause::InVariation(Box::new(error.cause));
            variation.warnings.push(cause.at(error.line, error.ply));
        }
        self.warnings.append(&mut variation.warnings);
        if let Some(note) = self.note()
            && let Some(first) = variation.notes.first_mut()
        {
            // A variation has no preface of its own, so that joins the comment on its first move.
            append(&mut variation.preface, &first.comment);
            first.comment = variation.preface;
            let moves = variation.game.moves().iter().copied();
            note.variations.push(moves.zip(variation.notes).collect());
        }
    }

    /// Deals with a record that ends between a mill and its capture. That is an error if the start,
    /// given on `start_line`, was such a moment. Otherwise the ply is left out with a warning.
    fn finish(&mut self, start_line: usize) -> Result<(), Problem> {
        let Some(mill) = self.now.mill else {
            return Ok(());
        };
        let position = self.now.position;
        if self.begins_at_mill
            && let Err(MoveError::CaptureOwed(victims)) = position.play(mill)
        {
            return Err(Cause::CaptureOwed(victims).at(start_line, None));
        }
        let cause = Cause::StopsAtMill(mill.text(position.board()));
        self.warnings
            .push(cause.at(self.last_line, self.next_ply()));
        Ok(())
    }
}

/// The text in a pair of brackets, if one of its first two words is a remark.
fn bracketed_remark(inside: &[Token]) -> Option<String> {
    let tokens = inside.iter().filter(|token| token.word().is_some());
    if !tokens.take(2).any(Token::is_remark) {
        return None;
    }
    let words: Vec<_> = inside
        .iter()
        .filter_map(Token::word)
        .take(LONGEST_REMARK)
        .collect();
    Some(format!("({})", words.join(" ")))
}

/// The record of `tokens` played from `start`, which was given on `line`. It has no tags yet.
pub fn replay(start: Snapshot, line: usize, tokens: &[Token], notation: Notation) -> Record {
    // OpenSpiel counts a capture as a move, so its numbers say nothing of the side.
    let counts_pairs = notation != Notation::OpenSpiel && numbering::counts_pairs(tokens);
    let white_begins = start.position.turn() == Colour::White && start.mill.is_none();
    let numbering = Numbering::new(counts_pairs, white_begins);
    let mut main = Replay::new(start, notation, numbering, line);
    let mut error = main.read(tokens).and_then(|()| main.finish(line)).err();
    // The start's capture never came, so no position of the game is known.
    if main.begins_at_mill {
        main.game = Game::new(Position::start(start.position.rules()));
        if let Some(error) = &mut error {
            error.ply = None;
        }
    }
    Record {
        preface: main.preface,
        notes: main.notes,
        warnings: main.warnings,
        error,
        ..main.game.into()
    }
}

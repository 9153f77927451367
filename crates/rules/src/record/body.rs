//! Finds the rules and the notation under which a game's moves can be played.

use super::error::{Cause, Problem};
use super::forms::Form;
use super::inference;
use super::model::Record;
use super::numbers::Notation;
use super::replay::replay;
use super::snapshot::Snapshot;
use super::tokens::{Kind, Token};
use super::{overlap, words};
use crate::{Board, Colour, DoubleMills, Game, Hands, Position, RuleOptions, Rules};

/// How many more plies other rules must explain to be preferred. Fewer could be a slip of the pen.
const EVIDENCE: usize = 3;

/// A game's moves, and the text and line of its start.
pub struct Body<'a> {
    pub start: &'a str,
    pub line: usize,
    /// Whether Black moves first, although the start is the empty board.
    pub black_begins: bool,
    pub tokens: &'a [Token],
}

/// The record of a game whose start or rules are not known.
pub fn refused(choice: RuleOptions, error: Problem) -> Record {
    let rules = choice.resolve(None).unwrap_or(Rules::NINE);
    Record {
        error: Some(error),
        ..Game::new(Position::start(rules)).into()
    }
}

/// `choice` with each board that it leaves open, and with flying if it leaves that open.
fn alternatives(choice: RuleOptions) -> Vec<RuleOptions> {
    let boards = if choice.men.is_none() && choice.board.is_none() {
        vec![Some(Board::Nine), Some(Board::Twelve), Some(Board::Six)]
    } else {
        vec![choice.board]
    };
    let mut alternatives = Vec::new();
    for board in boards {
        let on_board = RuleOptions { board, ..choice };
        alternatives.push(on_board);
        if choice.flying.is_none() {
            alternatives.push(RuleOptions {
                flying: Some(true),
                ..on_board
            });
        }
    }
    alternatives
}

fn plies(record: &Record) -> usize {
    record.game.moves().len()
}

/// Whether `record` has more plies than `other`, or as many and only `other` has an error.
fn reads_further(record: &Record, other: &Record) -> bool {
    if plies(record) == plies(other) {
        return record.error.is_none() && other.error.is_some();
    }
    plies(record) > plies(other)
}

impl Body<'_> {
    fn warn(&self, mut record: Record, cause: Cause) -> Record {
        record.warnings.insert(0, cause.at(self.line, None));
        record
    }

    fn start_under(&self, choice: RuleOptions) -> Result<Snapshot, Cause> {
        let start = Snapshot::parse(self.start, choice)?;
        if !self.black_begins {
            return Ok(start);
        }
        let white = start.position.mover();
        let black = start.position.waiter();
        Ok(Position::new(start.position.rules(), Colour::Black, black, white)?.into())
    }

    /// The game under this one choice of rules and notation.
    fn under(&self, choice: RuleOptions, notation: Notation) -> Record {
        let start = match self.start_under(choice) {
            Ok(start) => start,
            Err(cause) => return refused(choice, cause.at(self.line, None)),
        };
        let record = replay(start, self.line, self.tokens, notation);
        if record.error.is_some()
            && self.is_log()
            && let Some((count, earlier)) = overlap::earlier_start(start, self.tokens)
        {
            let mut record = replay(earlier.into(), self.line, self.tokens, notation);
            record
                .warnings
                .push(Cause::AlreadyPlayed(count).at(self.line, None));
            return record;
        }
        record
    }

    fn is_log(&self) -> bool {
        self.tokens
            .iter()
            .any(|token| token.kind == Kind::MovesFollow)
    }

    /// The game under whichever of `choices` reads it furthest. The first wins a tie.
    fn furthest(&self, choices: Vec<RuleOptions>, notation: Notation) -> Option<Record> {
        let mut best = None;
        for choice in choices {
            let record = self.under(choice, notation);
            if best
                .as_ref()
                .is_none_or(|best| reads_further(&record, best))
            {
                best = Some(record);
            }
        }
        best
    }

    /// The position that shows the most about the game: the last of Malom's lines, or else the
    /// start.
    fn latest_position(&self) -> &str {
        for token in self.tokens.iter().rev() {
            if let Kind::Position(text) = &token.kind
                && Form::of(text) == Form::Malom
            {
                return text;
            }
        }
        self.start
    }

    /// The game under the usual rules, or under those that its positions or moves show.
    fn under_best_rules(&self, choice: RuleOptions, notation: Notation) -> Record {
        let inferred = inference::complete(self.latest_position(), choice);
        let is_in_doubt = inferred.assumption.is_some();
        let mut usual = self.under(inferred.choice, notation);
        if let Some(assumption) = inferred.assumption {
            usual = self.warn(usual, assumption);
        }
        if usual.error.is_none() {
            return usual;
        }

        let mut choices = alternatives(choice);
        let tries_ten_men = inference::is_open(choice);
        if tries_ten_men {
            choices.push(inference::ten_men(choice));
        }
        let Some(best) = self.furthest(choices, notation) else {
            return usual;
        };
        let rules = best.game.rules();
        if rules == usual.game.rules() {
            return usual;
        }
        let is_whole = best.error.is_none();
        // In Lasker morris, men may slide before all are placed. A game of nine men with a lost
        // move looks the same, so reading further is no evidence for Lasker morris.
        let is_guess_of_ten_men = tries_ten_men && rules.hands() == Hands::LASKER;
        let has_evidence = plies(&best) >= plies(&usual) + EVIDENCE && !is_guess_of_ten_men;
        if has_evidence || (is_in_doubt && is_whole) {
            self.warn(best, Cause::RulesInferred(rules))
        } else if is_whole && plies(&best) > 0 {
            self.warn(usual, Cause::RulesSuggested(rules))
        } else {
            usual
        }
    }

    /// Whether some ply has two captures, which may stand apart.
    fn has_double_capture(&self) -> bool {
        let mut captures = 0;
        self.tokens.iter().any(|token| {
            if token.is_ply() || matches!(token.kind, Kind::Open | Kind::Close) {
                captures = 0;
            }
            captures += token.played().map_or(0, |text| text.matches('x').count());
            captures > 1
        })
    }

    /// The game, under the rules and the notation that `choice`, `stated` and its moves show.
    pub fn read(&self, choice: RuleOptions, stated: Option<Notation>) -> Record {
        let usual = self.in_best_notation(choice, stated);
        if usual.error.is_none() || choice.double_mills.is_some() || !self.has_double_capture() {
            return usual;
        }
        let each = RuleOptions {
            double_mills: Some(DoubleMills::Each),
            ..choice
        };
        let record = self.in_best_notation(each, stated);
        if !reads_further(&record, &usual) {
            return usual;
        }
        let rules = record.game.rules();
        self.warn(record, Cause::RulesInferred(rules))
    }

    /// The game, with its points numbered as `stated`, or else in the way that its moves allow.
    fn in_best_notation(&self, choice: RuleOptions, stated: Option<Notation>) -> Record {
        if let Some(notation) = stated.or_else(|| Notation::shown(self.tokens)) {
            return self.under_best_rules(choice, notation);
        }
        let from_one = self.under_best_rules(choice, Notation::PlayOk);
        let mut moves = self.tokens.iter().filter_map(Token::played);
        if !moves.any(words::is_numeric_move) {
            return from_one;
        }
        let from_zero = self.under_best_rules(choice, Notation::OpenSpiel);
        if from_zero.error.is_some() {
            return from_one;
        }
        // Move numbers are PlayOK's habit, so with them an error is more likely a slip.
        let is_numbered = self.tokens.iter().any(Token::is_number);
        if from_one.error.is_some() && !is_numbered {
            self.warn(from_zero, Cause::CountedFromZero)
        } else {
            self.warn(from_one, Cause::MayCountFromZero)
        }
    }
}

//! Finds the rules and the notation under which a game's moves can be played.

use super::forms::Form;
use super::inference::{self, Inference};
use super::replay::replay;
use super::tokens::{Kind, Token};
use super::{Cause, Notation, Problem, Record, Snapshot, words};
use crate::{Board, Game, Move, Position, RuleOptions, Rules, Side};

/// How many more plies other rules must explain to be preferred. Fewer could be a slip of the pen.
const EVIDENCE: usize = 3;
/// How many moves of a log are tried as being in its position already.
const MOST_ALREADY_PLAYED: usize = 400;

/// A game's moves, and the text and line of its start.
pub struct Body<'a> {
    pub start: &'a str,
    pub line: usize,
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

/// The position before `played`, if that could have been the last move.
fn take_back(after: Position, played: Move) -> Option<Position> {
    let mover = after.waiter();
    let waiter = after.mover();
    let mover = match played.from {
        Some(from) => Side {
            men: (mover.men - played.to) | from,
            ..mover
        },
        None => Side {
            men: mover.men - played.to,
            hand: mover.hand + 1,
        },
    };
    let waiter = Side {
        men: played
            .capture
            .map_or(waiter.men, |victim| waiter.men | victim),
        ..waiter
    };
    let before = Position::new(after.rules(), !after.turn(), mover, waiter).ok()?;
    let before = before.with_clock(after.clock().saturating_sub(1)).ok()?;
    (before.play(played).ok()?.without_clock() == after.without_clock()).then_some(before)
}

/// `choice` with each board that it leaves open, and with flying if it leaves that open.
fn alternatives(choice: RuleOptions) -> impl Iterator<Item = RuleOptions> {
    let boards = match (choice.men, choice.board) {
        (None, None) => vec![Some(Board::Nine), Some(Board::Twelve), Some(Board::Six)],
        (_, board) => vec![board],
    };
    let flying = [choice.flying, choice.flying.or(Some(true))];
    boards.into_iter().flat_map(move |board| {
        flying.map(|flying| RuleOptions {
            board,
            flying,
            ..choice
        })
    })
}

fn progress(record: &Record) -> (usize, bool) {
    (record.game.moves().len(), record.error.is_none())
}

impl Body<'_> {
    fn warn(&self, mut record: Record, cause: Cause) -> Record {
        record.warnings.insert(0, cause.at(self.line, None));
        record
    }

    fn under(&self, choice: RuleOptions, notation: Notation) -> Record {
        let start = match Snapshot::parse(self.start, choice) {
            Ok(start) => start,
            Err(cause) => return refused(choice, cause.at(self.line, None)),
        };
        let record = replay(start, self.line, self.tokens, notation);
        let is_log = || {
            self.tokens
                .iter()
                .any(|token| token.kind == Kind::MovesFollow)
        };
        if record.error.is_some() && is_log() {
            self.overlapping(start, notation).unwrap_or(record)
        } else {
            record
        }
    }

    /// The game of an old log whose position stands after some of the moves that it lists.
    fn overlapping(&self, given: Snapshot, notation: Notation) -> Option<Record> {
        let mut plies: Vec<String> = Vec::new();
        for token in self.tokens {
            match (&token.kind, plies.last_mut()) {
                (Kind::Move(capture), Some(mill)) if capture.starts_with('x') => {
                    mill.push_str(capture)
                }
                (Kind::Move(text), _) => plies.push(text.clone()),
                _ => {}
            }
        }
        let parse = |text: &String| Move::parse(text, given.position.board()).ok();
        let moves: Vec<_> = plies
            .iter()
            .take(MOST_ALREADY_PLAYED)
            .map_while(parse)
            .collect();
        let (count, start) = (1..=moves.len())
            .rev()
            .filter(|_| given.mill.is_none())
            .find_map(|count| {
                Some((
                    count,
                    moves[..count]
                        .iter()
                        .rev()
                        .try_fold(given.position, |after, &played| take_back(after, played))?,
                ))
            })?;
        let mut record = replay(start.into(), self.line, self.tokens, notation);
        record
            .warnings
            .push(Cause::AlreadyPlayed(count).at(self.line, None));
        Some(record)
    }

    /// The position that shows the most about the game: the last of Malom's lines, or else the start.
    fn latest_position(&self) -> &str {
        let later = self
            .tokens
            .iter()
            .rev()
            .find_map(|token| match &token.kind {
                Kind::Position(text) if Form::of(text) == Form::Malom => Some(text.as_str()),
                _ => None,
            });
        later.unwrap_or(self.start)
    }

    /// The game under the usual rules, or under those that its positions or moves show.
    fn under_best_rules(&self, choice: RuleOptions, notation: Notation) -> Record {
        let Inference {
            choice: likely,
            assumption,
        } = inference::complete(self.latest_position(), choice);
        let is_in_doubt = assumption.is_some();
        let usual = assumption
            .into_iter()
            .fold(self.under(likely, notation), |record, cause| {
                self.warn(record, cause)
            });
        if usual.error.is_none() {
            return usual;
        }
        let lasker = inference::is_open(choice).then(|| inference::ten_men(choice));
        let records = alternatives(choice)
            .chain(lasker)
            .map(|options| self.under(options, notation));
        let best = records.reduce(|a, b| if progress(&b) > progress(&a) { b } else { a });
        let Some(best) = best.filter(|best| best.game.rules() != usual.game.rules()) else {
            return usual;
        };
        let rules = best.game.rules();
        let is_whole = best.error.is_none();
        // Nine men with a lost move would pass for Lasker morris, whose men may slide before all are placed.
        let has_evidence = progress(&best).0 >= progress(&usual).0 + EVIDENCE
            && Some(rules.hands()) != lasker.and_then(|ten| ten.men);
        if has_evidence || is_in_doubt && is_whole {
            self.warn(best, Cause::RulesInferred(rules))
        } else if is_whole && progress(&best).0 > 0 {
            self.warn(usual, Cause::RulesSuggested(rules))
        } else {
            usual
        }
    }

    /// The game, with its points numbered as `stated`, or else in the way that its moves allow.
    pub fn read(&self, choice: RuleOptions, stated: Option<Notation>) -> Record {
        let notation = stated.or_else(|| Notation::shown(self.tokens));
        let from_one = self.under_best_rules(choice, notation.unwrap_or(Notation::PlayOk));
        if notation.is_some()
            || !self
                .tokens
                .iter()
                .filter_map(Token::played)
                .any(words::is_numeric_move)
        {
            return from_one;
        }
        let from_zero = self.under_best_rules(choice, Notation::OpenSpiel);
        // Move numbers are PlayOK's habit, so with them an error is more likely a slip.
        let is_numbered = self.tokens.iter().any(Token::is_number);
        match (&from_one.error, &from_zero.error) {
            (_, Some(_)) => from_one,
            (Some(_), None) if !is_numbered => self.warn(from_zero, Cause::CountedFromZero),
            _ => self.warn(from_one, Cause::MayCountFromZero),
        }
    }
}

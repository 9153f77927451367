//! Makes a record of a game's tokens: finds its start and its rules, and gathers its warnings.

use super::replay::replay;
use super::sift::{Sifted, sift};
use super::tokens::{Kind, Token};
use super::{Cause, Problem, Record, Snapshot, malom, variant};
use crate::{Board, Game, Move, Position, RuleOptions, Rules, Side};

const MOST_WARNINGS: usize = 50;
/// How many more plies other rules must explain to be preferred. Fewer could be a slip of the pen.
const EVIDENCE: usize = 3;
/// How many moves of a log are tried as being in its position already.
const MOST_ALREADY_PLAYED: usize = 400;
const MALOM_CLOCK_LIMIT: usize = 50;

/// A game's moves, and the text and line of its start.
struct Body<'a> {
    start: &'a str,
    line: usize,
    tokens: &'a [Token],
}

fn refused(choice: RuleOptions, error: Problem) -> Record {
    let rules = choice.resolve(None).unwrap_or(Rules::NINE);
    Record { error: Some(error), ..Game::new(Position::start(rules)).into() }
}

/// The position before `played`, if that could have been the last move.
fn take_back(after: Position, played: Move) -> Option<Position> {
    let (mover, waiter) = (after.waiter(), after.mover());
    let mover = match played.from {
        Some(from) => Side { men: (mover.men - played.to) | from, ..mover },
        None => Side { men: mover.men - played.to, hand: mover.hand + 1 },
    };
    let waiter = Side { men: played.capture.map_or(waiter.men, |victim| waiter.men | victim), ..waiter };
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
    boards.into_iter().flat_map(move |board| flying.map(|flying| RuleOptions { board, flying, ..choice }))
}

impl Body<'_> {
    fn under(&self, choice: RuleOptions) -> Record {
        let start = match Snapshot::parse(self.start, choice) {
            Ok(start) => start,
            Err(cause) => return refused(choice, cause.at(self.line, None)),
        };
        let record = replay(start, self.line, self.tokens);
        let is_log = || self.tokens.iter().any(|token| token.kind == Kind::MovesFollow);
        if record.error.is_some() && is_log() { self.overlapping(start).unwrap_or(record) } else { record }
    }

    /// The game of an old log whose position stands after some of the moves that it lists.
    fn overlapping(&self, given: Snapshot) -> Option<Record> {
        let mut plies: Vec<String> = Vec::new();
        for token in self.tokens {
            match (&token.kind, plies.last_mut()) {
                (Kind::Move(capture), Some(mill)) if capture.starts_with('x') => mill.push_str(capture),
                (Kind::Move(text), _) => plies.push(text.clone()),
                _ => {}
            }
        }
        let parse = |text: &String| Move::parse(text, given.position.board()).ok();
        let moves: Vec<_> = plies.iter().take(MOST_ALREADY_PLAYED).map_while(parse).collect();
        let (count, start) = (1..=moves.len()).rev().filter(|_| given.mill.is_none()).find_map(|count| {
            Some((
                count,
                moves[..count].iter().rev().try_fold(given.position, |after, &played| take_back(after, played))?,
            ))
        })?;
        let mut record = replay(start.into(), self.line, self.tokens);
        record.warnings.push(Cause::AlreadyPlayed(count).at(self.line, None));
        Some(record)
    }

    /// The game under the usual rules, or under those that its moves show.
    fn under_best_rules(&self, choice: RuleOptions) -> Record {
        let mut usual = self.under(choice);
        if usual.error.is_none() {
            return usual;
        }
        let progress = |record: &Record| (record.game.moves().len(), record.error.is_none());
        let best = alternatives(choice)
            .map(|options| self.under(options))
            .reduce(|a, b| if progress(&b) > progress(&a) { b } else { a });
        let Some(mut best) = best.filter(|best| best.game.rules() != usual.game.rules()) else { return usual };
        if progress(&best).0 >= progress(&usual).0 + EVIDENCE {
            best.warnings.insert(0, Cause::RulesInferred(best.game.rules()).at(self.line, None));
            return best;
        } else if best.error.is_none() {
            usual.warnings.push(Cause::RulesSuggested(best.game.rules()).at(self.line, None));
        }
        usual
    }
}

/// Notes the result that the moves end with, and warns if the rules give another.
fn check_result(record: &mut Record, tokens: &[Token]) {
    let written =
        tokens.iter().rev().find_map(|token| if let Kind::Result(result) = token.kind { Some(result) } else { None });
    if let Some(result) = written.filter(|&result| result != "*" && matches!(record.tag("Result"), None | Some("*"))) {
        record.set_tag("Result", result);
    }
    let claimed = record.tag("Result").and_then(super::words::result).filter(|&claimed| claimed != "*");
    if let (Some(claimed), Some(ending), Some(last)) = (claimed, record.ending(), tokens.last())
        && claimed != ending.score()
    {
        record.warnings.push(Cause::WrongResult { claimed: claimed.into(), ending }.at(last.line, None));
    }
}

/// The record of these tokens, unless they are only remarks.
pub fn record(mut tokens: Vec<Token>, chosen: RuleOptions) -> Option<Record> {
    let first_line = tokens.first()?.line;
    let Sifted { mut warnings, garbled } = sift(&mut tokens);
    if !tokens.iter().any(|token| matches!(token.kind, Kind::Move(_) | Kind::Position(_) | Kind::Tag(..))) {
        return None;
    }
    let mut head = Record::from(Game::new(Position::start(Rules::NINE)));
    let (mut start, mut variant_line) = (None, first_line);
    for Token { kind, line } in &tokens {
        match kind {
            Kind::Tag(name, value) => {
                head.tags.push((name.clone(), value.clone()));
                match name.to_ascii_lowercase().as_str() {
                    "fen" if !value.trim().is_empty() => start = start.or(Some((value.as_str(), *line))),
                    "variant" => variant_line = *line,
                    _ => {}
                }
            }
            Kind::Position(text) => start = start.or(Some((text, *line))),
            _ => {}
        }
    }
    let (start, line) = start.unwrap_or(("startpos", first_line));
    let mut record = match variant::rules(&head, chosen) {
        Ok((choice, differences)) => {
            warnings.extend(differences.into_iter().map(|cause| cause.at(variant_line, None)));
            let is_start = |token: &&Token| token.line == line && matches!(token.kind, Kind::Position(_));
            let rest: Vec<_> = tokens.iter().filter(|token| !is_start(token)).cloned().collect();
            Body { start, line, tokens: &rest }.under_best_rules(choice)
        }
        Err(cause) => refused(chosen, cause.at(variant_line, None)),
    };
    (record.line, record.tags) = (first_line, head.tags);
    if let Some((line, word)) = garbled.filter(|_| record.error.is_none()) {
        record.error = Some(Cause::NoMove(word).at(line, record.game.moves().len() + 1));
    }
    let limit = record.game.rules().clock_limit();
    if malom::is_malom(start) && limit != MALOM_CLOCK_LIMIT {
        let text = format!("Malom draws after {MALOM_CLOCK_LIMIT} plies without a capture; here it takes {limit}");
        warnings.push(Cause::RulesDiffer(text).at(line, None));
    }
    check_result(&mut record, &tokens);
    record.warnings.append(&mut warnings);
    record.warnings.sort_by_key(|warning| warning.line);
    if let Some(line) = record.warnings.get(MOST_WARNINGS).map(|first_left_out| first_left_out.line) {
        let left_out = record.warnings.drain(MOST_WARNINGS..).count();
        record.warnings.push(Cause::MoreWarnings(left_out).at(line, None));
    }
    Some(record)
}

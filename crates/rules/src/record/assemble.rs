//! Makes a record of a game's tokens: finds its tags and its start, and gathers its warnings.

use super::body::{Body, refused};
use super::sift::{Sifted, sift};
use super::split::Draft;
use super::tokens::{Kind, Token};
use super::{Cause, Notation, Problem, Record, malom, turns, variant, words};
use crate::{Game, Position, RuleOptions, Rules};

const MOST_WARNINGS: usize = 50;
const MALOM_CLOCK_LIMIT: usize = 50;

/// Notes the result that the moves end with, and warns if the rules give another.
fn check_result(record: &mut Record, tokens: &[Token]) {
    let written = tokens.iter().rev().find_map(|token| {
        if let Kind::Result(result) = token.kind {
            Some(result)
        } else {
            None
        }
    });
    if let Some(result) =
        written.filter(|&result| result != "*" && matches!(record.tag("Result"), None | Some("*")))
    {
        record.set_tag("Result", result);
    }
    let claimed = record
        .tag("Result")
        .and_then(words::result)
        .filter(|&claimed| claimed != "*");
    if let (Some(claimed), Some(ending), Some(last)) = (claimed, record.ending(), tokens.last())
        && claimed != ending.score()
    {
        record.warnings.push(
            Cause::WrongResult {
                claimed: claimed.into(),
                ending,
            }
            .at(last.line, None),
        );
    }
}

/// Puts the warnings in the order of their lines, and counts those that are too many to read.
fn abridge(warnings: &mut Vec<Problem>) {
    // Remarks are left out first, so that they cannot crowd out a warning about the moves or the rules.
    warnings.sort_by_key(|warning| (matches!(warning.cause, Cause::Remark(_)), warning.line));
    let left_out = warnings.split_off(warnings.len().min(MOST_WARNINGS));
    warnings.sort_by_key(|warning| (warning.line, !matches!(warning.cause, Cause::Remark(_))));
    warnings.extend(
        left_out
            .first()
            .map(|first| Cause::MoreWarnings(left_out.len()).at(first.line, None)),
    );
}

/// Takes the game's start out of its tokens, and gives its text and line.
fn take_start(tokens: &mut Vec<Token>) -> Option<(String, usize)> {
    let (place, text) = tokens
        .iter()
        .enumerate()
        .find_map(|(place, token)| match &token.kind {
            Kind::Tag(name, text)
                if name.eq_ignore_ascii_case("FEN") && !text.trim().is_empty() =>
            {
                Some((place, text))
            }
            Kind::Position(text) => Some((place, text)),
            _ => None,
        })?;
    Some((text.clone(), tokens.remove(place).line))
}

/// The record of a draft, unless it has only remarks.
pub fn record(draft: Draft, chosen: RuleOptions, notation: Option<Notation>) -> Option<Record> {
    let Draft {
        mut tokens,
        mut warnings,
        settings,
        ..
    } = draft;
    let first_line = tokens.first()?.line;
    let Sifted {
        warnings: mut remarks,
        garbled,
    } = sift(&mut tokens);
    warnings.append(&mut remarks);
    if !tokens.iter().any(|token| {
        matches!(
            token.kind,
            Kind::Move(_) | Kind::Position(_) | Kind::Tag(..)
        )
    }) {
        return None;
    }
    if let Some(line) = turns::swapped_columns(&tokens) {
        return Some(Record {
            line: first_line,
            ..refused(chosen, Cause::SwappedColumns.at(line, None))
        });
    }
    let mut head = Record::from(Game::new(Position::start(Rules::NINE)));
    let mut rules_line = settings.line.unwrap_or(first_line);
    for token in &tokens {
        if let Kind::Tag(name, value) = &token.kind {
            head.tags.push((name.clone(), value.clone()));
            rules_line = if name.eq_ignore_ascii_case("Variant") {
                token.line
            } else {
                rules_line
            };
        }
    }
    let (start, line) = take_start(&mut tokens).unwrap_or(("startpos".into(), first_line));
    let mut record = match variant::rules(&head, &settings, chosen) {
        Ok((choice, differences)) => {
            warnings.extend(
                differences
                    .into_iter()
                    .map(|cause| cause.at(rules_line, None)),
            );
            Body {
                start: &start,
                line,
                tokens: &tokens,
            }
            .read(choice, notation.or_else(|| Notation::tagged(&head)))
        }
        Err(cause) => refused(chosen, cause.at(rules_line, None)),
    };
    record.line = first_line;
    record.tags = head.tags;
    if let Some((line, word)) = garbled.filter(|_| record.error.is_none()) {
        record.error = Some(Cause::NoMove(word).at(line, record.game.moves().len() + 1));
    }
    let limit = record.game.rules().clock_limit();
    if malom::is_malom(&start) && limit.plies() != Some(MALOM_CLOCK_LIMIT) {
        let here = limit
            .plies()
            .map_or("there is no such rule".to_owned(), |plies| {
                format!("it takes {plies}")
            });
        let text =
            format!("Malom draws after {MALOM_CLOCK_LIMIT} plies without a capture; here {here}");
        warnings.push(Cause::RulesDiffer(text).at(line, None));
    }
    check_result(&mut record, &tokens);
    record.warnings.append(&mut warnings);
    abridge(&mut record.warnings);
    Some(record)
}

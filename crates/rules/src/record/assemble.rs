//! Makes a record of a game's tokens: finds its tags and its start, and gathers its warnings.

use super::body::{Body, refused};
use super::error::{Cause, Problem};
use super::model::Record;
use super::numbers::Notation;
use super::sift::sift;
use super::split::Draft;
use super::tokens::{Kind, Token};
use super::{encoding, malom, variant, words};
use crate::{Game, Position, RuleOptions, Rules};

const MOST_WARNINGS: usize = 50;
const MALOM_CLOCK_LIMIT: usize = 50;

/// The result that the moves end with.
fn written_result(tokens: &[Token]) -> Option<&'static str> {
    tokens.iter().rev().find_map(|token| match token.kind {
        Kind::Result(result) => Some(result),
        _ => None,
    })
}

/// Notes the result that the moves end with, and warns if the rules give another.
fn check_result(record: &mut Record, tokens: &[Token]) {
    if let Some(result) = written_result(tokens)
        && result != "*"
        && matches!(record.tag("Result"), None | Some("*"))
    {
        record.set_tag("Result", result);
    }
    if let Some(claimed) = record.tag("Result").and_then(words::result)
        && claimed != "*"
        && let Some(ending) = record.ending()
        && claimed != ending.score()
        && let Some(last) = tokens.last()
    {
        let cause = Cause::WrongResult {
            claimed: claimed.into(),
            ending,
        };
        record.warnings.push(cause.at(last.line, None));
    }
}

/// The warning for a game of Malom's, if its clock differs from that of `rules`.
fn malom_clock_difference(rules: Rules) -> Option<Cause> {
    let here = match rules.clock_limit().plies() {
        Some(MALOM_CLOCK_LIMIT) => return None,
        Some(plies) => format!("it takes {plies}"),
        None => "there is no such rule".to_owned(),
    };
    Some(Cause::RulesDiffer(format!(
        "Malom draws after {MALOM_CLOCK_LIMIT} plies without a capture; here {here}"
    )))
}

/// Puts the warnings in the order of their lines. If there are too many, the rest are only counted.
fn abridge(warnings: &mut Vec<Problem>) {
    // A lost character may be the cause of all other warnings, so it is always kept. Remarks are
    // left out first, so that they cannot crowd out a warning about the moves or the rules.
    let rank = |warning: &Problem| match warning.cause {
        Cause::LostCharacter => 0,
        Cause::Remark(_) => 2,
        _ => 1,
    };
    warnings.sort_by_key(|warning| (rank(warning), warning.line));
    let left_out = warnings.split_off(warnings.len().min(MOST_WARNINGS));
    // Within a line, the remarks come first.
    warnings.sort_by_key(|warning| (warning.line, !matches!(warning.cause, Cause::Remark(_))));
    if let Some(first) = left_out.first() {
        warnings.push(Cause::MoreWarnings(left_out.len()).at(first.line, None));
    }
}

/// Takes the game's start out of its tokens, and gives its text and line.
fn take_start(tokens: &mut Vec<Token>) -> Option<(String, usize)> {
    for (index, token) in tokens.iter().enumerate() {
        let text = match &token.kind {
            Kind::Tag(name, text)
                if name.eq_ignore_ascii_case("FEN") && !text.trim().is_empty() =>
            {
                text.clone()
            }
            Kind::Position(text) => text.clone(),
            _ => continue,
        };
        let line = tokens.remove(index).line;
        return Some((text, line));
    }
    None
}

/// The line of a table's heading that has Black's column before White's, if the moves follow one.
/// With tags or a position, Black may really move first, so the heading then does not count.
fn swapped_columns(tokens: &[Token]) -> Option<usize> {
    let before_moves = tokens.split(Token::is_ply).next()?;
    let may_give_start = |token: &Token| matches!(token.kind, Kind::Tag(..) | Kind::Position(_));
    if before_moves.iter().any(may_give_start) {
        return None;
    }
    let says = |token: &Token, word| {
        token
            .remark()
            .is_some_and(|remark| remark.eq_ignore_ascii_case(word))
    };
    for [left, right] in before_moves.array_windows() {
        if says(left, "black") && says(right, "white") && left.line == right.line {
            return Some(left.line);
        }
    }
    None
}

fn shows_game(token: &Token) -> bool {
    matches!(
        token.kind,
        Kind::Move(_) | Kind::Position(_) | Kind::Tag(..)
    )
}

/// The record of a draft, unless it has only remarks.
pub fn record(mut draft: Draft, chosen: RuleOptions, notation: Option<Notation>) -> Option<Record> {
    let first_line = draft.tokens.first()?.line;
    let sifted = sift(&mut draft.tokens);
    draft.warnings.extend(sifted.warnings);
    if !draft.tokens.iter().any(shows_game) {
        return None;
    }
    let mut record;
    if let Some(line) = swapped_columns(&draft.tokens) {
        record = refused(chosen, Cause::SwappedColumns.at(line, None));
    } else {
        record = play(&mut draft, first_line, chosen, notation);
        if let Some((line, word)) = sifted.garbled
            && record.error.is_none()
        {
            let ply = record.game.moves().len() + 1;
            record.error = Some(Cause::NoMove(word).at(line, ply));
        }
        check_result(&mut record, &draft.tokens);
        record.warnings.append(&mut draft.warnings);
    }
    record.line = first_line;
    encoding::report_losses(&mut record, draft.lossy_lines);
    abridge(&mut record.warnings);
    Some(record)
}

/// Plays the moves of a sifted draft from its start, under the rules that the user has chosen and
/// that its tags and settings state. Warnings about those rules are added to the draft's.
fn play(
    draft: &mut Draft,
    first_line: usize,
    chosen: RuleOptions,
    notation: Option<Notation>,
) -> Record {
    // The rules are found from the tags. So a record without moves holds the tags until then.
    let mut head = Record::from(Game::new(Position::start(Rules::NINE)));
    let mut rules_line = draft.settings.line.unwrap_or(first_line);
    for token in &draft.tokens {
        if let Kind::Tag(name, value) = &token.kind {
            head.tags.push((name.clone(), value.clone()));
            if name.eq_ignore_ascii_case("Variant") {
                rules_line = token.line;
            }
        }
    }
    let (start, line) = take_start(&mut draft.tokens).unwrap_or(("startpos".into(), first_line));
    let mut record = match variant::rules(&head, &draft.settings, chosen) {
        Ok((choice, differences)) => {
            for difference in differences {
                draft.warnings.push(difference.at(rules_line, None));
            }
            let body = Body {
                start: &start,
                line,
                tokens: &draft.tokens,
            };
            body.read(choice, notation.or_else(|| Notation::tagged(&head)))
        }
        Err(cause) => refused(chosen, cause.at(rules_line, None)),
    };
    record.tags = head.tags;
    if malom::is_malom(&start)
        && let Some(difference) = malom_clock_difference(record.game.rules())
    {
        draft.warnings.push(difference.at(line, None));
    }
    record
}

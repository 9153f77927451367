//! Makes a record of a game's tokens: finds its tags and its start, and gathers its warnings.

use super::body::{Body, refused};
use super::error::{Cause, Problem};
use super::head::Head;
use super::model::{Record, UNKNOWN_RULE_TAG};
use super::numbers::{NOTATION_TAG, Notation};
use super::sift::sift;
use super::split::Draft;
use super::tokens::{Kind, Token};
use super::variant::{self, RULES_TAG, Sayings};
use super::{encoding, first_mover, malom, words};
use crate::{Colour, RuleOptions, Rules, printable};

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
    let first_line = draft
        .line
        .or(draft.tokens.first().map(|token| token.line))?;
    let mut head = Head::take(&mut draft.tokens);
    let names_side = head.statements.iter().any(|(said, _)| said.is_about_side());
    let black_may_begin = head.start.is_some() || names_side;
    let sifted = sift(&mut draft.tokens, black_may_begin);
    draft.warnings.extend(sifted.warnings);
    draft.warnings.append(&mut head.warnings);
    if head.start.is_none() && !draft.tokens.iter().any(shows_game) {
        return None;
    }
    let mut record;
    if !black_may_begin && let Some(line) = swapped_columns(&draft.tokens) {
        record = refused(chosen, Cause::SwappedColumns.at(line, None));
    } else {
        record = play(&head, &mut draft, first_line, chosen, notation)
            .unwrap_or_else(|error| refused(chosen, error));
        let unknown_rule = record.unknown_rule().map(str::to_owned);
        record.tags = head.tags;
        if let Some(rule) = unknown_rule {
            record.set_tag(UNKNOWN_RULE_TAG, rule);
        }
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
/// that its head and settings state. Warnings about those rules are added to the draft's.
fn play(
    head: &Head,
    draft: &mut Draft,
    first_line: usize,
    chosen: RuleOptions,
    notation: Option<Notation>,
) -> Result<Record, Problem> {
    let sayings = Sayings::new(&head.statements, head.tag(RULES_TAG), &draft.settings)?;
    let rules_line = sayings.line.unwrap_or(first_line);
    let (choice, differences) =
        variant::rules(&sayings, chosen).map_err(|cause| cause.at(rules_line, None))?;
    for difference in differences {
        draft.warnings.push(difference.at(rules_line, None));
    }
    let mut body = Body {
        start: "startpos",
        line: first_line,
        black_begins: false,
        tokens: &draft.tokens,
    };
    if let Some((start, line)) = &head.start {
        body.start = start;
        body.line = *line;
    } else {
        let first = first_mover::find(head, body.tokens, &mut draft.warnings)?;
        body.black_begins = first == Colour::Black;
    }
    let tagged = Notation::tagged(head.tag(NOTATION_TAG), head.tag("Site"));
    let mut record = body.read(choice, notation.or(tagged));
    let unknown_rule = sayings
        .unknown_rule(chosen)
        .map_err(|cause| cause.at(rules_line, None))?;
    // A record that we have written has the tag, where its first form had the settings.
    if let Some(rule) = unknown_rule.or_else(|| head.tag(UNKNOWN_RULE_TAG).map(printable)) {
        record.set_tag(UNKNOWN_RULE_TAG, &rule);
        draft
            .warnings
            .push(Cause::UnknownRule(rule).at(rules_line, None));
    }
    if record.error.is_none()
        && let Some(error) = first_mover::contradiction(head, &record)
    {
        return Err(error);
    }
    if malom::is_malom(body.start)
        && let Some(difference) = malom_clock_difference(record.game.rules())
    {
        draft.warnings.push(difference.at(body.line, None));
    }
    Ok(record)
}

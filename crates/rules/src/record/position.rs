//! One position, as a command or a line of a file gives it.

use super::error::Cause;
use super::forms::Form;
use super::lexer::Lexer;
use super::limits::MOST_BYTES;
use super::reader::read;
use super::snapshot::Snapshot;
use super::tokens::Kind;
use super::{encoding, fen, inference, words};
use crate::{Position, RuleOptions};

/// Reads one position: our own text, Sanmill's FEN of any age, an MFEN, a line of Malom's
/// clipboard, a Bologna state, or the position of NMM_LLM or Game::Merrills.
///
/// Moves may follow a foreign position. If a capture is owed, it must follow. Any position may be
/// followed by its value, as `probe` and `sample` print it. Our own text is read as fast as by
/// [`Position::parse`].
///
/// ```
/// # use merels_rules::{Rules, record::read_position};
/// let fen = "********/@OOOO*@*/**@***** w p r 4 5 3 6 1 0 -1 -1 -1 -1 0 0 4 ids:nodes";
/// assert!(read_position(fen, Rules::NINE).is_err());
/// let position = read_position(&format!("{fen} xb4"), Rules::NINE)?;
/// assert_eq!(position.to_string(), ".../.BW/.../....WB/.../.WW/... b 5 6");
/// # Ok::<(), merels_rules::record::Cause>(())
/// ```
///
/// # Errors
/// If the text is malformed, or the position is impossible or of another variant.
pub fn read_position(text: &str, rules: impl Into<RuleOptions>) -> Result<Position, Cause> {
    read_position_with_warnings(text, rules).map(|(position, _)| position)
}

/// As [`read_position`], and says which game was assumed where `rules` leave that open and several
/// fit.
///
/// ```
/// # use merels_rules::{RuleOptions, Rules, record::read_position_with_warnings};
/// let ten_men = "WWW/WW./WW./WWW.../.../BBB/... w 0 0";
/// let (position, warnings) = read_position_with_warnings(ten_men, RuleOptions::default())?;
/// assert_eq!(position.rules(), Rules::TWELVE);
/// assert!(warnings[0].to_string().ends_with("say --lasker or --men 10"));
/// # Ok::<(), merels_rules::record::Cause>(())
/// ```
///
/// # Errors
/// As for [`read_position`].
pub fn read_position_with_warnings(
    text: &str,
    rules: impl Into<RuleOptions>,
) -> Result<(Position, Vec<Cause>), Cause> {
    let text = without_value(text);
    let rules = rules.into();
    match Position::parse(text, rules) {
        Ok(position) => {
            let warnings = Vec::from_iter(inference::assumption(&position, rules));
            Ok((position, warnings))
        }
        Err(error) => read_foreign(text, rules, Cause::Position(error))
            .map_err(|cause| encoding::explain(cause, text)),
    }
}

/// Reads another program's position, with any moves after it. If there is no such position, the
/// error is `as_our_own`, which says why `text` is not our own form either.
fn read_foreign(
    text: &str,
    rules: RuleOptions,
    as_our_own: Cause,
) -> Result<(Position, Vec<Cause>), Cause> {
    // A move that is joined to a Bologna state is the data set's answer to it, so it is not played.
    if Form::of(text) == Form::Bologna && words::first(text) == text {
        return Ok((Snapshot::parse(text, rules)?.position, Vec::new()));
    }
    // The same holds for the move in a line of Sanmill's training data.
    if let Some((fen, _)) = fen::split_label(text) {
        return read_foreign(&fen, rules, as_our_own);
    }
    if text.len() > MOST_BYTES || !text.lines().any(has_foreign_position) {
        return Err(inference::explain(as_our_own, text, rules));
    }
    let mut records = read(text.as_bytes(), rules);
    let Some(Ok(record)) = records.next() else {
        return Err(as_our_own);
    };
    if let Some(error) = record.error {
        return Err(error.cause);
    }
    let mut about_rules = Vec::new();
    for warning in record.warnings {
        match warning.cause {
            // A game may pass over some of its text, but a position must be read in full.
            Cause::Remark(text) => return Err(Cause::Surplus(text)),
            Cause::StopsAtMill(_) => return Err(warning.cause),
            Cause::Assumed { .. } | Cause::RulesInferred(_) => about_rules.push(warning.cause),
            _ => {}
        }
    }
    if records.next().is_some() {
        return Err(Cause::SeveralPositions);
    }
    Ok((record.game.position(), about_rules))
}

/// `text` without quotes round it, and without a value such as `win 5` after it.
fn without_value(text: &str) -> &str {
    let text = text.trim_matches(words::is_gap);
    let without_plies = text
        .trim_end_matches(|c: char| c.is_ascii_digit())
        .trim_end_matches(words::is_gap);
    match without_plies.rsplit_once(words::is_gap) {
        Some((position, "win" | "draw" | "loss" | "unknown")) => {
            position.trim_end_matches(words::is_gap)
        }
        _ => text,
    }
}

fn has_foreign_position(line: &str) -> bool {
    let is_foreign = |kind: &Kind| match kind {
        Kind::Position(text) => Form::of(text) != Form::Own,
        Kind::Tag(name, _) => name.eq_ignore_ascii_case("FEN"),
        _ => false,
    };
    Lexer::default()
        .tokens(line, 1)
        .is_ok_and(|tokens| tokens.iter().any(|token| is_foreign(&token.kind)))
}

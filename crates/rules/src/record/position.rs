//! One position, as a command or a line of a file gives it.

use super::forms::Form;
use super::tokens::{Kind, Lexer};
use super::{Cause, MOST_BYTES, Snapshot, inference, read, words};
use crate::{Position, RuleOptions};

/// Reads one position: our own text, Sanmill's FEN of any age, a line of Malom's clipboard, or a Bologna state.
///
/// Moves may follow a foreign position, as a capture must where one is owed. A value may follow any, as `probe` and
/// `sample` print it. Our own text costs no more than it does in [`Position::parse`].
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

/// As [`read_position`], and says which game was assumed where `rules` leave that open and several fit.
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
    let as_our_own = match Position::parse(text, rules) {
        Ok(position) => {
            return Ok((
                position,
                Vec::from_iter(inference::assumption(&position, rules)),
            ));
        }
        Err(error) => Cause::Position(error),
    };
    // The move that is joined to a state is the answer to it, and does not lead to the position.
    if Form::of(text) == Form::Bologna && words::first(text) == text {
        return Ok((Snapshot::parse(text, rules)?.position, Vec::new()));
    } else if text.len() > MOST_BYTES || !text.lines().any(has_foreign_position) {
        return Err(inference::explain(as_our_own, text, rules));
    }
    let mut records = read(text.as_bytes(), rules);
    let Some(Ok(record)) = records.next() else {
        return Err(as_our_own);
    };
    let warnings: Vec<_> = record
        .warnings
        .into_iter()
        .map(|warning| warning.cause)
        .collect();
    let unread = warnings
        .iter()
        .find(|cause| matches!(cause, Cause::Remark(_) | Cause::StopsAtMill(_)));
    match record.error.map(|error| error.cause).or(unread.cloned()) {
        Some(Cause::Remark(text)) => Err(Cause::Surplus(text)),
        Some(cause) => Err(cause),
        None if records.next().is_some() => Err(Cause::SeveralPositions),
        None => {
            let is_about_rules =
                |cause: &Cause| matches!(cause, Cause::Assumed { .. } | Cause::RulesInferred(_));
            Ok((
                record.game.position(),
                warnings.into_iter().filter(is_about_rules).collect(),
            ))
        }
    }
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
        Kind::Position(text) => !words::is_our_board(words::first(text)),
        Kind::Tag(name, _) => name.eq_ignore_ascii_case("FEN"),
        _ => false,
    };
    Lexer::default()
        .tokens(line, 1)
        .is_ok_and(|tokens| tokens.iter().any(|token| is_foreign(&token.kind)))
}

/// The first cell of a row of a table, or `None` for a row that is empty or a `#` comment.
///
/// A tab ends any cell. A comma or a semicolon ends one that is quoted or in our own text, which has neither.
#[doc(hidden)]
pub fn first_cell(row: &str) -> Option<&str> {
    let cell = row
        .trim_start_matches(crate::text::is_blank)
        .split('\t')
        .next()?;
    let separators = [',', ';'];
    let quoted = cell.strip_prefix('"').and_then(|rest| rest.split_once('"'));
    let cell = match (quoted, cell.split_once(separators)) {
        (Some((inside, after)), _) if after.trim().is_empty() || after.starts_with(separators) => {
            inside
        }
        (_, Some((own, _)))
            if words::is_our_board(words::first(own)) && own.trim().contains(' ') =>
        {
            own
        }
        _ => cell,
    };
    let is_empty = cell.chars().all(|c| words::is_gap(c) || c == ';');
    (!is_empty && !cell.starts_with('#')).then(|| cell.trim())
}

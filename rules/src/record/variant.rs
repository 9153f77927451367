//! What a record's tags say of its rules.

use super::{Cause, Record};
use crate::error::excerpt;
use crate::{Board, PositionError, RuleOptions, Rules};

/// The tag in which we name a rule set, since `Variant` cannot tell ours from Sanmill's, nor speak of flying.
pub const RULES_TAG: &str = "MerelsRules";

const FULL_BOARD: &str = "in Sanmill's Twelve Men's Morris a full board loses for White; here it is a draw";
const MORABARABA: &str =
    "Morabaraba restricts closing a mill again and has a shorter endgame clock; it is valued as twelve men's morris";
const CUSTOM: &str = "the Custom variant does not state its rules; it is valued under the usual ones";

pub fn name(board: Board) -> &'static str {
    match board {
        Board::Six => "Six Men's Morris",
        Board::Nine => "Nine Men's Morris",
        Board::Twelve => "Twelve Men's Morris",
    }
}

/// The board of a variant, and how its rules differ from ours.
fn look_up(variant: &str) -> Result<(Option<Board>, Option<&'static str>), Cause> {
    let letters: String = variant.chars().filter(char::is_ascii_alphanumeric).collect();
    let difference = match letters.to_ascii_lowercase().as_str() {
        "" | "standard" => return Ok((None, None)),
        "sixmensmorris" | "6mensmorris" | "6mm" => return Ok((Some(Board::Six), None)),
        "ninemensmorris" | "9mensmorris" | "9mm" | "standard9mm" => return Ok((Some(Board::Nine), None)),
        "twelvemensmorris" | "12mensmorris" | "12mm" => return Ok((Some(Board::Twelve), Some(FULL_BOARD))),
        "morabaraba" => return Ok((Some(Board::Twelve), Some(MORABARABA))),
        "custom" => return Ok((None, Some(CUSTOM))),
        "laskermorris" | "lasker" => "has ten men a side, who may move while others are still in hand",
        "russianmill" | "onetimemill" => "lets each mill capture only once",
        _ => "has rules of its own, and is not six, nine or twelve men's morris",
    };
    Err(Cause::OtherVariant(format!("{:?} {difference}", excerpt(variant))))
}

/// Adds what the tags say to what the user has chosen. Also gives the differences to warn of.
pub fn rules(record: &Record, chosen: RuleOptions) -> Result<(RuleOptions, Vec<Cause>), Cause> {
    let ours =
        record.tag(RULES_TAG).and_then(|tag| Rules::all().find(|rules| rules.to_string().eq_ignore_ascii_case(tag)));
    let (board, difference) = look_up(record.tag("Variant").unwrap_or_default())?;
    let tagged = ours.map_or(RuleOptions { board, ..RuleOptions::default() }, RuleOptions::from);
    let difference = difference.filter(|&difference| ours.is_none() || difference != FULL_BOARD);
    let mut warnings: Vec<_> = difference.map(|text| Cause::RulesDiffer(text.into())).into_iter().collect();
    let choice = chosen.or(tagged);
    let as_read = choice.resolve(None).map_err(PositionError::from)?;
    if let Ok(as_tagged) = tagged.or(chosen).resolve(None)
        && as_tagged != as_read
    {
        let text = format!("the record says {as_tagged}, but is read as {as_read}, as asked");
        warnings.push(Cause::RulesDiffer(text));
    }
    Ok((choice, warnings))
}

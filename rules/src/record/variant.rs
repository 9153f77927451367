//! What a record's tags say of its rules.

use super::{Cause, Record};
use crate::error::excerpt;
use crate::{Board, FullBoard, Hands, PositionError, RuleOptions, Rules};

/// The tag in which we name a rule set, since `Variant` cannot tell ours from Sanmill's, nor speak of flying or our other options.
pub const RULES_TAG: &str = "MerelsRules";

const FULL_BOARD: &str = "in Sanmill's Twelve Men's Morris a full board loses for White; here it is a draw";
const MORABARABA: &str =
    "Morabaraba restricts closing a mill again and has a shorter endgame clock; it is valued as twelve men's morris";
const CUSTOM: &str = "the Custom variant does not state its rules; those that no option names are taken as usual";
const LASKER_FLYING: &str =
    "in Sanmill's Lasker Morris a side flies only with an empty hand; here three men in all are enough";

/// The `Variant` tag for `rules`. Sanmill calls whatever it has no name for Custom.
pub fn name(rules: Rules) -> &'static str {
    let usual = Rules::new(rules.board(), rules.flying());
    match rules.board() {
        Board::Six if rules == usual => "Six Men's Morris",
        Board::Nine if rules == usual => "Nine Men's Morris",
        Board::Nine if rules == (Rules { men: Hands::LASKER, lasker: true, ..usual }) => "Lasker Morris",
        Board::Twelve if usual == (Rules { full_board: FullBoard::Draw, ..rules }) => "Twelve Men's Morris",
        _ => "Custom",
    }
}

/// The board of a variant, and how its rules differ from ours. `lasker` says whether that game is expected.
fn look_up(variant: &str, lasker: bool) -> Result<(Option<Board>, Option<&'static str>), Cause> {
    let letters: String = variant.chars().filter(char::is_ascii_alphanumeric).collect();
    let difference = match letters.to_ascii_lowercase().as_str() {
        "" | "standard" => return Ok((None, None)),
        "sixmensmorris" | "6mensmorris" | "6mm" => return Ok((Some(Board::Six), None)),
        "ninemensmorris" | "9mensmorris" | "9mm" | "standard9mm" => return Ok((Some(Board::Nine), None)),
        "twelvemensmorris" | "12mensmorris" | "12mm" => return Ok((Some(Board::Twelve), Some(FULL_BOARD))),
        "morabaraba" => return Ok((Some(Board::Twelve), Some(MORABARABA))),
        "custom" => return Ok((None, Some(CUSTOM))),
        "laskermorris" | "lasker" if lasker => return Ok((None, Some(LASKER_FLYING))),
        "laskermorris" | "lasker" => {
            "has ten men a side, who may move while others are still in hand; read it with --lasker"
        }
        "russianmill" | "onetimemill" => "lets each mill capture only once",
        _ => "has rules of its own, and is not six, nine or twelve men's morris",
    };
    Err(Cause::OtherVariant(format!("{:?} {difference}", excerpt(variant))))
}

/// Adds what the tags say to what the user has chosen. Also gives the differences to warn of.
pub fn rules(record: &Record, chosen: RuleOptions) -> Result<(RuleOptions, Vec<Cause>), Cause> {
    let mut differences = Vec::new();
    let ours = record.tag(RULES_TAG).and_then(|tag| {
        tag.parse::<Rules>().map_err(|error| differences.push(format!("{RULES_TAG} is passed over: {error}"))).ok()
    });
    let lasker = chosen.lasker == Some(true) || ours.is_some_and(Rules::lasker);
    let (board, difference) = look_up(record.tag("Variant").unwrap_or_default(), lasker)?;
    let tagged = ours.map_or(RuleOptions { board, ..RuleOptions::default() }, Rules::options);
    // `--men 5` does not move a game of five men off the board that its tag names.
    let agrees = ours.is_some_and(|ours| {
        chosen.men.is_none_or(|men| men == ours.hands()) && chosen.board.is_none_or(|board| board == ours.board())
    });
    let choice = if agrees { chosen.filled_from(tagged) } else { chosen.or(tagged) };
    let as_read = choice.resolve(None).map_err(PositionError::from)?;

    let matters = |&difference: &&str| match difference {
        MORABARABA => true,
        FULL_BOARD if as_read.full_board() == FullBoard::Loss => false,
        // Our own tag says all that `Variant` leaves in doubt.
        _ => ours.is_none(),
    };
    differences.extend(difference.filter(matters).map(str::to_owned));
    let named = RuleOptions { lasker: tagged.lasker.or(board.and(Some(false))), ..tagged };
    if let Ok(as_tagged) = named.or(chosen).resolve(None)
        && as_tagged != as_read
    {
        differences.push(format!("the record says {as_tagged}, but is read as {as_read}, as asked"));
    }
    Ok((choice, differences.into_iter().map(Cause::RulesDiffer).collect()))
}

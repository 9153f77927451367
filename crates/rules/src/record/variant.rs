//! What a record's tags and settings say of its rules, and the tags that say ours.

use super::error::Cause;
use super::model::Record;
use super::settings::{LASKER_FLYING, Settings};
use crate::quote::excerpt;
use crate::{Board, FullBoard, Hands, PositionError, RuleOptions, Rules};

/// The tag in which we name a rule set, since `Variant` has names for only a few.
pub const RULES_TAG: &str = "MerelsRules";

const CUSTOM: &str = "Custom";
const UNSTATED: &str =
    "the Custom variant does not state its rules; those that no option names are taken as usual";
const MORABARABA: &str = "Morabaraba restricts closing a mill again and has a shorter endgame \
    clock; it is valued as twelve men's morris";

/// The games that have a name in Sanmill, and six men, which it cannot play.
const NAMED: [(&str, Rules); 4] = [
    ("Six Men's Morris", Rules::SIX),
    ("Nine Men's Morris", Rules::NINE),
    (
        "Lasker Morris",
        Rules {
            men: Hands::LASKER,
            lasker: true,
            ..Rules::NINE
        },
    ),
    (
        "Twelve Men's Morris",
        Rules {
            full_board: FullBoard::Loss,
            ..Rules::TWELVE
        },
    ),
];

/// The values of the tags `Variant` and [`RULES_TAG`] for a record.
pub fn tags(record: &Record) -> (&str, Option<String>) {
    let rules = record.game.rules();
    let stated = Some(rules.to_string());
    match record.tag("Variant").map(str::trim) {
        Some(name) if name.eq_ignore_ascii_case(CUSTOM) => {
            // Writing down rules that were only assumed would make them a fact.
            let is_assumed = rules == Rules::NINE && record.tag(RULES_TAG).is_none();
            (CUSTOM, if is_assumed { None } else { stated })
        }
        Some(name) if name.eq_ignore_ascii_case("Morabaraba") && rules == Rules::TWELVE => {
            (name, stated)
        }
        _ => {
            let named = NAMED.into_iter().find(|&(_, named)| named == rules);
            (named.map_or(CUSTOM, |(name, _)| name), stated)
        }
    }
}

/// What the name of a variant says, and how its rules differ from ours.
fn look_up(variant: &str) -> Result<(RuleOptions, Option<&'static str>), Cause> {
    let silent = RuleOptions::default();
    let on = |board| RuleOptions {
        board: Some(board),
        ..silent
    };
    let letters: String = variant
        .chars()
        .filter(char::is_ascii_alphanumeric)
        .collect();
    let refusal = |difference| Cause::OtherVariant(format!("{:?} {difference}", excerpt(variant)));
    Ok(match letters.to_ascii_lowercase().as_str() {
        "" | "standard" => (silent, None),
        "custom" => (silent, Some(UNSTATED)),
        "sixmensmorris" | "6mensmorris" | "6mm" => (on(Board::Six), None),
        "ninemensmorris" | "9mensmorris" | "9mm" | "standard9mm" => (on(Board::Nine), None),
        "laskermorris" | "lasker" => (
            RuleOptions {
                lasker: Some(true),
                ..on(Board::Nine)
            },
            Some(LASKER_FLYING),
        ),
        "twelvemensmorris" | "12mensmorris" | "12mm" => (
            RuleOptions {
                full_board: Some(FullBoard::Loss),
                ..on(Board::Twelve)
            },
            None,
        ),
        "morabaraba" => (on(Board::Twelve), Some(MORABARABA)),
        "russianmill" | "onetimemill" => return Err(refusal("lets each mill capture only once")),
        _ => {
            return Err(refusal(
                "has rules of its own, and is not six, nine or twelve men's morris \
                 or Lasker morris",
            ));
        }
    })
}

/// What the record itself says: in our own tag, or else in its settings and then its `Variant`.
fn stated(
    record: &Record,
    settings: &Settings,
    differences: &mut Vec<String>,
) -> Result<RuleOptions, Cause> {
    let mut ours = None;
    if let Some(tag) = record.tag(RULES_TAG) {
        match tag.parse::<Rules>() {
            Ok(rules) => ours = Some(rules),
            Err(error) => differences.push(format!("{RULES_TAG} is passed over: {error}")),
        }
    }
    let (named, difference) = look_up(record.tag("Variant").unwrap_or_default())?;
    // Our own tag and the settings say all that `Variant` leaves in doubt.
    let is_settled = ours.is_some() || settings.line.is_some();
    if let Some(text) = difference
        && (!is_settled || text == MORABARABA)
    {
        differences.push(text.to_owned());
    }
    if let Some(ours) = ours {
        return Ok(ours.options());
    }
    let (set, unfollowed) = settings.options()?;
    differences.extend(unfollowed);
    if !set.agrees_with(named) {
        differences.push(
            "the Variant tag and the settings name different games; the settings are followed"
                .into(),
        );
    }
    let mut both = set.filled_from(named);
    // A variant that names a board is not Lasker morris, unless it or the settings say so.
    if both.lasker.is_none() && named.board.is_some() {
        both.lasker = Some(false);
    }
    Ok(both)
}

/// Adds what the record says to what the user has chosen. Also gives the differences to warn of.
pub fn rules(
    record: &Record,
    settings: &Settings,
    chosen: RuleOptions,
) -> Result<(RuleOptions, Vec<Cause>), Cause> {
    let mut differences = Vec::new();
    let stated = stated(record, settings, &mut differences)?;
    // `--men 5` does not move a game of five men off the board that its record names.
    let agrees = stated.men.is_some()
        && chosen.men.is_none_or(|men| Some(men) == stated.men)
        && chosen.board.is_none_or(|board| Some(board) == stated.board);
    let mut choice = if agrees {
        chosen.filled_from(stated)
    } else {
        chosen.or(stated)
    };
    let resolve = |choice: RuleOptions| choice.resolve(None).map_err(PositionError::from);
    if !agrees && !resolve(choice)?.can_fill_board() {
        choice.full_board = chosen.full_board;
    }
    let as_read = resolve(choice)?;
    if let Ok(as_stated) = stated.or(chosen).resolve(None)
        && as_stated != as_read
    {
        differences.push(format!(
            "the record says {as_stated}, but is read as {as_read}, as asked"
        ));
    }
    let warnings = differences.into_iter().map(Cause::RulesDiffer).collect();
    Ok((choice, warnings))
}

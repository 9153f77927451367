//! The names that other programs and people give to the games.

use super::error::Cause;

use super::words;
use crate::quote::excerpt;
use crate::{Board, FullBoard, LaskerFlying, NamedRules, RuleOptions, Rules};

pub const CUSTOM: &str = "Custom";
const UNSTATED: &str =
    "the Custom variant does not state its rules; those that no option names are taken as usual";
pub const MORABARABA: &str = "Morabaraba restricts closing a mill again and has a shorter \
    endgame clock; it is valued as twelve men's morris";

/// What the name of a variant says, and how its rules differ from ours.
pub fn look_up(variant: &str) -> Result<(RuleOptions, Option<&'static str>), Cause> {
    let silent = RuleOptions::default();
    let on = |board| RuleOptions {
        board: Some(board),
        ..silent
    };
    let lasker = RuleOptions {
        lasker: Some(true),
        ..on(Board::Nine)
    };
    let refusal = |difference| Cause::OtherVariant(format!("{:?} {difference}", excerpt(variant)));
    let key = words::key(variant)
        .replace("menmorris", "mensmorris")
        .replace("manmorris", "mensmorris");
    Ok(match key.as_str() {
        "" | "standard" | "default" | "normal" | "classic" => (silent, None),
        "custom" => (silent, Some(UNSTATED)),
        "sixmensmorris" | "6mensmorris" | "6mm" | "sixmen" | "six" => (on(Board::Six), None),
        "ninemensmorris" | "9mensmorris" | "9mm" | "standard9mm" | "nmm" | "ninemen" | "nine" => {
            (on(Board::Nine), None)
        }
        // This is the name of Sanmill's preset, and the other that of ours.
        "laskermorris" => (
            RuleOptions {
                lasker_flying: Some(LaskerFlying::EmptyHand),
                ..lasker
            },
            None,
        ),
        "lasker" => (lasker, None),
        "twelvemensmorris" | "12mensmorris" | "12mm" => (
            RuleOptions {
                full_board: Some(FullBoard::Loss),
                ..on(Board::Twelve)
            },
            None,
        ),
        "twelvemen" | "twelve" => (on(Board::Twelve), None),
        "morabaraba" => (on(Board::Twelve), Some(MORABARABA)),
        "russianmill" | "onetimemill" => return Err(refusal("lets each mill capture only once")),
        _ if let Ok(rules) = variant.parse::<Rules>() => (rules.options(), None),
        _ if let Ok(named) = variant.parse::<NamedRules>() => (named.rules.options(), None),
        _ => {
            return Err(refusal(
                "has rules of its own, and is not six, nine or twelve men's morris \
                 or Lasker morris",
            ));
        }
    })
}

/// Whether `text` can be nothing but the name of a game, as a title may be.
pub fn is_title(text: &str) -> bool {
    let key = words::key(text);
    let names_family = ["morris", "morabaraba", "flying"]
        .iter()
        .any(|word| key.contains(word));
    names_family && look_up(text).is_ok()
}

//! The names that other programs and people give to the games.

use super::words;
use crate::quote::excerpt;
use crate::{Board, FullBoard, LaskerFlying, NamedRules, RuleOptions, Rules};

pub const CUSTOM: &str = "Custom";

/// What the name of a variant says, or else how its game differs from all of ours.
pub fn look_up(variant: &str) -> Result<RuleOptions, String> {
    let silent = RuleOptions::default();
    let on = |board| RuleOptions {
        board: Some(board),
        ..silent
    };
    let lasker = RuleOptions {
        lasker: Some(true),
        ..on(Board::Nine)
    };
    let refusal = |difference| format!("{:?} {difference}", excerpt(variant));
    let key = words::key(variant)
        .replace("menmorris", "mensmorris")
        .replace("manmorris", "mensmorris");
    Ok(match key.as_str() {
        "" | "standard" | "default" | "normal" | "classic" | "custom" => silent,
        "sixmensmorris" | "6mensmorris" | "6mm" | "sixmen" | "six" => on(Board::Six),
        "ninemensmorris" | "9mensmorris" | "9mm" | "standard9mm" | "nmm" | "ninemen" | "nine" => {
            on(Board::Nine)
        }
        // This is the name of Sanmill's preset, and the other that of ours.
        "laskermorris" => RuleOptions {
            lasker_flying: Some(LaskerFlying::EmptyHand),
            ..lasker
        },
        "lasker" => lasker,
        "twelvemensmorris" | "12mensmorris" | "12mm" => RuleOptions {
            full_board: Some(FullBoard::Loss),
            ..on(Board::Twelve)
        },
        "twelvemen" | "twelve" => on(Board::Twelve),
        "russianmill" | "onetimemill" => return Err(refusal("lets each mill capture only once")),
        _ if let Ok(rules) = variant.parse::<Rules>() => rules.options(),
        _ if let Ok(named) = variant.parse::<NamedRules>() => named.rules.options(),
        _ => return Err(refusal("has rules of its own, which no game here has")),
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

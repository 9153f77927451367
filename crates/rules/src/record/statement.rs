//! What a name with a value says of a game's rules, or of who begins.
//!
//! A tag, a field of JSON and a line of text all come here, so that each word means the same in
//! all three. A value that cannot be read under a name that bears on the game is a statement too:
//! it refuses the game.

use super::error::Cause;
use super::settings::Setting;
use super::{variant_names, words};
use crate::quote::excerpt;
use crate::{Colour, RuleOption, RuleOptions, read_switch};

const RULES_KEYS: [&str; 15] = [
    "variant",
    "variante",
    "variantid",
    "variantname",
    "gamevariant",
    "rulevariant",
    "rulevariantid",
    "rules",
    "ruleset",
    "rulesetid",
    "rulesettings",
    "rulesoptions",
    "gamerules",
    "houserules",
    "regeln",
];

#[derive(Clone, Debug, PartialEq)]
pub enum Statement {
    /// Some of our own rule options.
    Options(RuleOptions),
    /// One of Sanmill's settings, for this game alone.
    Setting(Setting),
    /// Whether the board has diagonals.
    Diagonals(bool),
    /// The name of the game, not yet looked up.
    Variant(String),
    /// This side makes the first move.
    Begins(Colour),
    /// This side is to move. The words do not say whether before the moves or after them.
    ToMove(Colour),
    Unreadable(Box<Cause>),
}

/// A statement, and the line that it stands on.
pub type Stated = (Statement, usize);

impl Statement {
    /// The refusal of the rule `name`, which has a meaning or a `value` that is not known here.
    pub fn unreadable(name: &str, value: &str) -> Self {
        Self::Unreadable(Box::new(Cause::UnreadRule {
            name: excerpt(name),
            value: excerpt(value),
        }))
    }

    pub fn is_about_side(&self) -> bool {
        matches!(self, Self::Begins(_) | Self::ToMove(_))
    }

    pub fn is_readable(&self) -> bool {
        match self {
            Self::Unreadable(_) => false,
            Self::Variant(name) => variant_names::look_up(name).is_ok(),
            _ => true,
        }
    }
}

/// Whether this [key](words::key) names the game, or describes its rules as a whole.
pub fn names_rules(key: &str) -> bool {
    RULES_KEYS.contains(&key)
}

/// Whether `key` is one of these `names` with only such words round it as in `isflyingallowed`.
fn names_switch(key: &str, names: &[&str]) -> bool {
    const BEFORE: [&str; 9] = [
        "", "is", "has", "can", "use", "with", "allow", "allows", "enable",
    ];
    const AFTER: [&str; 7] = ["", "allowed", "enabled", "mode", "rule", "on", "lines"];
    let mut surroundings = names.iter().filter_map(|name| key.split_once(name));
    surroundings.any(|(before, after)| BEFORE.contains(&before) && AFTER.contains(&after))
}

/// The name of our rule option that this key means.
fn option_named(key: &str) -> Option<&'static str> {
    Some(match key {
        "men" | "menperside" | "menperplayer" | "nummen" | "handicap" => "men",
        "pieces" | "piecesperside" | "piecesperplayer" | "numpieces" => "men",
        _ if names_switch(key, &["flying", "fly", "hopping", "jumping", "springen"]) => "flying",
        _ if names_switch(key, &["laskermorris", "lasker"]) => "lasker",
        // In a match of teams, `Board` is the number of the table.
        "board" => return None,
        _ => {
            let mut names = RuleOption::ALL.iter().map(|option| option.name);
            return names.find(|name| words::key(name) == key);
        }
    })
}

fn switch(value: &str) -> Option<bool> {
    match words::key(value).as_str() {
        "allowed" | "enabled" | "ja" | "y" => Some(true),
        "none" | "never" | "disabled" | "forbidden" | "notallowed" | "nein" | "n" => Some(false),
        word => read_switch(word).ok(),
    }
}

/// The statement that our option `name` has this `value`.
pub fn option(name: &str, value: &str) -> Option<Statement> {
    let option = RuleOption::named(name)?;
    let mut options = RuleOptions::default();
    if option.is_switch() {
        option.set(&mut options, &switch(value)?.to_string()).ok()?;
    } else {
        option.set(&mut options, &value.replace('_', "-")).ok()?;
    }
    Some(Statement::Options(options))
}

/// What a few words without a value say, such as `no flying` or `Black begins`.
pub fn phrase(text: &str) -> Option<Statement> {
    let key = words::key(text);
    match key.as_str() {
        "noflying" | "withoutflying" | "ohnespringen" => return option("flying", "false"),
        "withflying" | "mitspringen" => return option("flying", "true"),
        "withdiagonals" => return Some(Statement::Diagonals(true)),
        "nodiagonals" | "withoutdiagonals" => return Some(Statement::Diagonals(false)),
        "noclock" => return option("clock_limit", "none"),
        _ if variant_names::is_title(text) => return Some(Statement::Variant(text.to_owned())),
        _ => {}
    }
    let (colour, rest) = text.trim().split_once(char::is_whitespace)?;
    let colour = words::colour(colour)?;
    match words::key(rest).as_str() {
        "begins" | "starts" | "first" | "movesfirst" | "playsfirst" | "goesfirst" | "tostart"
        | "tomovefirst" | "beginnt" => Some(Statement::Begins(colour)),
        "tomove" | "toplay" | "amzug" => Some(Statement::ToMove(colour)),
        _ => None,
    }
}

/// What the name of a game says, or a list such as `nine men (no flying)`.
fn description(text: &str) -> Vec<Statement> {
    let whole = Statement::Variant(text.to_owned());
    if whole.is_readable() {
        return vec![whole];
    }
    let mut statements = Vec::new();
    for part in text.split([',', ';', '(', ')']).map(str::trim) {
        let statement = phrase(part).unwrap_or_else(|| Statement::Variant(part.to_owned()));
        if !statement.is_readable() {
            return vec![whole];
        }
        statements.push(statement);
    }
    statements
}

/// What `name` and `value` say, unless they name the game as a whole.
fn single(name: &str, value: &str) -> Option<Statement> {
    let key = words::key(name);
    let statement = match key.as_str() {
        "handicap" if switch(value) == Some(false) => return None,
        _ if let Some(name) = option_named(&key) => option(name, value),
        "noflying" | "nofly" => {
            switch(value).and_then(|is_off| option("flying", &(!is_off).to_string()))
        }
        _ if let Some(setting) = Setting::new(&key, value) => Some(Statement::Setting(setting)),
        _ if names_switch(&key, &["diagonals", "diagonal"]) => {
            switch(value).map(Statement::Diagonals)
        }
        "blackfirst" | "blackstarts" | "blackmovesfirst" => switch(value).map(begins_if_black),
        "whitefirst" | "whitestarts" | "whitemovesfirst" => {
            switch(value).map(|is_white| begins_if_black(!is_white))
        }
        "firstcolor" | "firstcolour" | "firstside" | "startcolor" | "startingcolor"
        | "startingcolour" | "startingside" => words::colour(value).map(Statement::Begins),
        "sidetomove" | "colortomove" | "activecolor" => words::colour(value).map(Statement::ToMove),
        // These may hold a player's name or a count instead.
        "first" | "firstplayer" | "firstmove" | "firstmover" | "firsttomove" | "firstturn"
        | "starts" | "starter" | "startplayer" | "startingplayer" | "startturn" | "initialturn" => {
            return words::colour(value).map(Statement::Begins);
        }
        "turn" | "tomove" | "toplay" | "playertomove" => {
            return words::colour(value).map(Statement::ToMove);
        }
        "game" | "gametype" | "gamename" if variant_names::is_title(value) => {
            Some(Statement::Variant(value.to_owned()))
        }
        _ => return None,
    };
    Some(statement.unwrap_or_else(|| Statement::unreadable(name, value)))
}

fn begins_if_black(is_black: bool) -> Statement {
    Statement::Begins(if is_black {
        Colour::Black
    } else {
        Colour::White
    })
}

/// All that `name` and `value` say. That is nothing, if they have no bearing on the game.
pub fn read(name: &str, value: &str) -> Vec<Statement> {
    let value = value.trim();
    if matches!(value, "" | "?" | "-") {
        return Vec::new();
    }
    let key = words::key(name);
    // As a variant it is Sanmill's preset, whose clock is shorter than that of our game of this name.
    if key.contains("variant") && names_rules(&key) && words::key(value) == "morabaraba" {
        return description("sanmill-morabaraba");
    }
    if names_rules(&key) {
        return description(value);
    }
    Vec::from_iter(single(name, value))
}

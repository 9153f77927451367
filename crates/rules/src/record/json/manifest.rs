//! The rules of the Mill Interchange Format: a `ruleset`, and the manifest within it.

use super::document::{self, Document, Field};
use crate::record::settings::Setting;
use crate::record::statement::{self, Statement};
use crate::record::variant_names::CUSTOM;
use serde_json::Value;

/// The members that have one value in all of our games.
const FIXED: [(&str, &str); 11] = [
    ("/format", "MRS/1.0"),
    ("/pieces/minimumLive", "3"),
    ("/placing/earlyStop/emptyPoints", "0"),
    ("/mills/placingEffect", "remove-opponent-board"),
    ("/mills/movingEffect", "remove-opponent-board"),
    ("/mills/removalMultiplicity", "one-per-primary"),
    ("/mills/lineReuse", "unlimited"),
    ("/captures/custodian/enabled", "false"),
    ("/captures/intervention/enabled", "false"),
    ("/captures/leap/enabled", "false"),
    ("/stalemate/action", "loss"),
];

/// A member, the setting of Sanmill's that means the same, and the setting's value for each of the
/// member's.
type Choice = (
    &'static str,
    &'static str,
    &'static [(&'static str, &'static str)],
);

const SWITCH: &[(&str, &str)] = &[("false", "false"), ("true", "true")];
const CHOICES: [Choice; 4] = [
    ("/flying/enabled", "MayFly", SWITCH),
    ("/placing/movementAllowed", "MayMoveInPlacingPhase", SWITCH),
    (
        "/mills/targetProtection",
        "MayRemoveFromMillsAlways",
        &[("outside-mill-first", "false"), ("all-opponent", "true")],
    ),
    (
        "/mills/reverseReformation",
        "RestrictRepeatedMillsFormation",
        &[("allowed", "false"), ("prohibit-immediate", "true")],
    ),
];

struct Manifest {
    members: Value,
    statements: Vec<Statement>,
}

impl Manifest {
    /// The member at `path`, as text. It is empty if there is none.
    fn get(&self, path: &str) -> String {
        match self.members.pointer(path) {
            Some(Value::String(text)) => text.clone(),
            Some(other) => other.to_string(),
            None => String::new(),
        }
    }

    fn refuse(&mut self, path: &str) {
        let name = path[1..].replace('/', ".");
        self.statements
            .push(Statement::unreadable(&name, &self.get(path)));
    }

    /// Gives one of Sanmill's settings this value.
    fn set(&mut self, name: &str, value: &str) {
        self.statements
            .extend(Setting::new(name, value).map(Statement::Setting));
    }

    /// Gives one of our own options this value.
    fn choose(&mut self, name: &str, value: &str) {
        self.statements.extend(statement::option(name, value));
    }

    fn read_tables(&mut self) {
        for (path, value) in FIXED {
            if self.get(path) != value {
                self.refuse(path);
            }
        }
        for (path, setting, values) in CHOICES {
            let member = self.get(path);
            match values.iter().find(|(theirs, _)| *theirs == member) {
                Some((_, value)) => self.set(setting, value),
                None => self.refuse(path),
            }
        }
    }

    fn read_men(&mut self) {
        let white = self.get("/pieces/white");
        let black = self.get("/pieces/black");
        self.statements
            .extend(statement::read("men", &format!("{white}v{black}")));
        match self.get("/topology").as_str() {
            "mill24-orthogonal-v1" => self.choose("board", "9"),
            "mill24-diagonal-v1" => self.choose("board", "12"),
            _ => self.refuse("/topology"),
        }
        self.set("flyPieceCount", &self.get("/flying/maximumLive"));
        let after_placing = self.get("/turn/placingEndActivePlayer");
        if after_placing != "retain" && after_placing != self.get("/turn/initial") {
            self.refuse("/turn/placingEndActivePlayer");
        }
    }

    fn read_endings(&mut self) {
        let mut full_board = self.get("/boardFull/action");
        if full_board == "disabled" {
            full_board = self.get("/placing/noLegalPrimaryAction");
        }
        let can_fill_board =
            ["/pieces/white", "/pieces/black"].map(|path| self.get(path)) == ["12"; 2];
        match full_board.as_str() {
            _ if !can_fill_board => {}
            "white-loses" | "loss" => self.choose("full_board", "loss"),
            "draw" => self.choose("full_board", "draw"),
            _ => self.refuse("/boardFull/action"),
        }
        match self.get("/draw/noProgress/normalLimit").as_str() {
            "0" => self.choose("clock_limit", "none"),
            limit => self.set("NMoveRule", limit),
        }
        let endgame_limit = self.get("/draw/noProgress/endgameLimit");
        if endgame_limit != "0" {
            self.set("EndgameNMoveRule", &endgame_limit);
        }
        if self.get("/draw/repetition/count") != "3" {
            self.set("ThreefoldRepetitionRule", "false");
        }
    }
}

/// What a `ruleset` with these fields states, and its line. `None` if it is not of this format.
pub fn read(fields: &[Field], document: &Document) -> Option<(Vec<Statement>, usize)> {
    let field = |wanted: &str| fields.iter().find(|(name, _)| name == wanted);
    let Some((_, manifest)) = field("manifest") else {
        // The rules are in another file, to which this only refers.
        let (_, digest) = field("semanticDigest")?;
        let unstated = Statement::Variant(CUSTOM.to_owned());
        return Some((vec![unstated], document.line(digest)));
    };
    let line = document.line(manifest);
    let mut manifest = Manifest {
        members: document::parsed(manifest),
        statements: Vec::new(),
    };
    manifest.read_tables();
    manifest.read_men();
    manifest.read_endings();
    if manifest.members.get("extensions").is_some() {
        manifest.refuse("/extensions");
    }
    Some((manifest.statements, line))
}

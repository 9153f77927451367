//! What the objects round a game say of it: its tags, its start and its rules.
//!
//! A field also holds for the games nested in its object, as a puzzle's position does for its
//! solutions, unless an object further in has that field too.

use super::document::{self, Document, Field};
use super::manifest;
use crate::quote::excerpt;
use crate::record::limits::{MOST_BYTES, MOST_STATEMENTS};
use crate::record::numbers::NOTATION_TAG;
use crate::record::start_names::{self, Sureness};
use crate::record::statement::{self, Statement};
use crate::record::tokens::{Kind, Token};
use crate::record::variant::RULES_TAG;
use crate::record::words;
use crate::sanmill::SanmillOption;
use std::sync::Arc;

/// Each tag, with the [keys](words::key) that give it. The first key that an object has counts.
const TAGS: [(&str, &[&str]); 7] = [
    ("Event", &["event", "name", "title"]),
    (
        "White",
        &["white", "whiteplayer", "whitename", "playerwhite"],
    ),
    (
        "Black",
        &["black", "blackplayer", "blackname", "playerblack"],
    ),
    ("Result", &["result"]),
    ("Variant", &["variant", "rulevariantid"]),
    (RULES_TAG, &["merelsrules"]),
    (NOTATION_TAG, &["notation"]),
];
/// The objects whose fields count as those of the object that holds them.
const GROUPS: [&str; 13] = [
    "metadata",
    "meta",
    "header",
    "headers",
    "tags",
    "info",
    "game",
    "settings",
    "options",
    "config",
    "configuration",
    "params",
    "parameters",
];
/// The fields of an object of rules that only name or describe it.
const LABELS: [&str; 7] = [
    "id",
    "name",
    "title",
    "description",
    "version",
    "flags",
    "text",
];
/// The most characters of a value. It is limited because every game within an object gets a copy.
const LONGEST_VALUE: usize = 200;

/// How many objects deep the fields of one header may stand.
const DEEPEST_GROUP: usize = 4;

/// Some text, and its line.
type Placed = (String, usize);

#[derive(Clone, Default)]
pub struct Header {
    tags: [Option<Placed>; TAGS.len()],
    start: Option<(Sureness, Placed)>,
    /// Each statement, with the key of its field and its line.
    statements: Vec<(String, Statement, usize)>,
}

fn short_text(value: &str) -> String {
    document::text(value).chars().take(LONGEST_VALUE).collect()
}

/// The text of a field's value. Our own JSON has Black's men apart, where the option has both.
fn plain_value(name: &str, value: &str, fields: &[Field]) -> String {
    let text = short_text(value);
    if name == "men"
        && let Some((_, black)) = fields.iter().find(|(name, _)| name == "black_men")
    {
        return format!("{text}v{}", short_text(black));
    }
    text
}

impl Header {
    /// What holds within an object with these `fields`, where `outer` holds round it.
    pub fn within(outer: Arc<Self>, fields: &[Field], document: &Document) -> Arc<Self> {
        let mut own = Self::default();
        own.read(fields, document, 0);
        if own.start.is_none() && own.statements.is_empty() && own.tags.iter().all(Option::is_none)
        {
            return outer;
        }
        for (tag, outer_tag) in own.tags.iter_mut().zip(&outer.tags) {
            if tag.is_none() {
                tag.clone_from(outer_tag);
            }
        }
        if own.start.is_none() {
            own.start.clone_from(&outer.start);
        }
        let mut inherited = outer.statements.clone();
        inherited.retain(|(key, ..)| own.statements.iter().all(|(own_key, ..)| own_key != key));
        for (key, statement, line) in inherited {
            own.add(&key, statement, line);
        }
        Arc::new(own)
    }

    fn add(&mut self, key: &str, statement: Statement, line: usize) {
        let entry = match self.statements.len() {
            ..MOST_STATEMENTS => (words::key(&excerpt(key)), statement, line),
            MOST_STATEMENTS => (
                String::new(),
                Statement::unreadable(key, "one too many"),
                line,
            ),
            _ => return,
        };
        self.statements.push(entry);
    }

    fn note_start(&mut self, sureness: Sureness, text: String, line: usize) {
        if self.start.as_ref().is_none_or(|(best, _)| sureness < *best) {
            self.start = Some((sureness, (text, line)));
        }
    }

    fn read(&mut self, fields: &[Field], document: &Document, depth: usize) {
        let keys: Vec<String> = fields.iter().map(|(name, _)| words::key(name)).collect();
        let string = |wanted: &&str| {
            let (_, value) = fields[keys.iter().position(|key| key == wanted)?];
            let line = document.line(value);
            value.starts_with('"').then(|| (short_text(value), line))
        };
        for (tag, (_, wanted)) in self.tags.iter_mut().zip(TAGS) {
            if tag.is_none() {
                *tag = wanted.iter().find_map(string);
            }
        }
        for ((name, value), key) in fields.iter().zip(&keys) {
            let is_tag = value.starts_with('"') && TAGS.iter().any(|tag| tag.1.contains(&&**key));
            if is_tag || *value == "null" {
                continue;
            }
            if document::is_container(value) {
                self.read_container(name, value, document, depth + 1);
            } else {
                self.read_plain(
                    name,
                    &plain_value(name, value, fields),
                    document.line(value),
                );
            }
        }
    }

    /// Reads a field that is a string, a number or a switch, and says whether it bears on the game.
    fn read_plain(&mut self, name: &str, value: &str, line: usize) -> bool {
        if let Some(sureness) = start_names::sureness(name, value) {
            self.note_start(sureness, value.to_owned(), line);
            return true;
        }
        let statements = match words::key(name).as_str() {
            // This is read with `men`.
            "blackmen" => return true,
            "board" => Vec::from_iter(statement::option("board", value)),
            _ => statement::read(name, value),
        };
        let is_read = !statements.is_empty();
        for statement in statements {
            self.add(name, statement, line);
        }
        is_read
    }

    fn read_container(&mut self, name: &str, value: &str, document: &Document, depth: usize) {
        let key = words::key(name);
        let line = document.line(value);
        let is_empty = value[1..value.len() - 1].trim().is_empty();
        if is_empty || value.len() > MOST_BYTES || depth > DEEPEST_GROUP {
            return;
        }
        let is_object = value.starts_with('{');
        if is_object && statement::names_rules(&key) {
            self.read_rules(&document::fields(value), document);
        } else if is_object && GROUPS.contains(&key.as_str()) {
            self.read(&document::fields(value), document, depth);
        } else if let Some(sureness) = start_names::sureness(name, "{a board in any form}") {
            // Unless a position stands in it, it becomes the start as it is, and is refused.
            let mut inner = Self::default();
            inner.read(&document::fields(value), document, depth);
            let (text, line) = inner
                .start
                .map_or((short_text(value), line), |start| start.1);
            self.note_start(sureness, text, line);
            for (key, statement, line) in inner.statements {
                self.add(&key, statement, line);
            }
        } else if !statement::read(name, &short_text(value)).is_empty() {
            self.add(name, Statement::unreadable(name, value), line);
        }
    }

    /// Reads an object of rules. Each of its fields bears on the game, so none may be unknown.
    fn read_rules(&mut self, fields: &[Field], document: &Document) {
        if let Some((statements, line)) = manifest::read(fields, document) {
            for statement in statements {
                self.add("manifest", statement, line);
            }
            return;
        }
        let has_only_labels = fields
            .iter()
            .all(|(name, _)| LABELS.contains(&name.as_str()));
        for (name, value) in fields {
            let key = words::key(name);
            let text = plain_value(name, value, fields);
            let line = document.line(value);
            let is_idle = SanmillOption::named(&key).is_some_and(|known| !known.bears_on_rules());
            if has_only_labels && matches!(key.as_str(), "id" | "name") {
                self.read_plain("variant", &text, line);
            } else if LABELS.contains(&key.as_str()) || is_idle || *value == "null" {
                continue;
            } else if !self.read_plain(name, &text, line) {
                self.add(name, Statement::unreadable(name, &text), line);
            }
        }
    }

    /// Whether it names a variant or states a rule.
    pub fn states_rules(&self) -> bool {
        let mut tags = TAGS.iter().zip(&self.tags);
        let mut statements = self.statements.iter();
        tags.any(|((name, _), tag)| *name == "Variant" && tag.is_some())
            || statements.any(|(_, statement, _)| !statement.is_about_side())
    }

    /// The tokens of a game's head. `before_first_move` is the position that its first move names.
    pub fn tokens(&self, before_first_move: Option<Placed>) -> Vec<Token> {
        let start = match self.start.clone() {
            Some((Sureness::Start, start)) => Some(start),
            other => before_first_move.or(other.map(|(_, start)| start)),
        };
        let names = TAGS.iter().map(|(name, _)| *name).chain(["FEN"]);
        let mut tokens = Vec::new();
        for (name, tag) in names.zip(self.tags.iter().cloned().chain([start])) {
            if let Some((value, line)) = tag {
                tokens.push(Token::new(Kind::Tag(name.to_owned(), value), line));
            }
        }
        for (_, statement, line) in &self.statements {
            tokens.push(Token::new(Kind::Statement(statement.clone()), *line));
        }
        tokens
    }
}

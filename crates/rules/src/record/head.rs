//! All that a record says beside its moves: its tags, its start, and its statements.

use super::error::{Cause, Problem};
use super::start_names::{self, Sureness};
use super::statement::{self, Stated, Statement};
use super::tokens::{Kind, Token};
use super::variant::RULES_TAG;
use crate::read_switch;

#[derive(Default)]
pub struct Head {
    pub tags: Vec<(String, String)>,
    /// The text and the line of the start, if the record gives one.
    pub start: Option<(String, usize)>,
    pub statements: Vec<Stated>,
    pub warnings: Vec<Problem>,
}

/// Whether a tag states the start or a rule. The writer says those in tags of its own.
pub fn bears_on_game(name: &str, value: &str) -> bool {
    start_names::sureness(name, value).is_some() || !statement::read(name, value).is_empty()
}

fn is_tag(token: &Token, wanted: &str) -> bool {
    matches!(&token.kind, Kind::Tag(name, _) if name.eq_ignore_ascii_case(wanted))
}

/// The text and the line of the start that the tags give.
fn tagged_start(tokens: &[Token], is_ours: bool) -> Option<(String, usize)> {
    let mut starts: Vec<(Sureness, &str, usize)> = Vec::new();
    for token in tokens {
        if let Kind::Tag(name, value) = &token.kind
            && (!is_ours || is_tag(token, "FEN"))
            && let Some(sureness) = start_names::sureness(name, value)
        {
            starts.push((sureness, value, token.line));
        }
    }
    let (_, text, line) = starts.into_iter().min_by_key(|start| start.0)?;
    Some((start_names::position(text), line))
}

/// Takes the first position out of `tokens`, and gives its text and line.
fn take_position(tokens: &mut Vec<Token>) -> Option<(String, usize)> {
    for (index, token) in tokens.iter().enumerate() {
        if let Kind::Position(text) = &token.kind {
            let text = text.clone();
            return Some((text, tokens.remove(index).line));
        }
    }
    None
}

impl Head {
    /// Finds the head among a game's tokens, and takes its statements and its start out of them.
    pub fn take(tokens: &mut Vec<Token>) -> Self {
        // In a PGN that we wrote, our own tags say all. The others were only copied.
        let is_ours = tokens.iter().any(|token| is_tag(token, RULES_TAG));
        let mut head = Self {
            start: tagged_start(tokens, is_ours).or_else(|| take_position(tokens)),
            ..Self::default()
        };
        let mut is_after_move = false;
        for token in tokens.iter() {
            match &token.kind {
                Kind::Tag(name, value) => head.add_tag(name, value, token.line, is_ours),
                Kind::Statement(Statement::ToMove(colour)) if is_after_move => {
                    let remark = Cause::Remark(format!("{colour} to move"));
                    head.warnings.push(remark.at(token.line, None));
                }
                Kind::Statement(statement) => head.statements.push((statement.clone(), token.line)),
                _ => is_after_move |= token.may_be_move(),
            }
        }
        tokens.retain(|token| !matches!(token.kind, Kind::Statement(_)));
        head
    }

    fn add_tag(&mut self, name: &str, value: &str, line: usize, is_ours: bool) {
        self.tags.push((name.to_owned(), value.to_owned()));
        for statement in statement::read(name, value) {
            let is_option = matches!(statement, Statement::Options(_));
            if !is_ours || is_option || name.eq_ignore_ascii_case("Variant") {
                self.statements.push((statement, line));
            }
        }
        let is_set_up = name.eq_ignore_ascii_case("SetUp") && read_switch(value) == Ok(true);
        if is_set_up && self.start.is_none() {
            let refusal = Statement::Unreadable(Box::new(Cause::SetUpWithoutStart));
            self.statements.push((refusal, line));
        }
    }

    /// The value of the tag `name`, in any case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        let (_, value) = self
            .tags
            .iter()
            .find(|(tag, _)| tag.eq_ignore_ascii_case(name))?;
        Some(value)
    }
}

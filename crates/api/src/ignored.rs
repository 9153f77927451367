//! The fields of a request that nothing reads.
//!
//! Programs send whole objects of their own, so such a field is no error, and the reply only names it. But a request
//! that has its position or its moves in one would be answered for another game than it means.

use crate::ApiError;
use crate::{Options, Settings};
use merels_rules::{Board, Move, RuleOptions, excerpt, record, split_moves};
use serde::Deserialize;
use serde_json::Value;
use std::collections::BTreeMap;
use std::fmt;

/// Flattened into a request after its other fields, this takes all that they leave.
#[derive(Default, Deserialize)]
#[serde(transparent)]
pub struct Ignored(BTreeMap<String, Value>);

/// One of the two things that name a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Position,
    Moves,
}

/// What has been made of a request's fields.
pub struct Reading<'a> {
    pub ignored: &'a Ignored,
    /// Whether a field that is read holds a position.
    pub position: bool,
    /// Whether one holds moves.
    pub moves: bool,
    /// The text of the game's position, and the options that it is read under.
    pub start: Option<(&'a str, Options)>,
}

/// The body or the query of a request.
pub trait Fields {
    fn reading(&self) -> Reading<'_>;
}

/// A request whose game is settled elsewhere, so that no field can hold its only position or moves.
impl Fields for Ignored {
    fn reading(&self) -> Reading<'_> {
        Reading {
            ignored: self,
            position: true,
            moves: true,
            start: None,
        }
    }
}

impl fmt::Display for Part {
    /// The name of its field.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if *self == Self::Position {
            "position"
        } else {
            "moves"
        })
    }
}

impl Part {
    /// Whether programs use this name for it.
    fn is_called(self, name: &str) -> bool {
        let names: &[&str] = match self {
            Self::Position => &["position", "positions", "pos", "fen"],
            Self::Moves => &["moves", "move", "pgn"],
        };
        names.iter().any(|known| known.eq_ignore_ascii_case(name))
    }

    fn is_written_in(self, text: &str) -> bool {
        let is_move = |word: &String| {
            Board::ALL
                .into_iter()
                .any(|board| Move::parse(word, board).is_ok())
        };
        match self {
            Self::Position => record::read_position(text, RuleOptions::default()).is_ok(),
            // A lone point, such as `a1`, may as well be a label.
            Self::Moves => text.trim().len() > 2 && split_moves(text).first().is_some_and(is_move),
        }
    }

    /// Whether a field holds it, itself or within so many levels of objects.
    fn is_held(self, name: &str, value: &Value, levels: usize) -> bool {
        let text = match value {
            Value::String(text) => text.clone(),
            Value::Array(items) => items
                .iter()
                .take(2)
                .filter_map(Value::as_str)
                .collect::<Vec<_>>()
                .join(" "),
            Value::Object(fields) if levels > 0 => {
                return fields
                    .iter()
                    .any(|(name, value)| self.is_held(name, value, levels - 1));
            }
            _ => return false,
        };
        !text.trim().is_empty() && (self.is_called(name) || self.is_written_in(&text))
    }
}

impl Ignored {
    /// Whether the field `name` is a switch that is on. If it is a switch, it is then no longer ignored.
    pub(crate) fn take_switch(&mut self, name: &str) -> bool {
        let Some(Ok(Some(is_on))) = self.0.get(name).map(crate::options::switch) else {
            return false;
        };
        self.0.remove(name);
        is_on
    }

    /// The reading of a request that has these fields, no moves, and perhaps a `position`.
    pub fn beside<'a>(&'a self, options: Options, position: Option<&'a str>) -> Reading<'a> {
        let start = position
            .filter(|text| !text.trim().is_empty())
            .map(|text| (text, options));
        Reading {
            ignored: self,
            position: start.is_some(),
            moves: false,
            start,
        }
    }
}

impl Reading<'_> {
    /// Which game was assumed, where the position fits several and the request names none.
    pub fn warnings(&self, settings: Settings) -> Vec<String> {
        let read = |(text, options): (_, Options)| {
            record::read_position_with_warnings(text, options.choice(settings).ok()?).ok()
        };
        self.start
            .and_then(read)
            .iter()
            .flat_map(|(_, warnings)| warnings)
            .map(ToString::to_string)
            .collect()
    }

    /// The names of the ignored fields, and of those `astray`: in the query beside a body, or the other way round.
    ///
    /// # Errors
    /// If the request's only position or its only moves are in one of them.
    pub fn ignored_with(&self, astray: &Ignored) -> Result<Vec<String>, ApiError> {
        let fields = || self.ignored.0.iter().chain(&astray.0);
        // Beside a game, objects are the caller's own notes on it. Without one, the game may be wrapped in them.
        let levels = if self.position || self.moves { 0 } else { 2 };
        for (part, is_read) in [(Part::Position, self.position), (Part::Moves, self.moves)] {
            if let Some((name, _)) =
                fields().find(|(name, value)| !is_read && part.is_held(name, value, levels))
            {
                return Err(ApiError::Ignored {
                    name: excerpt(name),
                    part,
                });
            }
        }
        Ok(fields().map(|(name, _)| name.clone()).collect())
    }
}

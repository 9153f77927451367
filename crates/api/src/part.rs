//! Recognises a position or moves in a field that was not meant for them.

use merels_rules::{Board, Move, RuleOptions, record, split_moves};
use serde_json::Value;
use std::fmt;

/// One of the two things that name a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Position,
    Moves,
}

impl fmt::Display for Part {
    /// The name of the field that is meant for it.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Position => "position",
            Self::Moves => "moves",
        })
    }
}

fn is_move(word: &str) -> bool {
    let fits = |board| Move::parse(word, board).is_ok();
    Board::ALL.into_iter().any(fits)
}

impl Part {
    /// Whether other programs use `name` for this part.
    fn is_called(self, name: &str) -> bool {
        let names: &[&str] = match self {
            Self::Position => &["position", "positions", "pos", "fen"],
            Self::Moves => &["moves", "move", "pgn"],
        };
        names.iter().any(|known| known.eq_ignore_ascii_case(name))
    }

    fn is_written_in(self, text: &str) -> bool {
        match self {
            Self::Position => record::read_position(text, RuleOptions::default()).is_ok(),
            // A lone point, such as `a1`, may as well be a label.
            Self::Moves if text.trim().len() <= 2 => false,
            Self::Moves => split_moves(text).first().is_some_and(|word| is_move(word)),
        }
    }

    /// Whether the field `name` holds this part. Objects are searched so many `levels` deep.
    pub(crate) fn is_held(self, name: &str, value: &Value, levels: usize) -> bool {
        let text = match value {
            Value::String(text) => text.clone(),
            Value::Array(items) => {
                let first_two: Vec<_> = items.iter().take(2).filter_map(Value::as_str).collect();
                first_two.join(" ")
            }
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

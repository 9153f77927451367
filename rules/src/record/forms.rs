//! Tells the forms of a position apart.

use super::snapshot::Snapshot;
use super::{Cause, fen, malom, words};
use crate::{Position, PositionError, RuleOptions};

impl Snapshot {
    /// Reads `startpos`, our own text, Sanmill's FEN of any age, or a line of Malom's clipboard.
    ///
    /// # Errors
    /// If the text is malformed, or the position is impossible or of another variant.
    pub fn parse(text: &str, rules: impl Into<RuleOptions>) -> Result<Self, Cause> {
        let rules = rules.into();
        match words::first(text) {
            "startpos" => Ok(Position::start(rules.resolve(None).map_err(PositionError::from)?).into()),
            board if words::is_fen_board(board) => fen::parse(text, rules),
            _ if malom::is_malom(text) => malom::parse(text, rules),
            _ => Ok(Position::parse(text, rules)?.into()),
        }
    }
}

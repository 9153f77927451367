//! Tells the forms of a position apart.

use super::error::Cause;
use super::snapshot::Snapshot;
use super::{bologna, fen, malom, words};
use crate::{Position, PositionError, RuleOptions};

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// The word `startpos`.
    Start,
    Fen,
    Malom,
    Bologna,
    /// Our own position text, and whatever is in no other form.
    Own,
}

impl Form {
    pub fn of(text: &str) -> Self {
        match words::first(text) {
            "startpos" => Self::Start,
            board if words::is_fen_board(board) => Self::Fen,
            state if bologna::split(state).is_some() => Self::Bologna,
            _ if malom::is_malom(text) => Self::Malom,
            _ => Self::Own,
        }
    }

    /// Reads `text` under `choice`, or under the usual game for its board and its men.
    pub fn parse(self, text: &str, choice: RuleOptions) -> Result<Snapshot, Cause> {
        match self {
            Self::Start => {
                let rules = choice.resolve(None).map_err(PositionError::from)?;
                Ok(Position::start(rules).into())
            }
            Self::Fen => fen::parse(text, choice),
            Self::Malom => malom::parse(text, choice),
            Self::Bologna => bologna::parse(text, choice),
            Self::Own => Ok(Position::parse(text, choice)?.into()),
        }
    }
}

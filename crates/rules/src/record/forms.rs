//! Tells the forms of a position apart.

use super::snapshot::Snapshot;
use super::{Cause, bologna, fen, inference, malom, words};
use crate::{Position, PositionError, RuleOptions};

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Start,
    Fen,
    Malom,
    Bologna,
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
                Ok(Position::start(choice.resolve(None).map_err(PositionError::from)?).into())
            }
            Self::Fen => fen::parse(text, choice),
            Self::Malom => malom::parse(text, choice),
            Self::Bologna => bologna::parse(text, choice),
            Self::Own => Ok(Position::parse(text, choice)?.into()),
        }
    }
}

impl Snapshot {
    /// Reads `startpos`, our own text, Sanmill's FEN of any age, a line of Malom's clipboard, or a Bologna state.
    ///
    /// # Errors
    /// If the text is malformed, or the position is impossible or of another variant.
    pub fn parse(text: &str, rules: impl Into<RuleOptions>) -> Result<Self, Cause> {
        let choice = inference::complete(text, rules.into()).choice;
        Form::of(text)
            .parse(text, choice)
            .map_err(|cause| inference::explain(cause, text, choice))
    }
}

//! Tells the forms of a position apart.

use super::error::Cause;
use super::snapshot::Snapshot;
use super::{bologna, fen, malom, mfen, nmm_llm, words};
use crate::{Position, PositionError, RuleOptions};

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// The word `startpos`.
    Start,
    Fen,
    Mfen,
    NmmLlm,
    /// That of Game::Merrills: our own text with its clock, and then a count of plies.
    Merrills,
    Malom,
    Bologna,
    /// Our own position text, and whatever is in no other form.
    Own,
}

/// `text` without its last field, if that is the count of plies that Game::Merrills adds.
fn without_plies(text: &str) -> Option<&str> {
    let (own, plies) = text.trim_end().rsplit_once(char::is_whitespace)?;
    let has_all_fields = own.split_whitespace().count() == 5 && !own.contains("/ ");
    (has_all_fields && words::is_number(plies)).then_some(own)
}

impl Form {
    pub fn of(text: &str) -> Self {
        let text = text.trim_start_matches(words::is_gap);
        match words::first(text) {
            "startpos" => Self::Start,
            _ if mfen::is_mfen(text) => Self::Mfen,
            _ if nmm_llm::split(text).is_some() => Self::NmmLlm,
            board if words::is_fen_board(board) => Self::Fen,
            state if bologna::split(state).is_some() => Self::Bologna,
            _ if malom::is_malom(text) => Self::Malom,
            _ if without_plies(text).is_some() => Self::Merrills,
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
            Self::Mfen => mfen::parse(text, choice),
            Self::NmmLlm => nmm_llm::parse(text, choice),
            Self::Merrills => {
                let own = without_plies(text).unwrap_or(text);
                Ok(Position::parse(own, choice)?.into())
            }
            Self::Malom => malom::parse(text, choice),
            Self::Bologna => bologna::parse(text, choice),
            Self::Own => Ok(Position::parse(text, choice)?.into()),
        }
    }
}

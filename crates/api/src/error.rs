//! Why a question has no answer.

use crate::limits;
use crate::part::Part;
use merels_coach::{CoachError, words};
use merels_language::{Message, message};
use merels_play::UnknownLevel;
use merels_probe::TableError;
use merels_rules::record::{Cause, ReadError};
use merels_rules::{Ending, ErrorKind, HasKind, MoveError, Rules, RulesError};

#[derive(Debug, thiserror::Error)]
pub enum ApiError {
    #[error("impossible rules: {0}")]
    Rules(#[from] RulesError),
    #[error("black_men needs men, which then gives White's")]
    BlackMenAlone,
    #[error("bad position: {0}")]
    Position(Cause),
    #[error("ply {ply}, {text:?}: {cause}")]
    Move {
        ply: usize,
        text: String,
        cause: MoveError,
    },
    #[error("a variation's move {text:?}: {cause}")]
    Variation { text: String, cause: MoveError },
    #[error("a variation's ply must be that of the move which it replaces, from 1")]
    StrayVariation,
    #[error("the field {name:?} is not read here, and without it the request has no `{part}`")]
    Ignored { name: String, part: Part },
    #[error("bad record: {0}")]
    Record(ReadError),
    #[error(transparent)]
    Level(#[from] UnknownLevel),
    #[error("the game is over: {}", .0.reason(*.1))]
    GameOver(Ending, Rules),
    /// The coach has nothing of the kind that was asked for.
    #[error("{0}")]
    Unavailable(Message),
    /// A file of puzzles, or a wish for a sheet, that cannot be used.
    #[error("{0}")]
    Unusable(Message),
    #[error("a batch may hold {} positions", limits::PROBED_POSITIONS)]
    TooManyPositions,
    #[error("a record may hold {} games", limits::RECORDS)]
    TooManyGames,
    #[error("a game may have at most {} plies", limits::PLIES)]
    TooManyPlies,
    /// The caller has stopped the work.
    #[error("the work was stopped")]
    Stopped,
    /// A table is damaged, or the coach lacks one. For other questions a missing table is no error:
    /// it only makes values unknown.
    #[error(transparent)]
    Table(#[from] TableError),
}

impl ApiError {
    /// What a player is told. An error that only a program can cause stays in English.
    pub fn message(&self) -> Message {
        match self {
            Self::Rules(error) => message!("refused-rules", cause = words::rules_error(error)),
            Self::Position(cause) => message!("refused-position", cause = words::cause(cause)),
            Self::Move { ply, text, cause } => message!(
                "refused-ply",
                ply = *ply,
                text = format!("{text:?}"),
                cause = words::move_error(cause),
            ),
            Self::Record(error) => message!("record-bad", cause = words::read_error(error)),
            Self::GameOver(ending, rules) => {
                message!("refused-game-over", ending = words::ending(*ending, *rules))
            }
            Self::Unavailable(message) | Self::Unusable(message) => message.clone(),
            Self::Table(error) => words::table_error(error),
            _ => Message::verbatim(self),
        }
    }
}

impl HasKind for ApiError {
    fn kind(&self) -> ErrorKind {
        match self {
            Self::Rules(_)
            | Self::BlackMenAlone
            | Self::Position(_)
            | Self::Move { .. }
            | Self::Variation { .. }
            | Self::StrayVariation
            | Self::Ignored { .. }
            | Self::Record(_)
            | Self::Unusable(_)
            | Self::Level(_) => ErrorKind::BadInput,
            Self::GameOver(..) => ErrorKind::GameOver,
            Self::Unavailable(_) => ErrorKind::NotFound,
            Self::TooManyPositions | Self::TooManyGames | Self::TooManyPlies => ErrorKind::TooLarge,
            Self::Stopped => ErrorKind::Stopped,
            Self::Table(error) => error.kind(),
        }
    }
}

impl From<CoachError> for ApiError {
    fn from(error: CoachError) -> Self {
        match error {
            CoachError::Stopped => Self::Stopped,
            CoachError::Table(error) => Self::Table(error),
            other => Self::Unavailable(other.message()),
        }
    }
}

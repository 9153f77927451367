//! What can be wrong with a record.

use super::limits::{
    MOST_BYTES, MOST_JSON_BYTES, MOST_NESTING, MOST_PLIES, MOST_STATEMENTS, MOST_WORDS,
};
use crate::{Colour, Ending, ErrorKind, HasKind, MoveError, PositionError, Rules};
use std::{fmt, io};
use thiserror::Error;

const NOT_TEXT: &str =
    "this is not text, or is UTF-16 without a byte order mark; save the file as UTF-8";
const LOST_CHARACTER: &str = "a character here could not be read; save the file as UTF-8";

/// Why no more games can be read from an input.
#[derive(Debug, Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message is its variant's documentation")]
pub enum ReadError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it holds no moves and no position")]
    NoGame,
    #[error("it holds no moves and no position; line {line}: {LOST_CHARACTER}")]
    NoGameWithLostCharacter { line: usize },
    #[error("line {line}: {NOT_TEXT}")]
    NotText { line: usize },
    #[error("line {line}: a game or a line may be at most {} MiB long", MOST_BYTES >> 20)]
    TooLong { line: usize },
    #[error("line {line}: variations may nest at most {MOST_NESTING} deep")]
    TooDeep { line: usize },
    #[error("line {line}: a game or a line may have at most {MOST_WORDS} words and brackets")]
    TooManyWords { line: usize },
    #[error("line {line}: at most {MOST_STATEMENTS} rules may be stated before JSON")]
    TooManyStatements { line: usize },
    #[error("line {line}: this JSON is malformed: {reason}")]
    Json { line: usize, reason: String },
    #[error(
        "line {line}: one value of JSON may be at most {} MiB long; put each game on a line of \
         its own",
        MOST_JSON_BYTES >> 20
    )]
    JsonTooLong { line: usize },
    #[error("line {line}: this JSON states rules, but has no list under the key \"moves\"")]
    JsonWithoutMoves { line: usize },
    #[error("line {line}: games in JSON need the feature `json` of merels-rules")]
    NoJson { line: usize },
}

impl HasKind for ReadError {
    fn kind(&self) -> ErrorKind {
        match self {
            Self::Io(_) => ErrorKind::Failed,
            _ => ErrorKind::BadInput,
        }
    }
}

crate::bad_input!(Problem, Cause);

/// An error in a game or a warning about it, and where it stands.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub struct Problem {
    /// The line of the input, from 1.
    pub line: usize,
    /// The game of the input, from 1, if it is within a value of JSON. Many may share a line there.
    pub game: Option<usize>,
    /// The ply of the game, from 1, if it is about one.
    pub ply: Option<usize>,
    /// What it is.
    pub cause: Cause,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}", self.line)?;
        if let Some(game) = self.game {
            write!(f, ", game {game}")?;
        }
        if let Some(ply) = self.ply {
            write!(f, ", ply {ply}")?;
        }
        write!(f, ": {}", self.cause)
    }
}

/// Why a position is refused, or a record has a [`Problem`].
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message is its variant's documentation")]
pub enum Cause {
    #[error(transparent)]
    Position(#[from] PositionError),
    #[error("{text:?}: {reason}")]
    Move { text: String, reason: MoveError },
    #[error("{format} has {expected} fields, but this has {found}")]
    FieldCount {
        format: &'static str,
        expected: &'static str,
        found: usize,
    },
    #[error("{what} is {text:?}, but must be {expected}")]
    Field {
        what: &'static str,
        text: String,
        expected: &'static str,
    },
    #[error("the position is followed by {0:?}, which is no move")]
    Surplus(String),
    #[error("there are several positions, where one is wanted")]
    SeveralPositions,
    #[error("a mill has just been closed, so the position needs its capture: add x and one of {0}")]
    CaptureOwed(String),
    #[error("no legal move leads to this position from the one before")]
    Unconnected,
    #[error("this is another variant of the game: {0}")]
    OtherVariant(String),
    #[error("{0}")]
    RulesDiffer(String),
    #[error("the game gets no values, since {0}")]
    UnknownRule(String),
    #[error("read as {0}, since the moves fit no other rules")]
    RulesInferred(Rules),
    #[error(
        "the moves would all be legal in {0}; say so with {options}",
        options = options_for(*.0)
    )]
    RulesSuggested(Rules),
    #[error("passed over {0:?} as a remark")]
    Remark(String),
    #[error("{0:?} stands where a move belongs, but is none")]
    NoMove(String),
    #[error("move {0} has no second ply, so one may be missing")]
    HalfMove(u32),
    #[error("the move numbers skip {0}, so a move may be missing")]
    SkippedMove(u32),
    #[error("this {0} is never closed")]
    Unclosed(char),
    #[error("{0} closes a mill and the record names no capture, so that ply is left out")]
    StopsAtMill(String),
    #[error("the game is drawn here, as {0}, but the record goes on")]
    GoesOn(Ending),
    #[error(
        "the record gives the result {claimed}, but by the rules it is {}, as {ending}",
        ending.score()
    )]
    WrongResult { claimed: String, ending: Ending },
    #[error(
        "the position already holds the first {0} plies of the list, so the game is read from \
         before them"
    )]
    AlreadyPlayed(usize),
    #[error("a variation is cut short at {0}")]
    InVariation(Box<Cause>),
    #[error("a game may have at most {MOST_PLIES} plies")]
    TooManyPlies,
    #[error("{0} more warnings are left out")]
    MoreWarnings(usize),
    #[error("{doubt}, so this is read as {rules}; for another game, say {options}")]
    Assumed {
        doubt: &'static str,
        rules: Rules,
        options: &'static str,
    },
    #[error("{cause}; it would be a position with {options}")]
    FitsOtherRules {
        cause: Box<Cause>,
        options: &'static str,
    },
    #[error("these settings come after the game, and are not applied to it; put them before it")]
    LateSettings,
    #[error(
        "the points are read as numbered from 1, as in PlayOK, but the moves are legal from 0 \
         too, as in OpenSpiel; \
         say which with --notation playok or --notation openspiel, or in a first line such as \
         [Notation \"openspiel\"]"
    )]
    MayCountFromZero,
    #[error(
        "the points are read as numbered from 0, as in OpenSpiel, since only then are the moves \
         legal; \
         --notation playok counts from 1"
    )]
    CountedFromZero,
    #[error(
        "{0:?} may be a move, but is not read as one; if it was played, set it apart and put \
         remarks in braces"
    )]
    RemarkMayHideMove(String),
    #[error(
        "{0:?} is read as played, but may be part of the remark beside it; put remarks in braces"
    )]
    MoveMayBeRemark(String),
    #[error(
        "the record gives this move to {0}, but it is the other side's turn, so a move may be \
         missing or out of place"
    )]
    WrongSide(Colour),
    #[error("it begins with move {number}, but stands after move {replaced}")]
    WrongNumber { number: u32, replaced: u32 },
    #[error("Black is read as moving first; if moves are missing before his, add them")]
    BlackBegins,
    #[error(
        "Black may be to move before the moves or after them; write 1... before the first move if \
         it is his, or else leave this out"
    )]
    BeforeOrAfter,
    #[error(
        "the record says that {0} is to move, but its position gives the move to the other side"
    )]
    OtherSideBegins(Colour),
    #[error("the record gives another position here than the one that its moves lead to")]
    OtherPosition,
    #[error("the tag SetUp says that the game begins from a position, but no FEN tag gives it")]
    SetUpWithoutStart,
    #[error("{name:?} is {value:?}, which may change the game and is no rule that is known here")]
    UnreadRule { name: String, value: String },
    #[error("this contradicts what the record says of its rules elsewhere")]
    Contradiction,
    #[error(
        "bars mean NMM_LLM's order of points, but blanks and a small letter mean ours; take out \
         the blanks or the bars"
    )]
    BarsBetweenFields,
    #[error("Black's column comes before White's; put White's first")]
    SwappedColumns,
    #[error("{LOST_CHARACTER}")]
    LostCharacter,
    #[error("{0}; {LOST_CHARACTER}")]
    WithLostCharacter(Box<Cause>),
    #[error("{NOT_TEXT}")]
    NotText,
}

/// The command-line options that select `rules`, even where those are the usual ones.
fn options_for(rules: Rules) -> String {
    match rules.flags().trim_start() {
        "" => "--men 9".to_owned(),
        flags => flags.to_owned(),
    }
}

impl Cause {
    pub(super) fn at(self, line: usize, ply: impl Into<Option<usize>>) -> Problem {
        Problem {
            line,
            game: None,
            ply: ply.into(),
            cause: self,
        }
    }

    pub(super) fn other_variant(difference: &str) -> Self {
        Self::OtherVariant(difference.to_owned())
    }

    pub(super) fn field(what: &'static str, text: &str, expected: &'static str) -> Self {
        Self::Field {
            what,
            text: crate::quote::excerpt(text),
            expected,
        }
    }
}

//! Why a position or a move is refused.

use crate::{Colour, Ending, Hands, RulesError};
use thiserror::Error;

/// Why a position is malformed or impossible.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message is its variant's documentation")]
pub enum PositionError {
    #[error(
        "a position reads BOARD SIDE WHITE_IN_HAND BLACK_IN_HAND [CLOCK], \
         as in `.../.../.../....../.../.../... w 9 9`"
    )]
    Shape,
    #[error("the board has {0:?}, where only W, B, . and / belong")]
    Cell(char),
    #[error("the board has {found} points, but the {men}-men board has {expected}")]
    PointCount {
        found: usize,
        expected: usize,
        men: usize,
    },
    #[error("the board's ranks must hold {0} points")]
    Ranks(String),
    #[error("the side to move is {0:?}, but must be w or b")]
    Turn(String),
    #[error("{what} is {text:?}, but must be a number from 0 to {most}")]
    Number {
        what: &'static str,
        text: String,
        most: usize,
    },
    #[error("two men share a point, or a man is off the board")]
    Misplaced,
    #[error("{colour} has {found} men on the board and in hand, but the rules give {most}")]
    TooManyMen {
        colour: Colour,
        found: usize,
        most: usize,
    },
    #[error("{colour} is down to {found} men, so the game would have ended earlier")]
    TooFewMen { colour: Colour, found: usize },
    #[error(
        "{turn} is to move with {mover} in hand against {waiter}, \
         but the mover holds as many or one more"
    )]
    Hands { turn: Colour, mover: u8, waiter: u8 },
    #[error("{colour} has lost {lost} men, but at most {most} can have been captured so far")]
    TooManyLost {
        colour: Colour,
        lost: usize,
        most: usize,
    },
    #[error("the clock must be 0 while a hand holds men")]
    ClockWhilePlacing,
    #[error("the clock is {clock}, but the game is drawn at {limit}")]
    ClockPastLimit { clock: usize, limit: usize },
    #[error(
        "{turn} is to move with {mover} in hand against {waiter}, \
         which placing {men} men in turn never leaves"
    )]
    UnequalHands {
        turn: Colour,
        mover: u8,
        waiter: u8,
        men: Hands,
    },
    #[error("the position has a ban, which needs --swing-back banned, as in --rules morabaraba")]
    BanWithoutRule,
    #[error("{0} cannot be banned, since it is no slide from one mill into another")]
    NoSwing(String),
    #[error("a ban reads as in ban:d6-d7, and each side has at most one, but this is {0:?}")]
    Ban(String),
    #[error("no game leads here: {0}")]
    Unreachable(&'static str),
    #[error(transparent)]
    BadRules(#[from] RulesError),
}

/// Why a move is malformed or illegal.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message is its variant's documentation")]
pub enum MoveError {
    #[error("a move reads d2 to place, d2-d3 to slide or fly, and d2-d3xa1 to capture")]
    Shape,
    #[error("{0} is not on this board")]
    NoSuchPoint(String),
    #[error("the game is over: {0}")]
    GameOver(Ending),
    #[error("{0} has no men left to place, and must move one, as in d2-d3")]
    HandEmpty(Colour),
    #[error("{0} still has men in hand, and must place one")]
    MustPlace(Colour),
    #[error("{0} has no man on {1}")]
    NoMan(Colour, String),
    #[error("the point {0} is taken")]
    Taken(String),
    #[error("{0} is not next to {1} along a line")]
    NotAdjacent(String, String),
    #[error("it closes a mill, so a capture is owed: add x and one of {0}")]
    CaptureOwed(String),
    #[error("the man on {0} has just come from the mill on {1}, and may not swing straight back")]
    Banned(String, String),
    #[error("two mills at once take only one man, unless the game has --double-mills each")]
    OneCaptureOnly,
    #[error("it has taken all the men that it may, so it cannot take the one on {0}")]
    TooManyCaptures(String),
    #[error("it closes no mill, so it cannot capture")]
    NoMill,
    #[error("the man on {0} is in a mill, and safe while others are not")]
    InMill(String),
    #[error("the man on {0} is in a mill, and under these rules no man is taken from one")]
    Sheltered(String),
}

/// The first bad move in a list of moves.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("ply {ply}, {text:?}: {cause}")]
#[non_exhaustive]
pub struct MoveListError {
    /// Its place in the list, from 1.
    pub ply: usize,
    /// The move as it was written.
    pub text: String,
    /// What is wrong with it.
    pub cause: MoveError,
}

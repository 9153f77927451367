//! Rule sets: a board, with or without flying.

use crate::Board;
use std::fmt;

/// One of the six rule sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rules {
    board: Board,
    flying: bool,
}

impl Rules {
    /// Six men's morris, without flying.
    pub const SIX: Self = Self::usual(Board::Six);
    /// Nine men's morris, with flying.
    pub const NINE: Self = Self::usual(Board::Nine);
    /// Twelve men's morris, with flying.
    pub const TWELVE: Self = Self::usual(Board::Twelve);

    /// The game on `board`. With `flying`, a side that is down to three men may move to any empty point.
    pub const fn new(board: Board, flying: bool) -> Self {
        Self { board, flying }
    }

    /// The game as it is usually played on `board`: with flying, except for six men.
    pub const fn usual(board: Board) -> Self {
        Self::new(board, !matches!(board, Board::Six))
    }

    /// All six rule sets.
    pub fn all() -> impl Iterator<Item = Self> {
        Board::ALL.into_iter().flat_map(|board| [true, false].map(|flying| Self::new(board, flying)))
    }

    /// The board.
    #[inline]
    pub const fn board(self) -> Board {
        self.board
    }

    /// Whether three men may fly.
    #[inline]
    pub const fn flying(self) -> bool {
        self.flying
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let men = match self.board {
            Board::Six => "six",
            Board::Nine => "nine",
            Board::Twelve => "twelve",
        };
        write!(f, "{men} men {} flying", if self.flying { "with" } else { "without" })
    }
}

/// What a user has said about the rules. The input, and then custom, settle the rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RuleChoice {
    /// The board, if one was named.
    pub board: Option<Board>,
    /// Whether three men fly, if that was said.
    pub flying: Option<bool>,
}

impl RuleChoice {
    /// The rules for an input that shows the board `shown`, or none.
    pub fn resolve(self, shown: Option<Board>) -> Rules {
        let board = self.board.or(shown).unwrap_or(Board::Nine);
        Rules::new(board, self.flying.unwrap_or(Rules::usual(board).flying))
    }
}

impl From<Rules> for RuleChoice {
    fn from(rules: Rules) -> Self {
        Self { board: Some(rules.board), flying: Some(rules.flying) }
    }
}

//! The men of a position, and their counts, by which tables are told apart.

use crate::Ring;
use merels_rules::{Board, Colour, Points, Position, PositionError, Rules, Side};
use std::fmt;

/// The men on the board, without their colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Men {
    /// Those of the side to move.
    pub mover: Points,
    /// Those of the other side.
    pub waiter: Points,
}

impl Men {
    /// The men of `position`.
    #[inline]
    pub fn of(position: &Position) -> Self {
        Self {
            mover: position.mover().men,
            waiter: position.waiter().men,
        }
    }

    /// The same men with the other side to move.
    #[inline]
    #[must_use]
    pub fn swapped(self) -> Self {
        Self {
            mover: self.waiter,
            waiter: self.mover,
        }
    }

    /// The outer, middle and inner ring. The six-men board counts as having an empty middle ring.
    #[inline(always)]
    pub(crate) fn rings(self, board: Board) -> [Ring; 3] {
        let mover = self.mover.rings();
        let waiter = self.waiter.rings();
        let ring = |ring: usize| Ring::new([mover[ring], waiter[ring]]);
        if board == Board::Six {
            [ring(0), Ring::default(), ring(1)]
        } else {
            [ring(0), ring(1), ring(2)]
        }
    }

    /// The inverse of [`Men::rings`].
    #[inline(always)]
    pub(crate) fn from_rings(board: Board, [outer, middle, inner]: [Ring; 3]) -> Self {
        let [a, b, c] = if board == Board::Six {
            [outer, inner, middle]
        } else {
            [outer, middle, inner]
        };
        let a = a.men();
        let b = b.men();
        let c = c.men();
        Self {
            mover: Points::from_rings([a[0], b[0], c[0]]),
            waiter: Points::from_rings([a[1], b[1], c[1]]),
        }
    }
}

/// How many men are on the board and in hand, the mover's first. Each material has one table.
///
/// ```
/// use merels_rules::{Position, Rules};
/// use merels_tables::Material;
///
/// assert_eq!(Material::of(&Position::start(Rules::NINE)).to_string(), "0+9v0+9");
/// assert_eq!(Material::movement(7, 6).to_string(), "7v6");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Material {
    /// The men on the board.
    pub board: [u8; 2],
    /// The men in hand.
    pub hand: [u8; 2],
}

impl Material {
    /// The material of `position`.
    #[inline]
    pub fn of(position: &Position) -> Self {
        let mover = position.mover();
        let waiter = position.waiter();
        Self {
            board: [mover.men.len() as u8, waiter.men.len() as u8],
            hand: [mover.hand, waiter.hand],
        }
    }

    /// The material of a table of the movement phase.
    pub const fn movement(movers: u8, waiters: u8) -> Self {
        Self {
            board: [movers, waiters],
            hand: [0, 0],
        }
    }

    /// Whether the mover places a man.
    #[inline]
    pub const fn is_placement(self) -> bool {
        self.hand[0] > 0
    }

    /// The men on the board, for use as sizes.
    pub fn men(self) -> [usize; 2] {
        self.board.map(usize::from)
    }

    /// The position in which `men` have these hands. Where the rules leave the colours open, White
    /// is the side that placed first, or else the mover.
    ///
    /// # Errors
    /// If that is no valid position.
    #[inline]
    pub fn position(self, rules: Rules, men: Men) -> Result<Position, PositionError> {
        let turn = if self.hand[0] > self.hand[1] {
            Colour::Black
        } else {
            Colour::White
        };
        let mover = Side {
            men: men.mover,
            hand: self.hand[0],
        };
        let waiter = Side {
            men: men.waiter,
            hand: self.hand[1],
        };
        Position::new(rules, turn, mover, waiter)
            .or_else(|error| Position::new(rules, !turn, mover, waiter).or(Err(error)))
    }
}

impl fmt::Display for Material {
    /// `7v6` in movement, and `4+5v3+5` with men in hand.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self {
            board: [movers, waiters],
            hand: [mover_hand, waiter_hand],
        } = *self;
        match self.hand {
            [0, 0] => f.pad(&format!("{movers}v{waiters}")),
            _ => f.pad(&format!("{movers}+{mover_hand}v{waiters}+{waiter_hand}")),
        }
    }
}

/// A key by which positions that lie close together in the tables sort close together.
pub fn locality(position: &Position) -> u64 {
    let [outer, middle, inner] = Men::of(position).rings(position.board());
    let (middle, symmetry) = middle.leader();
    let edge = |ring: Ring| (ring.counts().index(), ring.image(symmetry).index());
    let (counts, row) = edge(outer).min(edge(inner));
    let Material { board, hand } = Material::of(position);
    let fields = [
        (board[0].into(), 4),
        (board[1].into(), 4),
        (hand[0].into(), 4),
        (hand[1].into(), 4),
        (middle.counts().index(), 6),
        (counts, 6),
        (middle.index(), 13),
        (row, 13),
    ];
    let append = |key: u64, (field, bits): (usize, u32)| key << bits | field as u64;
    fields.into_iter().fold(0, append)
}

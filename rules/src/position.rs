//! A position, and what makes one valid.

use crate::{Board, Point, Points, PositionError, Rules};
use std::{fmt, ops::Not};

/// The plies without a capture or placement after which the game is drawn.
pub const CLOCK_LIMIT: usize = 100;

/// A player. White starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Colour {
    /// Moves first.
    White,
    /// Moves second.
    Black,
}

impl Not for Colour {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        if self == Self::White { Self::Black } else { Self::White }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(if *self == Self::White { "White" } else { "Black" })
    }
}

/// One player's men.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Side {
    /// Those on the board.
    pub men: Points,
    /// How many are still to be placed.
    pub hand: u8,
}

impl Side {
    /// The men on the board and in hand.
    #[inline]
    pub const fn total(self) -> usize {
        self.men.len() + self.hand as usize
    }
}

/// A valid position under some rules, with its draw clock.
///
/// Its text is `BOARD SIDE WHITE_IN_HAND BLACK_IN_HAND [CLOCK]`; see [`Position::parse`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    pub(crate) mover: Side,
    pub(crate) waiter: Side,
    pub(crate) rules: Rules,
    pub(crate) turn: Colour,
    pub(crate) clock: u8,
}

impl Position {
    /// The empty board, with White to place.
    pub const fn start(rules: Rules) -> Self {
        let side = Side { men: Points::EMPTY, hand: rules.board().men() as u8 };
        Self { mover: side, waiter: side, rules, turn: Colour::White, clock: 0 }
    }

    /// The position in which `mover`, whose colour is `turn`, is to play. Its clock is 0.
    ///
    /// # Errors
    /// If the position could not follow from alternate placing, with either colour first.
    #[inline]
    pub fn new(rules: Rules, turn: Colour, mover: Side, waiter: Side) -> Result<Self, PositionError> {
        let (board, men) = (rules.board(), rules.board().men());
        if !(mover.men & waiter.men).is_empty() || !((mover.men | waiter.men) - board.points()).is_empty() {
            return Err(PositionError::Misplaced);
        }
        let sides = [(turn, mover, waiter), (!turn, waiter, mover)];
        for (colour, side, _) in sides {
            if side.total() > men {
                return Err(PositionError::TooManyMen { colour, found: side.total(), most: men });
            }
        }
        if mover.hand != waiter.hand && mover.hand != waiter.hand + 1 {
            return Err(PositionError::Hands { turn, mover: mover.hand, waiter: waiter.hand });
        }
        for (colour, side, other) in sides {
            let (lost, most) = (men - side.total(), (men - usize::from(other.hand)).saturating_sub(2));
            if mover.hand > 0 && lost > most {
                return Err(PositionError::TooManyLost { colour, lost, most });
            }
            if side.total() < if colour == turn { 2 } else { 3 } {
                return Err(PositionError::TooFewMen { colour, found: side.total() });
            }
        }
        Ok(Self { mover, waiter, rules, turn, clock: 0 })
    }

    /// The same position, `clock` plies after the last capture or placement.
    ///
    /// # Errors
    /// If the clock is above [`CLOCK_LIMIT`], or above 0 while a hand holds men.
    pub fn with_clock(self, clock: usize) -> Result<Self, PositionError> {
        match clock {
            1.. if self.is_placing() => Err(PositionError::ClockWhilePlacing),
            0..=CLOCK_LIMIT => Ok(Self { clock: clock as u8, ..self }),
            _ => Err(PositionError::ClockTooHigh(clock)),
        }
    }

    /// The same position at clock 0, which is what counts toward repetition.
    #[inline]
    #[must_use]
    pub const fn without_clock(self) -> Self {
        Self { clock: 0, ..self }
    }

    /// The rules that it is played under.
    #[inline]
    pub const fn rules(&self) -> Rules {
        self.rules
    }

    /// The board that it stands on.
    #[inline]
    pub const fn board(&self) -> Board {
        self.rules.board()
    }

    /// The colour to move.
    #[inline]
    pub const fn turn(&self) -> Colour {
        self.turn
    }

    /// The side to move.
    #[inline]
    pub const fn mover(&self) -> Side {
        self.mover
    }

    /// The side that waits.
    #[inline]
    pub const fn waiter(&self) -> Side {
        self.waiter
    }

    /// The side of this colour.
    #[inline]
    pub fn side(&self, colour: Colour) -> Side {
        if colour == self.turn { self.mover } else { self.waiter }
    }

    /// The colour of the man on `point`, if there is one.
    pub fn man_at(&self, point: Point) -> Option<Colour> {
        [Colour::White, Colour::Black].into_iter().find(|&colour| self.side(colour).men.contains(point))
    }

    /// How many men `colour` has lost.
    pub fn lost(&self, colour: Colour) -> usize {
        self.board().men() - self.side(colour).total()
    }

    /// The points without a man.
    #[inline]
    pub fn empty(&self) -> Points {
        self.board().points() - self.mover.men - self.waiter.men
    }

    /// The plies since the last capture or placement. It stops at [`CLOCK_LIMIT`].
    #[inline]
    pub const fn clock(&self) -> usize {
        self.clock as usize
    }

    /// Whether the mover has a man to place.
    #[inline]
    pub const fn is_placing(&self) -> bool {
        self.mover.hand > 0
    }

    /// Whether the mover's men may go to any empty point.
    #[inline]
    pub const fn is_flying(&self) -> bool {
        self.rules.flying() && self.mover.hand == 0 && self.mover.men.len() == 3
    }
}

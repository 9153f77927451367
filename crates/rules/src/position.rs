//! A position, and what makes one valid.

use crate::ban::Ban;
use crate::{Board, ClockLimit, Colour, Point, Points, PositionError, Rules};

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

/// A valid position under some rules, with its draw clock and any [ban](Position::ban).
///
/// Its text is `BOARD SIDE WHITE_IN_HAND BLACK_IN_HAND [CLOCK]`; see [`Position::parse`].
///
/// ```
/// use merels_rules::{Colour, Move, Position, Rules};
///
/// let start = Position::start(Rules::NINE);
/// let next = start.play(Move::parse("d2", start.board())?)?;
/// assert_eq!((next.turn(), next.moves().len()), (Colour::Black, 23));
/// assert_eq!(next.to_string(), ".../.../.../....../.../.W./... b 8 9");
/// # Ok::<(), merels_rules::MoveError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    pub(crate) mover: Side,
    pub(crate) waiter: Side,
    pub(crate) rules: Rules,
    pub(crate) turn: Colour,
    pub(crate) clock: u8,
    /// The mover's, and the waiter's.
    pub(crate) bans: [Ban; 2],
}

impl Position {
    /// The empty board, with White to place.
    pub const fn start(rules: Rules) -> Self {
        let mover = Side {
            men: Points::EMPTY,
            hand: rules.men(Colour::White) as u8,
        };
        let waiter = Side {
            men: Points::EMPTY,
            hand: rules.men(Colour::Black) as u8,
        };
        Self {
            mover,
            waiter,
            rules,
            turn: Colour::White,
            clock: 0,
            bans: [Ban::NONE; 2],
        }
    }

    /// The position in which `mover`, whose colour is `turn`, is to play. Its clock is 0.
    ///
    /// # Errors
    /// If two men share a point, or no game leads to so many men. Between equal sides, either
    /// colour may have begun.
    #[inline]
    pub fn new(
        rules: Rules,
        turn: Colour,
        mover: Side,
        waiter: Side,
    ) -> Result<Self, PositionError> {
        if !(mover.men & waiter.men).is_empty()
            || !((mover.men | waiter.men) - rules.board().points()).is_empty()
        {
            return Err(PositionError::Misplaced);
        }
        rules.check_counts(
            turn,
            [mover.men.len(), waiter.men.len()],
            [mover.hand.into(), waiter.hand.into()],
        )?;
        Ok(Self {
            mover,
            waiter,
            rules,
            turn,
            clock: 0,
            bans: [Ban::NONE; 2],
        })
    }

    /// The same position, `clock` plies after the last capture or placement.
    ///
    /// # Errors
    /// If the clock is above [its limit](Self::clock_limit), or above 0 where the last ply must
    /// have been a placement.
    pub fn with_clock(self, clock: usize) -> Result<Self, PositionError> {
        let limit = usize::from(self.clock_limit().highest_clock());
        let both_only_place =
            self.is_placing() && !self.rules.lasker() && self.rules.hands().are_equal();
        if both_only_place && clock > 0 {
            return Err(PositionError::ClockWhilePlacing);
        }
        if clock > limit {
            return Err(PositionError::ClockPastLimit { clock, limit });
        }
        Ok(Self {
            clock: clock as u8,
            ..self
        })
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
        if colour == self.turn {
            self.mover
        } else {
            self.waiter
        }
    }

    /// The colour of the man on `point`, if there is one.
    pub fn man_at(&self, point: Point) -> Option<Colour> {
        [Colour::White, Colour::Black]
            .into_iter()
            .find(|&colour| self.side(colour).men.contains(point))
    }

    /// How many men `colour` has lost.
    pub fn lost(&self, colour: Colour) -> usize {
        self.rules.men(colour) - self.side(colour).total()
    }

    /// The points without a man.
    #[inline]
    pub fn empty(&self) -> Points {
        self.board().points() - self.mover.men - self.waiter.men
    }

    /// The plies since the last capture or placement. It stops at [its limit](Self::clock_limit),
    /// or at 100.
    #[inline]
    pub const fn clock(&self) -> usize {
        self.clock as usize
    }

    /// The plies without a capture or placement that draw from here.
    #[inline]
    pub fn clock_limit(&self) -> ClockLimit {
        self.rules
            .clock_limit_with([self.mover.total(), self.waiter.total()])
    }

    /// The plies that the clock leaves for the next capture or placement, or the end of the game,
    /// if there is a clock.
    #[inline]
    pub fn plies_left(&self) -> Option<usize> {
        self.clock_limit().plies().map(|limit| limit - self.clock())
    }

    /// Whether the clock leaves at least so many `plies`.
    #[inline]
    pub fn has_time_for(&self, plies: usize) -> bool {
        self.plies_left().is_none_or(|left| plies <= left)
    }

    /// Whether a game that ends in so many `plies` is sure to end in time, whichever men it takes.
    #[inline]
    pub fn surely_has_time_for(&self, plies: usize) -> bool {
        self.has_time_for(plies) && self.rules.shortest_clock().allows(plies)
    }

    /// Whether the mover has a man to place.
    #[inline]
    pub const fn is_placing(&self) -> bool {
        self.mover.hand > 0
    }

    /// Whether the mover may move a man on the board: with an empty hand, and in Lasker morris at
    /// any time.
    #[inline]
    pub const fn can_slide(&self) -> bool {
        self.rules.lets_slide(self.mover.hand)
    }

    /// Whether the mover's men may go to any empty point.
    #[inline]
    pub const fn is_flying(&self) -> bool {
        self.rules.lets_fly(self.mover.men.len(), self.mover.hand)
    }

    /// A number that tells two positions of one game apart, if they differ in more than the clock.
    /// It is never 0, and without a ban it has 58 bits.
    #[inline]
    pub fn key(&self) -> u64 {
        let bans = if self.has_ban() {
            self.number_of_bans()
        } else {
            0
        };
        let rest = (bans + 1) << 9
            | (self.turn as u64) << 8
            | (self.mover.hand as u64) << 4
            | self.waiter.hand as u64;
        rest << 48 | (self.mover.men.bits() as u64) << 24 | self.waiter.men.bits() as u64
    }
}

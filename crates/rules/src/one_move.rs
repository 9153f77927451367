//! A move, with the men that it takes.

use crate::{Board, Point, Points};
use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

/// One player's whole turn, capture included. It is displayed as `d2-d3xa1`, which [`Move::parse`]
/// reads. Two moves that take the same men in another order are equal.
///
/// ```
/// # use merels_rules::{Board, Move};
/// let slide = Move::parse("D2 - d3 x a1", Board::Nine)?;
/// assert_eq!(slide.capture, Board::Nine.point_named("a1"));
/// assert_eq!(slide.to_string(), "d2-d3xa1");
/// assert_eq!(Move::parse("d2xa1xb4", Board::Nine), Move::parse("d2xb4xa1", Board::Nine));
/// # Ok::<(), merels_rules::MoveError>(())
/// ```
#[derive(Clone, Copy, Debug, Eq)]
pub struct Move {
    /// The point that the man leaves, or `None` for a placement.
    pub from: Option<Point>,
    /// The point that he lands on.
    pub to: Point,
    /// The enemy man that is taken, if the move closes a mill.
    pub capture: Option<Point>,
    /// The men that are taken after him, where each mill takes one.
    pub more_captures: [Option<Point>; 2],
    /// The board that it is made on, which names its points.
    pub board: Board,
}

impl Move {
    /// A move closes at most three mills, at a corner with a diagonal.
    pub const MOST_CAPTURES: usize = 3;

    /// The move to `to`, from a point or else from the hand, that takes no man.
    #[inline]
    pub const fn new(board: Board, from: Option<Point>, to: Point) -> Self {
        Self {
            from,
            to,
            capture: None,
            more_captures: [None; 2],
            board,
        }
    }

    /// The same move, which then takes `victim` too, unless it has [the most](Self::MOST_CAPTURES).
    #[inline]
    #[must_use]
    pub const fn taking(mut self, victim: Point) -> Self {
        match (self.capture, self.more_captures) {
            (None, _) => self.capture = Some(victim),
            (_, [None, _]) => self.more_captures[0] = Some(victim),
            (_, [_, None]) => self.more_captures[1] = Some(victim),
            _ => {}
        }
        self
    }

    /// The same placement or slide, with no man taken.
    #[inline]
    #[must_use]
    pub const fn without_captures(self) -> Self {
        Self::new(self.board, self.from, self.to)
    }

    /// The men that it takes, one after the other.
    #[inline]
    pub fn captures(self) -> impl Iterator<Item = Point> {
        let [second, third] = self.more_captures;
        [self.capture, second, third].into_iter().flatten()
    }

    /// The same men, as a set.
    #[inline]
    pub fn taken(self) -> Points {
        let one = |victim: Option<Point>| victim.map_or(Points::EMPTY, Points::from);
        one(self.capture) | one(self.more_captures[0]) | one(self.more_captures[1])
    }

    /// Whether it captures or places a man. Neither can be undone, so the clock starts again.
    #[inline]
    pub const fn restarts_clock(self) -> bool {
        self.from.is_none() || self.capture.is_some()
    }

    #[inline]
    fn identity(&self) -> (Option<Point>, Point, Points, Board) {
        (self.from, self.to, self.taken(), self.board)
    }
}

impl PartialEq for Move {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Ord for Move {
    fn cmp(&self, other: &Self) -> Ordering {
        self.identity().cmp(&other.identity())
    }
}

impl PartialOrd for Move {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Move {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.identity().hash(hasher);
    }
}

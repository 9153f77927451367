//! Legal moves, and the reason why another is not.

use crate::{Board, Ending, FromMills, FullBoard, MoveError, Point, Points, Position, Side};
use arrayvec::ArrayVec;
use std::ops::{Deref, DerefMut};

/// One player's whole turn, capture included. It is displayed as `d2-d3xa1`, which [`Move::parse`]
/// reads.
///
/// ```
/// # use merels_rules::{Board, Move};
/// let slide = Move::parse("D2 - d3 x a1", Board::Nine)?;
/// assert_eq!(slide.capture, Board::Nine.point_named("a1"));
/// assert_eq!(slide.to_string(), "d2-d3xa1");
/// # Ok::<(), merels_rules::MoveError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    /// The point that the man leaves, or `None` for a placement.
    pub from: Option<Point>,
    /// The point that he lands on.
    pub to: Point,
    /// The enemy man that is taken, if the move closes a mill.
    pub capture: Option<Point>,
    /// The board that it is made on, which names its points.
    pub board: Board,
}

impl Move {
    /// Whether it captures or places a man. Neither can be undone, so the clock starts again.
    #[inline]
    pub const fn restarts_clock(self) -> bool {
        self.from.is_none() || self.capture.is_some()
    }
}

/// More moves than any position has.
///
/// Against 12 men, the other 12 points allow at most 30 slides and placements, each with at most 12
/// captures. Fewer enemy men give fewer moves. Three flying men have at most 54 moves, of which 3
/// close a mill.
const MOST_MOVES: usize = 40 * 12;

/// The legal moves of a position, kept on the stack.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MoveList(ArrayVec<Move, MOST_MOVES>);

impl Deref for MoveList {
    type Target = [Move];

    #[inline]
    fn deref(&self) -> &[Move] {
        &self.0
    }
}

impl DerefMut for MoveList {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Move] {
        &mut self.0
    }
}

impl Position {
    /// Every legal move. The clock and repetition end nothing here; a [`Game`](crate::Game) applies
    /// them.
    #[inline]
    pub fn moves(&self) -> MoveList {
        let mut list = MoveList::default();
        self.for_each_move(|legal| list.0.push(legal));
        list
    }

    /// Calls `visit` with each of [`Position::moves`], in the same order.
    #[inline]
    pub fn for_each_move(&self, mut visit: impl FnMut(Move)) {
        if self.mover.total() < 3 {
            return;
        }
        let board = self.board();
        let empty = self.empty();
        let gaps = board.mill_gaps(self.mover.men);
        let flies = self.is_flying();
        if self.is_placing() {
            self.for_each_landing(None, empty, gaps, &mut visit);
            if !self.can_slide() {
                return;
            }
        }
        for from in if flies {
            self.mover.men
        } else {
            self.mover.men & board.neighbours(empty)
        } {
            let targets = if flies {
                empty
            } else {
                empty & board.beside(from)
            };
            // The man that moves may be one of the two that make a gap, so look again without him.
            // His leaving makes no new gap, so that is needed only if he can reach one.
            let gaps = if (targets & gaps).is_empty() {
                gaps
            } else {
                board.mill_gaps(self.mover.men - from)
            };
            self.for_each_landing(Some(from), targets, gaps, &mut visit);
        }
    }

    /// The moves of one man, from `from` or from the hand, to any of `targets`. Those into `gaps`
    /// close a mill.
    #[inline(always)]
    fn for_each_landing(
        &self,
        from: Option<Point>,
        targets: Points,
        gaps: Points,
        visit: &mut impl FnMut(Move),
    ) {
        let mut quiet = targets;
        for to in targets & gaps {
            // A mill that finds no man to take stays among the quiet moves.
            for victim in self.rules.capturable(self.waiter.men) {
                quiet = quiet - to;
                visit(Move {
                    from,
                    to,
                    capture: Some(victim),
                    board: self.board(),
                });
            }
        }
        for to in quiet {
            visit(Move {
                from,
                to,
                capture: None,
                board: self.board(),
            });
        }
    }

    /// Whether the mover closes a mill by bringing a man to `to`, from `from` or from the hand.
    #[inline]
    pub fn closes_mill(&self, from: Option<Point>, to: Point) -> bool {
        let staying = from.map_or(self.mover.men, |from| self.mover.men - from);
        self.board().mill_gaps(staying).contains(to)
    }

    /// The empty points on which `side` could close a mill with its next move.
    ///
    /// A side with men in hand counts as placing, and so reaches every gap.
    #[inline(always)]
    pub fn threats(&self, side: Side) -> Points {
        let reaches_all = side.hand > 0 || self.rules().lets_fly(side.men.len(), side.hand);
        let gaps = if reaches_all {
            self.board().mill_gaps(side.men)
        } else {
            self.board().gaps_in_reach(side.men)
        };
        gaps & self.empty()
    }

    /// How the position itself ends the game: by two men, a blockade or a full board.
    #[inline]
    pub fn ending(&self) -> Option<Ending> {
        if self.mover.total() < 3 {
            Some(Ending::TwoMen { loser: self.turn })
        } else if self.empty().is_empty() {
            Some(match self.rules.full_board() {
                FullBoard::Draw => Ending::FullBoard,
                FullBoard::Loss => Ending::Blockade { loser: self.turn },
            })
        } else if self.is_placing() || self.is_flying() {
            None
        } else {
            let penned = (self.board().neighbours(self.mover.men) & self.empty()).is_empty();
            penned.then_some(Ending::Blockade { loser: self.turn })
        }
    }

    /// The position after a move that is known to be legal. Any other move gives a meaningless
    /// position.
    #[inline]
    #[must_use]
    pub fn after(&self, legal: Move) -> Self {
        let Self { mover, waiter, .. } = *self;
        let (moved, clock) = match legal.from {
            Some(from) => (
                Side {
                    men: (mover.men - from) | legal.to,
                    ..mover
                },
                self.clock + 1,
            ),
            None => (
                Side {
                    men: mover.men | legal.to,
                    hand: mover.hand.saturating_sub(1),
                },
                0,
            ),
        };
        let (men, clock) = legal
            .capture
            .map_or((waiter.men, clock), |victim| (waiter.men - victim, 0));
        // A clock above 0 follows a slide, which leaves its limit as it was.
        let clock = clock.min(self.clock_limit().highest_clock());
        Self {
            mover: Side { men, ..waiter },
            waiter: moved,
            rules: self.rules,
            turn: !self.turn,
            clock,
        }
    }

    /// The position after `wanted`.
    ///
    /// # Errors
    /// If the move is illegal, with the reason. The capture is checked last, so
    /// [`MoveError::CaptureOwed`] means that the rest is legal.
    pub fn play(&self, wanted: Move) -> Result<Self, MoveError> {
        if let Some(ending) = self.ending() {
            return Err(MoveError::GameOver(ending));
        }
        let board = self.board();
        let Move {
            from, to, capture, ..
        } = wanted;
        let name = |point| board.name(point);
        let mut points = [from, Some(to), capture].into_iter().flatten();
        if points.any(|point| !board.points().contains(point)) {
            return Err(MoveError::NoSuchPoint("a point of the third ring".into()));
        }
        match from {
            None if !self.is_placing() => return Err(MoveError::HandEmpty(self.turn)),
            Some(_) if !self.can_slide() => return Err(MoveError::MustPlace(self.turn)),
            Some(from) if !self.mover.men.contains(from) => {
                return Err(MoveError::NoMan(self.turn, name(from)));
            }
            _ if !self.empty().contains(to) => return Err(MoveError::Taken(name(to))),
            Some(from) if !self.is_flying() && !board.neighbours(from).contains(to) => {
                return Err(MoveError::NotAdjacent(name(from), name(to)));
            }
            _ => {}
        }
        let closes_mill = self.closes_mill(from, to);
        let victims = if closes_mill {
            self.rules.capturable(self.waiter.men)
        } else {
            Points::EMPTY
        };
        match capture {
            None if victims.is_empty() => Ok(self.after(wanted)),
            None => Err(MoveError::CaptureOwed(
                victims.map(name).collect::<Vec<_>>().join(", "),
            )),
            Some(victim) if victims.contains(victim) => Ok(self.after(wanted)),
            Some(_) if !closes_mill => Err(MoveError::NoMill),
            Some(victim) if !self.waiter.men.contains(victim) => {
                Err(MoveError::NoMan(!self.turn, name(victim)))
            }
            Some(victim) if self.rules.from_mills() == FromMills::Never => {
                Err(MoveError::Sheltered(name(victim)))
            }
            Some(victim) => Err(MoveError::InMill(name(victim))),
        }
    }

    /// The number of move sequences of exactly `depth` plies, ignoring the clock and repetition.
    pub fn perft(&self, depth: usize) -> u64 {
        let mut count = 0;
        match depth {
            0 => count = 1,
            1 => self.for_each_move(|_| count += 1),
            _ => self.for_each_move(|legal| count += self.after(legal).perft(depth - 1)),
        }
        count
    }
}

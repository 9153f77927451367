//! Legal moves, and the reason why another is not.

use crate::ban::Ban;
use crate::{
    DoubleMills, Ending, FullBoard, Move, MoveError, Point, Points, Position, Side, Swing,
    SwingBack,
};
use smallvec::SmallVec;
use std::ops::{Deref, DerefMut};

/// The legal moves of a position. They are kept on the stack, unless they are unusually many.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MoveList(pub(crate) SmallVec<[Move; 128]>);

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
    #[inline(always)]
    pub fn for_each_move(&self, mut visit: impl FnMut(Move)) {
        self.for_each_origin(
            #[inline(always)]
            |from, targets, gaps| self.for_each_landing(from, targets, gaps, &mut visit),
        );
    }

    /// Calls `visit` with each man that may move, or `None` for the hand, and the points that he
    /// may go to. That is all of [`Position::moves`] but their captures.
    #[inline(always)]
    pub fn for_each_reach(&self, mut visit: impl FnMut(Option<Point>, Points)) {
        self.for_each_origin(|from, targets, _| visit(from, targets));
    }

    /// As [`Position::for_each_reach`], and also with the points where that man would close a mill.
    #[inline(always)]
    fn for_each_origin(&self, mut visit: impl FnMut(Option<Point>, Points, Points)) {
        if self.mover.total() < 3 {
            return;
        }
        let board = self.board();
        let empty = self.empty();
        let gaps = board.mill_gaps(self.mover.men);
        let flies = self.is_flying();
        if self.is_placing() {
            visit(None, empty, gaps);
            if !self.can_slide() {
                return;
            }
        }
        for from in if flies {
            self.mover.men
        } else {
            self.mover.men & board.neighbours(empty)
        } {
            let mut targets = if flies {
                empty
            } else {
                empty & board.beside(from)
            };
            // The man that moves may be one of the two that make a gap, so look again without him.
            // His leaving makes no new gap, so that is needed only if he can reach one.
            let mut gaps = gaps;
            if !(targets & gaps).is_empty() {
                gaps = board.mill_gaps(self.mover.men - from);
                if let Some(ban) = self.bans[0].swing()
                    && ban.from == from
                {
                    targets = targets - ban.to;
                }
            }
            visit(Some(from), targets, gaps);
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
            let mill = Move::new(self.board(), from, to);
            if self.rules.double_mills == DoubleMills::Each && self.captures_due(from, to) > 1 {
                quiet = quiet - to;
                for &whole in self.completions(mill).iter() {
                    visit(whole);
                }
                continue;
            }
            // A mill that finds no man to take stays among the quiet moves.
            for victim in self.rules.capturable(self.waiter.men) {
                quiet = quiet - to;
                visit(mill.taking(victim));
            }
        }
        for to in quiet {
            visit(Move::new(self.board(), from, to));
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
        let threats = gaps & self.empty();
        if self.has_ban() {
            return threats - self.shut_by_ban(side);
        }
        threats
    }

    /// The point on which only its ban keeps `side` from closing a mill, if there is one.
    #[cold]
    fn shut_by_ban(&self, side: Side) -> Points {
        let board = self.board();
        let is_own = |ban: &Swing| side.hand == 0 && side.men.contains(ban.from);
        let Some(ban) = self.bans().into_iter().flatten().find(is_own) else {
            return Points::EMPTY;
        };
        let mut others = (board.beside(ban.to) & side.men) - ban.from;
        if others.any(|man| board.mill_gaps(side.men - man).contains(ban.to)) {
            Points::EMPTY
        } else {
            ban.to.into()
        }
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
    #[inline(always)]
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
        let (men, clock) = match legal.capture {
            Some(_) => (waiter.men - legal.taken(), 0),
            None => (waiter.men, clock),
        };
        // A clock above 0 follows a slide, which leaves its limit as it was.
        let clock = clock.min(self.clock_limit().highest_clock());
        // Most moves neither meet a ban nor make one.
        let may_have_ban = self.rules.swing_back == SwingBack::Banned
            && (legal.capture.is_some() || self.bans[1] != Ban::NONE);
        Self {
            mover: Side { men, ..waiter },
            waiter: moved,
            rules: self.rules,
            turn: !self.turn,
            clock,
            bans: if may_have_ban {
                self.bans_after(legal, men)
            } else {
                [Ban::NONE; 2]
            },
        }
    }

    /// The position after `wanted`.
    ///
    /// # Errors
    /// If the move is illegal, with the reason. The captures are checked last, so
    /// [`MoveError::CaptureOwed`] means that the rest is legal.
    pub fn play(&self, wanted: Move) -> Result<Self, MoveError> {
        Ok(self.after(self.legal(wanted)?))
    }

    /// `wanted` as [`Position::moves`] has it, which may be with its captures in another order.
    ///
    /// # Errors
    /// As [`Position::play`].
    pub fn legal(&self, wanted: Move) -> Result<Move, MoveError> {
        if let Some(ending) = self.ending() {
            return Err(MoveError::GameOver(ending));
        }
        let board = self.board();
        let Move { from, to, .. } = wanted;
        let name = |point| board.name(point);
        let mut points = from.into_iter().chain([to]).chain(wanted.captures());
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
            Some(from)
                if self.bans[0]
                    .swing()
                    .is_some_and(|ban| ban.is_made_by(wanted)) =>
            {
                return Err(MoveError::Banned(name(from), name(to)));
            }
            _ => {}
        }
        self.with_legal_captures(Move { board, ..wanted })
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

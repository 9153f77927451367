//! Morabaraba's ban: a man that has slid from one mill into another, and captured, may not slide
//! straight back on his side's next turn.
//!
//! A position keeps a ban only for as long as the way back is a [`Swing`]. So two positions differ
//! by their bans only if they differ in what may be played.

use crate::{Board, Colour, Move, Point, Points, Position, PositionError, SwingBack};

/// A slide that leaves one mill and closes another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Swing {
    /// The point that the man leaves.
    pub from: Point,
    /// The point that he lands on.
    pub to: Point,
}

impl Swing {
    /// The most swings that one side can have at a time.
    pub const MOST: usize = 8;

    /// The way back, which is a swing too once this one has been made.
    #[inline]
    #[must_use]
    pub const fn back(self) -> Self {
        Self {
            from: self.to,
            to: self.from,
        }
    }

    /// The move that makes it on `board`, without its capture.
    #[inline]
    pub const fn on(self, board: Board) -> Move {
        Move::new(board, Some(self.from), self.to)
    }

    /// Whether `play` makes it.
    #[inline]
    pub fn is_made_by(self, play: Move) -> bool {
        play.from == Some(self.from) && play.to == self.to
    }
}

impl Board {
    /// Whether one side's `men` can make `swing`, if the other side has no man in its way.
    #[inline]
    pub fn has_swing(self, men: Points, Swing { from, to }: Swing) -> bool {
        self.mills(men).contains(from)
            && (self.beside(from) - men).contains(to)
            && self.mill_gaps(men - from).contains(to)
    }

    /// Every swing of one side's `men`, if the other side has no man in its way.
    #[inline]
    pub fn swings(self, men: Points) -> impl Iterator<Item = Swing> {
        let gaps = self.mill_gaps(men) - men;
        (self.mills(men) & self.neighbours(gaps)).flat_map(move |from| {
            let targets = self.beside(from) & gaps & self.mill_gaps(men - from);
            targets.map(move |to| Swing { from, to })
        })
    }
}

/// One side's ban, if it has one, in a byte: four times the point, and the way from there.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Ban(u8);

impl Ban {
    pub(crate) const NONE: Self = Self(u8::MAX);

    /// The four points that a line may lead to: along the ring, and to the rings on either side.
    #[inline]
    fn ways(from: u8) -> [u8; 4] {
        let ring = from & !7;
        let along = |steps| ring | ((from + steps) % 8);
        [along(1), along(7), from + 8, from.wrapping_sub(8)]
    }

    #[inline]
    fn of(Swing { from, to }: Swing) -> Self {
        match Self::ways(from.0).iter().position(|&way| way == to.0) {
            Some(way) => Self(4 * from.0 + way as u8),
            None => Self::NONE,
        }
    }

    #[inline]
    pub(crate) fn swing(self) -> Option<Swing> {
        let from = self.0 / 4;
        (self != Self::NONE).then(|| Swing {
            from: Point(from),
            to: Point(Self::ways(from)[usize::from(self.0 % 4)]),
        })
    }
}

impl Position {
    /// The slide that `colour` may not make on its next turn, if there is one.
    ///
    /// ```
    /// # use merels_rules::{Colour, Move, MoveError, NamedRules, Position};
    /// let rules = "morabaraba".parse::<NamedRules>()?.rules;
    /// let position = Position::parse("WWW/W.W/.../....../BB./B.B/B.. w 0 0", rules)?;
    /// let after = position.play(Move::parse("d7-d6xd3", rules.board())?)?;
    /// assert_eq!(after.to_string(), "W.W/WWW/.../....../B../B.B/B.. b 0 0 ban:d6-d7");
    /// assert!(after.ban(Colour::White).is_some());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn ban(&self, colour: Colour) -> Option<Swing> {
        self.bans[usize::from(colour != self.turn)].swing()
    }

    /// The [bans](Self::ban) of the mover and of the waiter.
    #[inline]
    pub fn bans(&self) -> [Option<Swing>; 2] {
        [self.bans[0].swing(), self.bans[1].swing()]
    }

    /// Whether either side is under a [ban](Self::ban). No table holds such a position.
    #[inline]
    pub fn has_ban(&self) -> bool {
        self.bans != [Ban::NONE; 2]
    }

    /// The same position with no ban.
    #[inline]
    #[must_use]
    pub const fn without_bans(self) -> Self {
        Self {
            bans: [Ban::NONE; 2],
            ..self
        }
    }

    /// The same position, in which the side whose man it moves may not make `swing`.
    ///
    /// # Errors
    /// If the rules have no ban, or that is no swing here.
    #[inline]
    pub fn with_ban(mut self, swing: Swing) -> Result<Self, PositionError> {
        if self.rules.swing_back != SwingBack::Banned {
            return Err(PositionError::BanWithoutRule);
        }
        let is_waiters = self.waiter.men.contains(swing.from);
        let side = if is_waiters { self.waiter } else { self.mover };
        let is_open = self.empty().contains(swing.to) && self.board().has_swing(side.men, swing);
        if !self.rules.lets_slide(side.hand) || !is_open {
            return Err(PositionError::NoSwing(swing.on(self.board()).to_string()));
        }
        self.bans[usize::from(is_waiters)] = Ban::of(swing);
        Ok(self)
    }

    /// The bans after the `legal` move, which leaves the other side these `men`.
    // Inlined, this would keep `after` from being inlined in the games that have no ban.
    #[inline(never)]
    pub(crate) fn bans_after(&self, legal: Move, men: Points) -> [Ban; 2] {
        let board = self.board();
        let kept = match self.bans[1].swing() {
            Some(swing) if swing.to == legal.to => Ban::NONE,
            Some(swing) if legal.capture.is_some() && !board.has_swing(men, swing) => Ban::NONE,
            _ => self.bans[1],
        };
        // A man who captures stands in a mill, and his way back closes any that he has left.
        let new = match legal.from {
            Some(from) if legal.capture.is_some() && board.mills(self.mover.men).contains(from) => {
                Ban::of(Swing {
                    from: legal.to,
                    to: from,
                })
            }
            _ => Ban::NONE,
        };
        [kept, new]
    }

    /// A number up to 80 that tells its bans from all others of the same men. It is 0 for none.
    #[cold]
    pub(crate) fn number_of_bans(&self) -> u64 {
        let number = |men, ban: Ban| {
            let mut swings = self.board().swings(men);
            swings
                .position(|swing| Ban::of(swing) == ban)
                .map_or(0, |nth| nth + 1)
        };
        let movers = number(self.mover.men, self.bans[0]);
        let waiters = number(self.waiter.men, self.bans[1]);
        (movers * (Swing::MOST + 1) + waiters) as u64
    }
}

//! A rule set: the board, the men, and every option that changes how they are played.

use crate::{
    Board, ClockLimit, Colour, DoubleMills, FromMills, FullBoard, Hands, LaskerFlying, SwingBack,
};

/// The men that two mills take, whether a man swings between them or closes both.
pub(crate) const MEN_IN_TWO_MILLS: usize = 5;

/// The rules of one game. [`RuleOptions`](crate::RuleOptions) makes any that the constants do not
/// name.
///
/// ```
/// use merels_rules::{Colour, RuleOptions, Rules};
///
/// assert_eq!(Rules::NINE.men(Colour::White), 9);
/// let mut options = RuleOptions::default();
/// options.lasker = Some(true);
/// let lasker = options.resolve(None)?;
/// assert_eq!(lasker.to_string(), "ten men with flying (Lasker morris)");
/// assert_eq!("Ten men with flying (Lasker morris)".parse(), Ok(lasker));
/// # Ok::<(), merels_rules::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rules {
    pub(crate) board: Board,
    pub(crate) flying: bool,
    pub(crate) men: Hands,
    pub(crate) lasker: bool,
    pub(crate) lasker_flying: LaskerFlying,
    pub(crate) from_mills: FromMills,
    pub(crate) double_mills: DoubleMills,
    pub(crate) swing_back: SwingBack,
    pub(crate) full_board: FullBoard,
    pub(crate) clock_limit: ClockLimit,
    pub(crate) endgame_clock: ClockLimit,
}

impl Rules {
    /// Six men's morris, without flying.
    pub const SIX: Self = Self::usual(Board::Six);
    /// Nine men's morris, with flying.
    pub const NINE: Self = Self::usual(Board::Nine);
    /// Twelve men's morris, with flying.
    pub const TWELVE: Self = Self::usual(Board::Twelve);

    /// The game that `board` is named for. With `flying`, a side that is down to three men may move
    /// to any empty point.
    pub const fn new(board: Board, flying: bool) -> Self {
        Self {
            board,
            flying,
            men: Hands::usual(board),
            lasker: false,
            lasker_flying: LaskerFlying::AnyHand,
            from_mills: FromMills::LastResort,
            double_mills: DoubleMills::One,
            swing_back: SwingBack::Free,
            full_board: FullBoard::Draw,
            clock_limit: ClockLimit::USUAL,
            endgame_clock: ClockLimit::NONE,
        }
    }

    /// The game as it is usually played on `board`: with flying, except for six men.
    pub const fn usual(board: Board) -> Self {
        Self::new(board, !matches!(board, Board::Six))
    }

    /// The six rule sets of [`Rules::new`]: each board, with and without flying.
    pub fn all() -> impl Iterator<Item = Self> {
        Board::ALL
            .into_iter()
            .flat_map(|board| [true, false].map(|flying| Self::new(board, flying)))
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

    /// The men that both sides start with.
    #[inline]
    pub const fn hands(self) -> Hands {
        self.men
    }

    /// The men that `colour` starts with.
    #[inline]
    pub const fn men(self, colour: Colour) -> usize {
        self.men.of(colour)
    }

    /// Whether a side with men in hand may slide instead of placing one, as in Lasker morris.
    #[inline]
    pub const fn lasker(self) -> bool {
        self.lasker
    }

    /// When three men fly in Lasker morris.
    #[inline]
    pub const fn lasker_flying(self) -> LaskerFlying {
        self.lasker_flying
    }

    /// When a man in a mill may be taken.
    #[inline]
    pub const fn from_mills(self) -> FromMills {
        self.from_mills
    }

    /// How many men a move takes that closes several mills.
    #[inline]
    pub const fn double_mills(self) -> DoubleMills {
        self.double_mills
    }

    /// Whether a man may swing straight back into the mill that he has left.
    #[inline]
    pub const fn swing_back(self) -> SwingBack {
        self.swing_back
    }

    /// Whether a side with so many men on the `board` and in `hand` can be under a ban.
    #[inline]
    pub const fn may_ban(self, board: usize, hand: u8) -> bool {
        matches!(self.swing_back, SwingBack::Banned)
            && board >= MEN_IN_TWO_MILLS
            && self.lets_slide(hand)
    }

    /// How a game ends when every point is taken.
    #[inline]
    pub const fn full_board(self) -> FullBoard {
        self.full_board
    }

    /// The plies without a capture or placement after which the game is drawn, unless
    /// [`Rules::endgame_clock`] applies.
    #[inline]
    pub const fn clock_limit(self) -> ClockLimit {
        self.clock_limit
    }

    /// The shorter limit for as long as either side has three men, or [`ClockLimit::NONE`].
    #[inline]
    pub const fn endgame_clock(self) -> ClockLimit {
        self.endgame_clock
    }

    /// The limit while the sides have so many `men`, those in hand counted. Only a capture changes
    /// it, and that restarts the clock.
    #[inline]
    pub fn clock_limit_with(self, men: [usize; 2]) -> ClockLimit {
        if self.endgame_clock != ClockLimit::NONE && men.contains(&3) {
            self.shortest_clock()
        } else {
            self.clock_limit
        }
    }

    /// The least limit that the game may come to. A win in no more plies than that, with as many
    /// left on the clock, is in time however it goes.
    #[inline]
    pub fn shortest_clock(self) -> ClockLimit {
        self.clock_limit.min(self.endgame_clock)
    }

    /// Whether the game has a clock at all.
    #[inline]
    pub const fn has_clock(self) -> bool {
        self.clock_limit.plies().is_some()
    }

    /// The same game without a clock.
    #[must_use]
    pub const fn without_clock(self) -> Self {
        Self {
            clock_limit: ClockLimit::NONE,
            endgame_clock: ClockLimit::NONE,
            ..self
        }
    }

    /// The same game, in which a man may swing straight back.
    #[must_use]
    pub const fn without_ban(self) -> Self {
        Self {
            swing_back: SwingBack::Free,
            ..self
        }
    }

    /// Whether a side with so many men in `hand` may move one on the board.
    #[inline]
    pub const fn lets_slide(self, hand: u8) -> bool {
        hand == 0 || self.lasker
    }

    /// Whether a side with so many men on the `board` and in `hand` may move one to any empty
    /// point.
    #[inline]
    pub const fn lets_fly(self, board: usize, hand: u8) -> bool {
        let may_have_hand = self.lasker && matches!(self.lasker_flying, LaskerFlying::AnyHand);
        self.flying && board + hand as usize == 3 && (hand == 0 || may_have_hand)
    }

    /// The same game, in which each option that the others leave without effect has its usual
    /// value. So one game has one name.
    pub(crate) fn simplified(mut self) -> Self {
        if !self.lasker || !self.flying {
            self.lasker_flying = LaskerFlying::AnyHand;
        }
        if !self.has_clock() || self.endgame_clock >= self.clock_limit {
            self.endgame_clock = ClockLimit::NONE;
        }
        self
    }

    /// The rules that bear on the table for so many men on the `board` and in `hand`.
    ///
    /// Each option that can make no difference from there on is set to its usual value. Two games
    /// that come to the same rules in this way share that table.
    #[inline]
    #[must_use]
    pub fn bearing_on(self, board: [u8; 2], hand: [u8; 2], heeds_clock: bool) -> Self {
        let usual = Self::new(self.board, self.flying);
        let totals = [0, 1].map(|side| usize::from(board[side]) + usize::from(hand[side]));
        let men = totals[0] + totals[1];
        let has_two_mills = |side: usize| totals[side] >= MEN_IN_TWO_MILLS;
        // Without diagonals, a man slides in along one of his two lines, and so leaves it open.
        let closes_two =
            |side| has_two_mills(side) && (hand[side] > 0 || self.board == Board::Twelve);
        Self {
            men: usual.men,
            double_mills: if closes_two(0) || closes_two(1) {
                self.double_mills
            } else {
                usual.double_mills
            },
            swing_back: if has_two_mills(0) || has_two_mills(1) {
                self.swing_back
            } else {
                usual.swing_back
            },
            lasker: self.lasker && hand != [0, 0],
            full_board: if men == self.board.points().len() {
                self.full_board
            } else {
                usual.full_board
            },
            clock_limit: if heeds_clock {
                self.clock_limit
            } else {
                usual.clock_limit
            },
            endgame_clock: if heeds_clock {
                self.endgame_clock
            } else {
                usual.endgame_clock
            },
            ..self
        }
        .simplified()
    }

    /// Whether the rule for a full board can ever apply.
    pub fn can_fill_board(self) -> bool {
        self.hands().total() == self.board().points().len()
    }
}

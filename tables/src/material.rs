//! Which tables there are, and what they are called.

use crate::{Metric, Ring};
use merels_rules::{Board, Colour, Points, Position, PositionError, Rules, Side};
use std::{fmt, path::PathBuf};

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
        Self { mover: position.mover().men, waiter: position.waiter().men }
    }

    /// The same men with the other side to move.
    #[inline]
    #[must_use]
    pub fn swapped(self) -> Self {
        Self { mover: self.waiter, waiter: self.mover }
    }

    /// The outer, middle and inner ring. The six-men board counts as having an empty middle ring.
    #[inline(always)]
    pub(crate) fn rings(self, board: Board) -> [Ring; 3] {
        let (mover, waiter) = (self.mover.rings(), self.waiter.rings());
        let ring = |ring: usize| Ring::new([mover[ring], waiter[ring]]);
        if board == Board::Six { [ring(0), Ring::default(), ring(1)] } else { [ring(0), ring(1), ring(2)] }
    }

    /// The inverse of [`Men::rings`].
    #[inline(always)]
    pub(crate) fn from_rings(board: Board, [outer, middle, inner]: [Ring; 3]) -> Self {
        let [a, b, c] = if board == Board::Six { [outer, inner, middle] } else { [outer, middle, inner] };
        let (a, b, c) = (a.men(), b.men(), c.men());
        Self { mover: Points::from_rings([a[0], b[0], c[0]]), waiter: Points::from_rings([a[1], b[1], c[1]]) }
    }
}

/// How many men are on the board and in hand, the mover's first. Each material has one table.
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
        let (mover, waiter) = (position.mover(), position.waiter());
        Self { board: [mover.men.len() as u8, waiter.men.len() as u8], hand: [mover.hand, waiter.hand] }
    }

    /// The material of a table of the movement phase.
    pub const fn movement(movers: u8, waiters: u8) -> Self {
        Self { board: [movers, waiters], hand: [0, 0] }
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

    /// How many men have been placed on `board`.
    pub fn ply(self, board: Board) -> usize {
        (2 * board.men()).saturating_sub(usize::from(self.hand[0]) + usize::from(self.hand[1]))
    }

    /// The material after a move that captures nothing.
    #[must_use]
    pub fn after_quiet(self) -> Self {
        let placed = u8::from(self.is_placement());
        Self {
            board: [self.board[1], self.board[0].saturating_add(placed)],
            hand: [self.hand[1], self.hand[0] - placed],
        }
    }

    /// The material after a capture, unless there can be none, or it ends the game.
    pub fn after_capture(self) -> Option<Self> {
        let Self { board: [victims, takers], hand } = self.after_quiet();
        let goes_on = takers >= 3 && victims > 0 && victims.saturating_add(hand[0]) > 3;
        goes_on.then(|| Self { board: [victims - 1, takers], hand })
    }

    /// The position in which `men` have these hands. White is the side that placed first, or else the mover.
    ///
    /// # Errors
    /// If that is no valid position.
    #[inline]
    pub fn position(self, rules: Rules, men: Men) -> Result<Position, PositionError> {
        let turn = if self.hand[0] > self.hand[1] { Colour::Black } else { Colour::White };
        let [mover, waiter] = self.hand;
        Position::new(rules, turn, Side { men: men.mover, hand: mover }, Side { men: men.waiter, hand: waiter })
    }

    /// Every material on `board` in which both sides have three men or more: movement first, then by ply, backward.
    pub fn all(board: Board) -> impl Iterator<Item = Self> {
        let men = board.men() as u8;
        (0..=2 * men).flat_map(move |unplaced| {
            let hand = [unplaced.div_ceil(2), unplaced / 2];
            // A side's first capture comes with its third man at the earliest.
            let most_lost =
                move |side: usize| if unplaced == 0 { men } else { (men - hand[1 - side]).saturating_sub(2) };
            let on_board = move |side: usize| {
                let placed = men - hand[side];
                placed.saturating_sub(most_lost(side)).max(3u8.saturating_sub(hand[side]))..=placed
            };
            on_board(0).flat_map(move |m| on_board(1).map(move |w| Self { board: [m, w], hand }))
        })
    }

    /// Whether a solve keeps this table. The values of the other placement plies are found by search.
    pub fn is_stored(self, board: Board) -> bool {
        match board {
            _ if !self.is_placement() => self.men().iter().sum::<usize>() < board.points().len(),
            Board::Six => true,
            Board::Nine => matches!(self.ply(board), 0..=9 | 13),
            Board::Twelve => matches!(self.ply(board), 0..=9 | 13 | 18),
        }
    }
}

impl fmt::Display for Material {
    /// `7v6` in movement, and `4+5v3+5` with men in hand.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { board: [movers, waiters], hand: [mover_hand, waiter_hand] } = *self;
        match mover_hand {
            0 => f.pad(&format!("{movers}v{waiters}")),
            _ => f.pad(&format!("{movers}+{mover_hand}v{waiters}+{waiter_hand}")),
        }
    }
}

/// A key by which positions that lie close together in the tables sort close together.
pub fn locality(position: &Position) -> impl Ord + Send + use<> {
    let [outer, middle, inner] = Men::of(position).rings(position.board());
    let (middle, symmetry) = middle.leader();
    let [rows, columns] = [outer, inner].map(|ring| (ring.counts(), ring.image(symmetry)));
    (position.rules(), Material::of(position), middle, rows.min(columns))
}

/// The tables of one rule set in one metric.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TableSet {
    /// The rules.
    pub rules: Rules,
    /// What its depths count.
    pub metric: Metric,
}

impl TableSet {
    /// The name of its folder, such as `nine` or `twelve-no-flying-clock`.
    pub fn name(self) -> String {
        let men = ["six", "nine", "twelve"][self.rules.board() as usize];
        self.differences().fold(men.to_owned(), |name, difference| format!("{name}-{difference}"))
    }

    /// The command-line options that select it, each after a blank.
    pub fn options(self) -> String {
        let board = self.rules.board();
        let men = if board == Board::Nine { String::new() } else { format!(" --men {}", board.men()) };
        self.differences().fold(men, |options, difference| format!("{options} --{difference}"))
    }

    /// How it departs from the usual game on its board.
    fn differences(self) -> impl Iterator<Item = &'static str> {
        let flying = if self.rules.flying() { "flying" } else { "no-flying" };
        let unusual = self.rules != Rules::usual(self.rules.board());
        unusual.then_some(flying).into_iter().chain((self.metric == Metric::ToCapture).then_some("clock"))
    }

    /// Its table of `material`.
    pub const fn table(self, material: Material) -> TableId {
        TableId { set: self, material }
    }

    /// The tables that a whole solve leaves, in the order of [`Material::all`].
    pub fn stored(self) -> impl Iterator<Item = TableId> {
        let board = self.rules.board();
        Material::all(board).filter(move |material| material.is_stored(board)).map(move |material| self.table(material))
    }
}

impl fmt::Display for TableSet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}, {}", self.rules, self.metric)
    }
}

/// Names one table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TableId {
    /// Its rules and metric.
    pub set: TableSet,
    /// Its men.
    pub material: Material,
}

impl TableId {
    /// Where its file lies within a folder of tables.
    pub fn path(self) -> PathBuf {
        [self.set.name(), format!("{}.merels", self.material)].iter().collect()
    }

    pub(crate) fn board(self) -> Board {
        self.set.rules.board()
    }
}

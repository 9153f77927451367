//! Points and actions as numbers, as OpenSpiel has them.
//!
//! The points count from 0 in the order of the position text. An action below their count places a
//! man on that point, or captures there after a mill. `points + points * from + to` slides or
//! flies. So each capture is an action of its own.

use merels_rules::{Board, Move, Point, Points, Position, Swing};
use merels_tables::simd::for_each_bit;
use std::sync::LazyLock;

/// The actions of the largest board.
const MOST_ACTIONS: usize = 24 + 24 * 24;

/// The points of one board by their number, and the other way round.
struct Numbering {
    points: Vec<Point>,
    /// By a point's index.
    numbers: [u8; 24],
}

impl Numbering {
    fn new(board: Board) -> Self {
        let points = board.ranks().concat();
        let mut numbers = [0; 24];
        for (number, point) in (0..).zip(&points) {
            numbers[point.index()] = number;
        }
        Self { points, numbers }
    }

    #[inline]
    fn of(board: Board) -> &'static Self {
        // The boards of nine and twelve men have the same points.
        static BOTH: LazyLock<[Numbering; 2]> =
            LazyLock::new(|| [Board::Six, Board::Nine].map(Numbering::new));
        &BOTH[usize::from(board != Board::Six)]
    }

    #[inline]
    fn number(&self, point: Point) -> usize {
        self.numbers[point.index()].into()
    }

    #[inline]
    fn action(&self, play: Move) -> Action {
        let row = play.from.map_or(0, |from| 1 + self.number(from));
        Action(row * self.points.len() + self.number(play.to))
    }
}

/// The points of `board`, by their number.
#[inline]
pub fn points(board: Board) -> impl Iterator<Item = Point> {
    Numbering::of(board).points.iter().copied()
}

/// A placement, a slide or a capture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Action(usize);

impl Action {
    /// How many numbers `board` has for actions: the width of a mask.
    pub fn count(board: Board) -> usize {
        board.points().len() * (1 + board.points().len())
    }

    /// The action that begins `play`.
    pub fn of(board: Board, play: Move) -> Self {
        Numbering::of(board).action(play)
    }

    /// The action that takes the man on `victim`.
    pub fn capture(board: Board, victim: Point) -> Self {
        Self(Numbering::of(board).number(victim))
    }

    /// Its number, which is its place in a mask.
    pub fn number(self) -> usize {
        self.0
    }
}

/// The move that begins with the action numbered `first`, and goes on with these `captures`. It
/// need not be legal. Gives `None` if the board has no such action, or no move so many captures.
pub fn move_of(board: Board, first: usize, captures: &[usize]) -> Option<Move> {
    let count = board.points().len();
    let point = |number| points(board).nth(number);
    let from = match first / count {
        0 => None,
        origin => Some(point(origin - 1)?),
    };
    let mut play = Move::new(board, from, point(first % count)?);
    for &victim in captures {
        play = play.taking(point(victim)?);
    }
    (captures.len() <= Move::MOST_CAPTURES).then_some(play)
}

/// The action that each of the `bans` forbids, or -1 where there is none.
pub fn of_bans(board: Board, bans: [Option<Swing>; 2]) -> [i16; 2] {
    bans.map(|ban| ban.map_or(-1, |ban| Action::of(board, ban.on(board)).0 as i16))
}

/// A set of actions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Actions([u64; MOST_ACTIONS.div_ceil(64)]);

impl Actions {
    /// Those that begin a legal move.
    pub fn that_begin(position: &Position) -> Self {
        let numbering = Numbering::of(position.board());
        let mut actions = Self::default();
        position.for_each_move(|legal| actions.insert(numbering.action(legal)));
        actions
    }

    /// Those that take one of the `victims`.
    pub fn that_take(board: Board, victims: Points) -> Self {
        let mut actions = Self::default();
        for victim in victims {
            actions.insert(Action::capture(board, victim));
        }
        actions
    }

    /// Adds an action.
    pub fn insert(&mut self, Action(number): Action) {
        self.0[number / 64] |= 1 << (number % 64);
    }

    /// Whether it has an action.
    pub fn contains(&self, Action(number): Action) -> bool {
        self.has_number(number)
    }

    /// Whether it has an action with this `number`, which may be any.
    pub fn has_number(&self, number: usize) -> bool {
        let word = self.0.get(number / 64);
        word.is_some_and(|word| word >> (number % 64) & 1 != 0)
    }

    /// Calls `visit` with each of their numbers, in order.
    #[inline]
    pub fn for_each_number(&self, mut visit: impl FnMut(usize)) {
        for (nth, &word) in self.0.iter().enumerate() {
            for_each_bit(word, |bit| visit(64 * nth + bit));
        }
    }

    /// Their numbers, in order.
    pub fn numbers(&self) -> Vec<usize> {
        let mut numbers = Vec::new();
        self.for_each_number(|number| numbers.push(number));
        numbers
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn actions_have_openspiels_numbers() {
        let number =
            |text| Action::of(Board::Nine, Move::parse(text, Board::Nine).unwrap()).number();
        assert_eq!(
            ["a7", "d6", "g1", "a7-d7", "b6-b4", "g1-d1"].map(number),
            [0, 4, 23, 25, 106, 598]
        );
        assert_eq!(Board::ALL.map(Action::count), [272, 600, 600]);
    }

    #[test]
    fn every_number_and_no_other_is_a_move() {
        for board in Board::ALL {
            for number in 0..Action::count(board) {
                assert_eq!(
                    Action::of(board, move_of(board, number, &[]).unwrap()).number(),
                    number
                );
            }
            assert_eq!(move_of(board, Action::count(board), &[]), None);
            assert_eq!(move_of(board, 0, &[board.points().len()]), None);
        }
    }
}

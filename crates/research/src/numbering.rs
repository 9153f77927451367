//! Points and actions as numbers, as OpenSpiel has them.
//!
//! The points count from 0 in the order of the position text. An action below their count places a
//! man on that point, or captures there after a mill. `points + points * from + to` slides or
//! flies. So each capture is an action of its own.

use merels_rules::{Board, Move, Point, Points, Position, Swing};
use merels_tables::simd::for_each_bit;
use std::array::from_fn;
use std::sync::LazyLock;

/// The actions of the largest board.
const MOST_ACTIONS: usize = 24 + 24 * 24;

/// The bits of each byte, the lowest first. Eight flags at a time spare a mask any branch.
const FLAGS: [[bool; 8]; 256] = {
    let mut flags = [[false; 8]; 256];
    let mut place = 0;
    while place < 256 * 8 {
        let (byte, bit) = (place / 8, place % 8);
        flags[byte][bit] = byte >> bit & 1 != 0;
        place += 1;
    }
    flags
};

/// The points of one board by their number, and the other way round.
struct Numbering {
    points: Vec<Point>,
    /// By a point's index.
    numbers: [u8; 24],
    /// For each of [`Points::rings`], a bit at the number of each of its points.
    bits_of_rings: [[u32; 256]; 3],
}

impl Numbering {
    fn new(board: Board) -> Self {
        let points = board.ranks().concat();
        let mut numbers = [0; 24];
        for (number, point) in (0..).zip(&points) {
            numbers[point.index()] = number;
        }
        let bits_of = |ring: usize, filling: usize| {
            let places = (0..8).filter(|&place| FLAGS[filling][place]);
            places.fold(0, |bits, place| bits | 1 << numbers[8 * ring + place])
        };
        Self {
            points,
            numbers,
            bits_of_rings: from_fn(|ring| from_fn(|filling| bits_of(ring, filling))),
        }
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

    /// A bit at the number of each of the `points`.
    #[inline]
    fn bits(&self, points: Points) -> u32 {
        let rings = self.bits_of_rings.iter().zip(points.rings());
        rings.fold(0, |all, (bits, filling)| all | bits[usize::from(filling)])
    }

    /// The number of the first action that moves the man on `from`, or places one.
    #[inline]
    fn first_from(&self, from: Option<Point>) -> usize {
        from.map_or(0, |from| 1 + self.number(from)) * self.points.len()
    }

    #[inline]
    fn action(&self, play: Move) -> Action {
        Action(self.first_from(play.from) + self.number(play.to))
    }
}

/// For each number, whether its point is one of these `points` of `board`.
#[inline]
pub fn flags(board: Board, points: Points) -> [bool; 24] {
    let bytes = Numbering::of(board).bits(points).to_le_bytes();
    let mut flags = [false; 24];
    for (eight, byte) in flags.as_chunks_mut().0.iter_mut().zip(bytes) {
        *eight = FLAGS[usize::from(byte)];
    }
    flags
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
#[inline]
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
        let mut actions = Self::default();
        actions.set_to_those_of(position);
        actions
    }

    /// As [`Actions::that_begin`], in place. A copy would wait for the words that were just written.
    pub fn set_to_those_of(&mut self, position: &Position) {
        let numbering = Numbering::of(position.board());
        *self = Self::default();
        position.for_each_reach(|from, targets| {
            self.insert_bits(numbering.first_from(from), numbering.bits(targets));
        });
    }

    /// Adds an action for each of the `bits`, of which the lowest stands for the number `first`.
    #[inline]
    fn insert_bits(&mut self, first: usize, bits: u32) {
        let shifted = u128::from(bits) << (first % 64);
        self.0[first / 64] |= shifted as u64;
        if let Some(next) = self.0.get_mut(first / 64 + 1) {
            *next |= (shifted >> 64) as u64;
        }
    }

    /// Those that take one of the `victims`.
    pub fn that_take(board: Board, victims: Points) -> Self {
        let mut actions = Self::default();
        actions.insert_bits(0, Numbering::of(board).bits(victims));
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

    /// Appends a flag for each action of `board`, eight at a time. Every board has a multiple of eight.
    #[inline]
    pub fn append_flags(&self, board: Board, mask: &mut Vec<[bool; 8]>) {
        let end = mask.len() + Action::count(board) / 8;
        // Whole words need no loop over their bytes, and what they add too much is cut off.
        for word in &self.0[..Action::count(board).div_ceil(64)] {
            let bytes = word.to_le_bytes();
            let flags: [_; 8] = from_fn(|nth| FLAGS[usize::from(bytes[nth])]);
            mask.extend_from_slice(&flags);
        }
        mask.truncate(end);
    }

    /// Their numbers, in order.
    pub fn numbers(&self) -> Vec<usize> {
        let mut numbers = Vec::new();
        for (nth, &word) in self.0.iter().enumerate() {
            for_each_bit(word, |bit| numbers.push(64 * nth + bit));
        }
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

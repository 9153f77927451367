//! The orders in which other programs count the points of the large board.

use crate::{Board, Point};

/// Our number for each point of a FEN: the inner ring first, each clockwise from its top middle.
pub const FEN_ORDER: [usize; 24] = [
    17, 18, 19, 20, 21, 22, 23, 16, 9, 10, 11, 12, 13, 14, 15, 8, 1, 2, 3, 4, 5, 6, 7, 0,
];

/// The number of the first of those in a FEN without `ids:nodes`. With it, they count from 0.
pub const FIRST_OLD_POINT: usize = 8;

/// The point with this number, counted from 0 and rank by rank from the top left.
pub fn by_rank(number: usize) -> Option<Point> {
    let mut points = Board::Nine.ranks().iter().copied().flatten();
    points.nth(number).copied()
}

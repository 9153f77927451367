//! What the network is told of a position. The trainer, `examples/train.rs`, includes this file
//! too.

use super::features::{self, FEATURES};
use merels_rules::{Board, Points, Position};
use std::sync::LazyLock;

const POINTS: usize = 24;
const LINES: usize = 16;
/// Each side's men, the points on which it threatens a mill, and those on which it would threaten
/// two.
const FOR_POINTS: usize = 3 * POINTS;
/// Each line that only one side has men on, by how many those are.
const FOR_LINES: usize = 3 * LINES;
const FOR_SIDE: usize = FOR_POINTS + FOR_LINES + FEATURES;
/// The men in both hands together, from none to eighteen.
const HANDS: usize = 19;

pub const INPUTS: usize = 2 * FOR_SIDE + HANDS;
/// The units of the first layer and of the second.
pub const WIDE: usize = 128;
pub const NARROW: usize = 24;
/// A weight of 1, as the file has it.
pub const ONE: i32 = 256;
/// What one unit of log-odds is worth in an evaluation.
pub const SCALE: i32 = 20;

static MILL_LINES: LazyLock<Vec<Points>> = LazyLock::new(|| Board::Nine.mill_lines().collect());

/// Whether `input` is a count. Any other is 0 or 1.
pub fn is_count(input: usize) -> bool {
    input < 2 * FOR_SIDE && input % FOR_SIDE >= FOR_POINTS + FOR_LINES
}

/// Gives `add` the number and the value of each input that is not 0.
#[inline]
pub fn for_each(position: &Position, mut add: impl FnMut(usize, i16)) {
    let mover = position.mover();
    let waiter = position.waiter();
    for (first, side, other) in [(0, mover, waiter), (FOR_SIDE, waiter, mover)] {
        let mut begun = Points::EMPTY;
        let mut forks = Points::EMPTY;
        for (nth, &line) in MILL_LINES.iter().enumerate() {
            let men = (line & side.men).len();
            if men > 0 && (line & other.men).is_empty() {
                add(first + FOR_POINTS + 3 * nth + men - 1, 1);
                if men == 1 {
                    forks = forks | (begun & line);
                    begun = begun | line;
                }
            }
        }
        let planes = [side.men, position.threats(side), forks - side.men];
        for (plane, points) in planes.into_iter().enumerate() {
            for point in points {
                add(first + plane * POINTS + point.index(), 1);
            }
        }
        for (feature, count) in features::count(position, side).into_iter().enumerate() {
            if count != 0 {
                add(first + FOR_POINTS + FOR_LINES + feature, count);
            }
        }
    }
    add(2 * FOR_SIDE + usize::from(mover.hand + waiter.hand), 1);
}

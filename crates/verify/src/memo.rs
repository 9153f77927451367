//! Answers that a search has found, one for each symmetry class, shared between threads in a fixed
//! amount of memory.

use crate::goal::Goal;
use merels_rules::{Board, Position};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// A bit in each of the six rings that two sides' men take, the mover's in the low half.
const EVERY_RING: u64 = 0x0101_0101_0101;
const OUTER_RINGS: u64 = 0x0000_FF00_00FF;
/// A class in base 3 fits so many bits.
const CLASS_BITS: u32 = 39;
const GOAL_BITS: u32 = 13;

/// By the men on a ring: their bits, read as digits in base 3.
const BASE_THREE: [u64; 256] = {
    let mut table = [0; 256];
    let mut men = 1;
    while men < 256 {
        table[men] = 3 * table[men >> 1] + (men & 1) as u64;
        men += 1;
    }
    table
};

fn rotated(men: u64, points: u32) -> u64 {
    let wrapping = EVERY_RING * ((1 << points) - 1);
    ((men << points) & !wrapping & (EVERY_RING * 0xFF)) | ((men >> (8 - points)) & wrapping)
}

/// The least of the sixteen images of a position's men.
fn class(position: &Position) -> u64 {
    let men =
        u64::from(position.waiter().men.bits()) << 24 | u64::from(position.mover().men.bits());
    let to_inner = if position.board() == Board::Six {
        8
    } else {
        16
    };
    let exchanged = |men: u64| {
        let differences = (men ^ (men >> to_inner)) & OUTER_RINGS;
        men ^ differences ^ (differences << to_inner)
    };
    let mirrored = rotated(men.reverse_bits().swap_bytes(), 1);
    let turns = |men: u64| [men, rotated(men, 2), rotated(men, 4), rotated(men, 6)];
    [men, mirrored, exchanged(men), exchanged(mirrored)]
        .into_iter()
        .flat_map(turns)
        .fold(men, u64::min)
}

/// A position, up to symmetry, and a goal. Nothing is hashed away, so two questions are never
/// confused.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Question(u64);

impl Question {
    /// Stands for every question about a position with a ban. No answer to it is kept.
    const UNKEPT: Self = Self(0);

    pub fn new(position: &Position, goal: Goal) -> Self {
        if position.has_ban() {
            return Self::UNKEPT;
        }
        let [a, b, c, x, y, z, ..] = class(position)
            .to_le_bytes()
            .map(|men| BASE_THREE[usize::from(men)]);
        let class = ((a + 2 * x) * 6561 + b + 2 * y) * 6561 + c + 2 * z;
        // The men in both hands come first, so that of two questions the lesser is from later in
        // the game.
        let mover = u64::from(position.mover().hand);
        let waiter = u64::from(position.waiter().hand);
        let hands = (mover + waiter) << 4 | mover;
        // The lowest bit is left for the answer.
        Self(((hands << GOAL_BITS | goal.code()) << CLASS_BITS | class) << 1)
    }
}

/// One cache line of answered questions.
#[derive(Default)]
#[repr(align(64))]
struct Bucket([AtomicU64; 8]);

/// It may forget an answer, which costs time only.
pub struct Memo {
    buckets: Vec<Bucket>,
}

impl Memo {
    pub fn new(bytes: usize) -> Self {
        Self {
            buckets: std::iter::repeat_with(Bucket::default)
                .take(bytes.div_ceil(size_of::<Bucket>()))
                .collect(),
        }
    }

    fn bucket(&self, Question(question): Question) -> &[AtomicU64; 8] {
        let hash = (question ^ (question >> 29)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        &self.buckets[((u128::from(hash) * self.buckets.len() as u128) >> 64) as usize].0
    }

    pub fn get(&self, question: Question) -> Option<bool> {
        if question == Question::UNKEPT {
            return None;
        }
        let mut entries = self
            .bucket(question)
            .iter()
            .map(|entry| entry.load(Relaxed));
        entries
            .find(|entry| entry & !1 == question.0)
            .map(|entry| entry & 1 != 0)
    }

    /// Takes an empty place, or else that of an answer from late in the game, which is the cheapest
    /// to find again.
    pub fn insert(&self, question: Question, answer: bool) {
        let place = self
            .bucket(question)
            .iter()
            .min_by_key(|entry| entry.load(Relaxed));
        if let Some(entry) = place
            && question != Question::UNKEPT
        {
            entry.store(question.0 | u64::from(answer), Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::random_position;
    use merels_rules::{Colour, Points, Rules, Side};
    use merels_tables::Material;
    use std::collections::HashSet;

    /// The sixteen images, worked out from the points' places on the drawn board.
    fn images(position: &Position) -> Vec<Position> {
        let board = position.board();
        let last = position.board().width() - 1;
        let image = |number: usize, men: Points| -> Points {
            men.filter_map(|point| {
                let ring = point.index() / 8;
                let rings = board.points().len() / 8;
                let ring = if number & 8 == 0 {
                    ring
                } else {
                    rings - 1 - ring
                };
                let (x, y) =
                    board.coordinates(merels_rules::Point::new(8 * ring + point.index() % 8)?);
                let (x, y) = if number & 4 == 0 { (x, y) } else { (y, x) };
                board.point_at(
                    if number & 2 == 0 { x } else { last - x },
                    if number & 1 == 0 { y } else { last - y },
                )
            })
            .collect()
        };
        let side = |number, side: Side| Side {
            men: image(number, side.men),
            ..side
        };
        let turned = |n| {
            Position::new(
                position.rules(),
                Colour::White,
                side(n, position.mover()),
                side(n, position.waiter()),
            )
        };
        (0..16).map(|number| turned(number).unwrap()).collect()
    }

    #[test]
    fn a_class_is_the_least_image() {
        let mut random = fastrand::Rng::with_seed(1);
        for rules in [Rules::SIX, Rules::NINE] {
            for _ in 0..500 {
                let images = images(&random_position(
                    rules,
                    Material::movement(5, 4),
                    &mut random,
                ));
                let bits = |p: &Position| {
                    u64::from(p.waiter().men.bits()) << 24 | u64::from(p.mover().men.bits())
                };
                let least = images.iter().map(bits).min().unwrap();
                assert_eq!(
                    images.iter().map(class).collect::<HashSet<_>>(),
                    HashSet::from([least])
                );
            }
        }
    }

    #[test]
    fn a_full_memo_forgets_but_never_errs() {
        let memo = Memo::new(256);
        let mut random = fastrand::Rng::with_seed(2);
        let positions: Vec<_> = (0..200)
            .map(|_| random_position(Rules::NINE, Material::movement(9, 9), &mut random))
            .collect();
        let question = |position| Question::new(position, Goal::DRAW);
        for (nth, position) in positions.iter().enumerate() {
            memo.insert(question(position), nth % 2 == 0);
        }
        let kept: Vec<_> = positions
            .iter()
            .enumerate()
            .filter_map(|(nth, p)| Some((nth, memo.get(question(p))?)))
            .collect();
        assert_eq!(kept.len(), 32);
        assert!(kept.iter().all(|&(nth, answer)| answer == (nth % 2 == 0)));
        assert!(
            positions
                .iter()
                .all(|position| memo.get(Question::new(position, Goal::ANYTHING)).is_none())
        );
    }
}

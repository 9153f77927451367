//! The ways in which one side's men can stand, up to symmetry.
//!
//! Whether a side can swing, or close two mills at once, depends on its own men and on one empty
//! point. So the positions with such a move are found formation by formation, with the other side's
//! men on the remaining points in every way.

use merels_rules::{Board, Point, Points, Swing, Symmetry};
use std::array::from_fn;
use std::sync::OnceLock;

const POINTS: usize = 24;
const MOST_MEN: usize = 12;
/// A set of points is numbered by its two halves.
const HALF: usize = POINTS / 2;

/// By the number of a point: that of its image.
pub(crate) type Turn = [u8; POINTS];

/// One side's men: the least of their images.
pub struct Formation {
    /// Where they stand.
    pub men: Points,
    /// Whether any symmetry but the first keeps them in place.
    pub(crate) is_symmetric: bool,
    /// By point: how many points before it have none of these men.
    pub(crate) places: [u8; POINTS],
    /// The swings of all earlier formations.
    pub(crate) swings_before: u32,
    swings: Box<[Swing]>,
}

impl Formation {
    /// The swings that its men have, if the other side is not in their way.
    #[inline]
    pub fn swings(&self) -> &[Swing] {
        &self.swings
    }
}

/// All formations of so many men on one board.
pub struct Formations {
    board: Board,
    all: Vec<Formation>,
    /// By the [number](Self::number) of some men: sixteen times the place of their formation, and
    /// a symmetry that leads there.
    directory: Vec<u32>,
    /// By the upper half of some men: how many sets have a lesser one.
    starts: Vec<u32>,
    pub(crate) ranks: &'static [u16],
    /// By symmetry.
    pub(crate) turns: [Turn; 16],
}

/// The ways to choose `count` of so many `things`.
pub fn ways(things: usize, count: usize) -> usize {
    if count > things {
        return 0;
    }
    (0..count).fold(1, |ways, nth| ways * (things - nth) / (nth + 1))
}

/// By a set of up to 18 things: how many lesser sets have as many.
fn ranks() -> &'static [u16] {
    const THINGS: usize = 18;
    static RANKS: OnceLock<Vec<u16>> = OnceLock::new();
    RANKS.get_or_init(|| {
        let mut counts = [0; THINGS + 1];
        let rank = |set: u32| {
            let count = &mut counts[set.count_ones() as usize];
            *count += 1;
            *count - 1
        };
        (0..1 << THINGS).map(rank).collect()
    })
}

/// Every set of `count` of these `points`, in increasing order.
#[inline]
pub fn choices(points: Points, count: usize) -> impl Iterator<Item = Points> {
    let all = points.bits();
    let mut lowest = [0; POINTS + 1];
    for (nth, point) in points.enumerate() {
        lowest[nth + 1] = lowest[nth] | Points::from(point).bits();
    }
    let first = (count <= points.len()).then(|| lowest[count]);
    let next = move |&set: &u32| {
        // The lowest run of men gives one to the next free point, and the rest start afresh.
        let carried = (set | !all).wrapping_add(set & set.wrapping_neg()) & all;
        (carried > set).then(|| carried | lowest[(set & !carried).count_ones() as usize - 1])
    };
    std::iter::successors(first, next).filter_map(Points::from_bits)
}

/// What the formations agree in whose positions lie in the same patches of a grid.
fn family(board: Board, men: Points) -> [u8; 3] {
    let least = |ring| {
        (0..8).fold(ring, |least: u8, nth| {
            least.min(Symmetry::numbered(nth).of_ring(ring))
        })
    };
    let [outer, middle, inner] = men.rings().map(least);
    let (middle, inner) = if board == Board::Six {
        (inner, middle)
    } else {
        (middle, inner)
    };
    [middle, outer.min(inner), outer.max(inner)]
}

impl Formations {
    /// Those of so many `men` on `board`.
    ///
    /// # Panics
    /// If a side cannot have so many.
    pub fn of(board: Board, men: usize) -> &'static Self {
        static ALL: [[OnceLock<Formations>; MOST_MEN + 1]; Board::ALL.len()] =
            [const { [const { OnceLock::new() }; _] }; _];
        ALL[board as usize][men].get_or_init(|| Self::new(board, men))
    }

    fn new(board: Board, count: usize) -> Self {
        let turn = |symmetry| {
            let image = |point| Symmetry::numbered(symmetry).of_point(board, point).index() as u8;
            from_fn(|index| Point::new(index).map_or(0, image))
        };
        let mut sets = 0;
        let mut starts = Vec::new();
        for upper in 0..1u32 << HALF {
            starts.push(sets as u32);
            let lower = count.checked_sub(upper.count_ones() as usize);
            sets += lower.map_or(0, |lower| ways(HALF, lower));
        }
        let mut formations = Self {
            board,
            all: Vec::new(),
            directory: vec![0; ways(board.points().len(), count)],
            starts,
            ranks: ranks(),
            turns: from_fn(turn),
        };
        let is_least =
            |&men: &Points| Symmetry::all().all(|symmetry| symmetry.of_points(board, men) >= men);
        let mut least: Vec<Points> = choices(board.points(), count).filter(is_least).collect();
        least.sort_by_cached_key(|&men| family(board, men));
        for men in least {
            formations.add(men);
        }
        formations
    }

    fn add(&mut self, men: Points) {
        let board = self.board;
        let image = |symmetry, men| Symmetry::numbered(symmetry).of_points(board, men);
        // Going backward leaves the formation itself with the first symmetry, which turns nothing.
        for symmetry in (0..16).rev() {
            // A mirror undoes itself, and quarter turns are undone by as many the other way.
            let back = if symmetry & 4 == 0 {
                symmetry ^ (symmetry & 1) << 1
            } else {
                symmetry
            };
            let number = self.number(image(back, men));
            self.directory[number] = (16 * self.all.len() + symmetry) as u32;
        }
        let free = (board.points() - men).bits();
        self.all.push(Formation {
            men,
            is_symmetric: (1..16).any(|symmetry| image(symmetry, men) == men),
            places: from_fn(|point| (free & ((1 << point) - 1)).count_ones() as u8),
            swings_before: self.swings() as u32,
            swings: board.swings(men).collect(),
        });
    }

    /// The place of `men` among all sets of as many.
    #[inline]
    fn number(&self, men: Points) -> usize {
        let bits = men.bits() as usize;
        self.starts[bits >> HALF] as usize + usize::from(self.ranks[bits % (1 << HALF)])
    }

    /// The swings of all its formations.
    pub(crate) fn swings(&self) -> usize {
        self.all
            .last()
            .map_or(0, |last| last.swings_before as usize + last.swings.len())
    }

    /// The formation of `men`, and the number of a symmetry that leads there.
    #[inline]
    pub(crate) fn find(&self, men: Points) -> (&Formation, usize) {
        let entry = self.directory[self.number(men)] as usize;
        (&self.all[entry / 16], entry % 16)
    }

    /// Its formations in runs, each of which finds the lines of a grid in the cache again.
    pub fn families(&self) -> impl Iterator<Item = &[Formation]> {
        self.all
            .chunk_by(|a, b| family(self.board, a.men) == family(self.board, b.men))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_men_are_led_to_their_formation() {
        for (board, count) in [(Board::Six, 6), (Board::Twelve, 5)] {
            let formations = Formations::of(board, count);
            let mut sets = 0;
            for men in choices(board.points(), count) {
                let (formation, symmetry) = formations.find(men);
                assert_eq!(
                    Symmetry::numbered(symmetry).of_points(board, men),
                    formation.men
                );
                assert_eq!(formations.number(men), sets);
                sets += 1;
            }
            assert_eq!(sets, ways(board.points().len(), count));
        }
        assert!(choices(Board::Six.points(), 0).eq([Points::EMPTY]));
    }

    #[test]
    fn no_side_has_more_swings_than_the_rules_allow_for() {
        let board = Board::Twelve;
        let swings = choices(board.points(), MOST_MEN).map(|men| board.swings(men).count());
        assert_eq!(swings.max(), Some(Swing::MOST));
    }
}

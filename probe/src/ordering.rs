//! Which move to try first. This changes no value, only how many look-ups it takes to prove one.
//!
//! The weights are those that gave the fewest look-ups in analyses of plies 10 to 17 of nine men.

use merels_rules::{Move, Position, Side};

/// What a side has, and what each such thing is worth.
struct Weights {
    room: i32,
    /// By the number of threats. Two cannot both be blocked.
    threats: [i32; 3],
    gap: i32,
}

const MAN: i32 = 150;
/// The side to move is first to use what it has, and each of its moves may have to be looked up.
const MOVER: Weights = Weights {
    room: 20,
    threats: [0, 200, 300],
    gap: 15,
};
const WAITER: Weights = Weights {
    room: 10,
    threats: [0, 50, 90],
    gap: 0,
};

#[inline(always)]
fn strength(position: &Position, side: Side, weights: &Weights) -> i32 {
    let board = position.board();
    let empty = position.empty();
    // The men that can slide, and the points that they can reach.
    let room = (board.neighbours(empty) & side.men) | (board.neighbours(side.men) & empty);
    MAN * side.total() as i32
        + weights.room * room.len() as i32
        + weights.threats[position.threats(side).len().min(2)]
        + weights.gap * (board.mill_gaps(side.men) & empty).len() as i32
}

/// How good `position` looks for the side that has just moved.
pub fn promise(position: &Position) -> i32 {
    strength(position, position.waiter(), &WAITER) - strength(position, position.mover(), &MOVER)
}

/// How moves have fared of late. Positions that are searched together differ in a few men, so one refutation
/// often serves them all, and using it again leads to positions that are known.
#[derive(Default)]
pub struct History {
    /// By the men in both hands, and then by the point that a move lands on, leaves, or captures on.
    merit: [[[i8; 24]; 3]; 26],
}

impl History {
    const SUCCESS: i8 = 15;
    const FAILURE: i8 = -80;

    #[inline]
    fn places(position: &Position, legal: Move) -> impl Iterator<Item = [usize; 3]> + use<> {
        let unplaced = usize::from(position.mover().hand + position.waiter().hand);
        let points = [Some(legal.to), legal.from, legal.capture]
            .into_iter()
            .enumerate();
        points.filter_map(move |(role, point)| Some([unplaced, role, point?.index()]))
    }

    /// What to add to the [`promise`] of a move.
    #[inline]
    pub fn merit(&self, position: &Position, legal: Move) -> i32 {
        Self::places(position, legal)
            .map(|[unplaced, role, point]| i32::from(self.merit[unplaced][role][point]))
            .sum()
    }

    /// Notes that `best` has proved a bound, after the `failed` moves had not.
    pub fn note(&mut self, position: &Position, best: Move, failed: impl Iterator<Item = Move>) {
        for (legal, result) in failed
            .map(|legal| (legal, Self::FAILURE))
            .chain([(best, Self::SUCCESS)])
        {
            for [unplaced, role, point] in Self::places(position, legal) {
                let merit = &mut self.merit[unplaced][role][point];
                *merit = merit.midpoint(result);
            }
        }
    }
}

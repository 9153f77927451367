//! Which move to try first. This changes no value, only how many look-ups it takes to prove one.
//!
//! The weights are those that gave the fewest look-ups in analyses of plies 10 to 17 of nine men.

use merels_rules::{Move, Point, Position, Side};

/// What each of a side's assets is worth.
struct Weights {
    /// For each man that can slide, and each point that one can slide to.
    room: i32,
    /// For no threat, one, and more. Two threats cannot both be blocked.
    threats: [i32; 3],
    /// For each empty point that would complete a mill.
    gap: i32,
}

/// The worth of a man, on the board or in hand.
const MAN: i32 = 150;
/// The mover's assets count for more: he uses them first, and each of his moves may cost a look-up.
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
    let free_men = board.neighbours(empty) & side.men;
    let reachable = board.neighbours(side.men) & empty;
    let room = free_men | reachable;
    let threats = position.threats(side).len().min(2);
    let gaps = board.mill_gaps(side.men) & empty;
    MAN * side.total() as i32
        + weights.room * room.len() as i32
        + weights.threats[threats]
        + weights.gap * gaps.len() as i32
}

/// How good `position` looks for the side that has just moved.
pub fn promise(position: &Position) -> i32 {
    strength(position, position.waiter(), &WAITER) - strength(position, position.mover(), &MOVER)
}

/// How well moves have done in recent searches.
///
/// Positions that are searched together differ in a few men, so one refutation often serves them
/// all. Trying it first also leads to positions that the memo knows.
#[derive(Default)]
pub struct History {
    /// Indexed by the men in both hands, by a point's [role](roles) in the move, and by the point.
    merit: [[[i8; 24]; 3]; 26],
}

/// The points of a move: where it lands, where it starts, and where it captures.
#[inline]
fn roles(legal: Move) -> [Option<Point>; 3] {
    [Some(legal.to), legal.from, legal.capture]
}

#[inline]
fn men_in_hand(position: &Position) -> usize {
    usize::from(position.mover().hand + position.waiter().hand)
}

impl History {
    const SUCCESS: i8 = 15;
    const FAILURE: i8 = -80;

    /// What to add to the [`promise`] of a move.
    #[inline]
    pub fn merit(&self, position: &Position, legal: Move) -> i32 {
        let mut sum = 0;
        for (merits, point) in self.merit[men_in_hand(position)].iter().zip(roles(legal)) {
            if let Some(point) = point {
                sum += i32::from(merits[point.index()]);
            }
        }
        sum
    }

    /// Notes that `best` has proved a bound, after the `failed` moves had not.
    pub fn note(&mut self, position: &Position, best: Move, failed: impl Iterator<Item = Move>) {
        for legal in failed {
            self.move_towards(position, legal, Self::FAILURE);
        }
        self.move_towards(position, best, Self::SUCCESS);
    }

    /// Takes the merit of each of the move's points halfway to `result`.
    #[inline]
    fn move_towards(&mut self, position: &Position, legal: Move, result: i8) {
        for (merits, point) in self.merit[men_in_hand(position)]
            .iter_mut()
            .zip(roles(legal))
        {
            if let Some(point) = point {
                let merit = &mut merits[point.index()];
                *merit = merit.midpoint(result);
            }
        }
    }
}

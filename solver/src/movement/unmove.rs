//! The quiet moves from one middle ring, each as a pattern of what it leaves on the other two.
//!
//! Within a sheet the middle ring is known. So whether a position can have come from some move, and
//! without a mill, is a matter of some bits of its [`Rings`]; and taking the move back flips one or
//! two.
//!
//! ```text
//!       the child has      his man at d7,  a7 empty,  and not his man at d5
//!                                                     (d6 is his, so that would be a mill)
//!       its parent has     d7 empty,  his man at a7,  and all else the same
//! ```

use super::rings::{Rings, split};
use crate::sweep::Action;
use merels_rules::{Board, Point, Points};
use merels_tables::simd::{Pattern, Test};
use merels_tables::{Counts, Ring, Symmetry};
use std::{array::from_fn, collections::BTreeMap, sync::OnceLock};

/// The moves from one sheet that lead to one other.
pub struct Leg {
    /// The children's middle ring, as they see it: the leader, with the sides exchanged.
    pub middle: Ring,
    /// Turns the children from that leader back to the parents' orientation.
    pub turn: Symmetry,
    /// The men that the outer and the inner ring gain.
    pub gains: [i8; 2],
    /// The patterns apply to children that have been turned back, and have the parents' mover
    /// first. A child matches once for each of its parents.
    pub patterns: Vec<Pattern>,
}

/// The bits of [`Rings`] for the mover's men on these `points`, and the middle ring's part of them.
fn bits(board: Board, points: Points) -> (Rings, u8) {
    let [outer, middle, inner] = split(board, points);
    (u32::from_le_bytes([outer, 0, inner, 0]), middle)
}

/// The children that pass `test` and lack one of the mover's men on `line`, as tests that exclude
/// each other.
fn lacking(mut test: Test, mut line: Rings) -> Vec<Test> {
    let mut parts = Vec::new();
    while line != 0 {
        let man = line & line.wrapping_neg();
        parts.push(Test {
            care: test.care | man,
            ..test
        });
        test.care |= man;
        test.want |= man;
        line -= man;
    }
    parts
}

/// The middle ring after a move from `middle`, and the tests for the children in which it has
/// closed no mill.
fn tests(board: Board, middle: Ring, from: Point, to: Point) -> Option<(Ring, Vec<Test>)> {
    let [mover, waiter] = middle.men();
    let (left, left_middle) = bits(board, from.into());
    let (entered, entered_middle) = bits(board, to.into());
    if left_middle & !mover != 0 || entered_middle & (mover | waiter) != 0 {
        return None;
    }
    let mover = mover ^ left_middle ^ entered_middle;
    let mut tests = vec![Test {
        care: entered | left | left << 8,
        want: entered,
    }];
    for line in board
        .mill_lines()
        .filter(|line| line.contains(to) && !line.contains(from))
    {
        let (others, in_middle) = bits(board, line - to);
        if in_middle & !mover == 0 {
            tests = tests
                .into_iter()
                .flat_map(|test| lacking(test, others))
                .collect();
        }
    }
    (!tests.is_empty()).then_some((Ring::new([mover, waiter]), tests))
}

/// Works out what [`legs`] gives.
fn list(action: Action, board: Board, middle: Ring) -> Vec<Leg> {
    // By leg, and then by flip: a move and the move back flip the same bits, and so can share a
    // pattern.
    let mut found = BTreeMap::<_, BTreeMap<Rings, Vec<Test>>>::new();
    for from in board.points() {
        let targets = if action == Action::Fly {
            board.points() - from
        } else {
            board.neighbours(from)
        };
        for to in targets {
            let Some((after, tests)) = tests(board, middle, from, to) else {
                continue;
            };
            let left = split(board, from.into());
            let entered = split(board, to.into());
            let gains = [0, 2].map(|ring| i8::from(entered[ring] != 0) - i8::from(left[ring] != 0));
            let flip = bits(board, Points::from(from) | to).0;
            let by_flip = found.entry((after, gains)).or_default();
            by_flip.entry(flip).or_default().extend(tests);
        }
    }
    let patterns = |(&flip, tests): (&Rings, &Vec<Test>)| {
        let pattern = |tests: &[Test]| Pattern {
            tests: from_fn(|nth| tests[nth % tests.len()]),
            flip,
        };
        tests.chunks(3).map(pattern).collect::<Vec<_>>()
    };
    let leg = |((after, gains), by_flip): ((Ring, _), BTreeMap<_, _>)| {
        let (middle, to_leader) = after.swapped().leader();
        Leg {
            middle,
            turn: to_leader.inverse(),
            gains,
            patterns: by_flip.iter().flat_map(patterns).collect(),
        }
    };
    found.into_iter().map(leg).collect()
}

/// The legs of the slides or flights from the sheets with this `middle` ring. Every table asks
/// again, so they are kept.
pub fn legs(action: Action, board: Board, middle: Ring) -> &'static [Leg] {
    type ByLeader = Vec<OnceLock<Vec<Leg>>>;
    static LEGS: [[[OnceLock<ByLeader>; Counts::LEN]; Board::ALL.len()]; 2] =
        [const { [const { [const { OnceLock::new() }; _] }; _] }; _];
    let of_action = &LEGS[usize::from(action == Action::Fly)];
    let by_leader = of_action[board as usize][middle.counts().index()].get_or_init(|| {
        let orbits = middle.counts().lanes().chunks(8);
        orbits.map(|_| OnceLock::new()).collect()
    });
    by_leader[middle.lane() / 8].get_or_init(|| list(action, board, middle))
}

//! The kinds of move, each taken apart into what it does to the middle ring and to the outer.

use super::change::{Change, RingMove};
use merels_rules::{Board, Rules};
use merels_tables::graph::MoveKind;
use merels_tables::{Counts, Material, Ring, Symmetry};
use std::sync::OnceLock;

/// A kind of move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Place,
    Slide,
    Fly,
    /// The removal of a man of the table's mover.
    Capture,
}

/// The moves that take one step on the middle ring, and leave the inner ring alone.
#[derive(Clone, Copy)]
pub struct Leg {
    pub middle: RingMove,
    pub outer: Change,
    /// The leader of the middle ring afterwards, and the turn that leads there.
    pub leader: (Ring, Symmetry),
}

impl Leg {
    pub fn new(middle: RingMove, outer: Change) -> Self {
        Self {
            middle,
            outer,
            leader: middle.after.leader(),
        }
    }
}

/// The legs of one kind of move from one middle ring.
pub struct Legs {
    /// The moves within the outer ring, and between it and the middle.
    pub outer: Vec<Leg>,
    /// The moves within the middle ring.
    pub middle: Vec<Leg>,
}

fn legs(ring: Ring, middle: Change, outer: Change) -> impl Iterator<Item = Leg> {
    middle.of(ring).map(move |middle| Leg::new(middle, outer))
}

impl Action {
    /// How the mover of `material` makes a move of this `kind`.
    pub fn of(kind: MoveKind, rules: Rules, material: Material) -> Self {
        match kind {
            MoveKind::Place => Self::Place,
            MoveKind::Slide if rules.lets_fly(material.men()[0], material.hand[0]) => Self::Fly,
            MoveKind::Slide => Self::Slide,
        }
    }

    /// The side whose man moves or is captured: 0 for the mover of the table that is read, and 1
    /// for its waiter.
    pub fn side(self) -> usize {
        usize::from(self != Self::Capture)
    }

    fn within_ring(self) -> Change {
        match self {
            Self::Place => Change::Enter(None),
            Self::Slide => Change::Slide,
            Self::Fly => Change::Fly,
            Self::Capture => Change::Remove,
        }
    }

    /// The places at which a man goes from one ring to another. `None` is from any to any.
    fn between_rings(self, board: Board) -> &'static [Option<u8>] {
        match self {
            Self::Place | Self::Capture => &[],
            Self::Fly => &[None],
            Self::Slide if board == Board::Twelve => &[
                Some(0),
                Some(1),
                Some(2),
                Some(3),
                Some(4),
                Some(5),
                Some(6),
                Some(7),
            ],
            Self::Slide => &[Some(1), Some(3), Some(5), Some(7)],
        }
    }

    /// Its legs from a sheet with this `middle` ring. Every sweep asks again, so they are kept.
    #[inline]
    pub fn legs(self, board: Board, middle: Ring) -> &'static Legs {
        type ByLane = Vec<OnceLock<Legs>>;
        static LEGS: [[[OnceLock<ByLane>; Counts::LEN]; Board::ALL.len()]; 4] =
            [const { [const { [const { OnceLock::new() }; _] }; _] }; _];
        let of_counts = &LEGS[self as usize][board as usize][middle.counts().index()];
        let by_lane = of_counts.get_or_init(|| {
            let lanes = middle.counts().lanes().iter();
            lanes.map(|_| OnceLock::new()).collect()
        });
        by_lane[middle.lane()].get_or_init(|| {
            let mut moves = Legs {
                outer: legs(middle, Change::Stay, self.within_ring()).collect(),
                middle: Vec::new(),
            };
            let has_middle_ring = board != Board::Six;
            if has_middle_ring {
                for &place in self.between_rings(board) {
                    let enter = Change::Enter(place);
                    let leave = Change::Leave(place);
                    moves.outer.extend(legs(middle, enter, leave));
                    moves.outer.extend(legs(middle, leave, enter));
                }
                moves
                    .middle
                    .extend(legs(middle, self.within_ring(), Change::Stay));
            }
            moves
        })
    }

    /// The places at which a man goes from the outer ring straight to the inner.
    pub fn crossings(self, board: Board) -> &'static [Option<u8>] {
        if board == Board::Six || self == Self::Fly {
            self.between_rings(board)
        } else {
            &[]
        }
    }
}

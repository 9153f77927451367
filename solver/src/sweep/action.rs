//! The kinds of move, each taken apart into what it does to the middle ring and to the outer.

use super::change::{Change, RingMove};
use merels_rules::{Board, Rules};
use merels_tables::graph::MoveKind;
use merels_tables::{Material, Ring};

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
}

fn legs(ring: Ring, middle: Change, outer: Change) -> impl Iterator<Item = Leg> {
    middle.of(ring).iter().map(move |&middle| Leg { middle, outer })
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

    /// The side whose man moves or is captured.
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
            Self::Slide if board == Board::Twelve => {
                &[Some(0), Some(1), Some(2), Some(3), Some(4), Some(5), Some(6), Some(7)]
            }
            Self::Slide => &[Some(1), Some(3), Some(5), Some(7)],
        }
    }

    /// The moves within the outer ring, and between it and `middle`.
    pub fn outer_legs(self, board: Board, middle: Ring) -> impl Iterator<Item = Leg> {
        let places = self.between_rings(board).iter().filter(move |_| board != Board::Six);
        let both_ways = move |&place| {
            let (enter, leave) = (Change::Enter(place), Change::Leave(place));
            legs(middle, enter, leave).chain(legs(middle, leave, enter))
        };
        legs(middle, Change::Stay, self.within_ring()).chain(places.flat_map(both_ways))
    }

    /// The moves within `middle`, which the six-men board does not have.
    pub fn middle_legs(self, board: Board, middle: Ring) -> impl Iterator<Item = Leg> {
        legs(middle, self.within_ring(), Change::Stay).filter(move |_| board != Board::Six)
    }

    /// The places at which a man goes from the outer ring straight to the inner.
    pub fn crossings(self, board: Board) -> &'static [Option<u8>] {
        if board == Board::Six || self == Self::Fly { self.between_rings(board) } else { &[] }
    }
}

//! What a move does to a single ring, listed once for all rings.

use super::across::rows_meeting;
use merels_rules::{Board, Points};
use merels_tables::{Counts, Ring, Symmetry};
use std::{ops::Range, sync::OnceLock};

/// A move's effect on one ring. A set of places has a bit for each of the ring's eight points.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Change {
    Stay,
    /// One of the waiter's men goes to the next point.
    Slide,
    /// One of the waiter's men goes to any point.
    Fly,
    /// One of the waiter's men leaves the ring, from this place or from any.
    Leave(Option<u8>),
    /// One of the waiter's men comes to the ring, at this place or at any.
    Enter(Option<u8>),
    /// One of the mover's men is captured.
    Remove,
}

/// One way to make a change to one ring.
#[derive(Clone, Copy)]
pub struct RingMove {
    pub after: Ring,
    /// The place whose mill matters: where a man lands or is captured. `None` if that is on another
    /// ring.
    pub focus: Option<u8>,
    /// Whether the man at the focus stands in a mill along this ring.
    pub mill: bool,
}

/// A step of the ring in the first row of an orbit. The rings in the other rows are its images, and
/// take the images of that step.
#[derive(Clone, Copy)]
#[repr(align(8))]
pub struct Edge {
    /// The orbit of rows that it starts from.
    pub from: u8,
    /// The orbit that it leads to.
    pub to: u8,
    /// The lane that it leads to within that orbit.
    pub lane: Symmetry,
    /// A bit for each row in which the step is one of those that are listed.
    pub rows: u8,
    /// As in [`RingMove`], or 0.
    pub focus: u8,
    /// The men on the ring afterwards.
    pub men: [u8; 2],
}

/// The order of the rows that edges start from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RowOrder {
    /// That of their own lanes.
    Own,
    /// That of the lanes which they have when the sides are exchanged.
    Swapped,
}

/// Edges in the order of the orbits that they start from.
#[derive(Default)]
pub struct EdgeList {
    edges: Vec<Edge>,
    /// For each orbit, and after the last: how many edges come before it.
    starts: Vec<u16>,
}

impl EdgeList {
    fn new(edges: Vec<Edge>, orbits: usize) -> Self {
        let start = |orbit| edges.partition_point(|edge| usize::from(edge.from) < orbit) as u16;
        Self {
            starts: (0..=orbits).map(start).collect(),
            edges,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.edges.is_empty()
    }

    /// The edges from these `orbits`.
    #[inline(always)]
    pub fn from(&self, orbits: &Range<usize>) -> &[Edge] {
        &self.edges[self.starts[orbits.start].into()..self.starts[orbits.end].into()]
    }
}

/// Every way to make a change to the rings with some counts.
pub struct Edges {
    /// The counts afterwards, if there is any way.
    pub counts: Option<Counts>,
    /// The edges that close a mill along the ring.
    pub mills: EdgeList,
    /// The edges that do not.
    pub others: EdgeList,
}

fn places(set: u8) -> impl Iterator<Item = u8> {
    (0..8)
        .map(|place| 1 << place)
        .filter(move |place| set & place != 0)
}

impl Change {
    pub const KINDS: usize = 4 + 2 * 9;

    pub fn index(self) -> usize {
        match self {
            Self::Stay => 0,
            Self::Slide => 1,
            Self::Fly => 2,
            Self::Remove => 3,
            Self::Leave(place) => 4 + usize::from(place.unwrap_or(8)),
            Self::Enter(place) => 13 + usize::from(place.unwrap_or(8)),
        }
    }

    /// The points that a man leaves and enters, in every way to make the change.
    fn ways(self, [mover, waiter]: [u8; 2]) -> Vec<[u8; 2]> {
        let empty = !(mover | waiter);
        let only = |place: Option<u8>| place.map_or(u8::MAX, |place| 1 << place);
        let within = |reach: fn(u8) -> u8| {
            places(waiter)
                .flat_map(|from| places(empty & reach(from)).map(move |to| [from, to]))
                .collect()
        };
        match self {
            Self::Stay => vec![[0, 0]],
            Self::Slide => within(|from| from.rotate_left(1) | from.rotate_right(1)),
            Self::Fly => within(|_| u8::MAX),
            Self::Leave(place) => places(waiter & only(place)).map(|from| [from, 0]).collect(),
            Self::Enter(place) => places(empty & only(place)).map(|to| [0, to]).collect(),
            Self::Remove => places(mover).map(|from| [from, 0]).collect(),
        }
    }

    fn step(self, ring: Ring, [from, to]: [u8; 2]) -> RingMove {
        let side = usize::from(self != Self::Remove);
        let mut men = ring.men();
        men[side] ^= from | to;
        let focus = if self == Self::Remove { from } else { to };
        let mills = Board::Nine.mills(Points::from_rings([men[side] | focus, 0, 0]));
        RingMove {
            after: Ring::new(men),
            focus: focus.checked_ilog2().map(|place| place as u8),
            mill: mills.rings()[0] & focus != 0,
        }
    }

    /// Every way to make the change to this ring.
    pub fn of(self, ring: Ring) -> impl Iterator<Item = RingMove> {
        self.ways(ring.men())
            .into_iter()
            .map(move |way| self.step(ring, way))
    }

    fn list(self, counts: Counts, order: RowOrder) -> Edges {
        let firsts: Vec<Ring> = match order {
            RowOrder::Own => counts.lanes().iter().step_by(8).copied().collect(),
            RowOrder::Swapped => counts
                .swapped()
                .lanes()
                .iter()
                .step_by(8)
                .map(|ring| ring.swapped())
                .collect(),
        };
        // A step at another place is at the wanted one in some other rows.
        let (anywhere, place) = match self {
            Self::Leave(place) => (Self::Leave(None), place),
            Self::Enter(place) => (Self::Enter(None), place),
            _ => (self, None),
        };
        let mut counts = None;
        let mut mills = Vec::new();
        let mut others = Vec::new();
        for (orbit, &ring) in (0..).zip(&firsts) {
            for [from, to] in anywhere.ways(ring.men()) {
                let rows = place.map_or(u8::MAX, |place| rows_meeting(from | to, 1 << place));
                if rows == 0 {
                    continue;
                }
                let RingMove { after, focus, mill } = self.step(ring, [from, to]);
                counts = Some(after.counts());
                let list = if mill { &mut mills } else { &mut others };
                list.push(Edge {
                    from: orbit,
                    to: (after.lane() / 8) as u8,
                    lane: Symmetry::new(after.lane()),
                    rows,
                    focus: focus.unwrap_or(0),
                    men: after.men(),
                });
            }
        }
        Edges {
            counts,
            mills: EdgeList::new(mills, firsts.len()),
            others: EdgeList::new(others, firsts.len()),
        }
    }

    /// Every way to make the change to a ring with these counts.
    #[inline]
    pub fn edges(self, counts: Counts, order: RowOrder) -> &'static Edges {
        static LISTS: [[[OnceLock<Box<Edges>>; 2]; Counts::LEN]; Change::KINDS] =
            [const { [const { [const { OnceLock::new() }; _] }; _] }; _];
        LISTS[self.index()][counts.index()][order as usize]
            .get_or_init(|| Box::new(self.list(counts, order)))
    }
}

impl RingMove {
    /// The move that leaves `ring` as it is.
    pub fn staying(ring: Ring) -> Self {
        Self {
            after: ring,
            focus: None,
            mill: false,
        }
    }
}

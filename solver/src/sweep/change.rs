//! What a move does to a single ring, listed once for all rings.

use merels_rules::{Board, Points};
use merels_tables::{Counts, Ring};
use std::sync::OnceLock;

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

/// The lanes of a ring before and after a step.
pub type Edge = [u16; 2];

/// Every way to make a change to the rings with some counts, sorted by what decides whether there
/// is a mill.
#[derive(Default)]
pub struct Edges {
    /// The counts afterwards, if there is any way.
    pub counts: Option<Counts>,
    /// The ways for the ring in each lane.
    pub steps: Vec<Vec<RingMove>>,
    /// The edges that close a mill along the ring.
    pub mills: Vec<Edge>,
    /// The edges that do not.
    pub others: Vec<Edge>,
    /// Those of `others` that have a focus, by its place.
    pub by_focus: [Vec<Edge>; 8],
    /// Those of `others` that have no focus. For each side and place there are two lists: the edges
    /// after which the ring lacks that side's man there, and those after which it has one.
    pub by_man: [[[Vec<Edge>; 2]; 8]; 2],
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

    fn list(self, counts: Counts) -> Edges {
        let mut edges = Edges::default();
        let side = usize::from(self != Self::Remove);
        for (before, ring) in (0..).zip(counts.lanes()) {
            let mut steps = Vec::new();
            for [from, to] in self.ways(ring.men()) {
                let mut men = ring.men();
                men[side] ^= from | to;
                let after = Ring::new(men);
                let focus = if self == Self::Remove { from } else { to };
                let mills = Board::Nine.mills(Points::from_rings([men[side] | focus, 0, 0]));
                let mill = mills.rings()[0] & focus != 0;
                let step = RingMove {
                    after,
                    focus: focus.checked_ilog2().map(|place| place as u8),
                    mill,
                };
                edges.add([before, after.lane() as u16], step);
                steps.push(step);
            }
            edges.steps.push(steps);
        }
        edges
    }

    /// Every way to make the change to a ring with these counts.
    #[inline]
    pub fn edges(self, counts: Counts) -> &'static Edges {
        static LISTS: [[OnceLock<Edges>; Counts::LEN]; Change::KINDS] =
            [const { [const { OnceLock::new() }; _] }; _];
        LISTS[self.index()][counts.index()].get_or_init(|| self.list(counts))
    }

    /// Every way to make the change to this ring.
    #[inline]
    pub fn of(self, ring: Ring) -> &'static [RingMove] {
        &self.edges(ring.counts()).steps[ring.lane()]
    }
}

impl Edges {
    fn add(&mut self, edge: Edge, RingMove { after, focus, mill }: RingMove) {
        self.counts = Some(after.counts());
        if mill {
            self.mills.push(edge);
            return;
        }
        self.others.push(edge);
        if let Some(place) = focus {
            self.by_focus[usize::from(place)].push(edge);
            return;
        }
        for (by_place, men) in self.by_man.iter_mut().zip(after.men()) {
            for (place, lists) in by_place.iter_mut().enumerate() {
                lists[usize::from(men >> place & 1)].push(edge);
            }
        }
    }
}

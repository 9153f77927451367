//! The 6,561 ways to fill one ring of eight points, sorted by their counts of men and by symmetry.
//!
//! A position is three rings, so these few small tables index every position of every board.

use crate::Symmetry;
use std::sync::LazyLock;

pub(crate) const RINGS: usize = 3usize.pow(8);

/// The men of both sides on one ring, as a number in base 3: the digit of a point is 1 for the
/// mover's man and 2 for the waiter's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ring(u16);

/// How many men each side has on a ring. Counts that allow fewer rings come first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Counts(u8);

/// Everything that the index asks about a ring, in one load.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
pub(crate) struct Facts {
    pub lane: u16,
    pub counts: Counts,
    /// The symmetries that take the ring to its leader, one bit each.
    pub to_leader: u8,
    /// The symmetries that take its leader to the ring.
    #[cfg_attr(
        not(feature = "grids"),
        expect(dead_code, reason = "only a grid has copies to find")
    )]
    pub from_leader: u8,
    /// The symmetries that take it to a smaller ring.
    pub to_smaller: u8,
    men: [u8; 2],
}

/// The rings with the same counts.
#[derive(Default)]
struct Family {
    men: [usize; 2],
    rings: Vec<Ring>,
    lanes: Vec<Ring>,
}

/// The lists about rings, which are built on first use.
pub(crate) struct RingIndex {
    facts: Box<[Facts; RINGS.next_power_of_two()]>,
    images: Vec<[Ring; 8]>,
    families: Vec<Family>,
    counts: [[Option<Counts>; 9]; 9],
}

pub(crate) static RING_INDEX: LazyLock<RingIndex> = LazyLock::new(RingIndex::new);

const BASE_THREE: [u16; 256] = {
    let mut table = [0; 256];
    let mut men = 1;
    while men < 256 {
        table[men] = 3 * table[men >> 1] + (men & 1) as u16;
        men += 1;
    }
    table
};

/// By the men of one side: [`BASE_THREE`] of their image under each symmetry.
static BASE_THREE_IMAGES: [[u16; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut nth = 0;
    while nth < 8 * 256 {
        table[nth / 8][nth % 8] = BASE_THREE[Symmetry::new(nth).apply((nth / 8) as u8) as usize];
        nth += 1;
    }
    table
};

impl RingIndex {
    fn new() -> Self {
        let choose = |n: usize, k: usize| (0..k).fold(1, |ways, i| ways * (n - i) / (i + 1));
        let mut order: Vec<[usize; 2]> = (0..=8)
            .flat_map(|m| (0..=8 - m).map(move |w| [m, w]))
            .collect();
        order.sort_by_key(|&[m, w]| choose(8, m) * choose(8 - m, w));
        let mut index = Self {
            facts: Box::new([Facts::default(); _]),
            images: Vec::with_capacity(RINGS),
            families: order
                .iter()
                .map(|&men| Family {
                    men,
                    ..Family::default()
                })
                .collect(),
            counts: [[None; 9]; 9],
        };
        for (number, [m, w]) in (0..).zip(order) {
            index.counts[m][w] = Some(Counts(number));
        }
        for number in 0..RINGS {
            // Without its lowest digit, the number is that of a ring that has been added already.
            // That ring has the other men, each one point earlier.
            let [mover, waiter] = index.facts[number / 3].men;
            let digit = number % 3;
            let mover = mover << 1 | u8::from(digit == 1);
            let waiter = waiter << 1 | u8::from(digit == 2);
            index.add(Ring(number as u16), [mover, waiter]);
        }
        index
    }

    /// Rings are added in increasing order, so a leader comes before its images.
    fn add(&mut self, ring: Ring, men: [u8; 2]) {
        let [movers, waiters] = men.map(|men| &BASE_THREE_IMAGES[usize::from(men)]);
        let images: [Ring; 8] = std::array::from_fn(|s| Ring(movers[s] + 2 * waiters[s]));
        self.images.push(images);
        let leader = images.into_iter().fold(ring, Ring::min);
        let [m, w] = men.map(|men| men.count_ones() as usize);
        let counts = self.counts[m][w].unwrap_or_default();
        let family = &mut self.families[counts.index()];
        family.rings.push(ring);
        if ring == leader {
            self.facts[ring.index()].lane = family.lanes.len() as u16;
            family.lanes.extend(images);
        }
        let mask = |holds: [bool; 8]| {
            holds
                .into_iter()
                .rev()
                .fold(0, |mask, holds| mask << 1 | u8::from(holds))
        };
        let from_leader = mask(self.images[leader.index()].map(|image| image == ring));
        self.facts[ring.index()] = Facts {
            lane: self.facts[leader.index()].lane + from_leader.trailing_zeros() as u16,
            counts,
            to_leader: mask(images.map(|image| image == leader)),
            from_leader,
            to_smaller: mask(images.map(|image| image < ring)),
            men,
        };
    }

    #[inline]
    pub fn facts(&self, ring: Ring) -> &Facts {
        // The remainder changes nothing, and spares a bounds check.
        &self.facts[ring.index() % self.facts.len()]
    }
}

impl Ring {
    /// The ring with these men, the mover's first. Where both claim a point, it is the mover's.
    #[inline]
    pub const fn new([mover, waiter]: [u8; 2]) -> Self {
        Self(BASE_THREE[mover as usize] + 2 * BASE_THREE[(waiter & !mover) as usize])
    }

    pub(crate) fn from_index(number: usize) -> Option<Self> {
        (number < RINGS).then_some(Self(number as u16))
    }

    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub(crate) fn facts(self) -> &'static Facts {
        RING_INDEX.facts(self)
    }

    /// Its men, the mover's first.
    #[inline]
    pub fn men(self) -> [u8; 2] {
        self.facts().men
    }

    /// The same men, seen from the other side.
    #[must_use]
    pub fn swapped(self) -> Self {
        let [mover, waiter] = self.men();
        Self::new([waiter, mover])
    }

    /// How many men each side has on it.
    #[inline]
    pub fn counts(self) -> Counts {
        self.facts().counts
    }

    /// Its first place in [`Counts::lanes`].
    #[inline]
    pub fn lane(self) -> usize {
        self.facts().lane.into()
    }

    /// Its image under `symmetry`.
    #[inline]
    #[must_use]
    pub fn image(self, symmetry: Symmetry) -> Self {
        RING_INDEX.images[self.index()][symmetry.index()]
    }

    /// The least of its images, and the first symmetry that leads there.
    #[inline]
    pub fn leader(self) -> (Self, Symmetry) {
        let symmetry = Symmetry::new(self.facts().to_leader.trailing_zeros() as usize);
        (self.image(symmetry), symmetry)
    }

    /// Whether no symmetry that keeps the leader `middle` in place makes this ring smaller.
    #[inline]
    pub(crate) fn is_least_beside(self, middle: Self) -> bool {
        self.facts().to_smaller & middle.facts().to_leader == 0
    }
}

impl Counts {
    /// How many different counts there are.
    pub const LEN: usize = 45;

    /// All counts, in order.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..Self::LEN as u8).map(Self)
    }

    /// The counts of these many men, the mover's first, if a ring can hold them.
    #[inline]
    pub fn of([mover, waiter]: [usize; 2]) -> Option<Self> {
        *RING_INDEX.counts.get(mover)?.get(waiter)?
    }

    /// Its place in [`Counts::all`].
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The men of each side, the mover's first.
    #[inline]
    pub fn men(self) -> [usize; 2] {
        RING_INDEX.families[self.index()].men
    }

    /// The same counts, seen from the other side.
    #[must_use]
    pub fn swapped(self) -> Self {
        self.rings()[0].swapped().counts()
    }

    /// The rings with these counts, in increasing order.
    #[inline]
    pub(crate) fn rings(self) -> &'static [Ring] {
        &RING_INDEX.families[self.index()].rings
    }

    /// The same rings as orbits of eight: each leader's image under every symmetry in turn.
    ///
    /// A ring that is itself symmetric stands in several lanes. In return, a symmetry only shuffles
    /// the lanes of each orbit, all in the same way, which is one vector instruction.
    #[inline]
    pub fn lanes(self) -> &'static [Ring] {
        &RING_INDEX.families[self.index()].lanes
    }
}

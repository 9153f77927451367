//! What the net is told of a position. Each feature is a number, and has a vector of weights.
//!
//! Nearly all are of one ring beside the middle one. Only the threats need all three, as mills
//! across the rings do.

use crate::{Ring, TableId};

const THREATS: usize = 0;
const MIDDLE_SIDES: usize = THREATS + 7 * 7;
const SIDES: usize = MIDDLE_SIDES + 4 * 27;
const CORNERS: usize = SIDES + 4 * 27 * 3;
const COUNTS: usize = CORNERS + 4 * 27;
/// How many features there are.
pub const FEATURES: usize = COUNTS + crate::Counts::LEN;

/// The places of a ring between its corners, where the **spokes** cross it.
const SPOKES: u8 = 0xAA;

/// The three places of `ring` from `first` on, as a number in base 3.
#[inline(always)]
fn triple(ring: Ring, first: usize) -> usize {
    // The ring twice over, so that the last places are followed by the first.
    ring.index() * (1 + 3usize.pow(8)) / 3usize.pow(first as u32) % 27
}

/// What a ring brings to mills across the rings. A mask has the mover's spokes in the odd bits, and
/// the waiter's in the bits below those.
#[derive(Clone, Copy, Default)]
pub struct Spokes {
    held: u8,
    /// The empty ones that a man can get to without leaving his ring.
    reached: u8,
    /// The empty ones between two men of a side.
    gaps: u8,
    /// By side: the mills that it can close within the ring, counted up to two.
    threats: [u8; 2],
}

/// A side's share of the feature for threats. It is indexed by the side, by that side's threats
/// within rings, and by the mask of both sides' threats on spokes.
///
/// A side's kind of threat is 0 for none, 6 for several, and else says where it is.
static KINDS: [[[u8; 256]; 8]; 2] = {
    let mut kinds = [[[0; 256]; 8]; 2];
    let mut nth = 0;
    while nth < 2 * 8 * 256 {
        let side = nth / 2048;
        let within = nth / 256 % 8;
        let mask = nth % 256;
        let spokes = (mask as u8) << side & SPOKES;
        let kind = match (within, spokes.count_ones()) {
            (0 | 1, 0) => within as u8,
            (0, 1) => 2 + spokes.trailing_zeros() as u8 / 2,
            _ => 6,
        };
        kinds[side][within][mask] = if side == 0 { 7 * kind } else { kind };
        nth += 1;
    }
    kinds
};

/// What the outer and the middle ring bring to the threats of a row. The inner ring adds the rest.
#[derive(Clone, Copy, Default)]
pub struct RowThreats {
    /// The spokes on which there is a threat if the inner ring holds them, if it reaches them, and
    /// in any case.
    if_held: u8,
    if_reached: u8,
    always: u8,
    threats: [u8; 2],
}

impl RowThreats {
    /// The feature for both sides' threats, with this `inner` ring.
    #[inline(always)]
    pub fn threats(self, inner: Spokes) -> usize {
        let spokes = self.if_held & inner.held | self.if_reached & inner.reached | self.always;
        let kind = |side: usize| {
            let within = usize::from(self.threats[side] + inner.threats[side]) % 8;
            usize::from(KINDS[side][within][usize::from(spokes)])
        };
        THREATS + kind(0) + kind(1)
    }
}

/// The features of the positions that have one middle ring.
pub struct View {
    middle: Ring,
    /// By side: all places, if it places or flies, and else none.
    anywhere: [u8; 2],
    spokes: Spokes,
}

impl View {
    /// The view of the positions of the table `id` that have this `middle` ring.
    #[inline]
    pub fn new(id: TableId, middle: Ring) -> Self {
        let men = id.material.men();
        let hand = id.material.hand;
        let anywhere = [0, 1].map(|side| {
            if hand[side] > 0 || id.set.rules.lets_fly(men[side], 0) {
                !0
            } else {
                0
            }
        });
        let alone = Self {
            middle: Ring::default(),
            anywhere,
            spokes: Spokes::default(),
        };
        Self {
            middle,
            anywhere,
            spokes: alone.spokes(middle),
        }
    }

    /// Those of the middle ring: its sides.
    #[inline]
    pub fn middle_features(&self) -> [usize; 4] {
        [0, 1, 2, 3].map(|side| MIDDLE_SIDES + 27 * side + triple(self.middle, 2 * side))
    }

    /// Those of an outer or inner `ring`: each side with the point that it leads to, each corner,
    /// and the counts.
    #[inline(always)]
    pub fn ring_features(&self, ring: Ring) -> [usize; 9] {
        let side = |nth: usize| {
            SIDES + 81 * nth + 27 * (triple(self.middle, 2 * nth + 1) % 3) + triple(ring, 2 * nth)
        };
        let corner = |nth: usize| CORNERS + 27 * nth + triple(ring, 2 * nth + 1);
        let counts = COUNTS + ring.counts().index();
        [
            side(0),
            side(1),
            side(2),
            side(3),
            corner(0),
            corner(1),
            corner(2),
            corner(3),
            counts,
        ]
    }

    /// What an outer or inner `ring` brings to mills.
    #[inline(always)]
    pub fn spokes(&self, ring: Ring) -> Spokes {
        let men = ring.men();
        let beside = self.middle.men();
        let mut spokes = Spokes::default();
        let empty = !(men[0] | men[1]);
        for (side, (own, anywhere)) in men.into_iter().zip(self.anywhere).enumerate() {
            let behind = own.rotate_left(1);
            let ahead = own.rotate_right(1);
            let gaps = empty & behind & ahead & SPOKES;
            let from_behind = behind & own.rotate_left(2) & (ahead | anywhere);
            let from_ahead = ahead & own.rotate_right(2) & (behind | anywhere);
            let corners = empty & (from_behind | from_ahead) & !SPOKES;
            spokes.held |= (own & SPOKES) >> side;
            spokes.reached |= (empty & (behind | ahead | anywhere) & SPOKES) >> side;
            spokes.gaps |= gaps >> side;
            spokes.threats[side] = (corners | gaps & (beside[side] | anywhere))
                .count_ones()
                .min(2) as u8;
        }
        spokes
    }

    /// What the middle ring and this `outer` one bring to the threats of their row.
    #[inline(always)]
    pub fn row(&self, outer: Ring) -> RowThreats {
        let outer = self.spokes(outer);
        let middle = self.spokes;
        RowThreats {
            if_held: outer.reached & middle.held | outer.held & middle.reached | middle.gaps,
            if_reached: outer.held & middle.held,
            always: middle.gaps & outer.held,
            threats: [0, 1].map(|side| outer.threats[side] + middle.threats[side]),
        }
    }
}

//! A position within its sheet, as the men on its outer and inner ring.
//!
//! A symmetric ring stands in several lanes, so a quarter of all slots are copies. A sparse step
//! works on the first lanes alone, and copies only what it decides. The other copies of an
//! undecided position keep some code or other.

use merels_rules::{Board, Points};
use merels_tables::bits::spread;
use merels_tables::simd::for_each_bit;
use merels_tables::{Counts, Men, Patches, Ring, Sheet};
use std::sync::LazyLock;

/// From the lowest byte up: the mover's and the waiter's men on the outer ring, and then on the
/// inner.
pub type Rings = u32;

/// The ring that stands in a lane.
#[derive(Clone, Copy)]
struct Lane {
    /// As in one half of [`Rings`].
    men: u16,
    /// The lanes of its orbit that have the same ring, a bit for each. It is 0 in all but the first
    /// of those lanes.
    copies: u8,
}

struct Lists {
    /// The lanes of the rings with each [`Counts`].
    lanes: Vec<Vec<Lane>>,
    /// The first lane of each ring, indexed by the ring's men.
    first_lanes: Box<[u16; 1 << 16]>,
    /// By counts: a flag for each lane that is the first of its ring.
    first_flags: Vec<Vec<u8>>,
}

static LISTS: LazyLock<Lists> = LazyLock::new(|| {
    let mut first_lanes = Box::new([0; _]);
    let mut list = |counts: Counts| {
        let rings = counts.lanes();
        let lane = |(nth, ring): (usize, &Ring)| {
            let men = u16::from_le_bytes(ring.men());
            let copies = rings[nth & !7..][..8]
                .iter()
                .rfold(0, |copies, other| copies << 1 | u8::from(other == ring));
            first_lanes[usize::from(men)] = ring.lane() as u16;
            Lane {
                men,
                copies: if ring.lane() == nth { copies } else { 0 },
            }
        };
        rings.iter().enumerate().map(lane).collect()
    };
    let lanes: Vec<Vec<Lane>> = Counts::all().map(&mut list).collect();
    let word = |lanes: &[Lane]| {
        lanes
            .iter()
            .rfold(0, |word, lane| word << 1 | u8::from(lane.copies != 0))
    };
    let first_flags = lanes
        .iter()
        .map(|lanes| lanes.chunks(8).map(word).collect())
        .collect();
    Lists {
        lanes,
        first_lanes,
        first_flags,
    }
});

/// A flag for each lane with these `counts` that is the first of its ring.
pub fn first_lanes(counts: Counts) -> &'static [u8] {
    &LISTS.first_flags[counts.index()]
}

/// The outer, the middle and the inner ring of `points`. The six-men board has an empty middle one.
pub fn split(board: Board, points: Points) -> [u8; 3] {
    let [outer, second, third] = points.rings();
    if board == Board::Six {
        [outer, third, second]
    } else {
        [outer, second, third]
    }
}

/// Translates between the slots of one sheet and their [`Rings`].
#[derive(Clone, Copy)]
pub struct SheetIndex {
    middle: Ring,
    rows: &'static [Lane],
    columns: &'static [Lane],
    first_lanes: &'static [u16; 1 << 16],
    start: u32,
    patches: Patches,
    /// Multiplying by this divides by the width. That is exact because a sheet has few patches.
    reciprocal: u32,
}

impl SheetIndex {
    /// For a `sheet` whose slots are numbered from `start`.
    #[inline]
    pub fn new(sheet: Sheet, start: u32) -> Self {
        let Lists {
            lanes, first_lanes, ..
        } = &*LISTS;
        let rows = &lanes[sheet.rows.index()][..];
        let columns = &lanes[sheet.columns.index()][..];
        Self {
            middle: sheet.middle,
            rows,
            columns,
            first_lanes,
            start,
            patches: Patches::of(sheet),
            reciprocal: (1u32 << 19).div_ceil(sheet.width() as u32),
        }
    }

    /// The number of the first slot after the sheet.
    #[inline(always)]
    pub fn end(&self) -> u32 {
        self.start + (self.rows.len() * self.columns.len()) as u32
    }

    /// The men of a position.
    #[inline]
    pub fn men(&self, board: Board, rings: Rings) -> Men {
        let rings = rings.to_le_bytes();
        let middle = self.middle.men();
        // Exchanging two rings is its own inverse.
        let side = |side: usize| {
            split(
                board,
                Points::from_rings([rings[side], middle[side], rings[2 + side]]),
            )
        };
        Men {
            mover: Points::from_rings(side(0)),
            waiter: Points::from_rings(side(1)),
        }
    }

    #[inline(always)]
    fn lanes(&self, rings: Rings) -> [usize; 2] {
        [rings as u16, (rings >> 16) as u16].map(|men| self.first_lanes[usize::from(men)].into())
    }

    /// The first slot of a position.
    #[inline(always)]
    pub fn slot(&self, rings: Rings) -> u32 {
        let [row, column] = self.lanes(rings);
        self.start + self.patches.offset(row, column) as u32
    }

    /// The rings of the row and the column of `slot`.
    #[inline(always)]
    fn lanes_in(&self, slot: u32) -> [Lane; 2] {
        let offset = (slot - self.start) as usize;
        let patch = offset / 64;
        let orbit = (patch * self.reciprocal as usize) >> 19;
        let row = 8 * orbit + offset / 8 % 8;
        let column = 8 * (patch - orbit * self.patches.width) + offset % 8;
        [self.rows[row], self.columns[column]]
    }

    /// Writes `byte` to all slots of a position.
    #[inline(always)]
    pub fn set(&self, slots: &mut [u8], rings: Rings, byte: u8) {
        let [row, column] = self.lanes(rings);
        let patch = self.start as usize + self.patches.offset(row & !7, column & !7);
        let columns = spread(self.columns[column].copies);
        // Nearly all rings stand in one lane or two, so this loop is short.
        for_each_bit(self.rows[row].copies.into(), |row| {
            let slots = &mut slots[patch + 8 * row..].as_chunks_mut().0[0];
            let old = u64::from_le_bytes(*slots);
            *slots = (old ^ ((old ^ u64::from_le_bytes([byte; 8])) & columns)).to_le_bytes();
        });
    }

    /// The patch of a position, and a flag for each of its slots there.
    #[inline(always)]
    pub fn copies(&self, rings: Rings) -> (usize, u64) {
        let [row, column] = self.lanes(rings);
        let first = self.start as usize + self.patches.offset(row, column);
        let columns = u64::from_le_bytes([self.columns[column].copies; 8]);
        (first / 64, spread(self.rows[row].copies) & columns)
    }

    /// The position whose first slot is `slot`, if there is one.
    #[inline(always)]
    pub fn rings_in(&self, slot: u32) -> Option<Rings> {
        let [outer, inner] = self.lanes_in(slot);
        let is_first = (outer.copies != 0) & (inner.copies != 0);
        is_first.then_some(u32::from(inner.men) << 16 | u32::from(outer.men))
    }

    /// Adds to `out` the position of each `listed` slot that holds `byte` and is the position's
    /// first slot. The position's other slots get `byte` too.
    #[inline(always)]
    pub fn list(&self, slots: &mut [u8], listed: &[u32], byte: u8, out: &mut Vec<Rings>) {
        for run in listed.chunks(64) {
            let mut positions = [0; 64];
            let mut wanted = 0;
            let mut symmetric = 0;
            for (nth, (&slot, position)) in run.iter().zip(&mut positions).enumerate() {
                let [outer, inner] = self.lanes_in(slot);
                *position = u32::from(inner.men) << 16 | u32::from(outer.men);
                wanted |= u64::from(
                    (outer.copies != 0) & (inner.copies != 0) & (slots[slot as usize] == byte),
                ) << nth;
                symmetric |=
                    u64::from(outer.copies.count_ones() + inner.copies.count_ones() > 2) << nth;
            }
            for_each_bit(wanted, |nth| out.push(positions[nth]));
            for_each_bit(
                wanted & symmetric,
                #[inline(always)]
                |nth| self.set(slots, positions[nth], byte),
            );
        }
    }
}

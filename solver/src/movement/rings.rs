//! A position within its sheet, as the men on its outer and inner ring.
//!
//! A symmetric ring stands in several lanes, so a quarter of all slots are copies. A sparse step
//! works on the first lanes alone, and copies only what it decides. The other copies of an
//! undecided position keep some code or other.

use crate::simd::for_each_bit;
use merels_rules::{Board, Points};
use merels_tables::{Counts, Grid, Men, Ring, Sheet};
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
    Lists {
        lanes: Counts::all().map(&mut list).collect(),
        first_lanes,
    }
});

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
    pitch: u32,
}

impl SheetIndex {
    /// For a `sheet` whose slots are numbered from `start`.
    #[inline]
    pub fn new(sheet: Sheet, start: u32) -> Self {
        let Lists { lanes, first_lanes } = &*LISTS;
        let rows = &lanes[sheet.rows.index()][..];
        let columns = &lanes[sheet.columns.index()][..];
        Self {
            middle: sheet.middle,
            rows,
            columns,
            first_lanes,
            start,
            pitch: Grid::pitch(sheet.columns) as u32,
        }
    }

    /// The number of the first slot after the sheet.
    #[inline(always)]
    pub fn end(&self) -> u32 {
        self.start + self.rows.len() as u32 * self.pitch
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
    fn lanes(&self, rings: Rings) -> [u32; 2] {
        [rings as u16, (rings >> 16) as u16].map(|men| self.first_lanes[usize::from(men)].into())
    }

    /// The first slot of a position.
    #[inline(always)]
    pub fn slot(&self, rings: Rings) -> u32 {
        let [row, column] = self.lanes(rings);
        self.start + row * self.pitch + column
    }

    /// Writes `byte` to all slots of a position.
    #[inline(always)]
    pub fn set(&self, slots: &mut [u8], rings: Rings, byte: u8) {
        let [row, column] = self.lanes(rings).map(|lane| lane as usize);
        let rows = self.rows[row].copies;
        let columns = self.columns[column].copies;
        let slots = &mut slots[self.start as usize..];
        let mut write =
            |row: usize, column: usize| slots[row * self.pitch as usize + column] = byte;
        // Nearly all rings stand in one lane or two. Writing all four pairs of those, even if some
        // are the same, saves a branch.
        if rows.count_ones() | columns.count_ones() < 4 {
            let last = |first: usize, copies: u8| (first & !7) + (copies | 1).ilog2() as usize;
            let other_row = last(row, rows);
            let other_column = last(column, columns);
            write(row, column);
            write(row, other_column);
            write(other_row, column);
            write(other_row, other_column);
        } else {
            for_each_bit(rows.into(), |r| {
                for_each_bit(columns.into(), |c| write(row & !7 | r, column & !7 | c))
            });
        }
    }

    /// Adds to `out` the position of each `listed` slot that holds `byte` and is the position's
    /// first slot. The position's other slots get `byte` too.
    #[inline(always)]
    pub fn list(&self, slots: &mut [u8], listed: &[u32], byte: u8, out: &mut Vec<Rings>) {
        // Multiplying by the reciprocal divides by the pitch. That is exact because a sheet has
        // fewer than 2^19 slots.
        let reciprocal = u64::from(u32::MAX / self.pitch + 1);
        for run in listed.chunks(64) {
            let mut positions = [0; 64];
            let mut wanted = 0;
            let mut symmetric = 0;
            for (nth, (&slot, position)) in run.iter().zip(&mut positions).enumerate() {
                let row = ((u64::from(slot - self.start) * reciprocal) >> 32) as u32;
                let column = slot - self.start - row * self.pitch;
                let outer = self.rows[row as usize];
                let inner = self.columns[column as usize];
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

//! The entries that a table's file stores, as they lie in a grid, and the positions that each
//! stands for.

use merels_rules::Points;
use merels_tables::values::Values;
use merels_tables::{Grid, GridIndex, Men, Metric, Ring, Score, Sheet, Symmetry, Value};
use rayon::prelude::*;

const OUTER_RING: Points = Points::from_rings([u8::MAX, 0, 0]);

/// A row or a column of a sheet.
pub struct Lane {
    ring: Ring,
    /// Its part of an entry's offset in the sheet.
    offset: usize,
    /// Its part of an entry's men.
    men: Men,
}

/// The entries of one sheet. Rows and columns are in the order of their rings, whatever the order
/// in the file.
pub struct Entries {
    sheet: Sheet,
    pub rows: Vec<Lane>,
    columns: Vec<Lane>,
}

/// The lanes of `rings` that have entries, in the order of their rings. Neighbours are `step` slots
/// apart, and `men_of` gives a lane's part of the men, if it has entries.
fn stored_lanes(rings: &[Ring], step: usize, men_of: impl Fn(usize) -> Option<Men>) -> Vec<Lane> {
    let mut lanes = Vec::new();
    for (nth, &ring) in rings.iter().enumerate() {
        if let Some(men) = men_of(nth) {
            lanes.push(Lane {
                ring,
                offset: nth * step,
                men,
            });
        }
    }
    lanes.sort_unstable_by_key(|lane| lane.ring);
    lanes
}

impl Entries {
    pub fn of(index: &GridIndex, sheet: Sheet) -> Self {
        let outer = |men: Men| Men {
            mover: men.mover & OUTER_RING,
            waiter: men.waiter & OUTER_RING,
        };
        let rest = |men: Men| Men {
            mover: men.mover - OUTER_RING,
            waiter: men.waiter - OUTER_RING,
        };
        // The first lane holds the least ring of all, so the first row and the first column are
        // always stored.
        let pitch = Grid::pitch(sheet.columns);
        let rows = stored_lanes(sheet.rows.lanes(), pitch, |row| {
            index.men_at(sheet, row, 0).map(outer)
        });
        let columns = stored_lanes(sheet.columns.lanes(), 1, |column| {
            index.men_at(sheet, 0, column).map(rest)
        });
        Self {
            sheet,
            rows,
            columns,
        }
    }

    /// The entries of `row`: each one's offset in the sheet, and its men.
    #[inline]
    pub fn in_row(&self, row: &Lane) -> impl Iterator<Item = (usize, Men)> {
        self.columns.iter().map(|Lane { offset, men, .. }| {
            (
                row.offset + offset,
                Men {
                    mover: row.men.mover | men.mover,
                    waiter: row.men.waiter | men.waiter,
                },
            )
        })
    }

    /// The scores of `row`, from the `slots` of the sheet.
    #[inline]
    pub fn scores(&self, row: &Lane, slots: &[u8]) -> impl Iterator<Item = Score> {
        self.in_row(row).map(|(offset, _)| Score(slots[offset]))
    }

    /// The value and the [weight](Self::weight) of each entry that is too deep for a score, in
    /// order.
    pub fn deep(&self, values: &Values) -> Vec<(Value, u64)> {
        let place = values.index().layout().place(self.sheet);
        let deep = values.deep();
        let next = deep.get(deep.partition_point(|&(slot, _)| (slot as usize) < place.start));
        let mut found = Vec::new();
        // Most sheets have no deep slot, and need not be read.
        if next.is_none_or(|&(slot, _)| slot as usize >= place.end) {
            return found;
        }
        for row in &self.rows {
            for (offset, _) in self.in_row(row) {
                let slot = place.start + offset;
                if Score(values.bytes()[slot]).is_deep() {
                    found.push((values.value_in(slot, Metric::ToEnd), self.weight(row)));
                }
            }
        }
        found
    }

    /// How many positions an entry of `row` stands for.
    ///
    /// A row holds every inner ring, so it stands for as many rows as its other two rings have
    /// images together. A sheet also stands for its transpose, unless it is its own.
    pub fn weight(&self, row: &Lane) -> u64 {
        let keeps = |&symmetry: &Symmetry| {
            let middle = self.sheet.middle;
            row.ring.image(symmetry) == row.ring && middle.image(symmetry) == middle
        };
        let images = 8 / (0..8).map(Symmetry::new).filter(keeps).count() as u64;
        if self.sheet == self.sheet.transposed() {
            images
        } else {
            2 * images
        }
    }

    /// How many positions the whole sheet stands for.
    pub fn positions(&self) -> u64 {
        self.rows.iter().map(|row| self.weight(row)).sum::<u64>() * self.columns.len() as u64
    }
}

/// The entries and the slots of each sheet, in order, for all cores.
pub fn sheets(grid: &Grid) -> impl IndexedParallelIterator<Item = (Entries, &[u8])> {
    let places: Vec<_> = grid.index().layout().sheets().collect();
    places
        .into_par_iter()
        .map(|(sheet, place)| (Entries::of(grid.index(), sheet), &grid.bytes()[place]))
}

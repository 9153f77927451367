//! The entries that a table's file stores, as they lie in a grid, and the positions that each
//! stands for.

use merels_tables::values::Values;
use merels_tables::{Grid, GridIndex, Metric, Patches, Ring, Score, Sheet, Symmetry, Value, cores};

/// A row or a column of a sheet.
pub struct Lane {
    ring: Ring,
    /// Its part of an entry's offset in the sheet.
    offset: usize,
}

/// The entries of one sheet. Rows and columns are in the order of their rings, whatever the order
/// in the file.
pub struct Entries {
    sheet: Sheet,
    pub rows: Vec<Lane>,
    columns: Vec<Lane>,
}

/// The lanes of `rings` that have entries, in the order of their rings. `offset_of` gives a lane's
/// part of the offset.
fn stored_lanes(
    rings: &[Ring],
    is_stored: impl Fn(usize) -> bool,
    offset_of: impl Fn(usize) -> usize,
) -> Vec<Lane> {
    let stored = rings.iter().enumerate().filter(|&(nth, _)| is_stored(nth));
    let mut lanes: Vec<Lane> = stored
        .map(|(nth, &ring)| Lane {
            ring,
            offset: offset_of(nth),
        })
        .collect();
    lanes.sort_unstable_by_key(|lane| lane.ring);
    lanes
}

impl Entries {
    pub fn of(index: &GridIndex, sheet: Sheet) -> Self {
        // The first lane holds the least ring of all, so the first row and the first column are
        // always stored.
        let patches = Patches::of(sheet);
        let rows = stored_lanes(
            sheet.rows.lanes(),
            |row| index.men_at(sheet, row, 0).is_some(),
            |row| patches.offset(row, 0),
        );
        let columns = stored_lanes(
            sheet.columns.lanes(),
            |column| index.men_at(sheet, 0, column).is_some(),
            |column| patches.offset(0, column),
        );
        Self {
            sheet,
            rows,
            columns,
        }
    }

    /// The offsets in the sheet of the entries of `row`.
    #[inline]
    fn in_row(&self, row: &Lane) -> impl Iterator<Item = usize> {
        self.columns.iter().map(|column| row.offset + column.offset)
    }

    /// The scores of `row`, from the `slots` of the sheet.
    #[inline]
    pub fn scores(&self, row: &Lane, slots: &[u8]) -> impl Iterator<Item = Score> {
        self.in_row(row).map(|offset| Score(slots[offset]))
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
            for offset in self.in_row(row) {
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
}

/// What `work` makes of the entries and the slots of each sheet, in order, on all cores.
pub fn map_sheets<R: Send>(grid: &Grid, work: impl Fn(&Entries, &[u8]) -> R + Sync) -> Vec<R> {
    let index = grid.index();
    cores::map(index.layout().sheets(), |(sheet, place)| {
        work(&Entries::of(index, sheet), &grid.bytes()[place])
    })
}

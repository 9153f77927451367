//! The entries that a table's file stores, as they lie in a grid, and the positions that each stands for.

use merels_rules::Points;
use merels_tables::values::Values;
use merels_tables::{Grid, GridIndex, Men, Metric, Ring, Score, Sheet, Symmetry, Value};
use rayon::prelude::*;

const OUTER_RING: Points = Points::from_rings([u8::MAX, 0, 0]);

/// A row or a column of a sheet.
pub struct Line {
    ring: Ring,
    /// Its part of an entry's offset in the sheet.
    offset: usize,
    /// Its part of an entry's men.
    men: Men,
}

/// The entries of one sheet. Rows and columns are in the order of their rings, whatever the order in the file.
pub struct Entries {
    sheet: Sheet,
    pub rows: Vec<Line>,
    columns: Vec<Line>,
}

impl Entries {
    pub fn of(index: &GridIndex, sheet: Sheet) -> Self {
        let lines = |rings: &[Ring], step: usize, part: &dyn Fn(usize) -> Option<Men>| {
            let line = |(lane, &ring)| {
                Some(Line {
                    ring,
                    offset: lane * step,
                    men: part(lane)?,
                })
            };
            let mut lines: Vec<Line> = rings.iter().enumerate().filter_map(line).collect();
            lines.sort_unstable_by_key(|line| line.ring);
            lines
        };
        // The first lane holds the least ring of all, so the first row and the first column are always stored.
        let outer = |men: Men| Men {
            mover: men.mover & OUTER_RING,
            waiter: men.waiter & OUTER_RING,
        };
        let rest = |men: Men| Men {
            mover: men.mover - OUTER_RING,
            waiter: men.waiter - OUTER_RING,
        };
        Self {
            sheet,
            rows: lines(sheet.rows.lanes(), Grid::pitch(sheet.columns), &|row| {
                index.men_at(sheet, row, 0).map(outer)
            }),
            columns: lines(sheet.columns.lanes(), 1, &|column| {
                index.men_at(sheet, 0, column).map(rest)
            }),
        }
    }

    /// The entries of `row`: each one's offset in the sheet, and its men.
    #[inline]
    pub fn in_row(&self, row: &Line) -> impl Iterator<Item = (usize, Men)> {
        self.columns.iter().map(|Line { offset, men, .. }| {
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
    pub fn scores(&self, row: &Line, slots: &[u8]) -> impl Iterator<Item = Score> {
        self.in_row(row).map(|(offset, _)| Score(slots[offset]))
    }

    /// The value and the [weight](Self::weight) of each entry that is too deep for a score, in order.
    pub fn deep(&self, values: &Values) -> Vec<(Value, u64)> {
        let place = values.index().layout().place(self.sheet);
        let deep = values.deep();
        let next = deep.get(deep.partition_point(|&(slot, _)| (slot as usize) < place.start));
        let rows = self
            .rows
            .iter()
            .filter(|_| next.is_some_and(|&(slot, _)| (slot as usize) < place.end));
        let entries = rows.flat_map(|row| {
            self.in_row(row)
                .map(move |(offset, _)| (row, place.start + offset))
        });
        let deep = entries.filter(|&(_, slot)| Score(values.bytes()[slot]).is_deep());
        deep.map(|(row, slot)| (values.value_in(slot, Metric::ToEnd), self.weight(row)))
            .collect()
    }

    /// How many positions an entry of `row` stands for.
    ///
    /// A row holds every inner ring, so it stands for as many rows as its other two rings have images together.
    /// A sheet also stands for its transpose, unless it is its own.
    pub fn weight(&self, row: &Line) -> u64 {
        let keeps = |&symmetry: &Symmetry| {
            [row.ring, self.sheet.middle]
                .iter()
                .all(|&r| r.image(symmetry) == r)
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

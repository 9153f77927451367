//! Where the slots of one sheet lie in a grid.
//!
//! Rows and columns come in orbits of eight. One orbit of rows and one of columns make a *patch*
//! of 64 slots, which lie together, row by row. So do the patches of a sheet.
//!
//! ```text
//!                  columns 0-7     8-15       16-23
//!     rows 0-7   |   0 .. 63  |  64 .. 127 | 128 .. 191 |
//!     rows 8-15  | 192 .. 255 |    ...
//! ```
//!
//! A patch is one line of the cache and one vector. Turning the board, or either ring alone, only
//! reorders it.

use crate::Sheet;

/// The most lanes that any counts have.
pub const MOST_LANES: usize = 608;

/// The patches of a sheet with so many in a row.
#[derive(Clone, Copy)]
pub struct Patches {
    /// The orbits of its columns.
    pub width: usize,
}

impl Patches {
    /// Those of `sheet`.
    #[inline]
    pub fn of(sheet: Sheet) -> Self {
        Self {
            width: sheet.width(),
        }
    }

    /// The slot at this `row` and `column` of lanes.
    #[inline(always)]
    pub fn offset(self, row: usize, column: usize) -> usize {
        64 * (row / 8 * self.width + column / 8) + 8 * (row % 8) + column % 8
    }

    /// The row and the column of the slot at `offset`.
    #[inline(always)]
    pub fn lanes_at(self, offset: usize) -> (usize, usize) {
        let patch = (offset / 64) as u32;
        let width = self.width as u32;
        let row = 8 * (patch / width) as usize + offset / 8 % 8;
        let column = 8 * (patch % width) as usize + offset % 8;
        (row, column)
    }

    /// The slots of `row`, eight at a time.
    #[inline(always)]
    pub fn row(self, slots: &[u8], row: usize) -> impl Iterator<Item = &[u8; 8]> {
        let patches = &slots.as_chunks().0.as_chunks::<8>().0[row / 8 * self.width..][..self.width];
        patches.iter().map(move |patch| &patch[row % 8])
    }

    /// As [`Patches::row`], for writing.
    #[inline(always)]
    pub fn row_mut(self, slots: &mut [u8], row: usize) -> impl Iterator<Item = &mut [u8; 8]> {
        let patches = slots.as_chunks_mut().0.as_chunks_mut::<8>().0;
        patches[row / 8 * self.width..][..self.width]
            .iter_mut()
            .map(move |patch| &mut patch[row % 8])
    }

    /// Copies `row` to the start of `line`. In a kernel, the compiler would use instructions that
    /// gather, which are slower than plain loads.
    #[inline(never)]
    pub fn read_row(self, slots: &[u8], row: usize, line: &mut [u8]) {
        for (to, from) in line.as_chunks_mut().0.iter_mut().zip(self.row(slots, row)) {
            *to = *from;
        }
    }
}

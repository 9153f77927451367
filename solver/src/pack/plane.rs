//! One plane of a part: a bit for each entry, which says whether it has one outcome.

use merels_tables::TableId;
use merels_tables::pocket::{Bits, Frame, PlaneSheet};

/// One plane of a part.
pub struct Plane {
    pub id: TableId,
    pub sheets: Vec<PlaneSheet>,
    /// For each sheet, the entries that have a bit. Without any masks, all have.
    pub masks: Vec<PlaneSheet>,
}

/// The tiles of `sheet` that take bytes. The others are blank, or never looked into.
pub fn busy_tiles(sheet: &PlaneSheet) -> impl Iterator<Item = (usize, Frame, &Bits)> {
    sheet
        .used_tiles()
        .filter(|(.., bits)| bits.iter().any(|&row| row != 0))
}

/// How many entries a tile has.
pub fn entries(frame: Frame) -> u64 {
    (frame.stored_rows().count() * frame.columns.rings.len()) as u64
}

impl Plane {
    /// Whether more than half its bits are set.
    pub fn is_mostly_set(&self) -> bool {
        let tiles = || self.sheets.iter().flat_map(PlaneSheet::used_tiles);
        let set: u64 = tiles()
            .flat_map(|(.., bits)| bits)
            .map(|row| u64::from(row.count_ones()))
            .sum();
        2 * set > tiles().map(|(_, frame, _)| entries(frame)).sum()
    }
}

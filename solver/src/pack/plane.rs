//! From a table to the file of one part: for each plane, a model and the coded tiles.

use crate::pack::{train, tune};
use merels_tables::pocket::{self, Bits, Frame, Model, PlaneSheet, Tiling};
use merels_tables::{Fault, Table, TableId};

/// One plane of a part.
pub struct Plane {
    pub id: TableId,
    pub sheets: Vec<PlaneSheet>,
}

/// The tiles of `sheet` that take bytes. The others are blank, or never looked into.
pub fn busy_tiles(sheet: &PlaneSheet) -> impl Iterator<Item = (usize, Frame, &Bits)> {
    sheet
        .used_tiles()
        .filter(|(.., bits)| bits.iter().any(|&row| row != 0))
}

pub fn entries(frame: Frame) -> u64 {
    (frame.stored_rows().count() * frame.columns.rings.len()) as u64
}

impl Plane {
    fn is_mostly_set(&self) -> bool {
        let tiles = || self.sheets.iter().flat_map(PlaneSheet::used_tiles);
        let set: u64 = tiles()
            .flat_map(|(.., bits)| bits)
            .map(|row| u64::from(row.count_ones()))
            .sum();
        2 * set > tiles().map(|(_, frame, _)| entries(frame)).sum()
    }

    /// Its model, and the bytes of each tile.
    fn pack(mut self) -> (Model, Vec<Vec<u8>>) {
        let is_flipped = self.is_mostly_set();
        if is_flipped {
            self.sheets.iter_mut().for_each(PlaneSheet::flip);
        }
        let mut model = Model {
            is_flipped,
            dials: tune::USUAL,
            net: train::train(&self),
        };
        tune::tune(&mut model, &self);
        let encode = |sheet: &PlaneSheet| {
            let mut tiles = vec![Vec::new(); sheet.tiles.len()];
            busy_tiles(sheet).for_each(|(offset, frame, bits)| {
                tiles[offset] = model.encode(self.id, frame, bits)
            });
            tiles
        };
        let tiles = self.sheets.iter().flat_map(encode).collect();
        (model, tiles)
    }
}

/// The file of a `part` of `table`.
pub fn pack_part(table: &Table, part: usize) -> Result<Vec<u8>, Fault> {
    let id = table.id();
    let mut planes: Vec<_> = pocket::planes(id)
        .iter()
        .map(|_| Plane {
            id,
            sheets: Vec::new(),
        })
        .collect();
    for (sheet, _) in Tiling::new(id).sheets(part) {
        planes
            .iter_mut()
            .zip(PlaneSheet::all_of(table, sheet)?)
            .for_each(|(plane, sheet)| plane.sheets.push(sheet));
    }
    Ok(pocket::write(
        table,
        part,
        planes.into_iter().map(Plane::pack).collect(),
    ))
}

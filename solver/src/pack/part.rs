//! From a table to the file of one part: for each plane, a model and the coded tiles.

use super::plane::{Plane, busy_tiles};
use super::{train, tune};
use merels_tables::pocket::{self, Model, PlaneSheet, Tiling};
use merels_tables::{Fault, Table};

/// The model of a plane, and the bytes of each tile.
fn pack_plane(mut plane: Plane) -> (Model, Vec<Vec<u8>>) {
    let is_flipped = plane.is_mostly_set();
    if is_flipped {
        plane.sheets.iter_mut().for_each(PlaneSheet::flip);
    }
    let mut model = Model {
        is_flipped,
        dials: tune::USUAL,
        net: train::train(&plane),
    };
    tune::tune(&mut model, &plane);
    let encode = |sheet: &PlaneSheet| {
        let mut tiles = vec![Vec::new(); sheet.tiles.len()];
        for (offset, frame, bits) in busy_tiles(sheet) {
            tiles[offset] = model.encode(plane.id, frame, bits);
        }
        tiles
    };
    let tiles = plane.sheets.iter().flat_map(encode).collect();
    (model, tiles)
}

/// The bytes of the file for one `part` of `table`.
///
/// # Errors
/// If the table is damaged or cannot be read.
pub fn pack_part(table: &Table, part: usize) -> Result<Vec<u8>, Fault> {
    let id = table.id();
    let mut planes: Vec<_> = pocket::planes(id)
        .iter()
        .map(|_| Plane {
            id,
            sheets: Vec::new(),
            masks: Vec::new(),
        })
        .collect();
    for (sheet, _) in Tiling::new(id).sheets(part) {
        let plane_sheets = PlaneSheet::all_of(table, sheet)?;
        for (plane, sheet) in planes.iter_mut().zip(plane_sheets) {
            plane.sheets.push(sheet);
        }
    }
    let packed = planes.into_iter().map(pack_plane).collect();
    Ok(pocket::write(table, part, packed))
}

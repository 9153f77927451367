//! From a table and its clock table to the file of one clock part.

use super::plane::Plane;
use super::{train, tune};
use merels_tables::pocket::{
    BLANK, Bits, ClockEntries, ClockModel, ClockTile, Dials, Net, PlaneSheet, Tiling,
};
use merels_tables::{Fault, Sheet, Table, TableId};
use std::ops::Range;

/// A net takes 35 kB, and saves more than a bit for each far loss. With fewer, it would not pay.
const FAR_LOSSES_FOR_NET: u64 = 150_000;

fn count(bits: &Bits) -> u64 {
    bits.iter().map(|row| u64::from(row.count_ones())).sum()
}

/// The net that tells the far losses among `entries` from the near ones.
fn learn(id: TableId, sheets: &[(Sheet, Range<usize>)], entries: &ClockEntries) -> Net {
    let far_losses: u64 = entries
        .tiles
        .values()
        .map(|tile| count(&tile.planes[0]))
        .sum();
    if far_losses < FAR_LOSSES_FOR_NET {
        return Net::default();
    }
    let sheets_of = |bits: fn(&ClockTile) -> Bits| {
        let tile = |number| entries.tiles.get(&number).map_or(BLANK, bits);
        let plane_sheet = |(sheet, tiles): &(Sheet, Range<usize>)| PlaneSheet {
            sheet: *sheet,
            tiles: tiles.clone().map(tile).collect(),
        };
        sheets.iter().map(plane_sheet).collect()
    };
    train::train(&Plane {
        id,
        sheets: sheets_of(|tile| tile.planes[0]),
        masks: sheets_of(|tile| tile.wanted(0)),
    })
}

/// The dials that suit one `plane` of `entries`, with the net of `model`.
fn dials_of(id: TableId, model: &ClockModel, entries: &ClockEntries, plane: usize) -> Dials {
    let coded: Vec<_> = entries
        .tiles
        .values()
        .filter(|tile| tile.codes(plane))
        .collect();
    let sample: Vec<_> = tune::sample(&coded)
        .map(|&tile| (tile, model.outputs(id, tile)))
        .collect();
    let start = if plane == 0 {
        tune::USUAL
    } else {
        tune::FOR_LATER_PLANES
    };
    tune::best_dials(start, |dials| ClockModel::cost(&sample, plane, dials))
}

/// The bytes of the file for one clock `part` of `table`, from its `clock_table`.
///
/// # Errors
/// If either is damaged or cannot be read. The error comes with that table.
pub fn pack_clock_part<'a>(
    table: &'a Table,
    clock_table: &'a Table,
    part: usize,
) -> Result<Vec<u8>, (&'a Table, Fault)> {
    let id = clock_table.id();
    let sheets: Vec<_> = Tiling::new(id).sheets(part).collect();
    let mut entries = ClockEntries::new(clock_table);
    for (sheet, tiles) in &sheets {
        let planes = PlaneSheet::all_of(table, *sheet).map_err(|fault| (table, fault))?;
        entries
            .add(&planes[0], tiles.start)
            .map_err(|fault| (clock_table, fault))?;
    }
    let mut model = ClockModel {
        net: learn(id, &sheets, &entries),
        dials: Vec::new(),
    };
    let planes = 0..entries.planes();
    model.dials = planes
        .map(|plane| dials_of(id, &model, &entries, plane))
        .collect();
    Ok(entries.write(part, model))
}

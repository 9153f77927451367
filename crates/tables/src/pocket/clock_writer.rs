//! Takes the far and spoiled positions out of a clock table, and writes a clock part's file.

use super::bands::Bands;
use super::clock_header::ClockHeader;
use super::clock_model::{ClockModel, ClockTile};
use super::tiling::{BLANK, Key, Strip, Tiling};
use super::writer::{PlaneSheet, append_blocks};
use crate::{ByClock, ClockNotes, Fault, Score, Sheet, Table};
use std::collections::BTreeMap;

/// A position of a tile: its row, its column, and its score in the clock table.
type Entry = (usize, usize, Score);

/// All that goes into one clock part.
pub struct ClockEntries<'a> {
    clock_table: &'a Table,
    notes: &'a ClockNotes,
    bands: Bands,
    odd: Vec<(Key, u8)>,
    /// The tiles that have a far or spoiled position, by their number in the table.
    pub tiles: BTreeMap<usize, ClockTile>,
}

impl<'a> ClockEntries<'a> {
    /// None of those of `clock_table` yet.
    ///
    /// # Panics
    /// If it is no clock table.
    pub fn new(clock_table: &'a Table) -> Self {
        let notes = clock_table.clock_notes().expect("a clock table");
        Self {
            clock_table,
            notes,
            bands: Bands::new(clock_table.id(), notes.near),
            odd: Vec::new(),
            tiles: BTreeMap::new(),
        }
    }

    /// How many planes each tile has.
    pub fn planes(&self) -> usize {
        usize::from(self.bands.spoiled()) + 1
    }

    /// The clock table's entries in `sheet` that are above level 0, for each tile.
    fn scores_by_tile(&self, sheet: Sheet) -> Result<Vec<Vec<Entry>>, Fault> {
        let scores = self.clock_table.decode_sheet(sheet)?;
        let order = self.clock_table.order();
        let across = Strip::all(sheet.columns).len();
        let mut tiles = vec![Vec::new(); across * Strip::all(sheet.rows).len()];
        let rows = scores.chunks(sheet.columns.rings().len());
        for (scores, &outer) in rows.zip(order.rings(sheet.rows)) {
            if !outer.is_least_beside(sheet.middle) {
                continue;
            }
            let [down, row] = Strip::place_of(outer);
            for (&score, &inner) in scores.iter().zip(order.rings(sheet.columns)) {
                if score != Score::DRAW.0 && self.bands.level(Score(score)) > 0 {
                    let [along, column] = Strip::place_of(inner);
                    tiles[down * across + along].push((row, column, Score(score)));
                }
            }
        }
        Ok(tiles)
    }

    /// Adds the sheet that has these `lost` positions, and begins with the tile `first`.
    ///
    /// # Errors
    /// If the clock table is damaged.
    pub fn add(&mut self, lost: &PlaneSheet, first: usize) -> Result<(), Fault> {
        let scores = self.scores_by_tile(lost.sheet)?;
        for (offset, frame, &lost) in lost.used_tiles() {
            if scores[offset].is_empty() {
                continue;
            }
            let mut planes = vec![BLANK; self.planes()];
            let (spoiled_wins, beyond) = planes.split_last_mut().expect("there are planes");
            for &(row, column, score) in &scores[offset] {
                let bit = 1 << column;
                if lost[row] & bit == 0 {
                    spoiled_wins[row] |= bit;
                    continue;
                }
                for plane in &mut beyond[..self.bands.level(score).into()] {
                    plane[row] |= bit;
                }
                if let ByClock::Far(plies) = ByClock::of(score, self.notes.near)
                    && plies % 2 == 1
                {
                    let key = ((first + offset) as u32, row as u8, column as u8);
                    self.odd.push((key, plies));
                }
            }
            self.tiles.insert(
                first + offset,
                ClockTile {
                    frame,
                    lost,
                    planes,
                },
            );
        }
        Ok(())
    }

    /// The file of this `part`, coded by `model`.
    pub fn write(mut self, part: usize, model: ClockModel) -> Vec<u8> {
        let id = self.clock_table.id();
        let encode = |number| match self.tiles.get(&number) {
            Some(tile) => model.encode(id, tile),
            None => Vec::new(),
        };
        let tiles: Vec<_> = Tiling::new(id).tiles(part).map(encode).collect();
        let censuses = [self.clock_table.census(), &self.notes.census];
        self.odd.sort_unstable();
        let header = ClockHeader {
            id,
            part,
            censuses: (part == 0).then(|| censuses.map(Clone::clone)),
            bands: self.bands,
            model,
            odd: self.odd,
        };
        let (file, seal) = header.write();
        append_blocks(
            file,
            seal,
            &tiles.iter().map(Vec::as_slice).collect::<Vec<_>>(),
        )
    }
}

//! Reads all of a table file, on all cores.

use super::fields::require;
use super::reader::Table;
use super::tiling::settling;
use crate::values::{DeepSlot, Values};
use crate::{Fault, Grid, Patches, Score, cores};

impl Table {
    /// Checks every block's checksum, on all cores.
    ///
    /// # Errors
    /// If one fails.
    pub fn check(&self) -> Result<(), Fault> {
        self.blocks.check()
    }

    /// Decodes the whole table into `grid`, on all cores. `merge` gives a slot's new byte from its
    /// old one and the stored one.
    ///
    /// # Errors
    /// If a block is damaged, or the grid is for other men.
    pub fn decode_into(
        &self,
        grid: &mut Grid,
        merge: impl Fn(u8, u8) -> u8 + Sync,
    ) -> Result<(), Fault> {
        let order = self.order();
        let (index, bytes) = grid.parts();
        require(
            (index.board(), index.men()) == (self.id().board(), self.id().material.men()),
            "it has other men",
        )?;
        cores::try_for_each(index.layout().split(bytes), |(sheet, slots)| {
            let scores = self.decode_sheet(sheet)?;
            let lanes = sheet.columns.lanes();
            let ranks: Vec<usize> = lanes.iter().map(|&inner| order.rank(inner)).collect();
            for (row, &outer) in sheet.rows.lanes().iter().enumerate() {
                let symmetry = settling(sheet.middle, outer);
                let stored =
                    &scores[order.rank(outer.image(symmetry)) * sheet.columns.rings().len()..];
                let turned = [0, 1, 2, 3, 4, 5, 6, 7].map(|lane| symmetry.move_lane(lane) % 8);
                for (slots, ranks) in Patches::of(sheet)
                    .row_mut(slots, row)
                    .zip(ranks.as_chunks::<8>().0)
                {
                    for (slot, lane) in slots.iter_mut().zip(turned) {
                        *slot = merge(*slot, stored[ranks[lane]]);
                    }
                }
            }
            Ok(())
        })
    }

    /// As [`Table::decode_into`], with the depths of the deep entries. `merge` must keep those that
    /// are stored.
    pub fn decode_values(
        &self,
        values: &mut Values,
        merge: impl Fn(u8, u8) -> u8 + Sync,
    ) -> Result<(), Fault> {
        self.decode_into(values, merge)?;
        if self.census().deep.is_empty() {
            return Ok(());
        }
        let least = self.id().least_stored().max(Score::DEEP_WIN);
        let stored = values.slots_with(least.0..=Score::DEEP_LOSS.0);
        let depth = |(slot, men)| {
            let score = Score(values.bytes()[slot as usize]);
            self.depth_of(men, score).map(|depth| (slot, depth))
        };
        let deep: Vec<DeepSlot> = cores::try_map(stored, depth)?;
        values.settle(deep);
        Ok(())
    }
}

//! The store's clock parts, which answer where a pocket table has no clock table.

use super::Store;
use crate::file::Tile;
use crate::pocket::{ClockPart, Part, Tiling};
use crate::{ByClock, Census, Men, Metric, TableError, TableId};

impl Store {
    /// A clock part of the pocket table `id` from its file, open only for as long as the caller
    /// keeps it.
    pub fn open_clock_part(&self, id: TableId, number: usize) -> Result<ClockPart, TableError> {
        self.open_any_part(id.in_metric(Metric::ToCapture), number)
    }

    /// What the clock part of `id`, a table by depth to capture, says of `men`.
    pub(super) fn in_clock_part(&self, id: TableId, men: Men) -> Result<ByClock, TableError> {
        let found = self.part_with(&self.clock_pockets, id, men)?;
        let address = found.address;
        let cached = self
            .cache
            .as_ref()
            .and_then(|cache| cache.tile(found.key()));
        if let Some(tile) = cached {
            return Ok(found.part.by_clock(&tile, address));
        }
        let read_bytes = |clock_part: &ClockPart| clock_part.bytes_of(address.tile);
        let (bytes, clock_part) = self.read_part(&self.clock_pockets, id, &found, read_bytes)?;
        let to_end = id.in_metric(Metric::ToEnd);
        let beside = self.part_with(&self.pockets, to_end, men)?;
        let decode = |part: &Part| clock_part.decode(part, address.tile, address.frame, &bytes);
        let (tile, _): (Tile, _) = self.read_part(&self.pockets, to_end, &beside, decode)?;
        let by_clock = clock_part.by_clock(&tile, address);
        if let Some(cache) = &self.cache {
            cache.keep(found.key(), tile);
        }
        Ok(by_clock)
    }

    /// The [censuses](ClockPart::censuses) of the clock parts of `id`, and the bytes that all those
    /// take.
    pub(super) fn censuses_of_clock_parts(
        &self,
        id: TableId,
    ) -> Result<([Census; 2], usize), TableError> {
        let first = self.open_clock_part(id, 0)?;
        let mut bytes = first.file_len();
        for number in 1..Tiling::new(id).parts() {
            bytes += self.open_clock_part(id, number)?.file_len();
        }
        let censuses = first.censuses().expect("the first part has them");
        Ok((censuses.clone(), bytes))
    }

    /// As [`Store::draw_spoiled`], from the clock parts of `id`.
    #[cfg(feature = "grids")]
    pub(super) fn draw_spoiled_in_parts(
        &self,
        id: TableId,
        grid: &mut crate::Grid,
    ) -> Result<(), TableError> {
        use crate::{Form, Score, cores};

        let tiling = Tiling::new(id);
        for number in 0..tiling.parts() {
            let part = self.open_part(id, number)?;
            let clock_part = self.open_clock_part(id, number)?;
            let spoiled = cores::try_map(tiling.sheets(number), |(sheet, tiles)| {
                let stored = clock_part.sheet(&part, sheet, tiles)?;
                let mut spoiled = Vec::new();
                stored.for_each_listed(|men| {
                    if stored.by_clock(tiling.locate(men)) == ByClock::Spoiled {
                        spoiled.push(men);
                    }
                });
                Ok(spoiled)
            });
            let spoiled =
                spoiled.map_err(|fault| self.unusable_as(id, Form::ClockPart(number), fault))?;
            for men in spoiled.into_iter().flatten() {
                grid.set(men, Score::DRAW);
            }
        }
        Ok(())
    }
}

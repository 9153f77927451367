//! The store's pocket tables, which answer where the table itself is not at hand.

use super::Store;
use crate::pocket::{self, Part, Tiling};
use crate::{Census, Fault, Form, Men, TableError, TableId, Value};

impl Store {
    /// As [`Store::stored_value`], for a table that is not open.
    pub(super) fn value_in_any(&self, id: TableId, men: Men) -> Result<Value, TableError> {
        let found = match self.pockets.find(id, men) {
            Some(found) => found,
            None => match self.table(id) {
                Err(error) if error.is_missing() => self.part_with(&self.pockets, id, men)?,
                table => return table.and_then(|_| self.stored_value(id, men)),
            },
        };
        let address = found.address;
        let outcome = |part: &Part| {
            let decode = |whole| {
                part.decode_through(address, if whole { pocket::SIDE } else { address.row })
            };
            let read = |tile: &_| Part::outcome(tile, address);
            match &self.cache {
                Some(cache) => cache.read(found.key(), decode, read),
                None => decode(false).map(|tile| read(&tile).expect("its row has been decoded")),
            }
        };
        match self.read_part(&self.pockets, id, &found, outcome) {
            Ok((outcome, _)) => Ok(Value::without_depth(outcome)),
            // A solve may have made the table itself since the part was opened.
            Err(error) if !error.is_pending() && self.table(id).is_ok() => {
                self.stored_value(id, men)
            }
            Err(error) => Err(error),
        }
    }

    /// A part of the pocket table `id` from its file, open only for as long as the caller keeps it.
    pub fn open_part(&self, id: TableId, number: usize) -> Result<Part, TableError> {
        self.open_any_part(id, number)
    }

    /// The census of a table of either kind, and the bytes that it takes.
    pub fn census(&self, id: TableId) -> Result<(Census, usize), TableError> {
        match self.table(id) {
            Err(error) if error.is_missing() => {
                let parts = (0..Tiling::new(id).parts()).map(|number| self.open_part(id, number));
                let parts = parts.collect::<Result<Vec<_>, _>>()?;
                let census = parts.first().and_then(Part::census).ok_or(error)?;
                Ok((census.clone(), parts.iter().map(Part::file_len).sum()))
            }
            table => table.map(|table| (table.census().clone(), table.file_len())),
        }
    }

    /// As [`Store::decode_values`], for a table of either kind. A pocket table's wins and losses
    /// get depths that are made up, so the caller must use nothing but the outcomes.
    #[cfg(feature = "grids")]
    pub fn decode_outcomes(
        &self,
        id: TableId,
        values: &mut crate::values::Values,
        merge: impl Fn(u8, u8) -> u8 + Sync,
    ) -> Result<(), TableError> {
        use crate::{Patches, Score, cores};

        match self.decode_values(id, values, &merge) {
            Err(error) if error.is_missing() => {}
            decoded => return decoded,
        }
        let tiling = Tiling::new(id);
        let (index, bytes) = values.parts();
        let mut grid_sheets = index.layout().split(bytes).into_iter();
        for number in 0..tiling.parts() {
            let part = self.open_part(id, number)?;
            let sheets = tiling.sheets(number).zip(&mut grid_sheets);
            cores::try_for_each(
                sheets,
                |((sheet, tiles), (_, slots))| -> Result<(), TableError> {
                    let stored = part
                        .sheet(sheet, tiles)
                        .map_err(|fault| self.unusable_part(id, number, fault))?;
                    for (offset, slot) in slots.iter_mut().enumerate() {
                        let (row, column) = Patches::of(sheet).lanes_at(offset);
                        let outcome = stored(tiling.locate(sheet.men(id.board(), row, column)));
                        *slot = merge(
                            *slot,
                            [Score::LOST, Score::DRAW, Score::WIN_IN_ONE][outcome as usize].0,
                        );
                    }
                    Ok(())
                },
            )?;
        }
        Ok(())
    }

    /// As [`Store::unusable`], for a part of a pocket table.
    #[cold]
    pub fn unusable_part(&self, table: TableId, part: usize, fault: Fault) -> TableError {
        self.unusable_as(table, Form::Part(part), fault)
    }
}

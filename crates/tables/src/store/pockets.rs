//! The store's pocket tables, which answer where the table itself is not at hand.

use super::Store;
use crate::pocket::{self, Address, Part, Pocket, Tiling};
use crate::shelf::Entry;
use crate::{Census, Fault, Form, Men, Outcome, TableError, TableId, Value};

impl Store {
    /// As [`Store::stored_value`], for a table that is not open.
    pub(super) fn value_in_any(&self, id: TableId, men: Men) -> Result<Value, TableError> {
        let entry = self.pockets.get(id.shared());
        let address = entry.and_then(|entry| entry.table.locate(men));
        let mut failed = None;
        if let Some(entry) = entry
            && let Some(address) = address
        {
            match self.outcome(entry, address) {
                Some(Ok(outcome)) => return Ok(Value::without_depth(outcome)),
                Some(Err(Fault::Pending)) => {
                    return Err(self.unusable_part(id, address.part, Fault::Pending));
                }
                Some(Err(fault)) => failed = Some(fault),
                None => {}
            }
        }
        match self.table(id) {
            Err(error) if error.is_missing() => self
                .outcome_afresh(id, men, entry, failed)
                .map(Value::without_depth),
            table => table.and_then(|_| self.stored_value(id, men)),
        }
    }

    /// What `address` stores, if its part is open.
    #[inline]
    fn outcome(&self, entry: &Entry<Pocket>, address: Address) -> Option<Result<Outcome, Fault>> {
        let part = entry.table.parts[address.part].get()?;
        let decode =
            |whole| part.decode_through(address, if whole { pocket::SIDE } else { address.row });
        let read = |tile: &_| Part::outcome(tile, address);
        Some(match &self.cache {
            Some(cache) => cache.read(entry.key(address.tile as u32), decode, read),
            None => decode(false).map(|tile| read(&tile).expect("its row has been decoded")),
        })
    }

    /// Opens the part that has `men`. If the one that was open has `failed`, its pocket starts
    /// afresh.
    #[cold]
    fn outcome_afresh(
        &self,
        id: TableId,
        men: Men,
        open: Option<&Entry<Pocket>>,
        failed: Option<Fault>,
    ) -> Result<Outcome, TableError> {
        let address = match open {
            Some(open) => open.table.locate(men),
            None => Pocket::new(id).locate(men),
        };
        let address = address.ok_or_else(|| self.missing(id))?;
        let unusable = |fault| self.unusable_part(id, address.part, fault);
        let part = match (self.open_part(id, address.part), &failed) {
            (Err(error), Some(fault)) if error.is_missing() => return Err(unusable(fault.clone())),
            (part, _) => part?,
        };
        let tile = match part.decode_through(address, address.row) {
            Err(Fault::Pending) => {
                // The part is sound as far as it has come, and need not be opened again.
                self.shelve(part, failed.and(open));
                return Err(unusable(Fault::Pending));
            }
            tile => tile.map_err(unusable)?,
        };
        self.shelve(part, failed.and(open));
        Ok(Part::outcome(&tile, address).expect("its row has been decoded"))
    }

    /// Keeps `part` open, unless the same part is open already. With `in_place_of`, it goes into a
    /// new pocket that replaces that one.
    pub(super) fn shelve(&self, part: Part, in_place_of: Option<&Entry<Pocket>>) -> TableId {
        let entry = match self.pockets.get(part.id()) {
            Some(open) if in_place_of.is_none() => open,
            _ => self.pockets.put(Pocket::new(part.id()), in_place_of),
        };
        let pocket = &entry.table;
        pocket.parts[part.number()].get_or_init(|| part).id()
    }

    /// A part of the pocket table `id` from its file, open only for as long as the caller keeps it.
    pub fn open_part(&self, id: TableId, number: usize) -> Result<Part, TableError> {
        let unusable = |fault| self.unusable_part(id, number, fault);
        let Some(file) = self.file(&pocket::path(id, number)).map_err(unusable)? else {
            let has_part = |number| {
                self.folder()
                    .is_some_and(|folder| folder.join(pocket::path(id, number)).exists())
            };
            // A folder with neither of the first two parts has no such pocket, so it lacks the
            // table.
            let form = if has_part(0) || has_part(1) {
                Form::Part(number)
            } else {
                Form::Table
            };
            return Err(self.missing_as(id, form));
        };
        let part = Part::read(file).map_err(unusable)?;
        if part.id() != id.shared() {
            return Err(unusable(Fault::Misnamed(part.id())));
        }
        if part.number() != number {
            return Err(unusable(Fault::Damaged("it holds another part")));
        }
        Ok(part)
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

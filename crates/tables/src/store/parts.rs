//! Opens the parts of pocket tables, of either kind, as look-ups come to them.

use super::Store;
use crate::pocket::{Address, AnyPart, Pocket};
use crate::shelf::{Entry, Shelf};
use crate::{Fault, Form, Men, TableError, TableId};

impl<P: AnyPart> Shelf<Pocket<P>> {
    /// Keeps `part` open, unless the same part is open already. With `in_place_of`, it goes into a
    /// new pocket that replaces that one.
    pub(super) fn shelve(
        &self,
        part: P,
        in_place_of: Option<&Entry<Pocket<P>>>,
    ) -> &Entry<Pocket<P>> {
        let (id, number) = part.name();
        let entry = match self.get(id) {
            Some(open) if in_place_of.is_none() => open,
            _ => self.put(Pocket::new(id), in_place_of),
        };
        entry.table.parts[number].get_or_init(|| part);
        entry
    }

    /// The part of `id` that has `men`, if it is open.
    #[inline]
    pub(super) fn find(&self, id: TableId, men: Men) -> Option<Found<'_, P>> {
        let entry = self.get(id.shared())?;
        let address = entry.table.locate(men)?;
        let part = entry.table.parts[address.part].get()?;
        Some(Found {
            entry,
            part,
            address,
        })
    }
}

/// A position in an open part.
pub struct Found<'a, P> {
    pub entry: &'a Entry<Pocket<P>>,
    pub part: &'a P,
    pub address: Address,
}

impl<P> Found<'_, P> {
    /// The key of its tile in the cache.
    #[inline]
    pub fn key(&self) -> u64 {
        self.entry.key(self.address.tile as u32)
    }
}

impl Store {
    /// The part of `id` that has `men`, which stays open on its `shelf` from now on.
    #[inline]
    pub(super) fn part_with<'a, P: AnyPart>(
        &self,
        shelf: &'a Shelf<Pocket<P>>,
        id: TableId,
        men: Men,
    ) -> Result<Found<'a, P>, TableError> {
        if let Some(found) = shelf.find(id, men) {
            return Ok(found);
        }
        let address = match shelf.get(id.shared()) {
            Some(entry) => entry.table.locate(men),
            None => Pocket::<P>::new(id).locate(men),
        };
        let address = address.ok_or_else(|| self.missing(id))?;
        let part = self.open_any_part(id, address.part)?;
        Ok(shelved(shelf, part, address, None))
    }

    /// What `read` gives for a position that has been `found`. If that fails, the file is opened
    /// afresh, since it may have been rebuilt. If the new part answers, it replaces the old one.
    #[inline]
    pub(super) fn read_part<'a, P: AnyPart, T>(
        &self,
        shelf: &'a Shelf<Pocket<P>>,
        id: TableId,
        found: &Found<'a, P>,
        read: impl Fn(&P) -> Result<T, Fault>,
    ) -> Result<(T, &'a P), TableError> {
        let number = found.address.part;
        let unusable = |fault| self.unusable_as(id, P::FORM(number), fault);
        let fault = match read(found.part) {
            Ok(answer) => return Ok((answer, found.part)),
            Err(Fault::Pending) => return Err(unusable(Fault::Pending)),
            Err(fault) => fault,
        };
        let part = match self.open_any_part(id, number) {
            Err(error) if error.is_missing() => return Err(unusable(fault)),
            part => part?,
        };
        let answer = read(&part).map_err(unusable)?;
        let fresh = shelved(shelf, part, found.address, Some(found.entry));
        Ok((answer, fresh.part))
    }

    /// A part of `id` from its file, open only for as long as the caller keeps it.
    #[cold]
    pub(super) fn open_any_part<P: AnyPart>(
        &self,
        id: TableId,
        number: usize,
    ) -> Result<P, TableError> {
        let form = P::FORM(number);
        let unusable = |fault| self.unusable_as(id, form, fault);
        let Some(file) = self.file(&id.path_of(form)).map_err(unusable)? else {
            return Err(self.missing_part(id, form));
        };
        let part = P::read(file).map_err(unusable)?;
        let (own_id, own_number) = part.name();
        if own_id != id.shared() {
            return Err(unusable(Fault::Misnamed(own_id)));
        }
        if own_number != number {
            return Err(unusable(Fault::Damaged("it holds another part")));
        }
        Ok(part)
    }

    fn missing_part(&self, id: TableId, form: Form) -> TableError {
        let has_part = |number| {
            let path = id.path_of(Form::Part(number));
            self.folder()
                .is_some_and(|folder| folder.join(path).exists())
        };
        // A folder with neither of the first two parts has no such pocket, so it lacks the table.
        if matches!(form, Form::Part(_)) && !has_part(0) && !has_part(1) {
            self.missing(id)
        } else {
            self.missing_as(id, form)
        }
    }
}

fn shelved<'a, P: AnyPart>(
    shelf: &'a Shelf<Pocket<P>>,
    part: P,
    address: Address,
    in_place_of: Option<&Entry<Pocket<P>>>,
) -> Found<'a, P> {
    let entry = shelf.shelve(part, in_place_of);
    let part = entry.table.parts[address.part].get();
    Found {
        entry,
        part: part.expect("it has just been shelved"),
        address,
    }
}

//! Compares the parts of one pocket table, or its copy, with the table that they came from.

use crate::progress::Meter;
use crate::{Effort, VerifyError};
use merels_tables::pocket::{Part, Tiling};
use merels_tables::{Form, Men, Outcome, Sheet, Store, Table, TableId, cores};
use std::{ops::Range, path::Path};

/// A quick check compares one sheet in so many.
const QUICK_STEP: usize = 200;

/// One table of a `pocket` and of its `source`.
pub struct Comparison<'a> {
    pub pocket: &'a Store,
    pub source: &'a Store,
    pub id: TableId,
    pub effort: Effort,
}

impl Comparison<'_> {
    /// The sheets of a `part` that are compared, with their tiles.
    pub fn sheets<'t>(
        &self,
        tiling: &'t Tiling,
        part: usize,
    ) -> impl Iterator<Item = (Sheet, Range<usize>)> + use<'t> {
        let step = if self.effort == Effort::Quick {
            QUICK_STEP
        } else {
            1
        };
        tiling.sheets(part).step_by(step)
    }

    /// The error that the file in this `form` stores what is `found` for `men`.
    pub fn differs_at(&self, form: Form, men: Men, found: &str, expected: &str) -> VerifyError {
        let position = self
            .id
            .material
            .position(self.id.set.rules, men)
            .expect("a material has only valid positions");
        self.differs(
            form,
            format!("it stores {found} at \"{position}\", and not {expected}"),
        )
    }

    pub fn differs(&self, form: Form, difference: String) -> VerifyError {
        let path = self.id.path_of(form);
        VerifyError::WrongPocket {
            file: self.pocket.folder().unwrap_or(Path::new("")).join(path),
            difference,
        }
    }

    /// Gives the number of the sheet's entries.
    fn sheet(
        &self,
        table: &Table,
        tiling: &Tiling,
        (number, part): (usize, &Part),
        sheet: (Sheet, Range<usize>),
    ) -> Result<u64, VerifyError> {
        let id = self.id;
        let (sheet, tiles) = sheet;
        let stored = part
            .sheet(sheet, tiles)
            .map_err(|fault| self.pocket.unusable_part(id, number, fault))?;
        let mut entries = 0;
        let mut wrong = None::<(Men, Outcome, Outcome)>;
        let walked = table.for_each_in(sheet, |men, score| {
            let found = stored(tiling.locate(men));
            let expected = score.value(id.set.metric).outcome();
            entries += 1;
            if found != expected && wrong.is_none() {
                wrong = Some((men, found, expected));
            }
        });
        walked.map_err(|fault| self.source.unusable(id, fault))?;
        let Some((men, found, expected)) = wrong else {
            return Ok(entries);
        };
        Err(self.differs_at(
            Form::Part(number),
            men,
            &format!("a {found}"),
            &format!("a {expected}"),
        ))
    }

    /// Gives the number of entries that were compared.
    pub fn parts(&self, table: &Table, parts: &[Part], meter: &Meter) -> Result<u64, VerifyError> {
        let tiling = Tiling::new(self.id);
        let compare = |part @ (number, _)| {
            let sheets = self.sheets(&tiling, number);
            let entries = cores::try_map(sheets, |sheet| self.sheet(table, &tiling, part, sheet))?;
            meter.advance(1);
            Ok::<u64, VerifyError>(entries.into_iter().sum())
        };
        let entries = parts
            .iter()
            .enumerate()
            .map(compare)
            .sum::<Result<_, _>>()?;
        let has_census = parts[0].census() == Some(table.census());
        if has_census {
            Ok(entries)
        } else {
            Err(self.differs(Form::Part(0), "it has another census".into()))
        }
    }

    /// Checks that `copy` has the bytes of `table`. A pocket has such copies of the tables that
    /// keep their depths, and of their clock tables.
    pub fn copy(&self, table: &Table, copy: &Table) -> Result<(), VerifyError> {
        let bytes = table
            .bytes()
            .map_err(|fault| self.source.unusable_as(self.id, table.form(), fault))?;
        let copied = copy
            .bytes()
            .map_err(|fault| self.pocket.unusable_as(self.id, copy.form(), fault))?;
        if bytes == copied {
            Ok(())
        } else {
            Err(self.differs(table.form(), "it has other bytes".into()))
        }
    }
}

//! Compares what a pocket keeps of one clock table with that table.

use super::PocketReport;
use super::comparison::Comparison;
use crate::VerifyError;
use merels_tables::pocket::{ClockPart, Part, Tiling};
use merels_tables::{ByClock, Form, Score, Sheet, Table, TableError, cores};
use rustc_hash::FxHashSet;
use std::ops::Range;

/// Whether what a clock part has `found` is true of an entry that is `expected`.
fn agrees(found: ByClock, expected: ByClock) -> bool {
    match (found, expected) {
        (ByClock::InBand { least, most }, ByClock::Far(plies)) => {
            (least..=most).contains(&plies) && plies % 2 == 0
        }
        (ByClock::Near(near), ByClock::Far(plies)) => plies <= near,
        _ => found == expected,
    }
}

fn in_words(entry: ByClock) -> String {
    match entry {
        ByClock::Near(near) => format!("a capture within {near} plies"),
        ByClock::Far(plies) => format!("a capture in {plies} plies"),
        ByClock::InBand { least, most } => format!("a capture in {least} to {most} plies"),
        ByClock::Spoiled => "a draw by the clock".into(),
    }
}

/// A clock part, with all that it is compared by.
struct Pairing<'a> {
    clock_table: &'a Table,
    near: u8,
    number: usize,
    part: &'a Part,
    clock_part: &'a ClockPart,
}

/// Here `id` is by depth to capture.
impl Comparison<'_> {
    /// Checks the copy of the clock table, which a table that keeps its depths has beside it.
    pub fn clock_copy(&self, report: &mut PocketReport) -> Result<(), VerifyError> {
        let copy = match self.pocket.open_as(self.id, Form::Clock) {
            Err(error) if error.is_missing() => {
                report.no_clock_table = Some(error);
                return Ok(());
            }
            copy => copy?,
        };
        copy.check()
            .map_err(|fault| self.pocket.unusable_as(self.id, Form::Clock, fault))?;
        match self.source.clock_table(self.id) {
            Err(error) if error.is_missing() => report.no_source = Some(error),
            table => self.copy(table?, &copy)?,
        }
        report.clock_tables += 1;
        report.bytes += copy.file_len() as u64;
        Ok(())
    }

    /// The clock parts, once they have passed their checksums.
    fn sound_clock_parts(&self, count: usize) -> Result<Vec<ClockPart>, TableError> {
        let open = |number| {
            let part = self.pocket.open_clock_part(self.id, number)?;
            let form = Form::ClockPart(number);
            part.check()
                .map_err(|fault| self.pocket.unusable_as(self.id, form, fault))?;
            Ok(part)
        };
        (0..count).map(open).collect()
    }

    /// Checks the clock parts beside these `parts`.
    pub fn clock_parts(
        &self,
        parts: &[Part],
        report: &mut PocketReport,
    ) -> Result<(), VerifyError> {
        let clock_parts = match self.sound_clock_parts(parts.len()) {
            Err(error) if error.is_missing() => {
                report.no_clock_table = Some(error);
                return Ok(());
            }
            clock_parts => clock_parts?,
        };
        report.clock_tables += 1;
        report.bytes += clock_parts.iter().map(ClockPart::file_len).sum::<usize>() as u64;
        let clock_table = match self.source.clock_table(self.id) {
            Err(error) if error.is_missing() => {
                report.no_source = Some(error);
                return Ok(());
            }
            table => table?,
        };
        let notes = clock_table.clock_notes().expect("it is a clock table");
        let censuses = [clock_table.census().clone(), notes.census.clone()];
        if clock_parts[0].censuses() != Some(&censuses) {
            return Err(self.differs(Form::ClockPart(0), "it has another census".into()));
        }
        let tiling = Tiling::new(self.id);
        for (number, (part, clock_part)) in parts.iter().zip(&clock_parts).enumerate() {
            if clock_part.near() < notes.near {
                return Err(self.differs(
                    Form::ClockPart(number),
                    "it takes some losses for nearer than they are".into(),
                ));
            }
            let pairing = Pairing {
                clock_table,
                near: notes.near,
                number,
                part,
                clock_part,
            };
            let sheets = self.sheets(&tiling, number);
            cores::try_for_each(sheets, |sheet| self.clock_sheet(&pairing, &tiling, sheet))?;
        }
        Ok(())
    }

    /// Few entries are far or spoiled. So each of the clock table's is looked up in the clock part,
    /// and the clock part must list no other.
    fn clock_sheet(
        &self,
        pairing: &Pairing,
        tiling: &Tiling,
        sheet: (Sheet, Range<usize>),
    ) -> Result<(), VerifyError> {
        let (sheet, tiles) = sheet;
        let form = Form::ClockPart(pairing.number);
        let stored = pairing
            .clock_part
            .sheet(pairing.part, sheet, tiles)
            .map_err(|fault| self.pocket.unusable_as(self.id, form, fault))?;
        let found_at = |men| stored.by_clock(tiling.locate(men));
        let mut listed = FxHashSet::default();
        let mut wrong = None;
        let walked = pairing.clock_table.for_each_in(sheet, |men, score| {
            if score == Score::DRAW {
                return;
            }
            listed.insert(men);
            let expected = ByClock::of(score, pairing.near);
            if !agrees(found_at(men), expected) {
                wrong.get_or_insert((men, expected));
            }
        });
        walked.map_err(|fault| self.source.unusable_as(self.id, Form::Clock, fault))?;
        stored.for_each_listed(|men| {
            if !listed.contains(&men) {
                wrong.get_or_insert((men, ByClock::Near(pairing.near)));
            }
        });
        match wrong {
            Some((men, expected)) => {
                Err(self.differs_at(form, men, &in_words(found_at(men)), &in_words(expected)))
            }
            None => Ok(()),
        }
    }
}

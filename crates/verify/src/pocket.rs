//! Checks pocket tables: their checksums, and each entry against the table that it came from.
//!
//! The entries are found as a look-up finds them, so the packer's own way through a table is not
//! relied on.

use crate::plan::Plan;
use crate::progress::{Meter, Observer, Stage};
use crate::random::random_position;
use crate::{Effort, VerifyError};
use merels_probe::Tablebase;
use merels_rules::Position;
use merels_tables::pocket::{Part, Tiling};
use merels_tables::{
    Form, Men, Metric, Outcome, Sheet, Store, Table, TableError, TableId, TableSet, cores,
};
use std::collections::BTreeSet;
use std::{ops::Range, path::Path};

/// A quick check compares one sheet in so many.
const QUICK_STEP: usize = 200;
/// The positions of each table that are compared with their moves.
const SAMPLED: usize = 50;

/// What has been checked of a pocket.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PocketReport {
    /// The tables that it has in parts, without depths.
    pub tables: usize,
    /// Their parts, all of which have passed their checksums.
    pub parts: usize,
    /// The bytes of those parts, and of the clock tables.
    pub bytes: u64,
    /// The tables, of either kind, that were compared with those that they came from.
    pub compared: usize,
    /// The entries that were compared, in the tables without depths.
    pub entries: u64,
    /// The positions whose outcome was found to be that of their best move.
    pub sampled: usize,
    /// The clock tables, which have passed their checksums, and were compared if their source was
    /// at hand.
    pub clock_tables: usize,
    /// A clock table that the pocket lacks, though it has the table.
    pub no_clock_table: Option<TableError>,
    /// A table that the pocket has, but that was not at hand to compare it with.
    pub no_source: Option<TableError>,
    /// The tables of the game that neither the pocket nor its source has.
    pub absent: usize,
    /// One of those that lies beneath a table of the pocket. No `pack` of a solve's tables leaves
    /// such a gap.
    pub lost: Option<TableError>,
}

/// The parts of `id`, or none. A table that has some must have all.
fn sound_parts(store: &Store, id: TableId) -> Result<Vec<Part>, Vec<TableError>> {
    let open = |number| {
        let part = store.open_part(id, number)?;
        part.check()
            .map_err(|fault| store.unusable_part(id, number, fault))?;
        Ok::<Part, TableError>(part)
    };
    let parts: Vec<_> = (0..Tiling::new(id).parts()).map(open).collect();
    let errors: Vec<TableError> = parts
        .iter()
        .filter_map(|part| part.as_ref().err().cloned())
        .collect();
    let is_absent = errors.len() == parts.len() && errors.iter().all(TableError::is_missing);
    if errors.is_empty() || is_absent {
        Ok(parts.into_iter().flatten().collect())
    } else {
        Err(errors)
    }
}

struct Comparison<'a> {
    pocket: &'a Store,
    source: &'a Store,
    id: TableId,
}

impl Comparison<'_> {
    fn differs(&self, form: Form, difference: String) -> VerifyError {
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
        part: &Part,
        sheet: (Sheet, Range<usize>),
    ) -> Result<u64, VerifyError> {
        let id = self.id;
        let (sheet, tiles) = sheet;
        let stored = part
            .sheet(sheet, tiles)
            .map_err(|fault| self.pocket.unusable_part(id, part.number(), fault))?;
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
        let position = id
            .material
            .position(id.set.rules, men)
            .expect("a material has only valid positions");
        Err(self.differs(
            Form::Part(part.number()),
            format!("it stores a {found} at \"{position}\", and not a {expected}"),
        ))
    }

    /// Gives the number of entries that were compared.
    fn parts(
        &self,
        table: &Table,
        parts: &[Part],
        effort: Effort,
        meter: &Meter,
    ) -> Result<u64, VerifyError> {
        let tiling = Tiling::new(self.id);
        let step = if effort == Effort::Quick {
            QUICK_STEP
        } else {
            1
        };
        let compare = |part: &Part| {
            let sheets = tiling.sheets(part.number()).step_by(step);
            let entries = cores::try_map(sheets, |sheet| self.sheet(table, &tiling, part, sheet))?;
            meter.advance(1);
            Ok::<u64, VerifyError>(entries.into_iter().sum())
        };
        let entries = parts.iter().map(compare).sum::<Result<_, _>>()?;
        let has_census = parts[0].census() == Some(table.census());
        if has_census {
            Ok(entries)
        } else {
            Err(self.differs(Form::Part(0), "it has another census".into()))
        }
    }

    /// Checks that `copy` has the bytes of `table`. A pocket has such copies of the clock tables,
    /// and of the tables that keep their depths.
    fn copy(&self, table: &Table, copy: &Table) -> Result<(), VerifyError> {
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

    /// Checks the clock table that the pocket has beside this table.
    fn clock_table(&self, report: &mut PocketReport) -> Result<(), VerifyError> {
        let id = self.id.in_metric(Metric::ToCapture);
        let copy = match self.pocket.open_as(id, Form::Clock) {
            Err(error) if error.is_missing() => {
                report.no_clock_table = Some(error);
                return Ok(());
            }
            copy => copy?,
        };
        copy.check()
            .map_err(|fault| self.pocket.unusable_as(id, Form::Clock, fault))?;
        match self.source.clock_table(id) {
            Err(error) if error.is_missing() => report.no_source = Some(error),
            table => Self { id, ..*self }.copy(table?, &copy)?,
        }
        report.clock_tables += 1;
        report.bytes += copy.file_len() as u64;
        Ok(())
    }
}

/// Whether the outcome of `position` is that of its best move, unless a table is missing.
fn agrees_with_moves(
    tables: &Tablebase,
    set: TableSet,
    position: &Position,
) -> Result<Option<bool>, TableError> {
    let mut prober = tables.prober(set.metric);
    let mut agrees = || {
        let own = prober.outcome(position)?;
        let mut best = None;
        for &legal in position.moves().iter() {
            best = best.max(Some(!prober.outcome(&position.after(legal))?));
        }
        Ok::<_, TableError>(best.is_none_or(|best| best == own))
    };
    match agrees() {
        Err(error) if error.is_missing() => Ok(None),
        agrees => agrees.map(Some),
    }
}

/// Checks the pocket tables of `set` in `folder`, and compares them with whatever tables of it are
/// in `source`.
///
/// # Errors
/// If a file is damaged, an entry is wrong, or the pocket lacks some of what `source` has.
pub fn verify_pocket(
    folder: &Path,
    source: &Store,
    set: TableSet,
    effort: Effort,
    observer: &Observer,
) -> Result<PocketReport, VerifyError> {
    let pocket = Store::new(Some(folder.to_owned()), 0);
    let mut report = PocketReport::default();
    let packed = check_checksums(&pocket, set, &mut report)?;
    check_whole(folder, source, set, &packed, &mut report)?;
    let is_own_source = source
        .folder()
        .is_some_and(|own| own.canonicalize().ok() == folder.canonicalize().ok());

    let meter = Meter::start(observer, Stage::Entries, report.parts as u64);
    for id in set.stored() {
        let comparison = Comparison {
            pocket: &pocket,
            source,
            id,
        };
        let copy = match pocket.open(id) {
            Err(error) if error.is_missing() => None,
            Err(error) => return Err(error.into()),
            // A table that is its own source has nothing to be compared with.
            Ok(_) if is_own_source => None,
            Ok(copy) => Some(copy),
        };
        if copy.is_none() && !packed.contains(&id) {
            continue;
        }
        if set.has_clock_tables() {
            comparison.clock_table(&mut report)?;
        }
        let table = match source.table(id) {
            Err(error) if error.is_missing() => {
                report.no_source = Some(error);
                continue;
            }
            table => table?,
        };
        if let Some(copy) = &copy {
            comparison.copy(table, copy)?;
        }
        if packed.contains(&id) {
            let parts = sound_parts(&pocket, id).map_err(VerifyError::Unusable)?;
            report.entries += comparison.parts(table, &parts, effort, &meter)?;
        }
        report.compared += 1;
    }

    let mut without_source = packed;
    without_source.retain(|&id| source.table(id).is_err());
    report.sampled = compare_with_moves(folder, set, &without_source, observer)?;
    Ok(report)
}

/// Checks the checksums of every part in `pocket`, and gives the tables that it has in parts.
fn check_checksums(
    pocket: &Store,
    set: TableSet,
    report: &mut PocketReport,
) -> Result<Vec<TableId>, VerifyError> {
    let mut unusable = Vec::new();
    let mut packed = Vec::new();
    for id in set.stored() {
        match sound_parts(pocket, id) {
            Ok(parts) if parts.is_empty() => {}
            Ok(parts) => {
                report.parts += parts.len();
                report.bytes += parts.iter().map(|part| part.file_len() as u64).sum::<u64>();
                packed.push(id);
            }
            Err(errors) => unusable.extend(errors),
        }
    }
    if !unusable.is_empty() {
        return Err(VerifyError::Unusable(unusable));
    }
    report.tables = packed.len();
    Ok(packed)
}

/// Checks that the pocket in `folder` has each table and clock table that `source` has, unless it
/// has none at all. It has the tables `packed` in parts.
fn check_whole(
    folder: &Path,
    source: &Store,
    set: TableSet,
    packed: &[TableId],
    report: &mut PocketReport,
) -> Result<(), VerifyError> {
    let is_absent =
        |table: Result<&Table, TableError>| table.is_err_and(|error| error.is_missing());
    let mut at_hand = BTreeSet::new();
    let mut files = Vec::new();
    for id in set.stored() {
        if packed.contains(&id) || folder.join(id.path()).exists() {
            at_hand.insert(id.material);
        } else if is_absent(source.table(id)) {
            report.absent += 1;
            continue;
        } else {
            files.push(folder.join(id.path_of(Form::Part(0))));
        }
        let clock_table = folder.join(id.clock_path());
        if set.has_clock_tables() && !clock_table.exists() && !is_absent(source.clock_table(id)) {
            files.push(clock_table);
        }
    }
    if !at_hand.is_empty() && !files.is_empty() {
        return Err(VerifyError::IncompletePocket { files });
    }
    let stored = set.stored().map(|id| id.material);
    if let Some(lost) = Plan::new(set.graph(), stored, &at_hand).lost() {
        let pocket = Store::new(Some(folder.to_owned()), 0);
        report.lost = pocket.open_part(set.table(lost), 0).err();
    }
    Ok(())
}

/// Compares random positions of the tables `ids` with their moves, which is all that can be done
/// without the source. Gives the number of positions whose moves the pocket could judge.
fn compare_with_moves(
    folder: &Path,
    set: TableSet,
    ids: &[TableId],
    observer: &Observer,
) -> Result<usize, VerifyError> {
    let tables = Tablebase::open(folder);
    let mut random = fastrand::Rng::with_seed(0);
    let mut positions = Vec::new();
    for &id in ids {
        for _ in 0..SAMPLED {
            positions.push((id, random_position(set.rules, id.material, &mut random)));
        }
    }
    let meter = Meter::start(observer, Stage::Sample, positions.len() as u64);
    let check = |&(id, position): &(TableId, Position)| {
        let agrees = agrees_with_moves(&tables, set, &position)?;
        if agrees == Some(false) {
            let part = Tiling::new(id).locate(Men::of(&position)).part;
            let difference = format!("at \"{position}\", its outcome is not that of the best move");
            let file = folder.join(id.path_of(Form::Part(part)));
            return Err(VerifyError::WrongPocket { file, difference });
        }
        meter.advance(1);
        Ok(usize::from(agrees.is_some()))
    };
    cores::try_map(positions.iter(), check).map(|checked| checked.into_iter().sum())
}

//! Checks pocket tables: their checksums, and each entry against the table that it came from.
//!
//! The entries are found as a look-up finds them, so the packer's own way through a table is not
//! relied on.

mod clock;
mod comparison;

use crate::plan::Plan;
use crate::progress::{Meter, Observer, Stage};
use crate::random::random_position;
use crate::{Effort, VerifyError};
use comparison::Comparison;
use merels_probe::Tablebase;
use merels_rules::Position;
use merels_tables::pocket::{Part, Tiling};
use merels_tables::{Form, Men, Metric, Store, Table, TableError, TableId, TableSet, cores};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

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
    /// The bytes of those parts, and of all that it has for the clock.
    pub bytes: u64,
    /// The tables, of either kind, that were compared with those that they came from.
    pub compared: usize,
    /// The entries that were compared, in the tables without depths.
    pub entries: u64,
    /// The positions whose outcome was found to be that of their best move.
    pub sampled: usize,
    /// The clock tables, whole or in clock parts. They have passed their checksums, and were
    /// compared if their source was at hand.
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
            effort,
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
        let parts = sound_parts(&pocket, id).map_err(VerifyError::Unusable)?;
        match source.table(id) {
            Err(error) if error.is_missing() => report.no_source = Some(error),
            Err(error) => return Err(error.into()),
            Ok(table) => {
                if let Some(copy) = &copy {
                    comparison.copy(table, copy)?;
                }
                if !parts.is_empty() {
                    report.entries += comparison.parts(table, &parts, &meter)?;
                }
                report.compared += 1;
            }
        }
        // This comes second, since a clock part reads wrong beside a wrong part.
        if set.has_clock_tables() {
            let id = id.in_metric(Metric::ToCapture);
            let by_clock = Comparison { id, ..comparison };
            if copy.is_some() {
                by_clock.clock_copy(&mut report)?;
            } else {
                by_clock.clock_parts(&parts, &mut report)?;
            }
        }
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
        if set.has_clock_tables() && !is_absent(source.clock_table(id)) {
            files.extend(missing_clock_files(folder, id, packed.contains(&id)));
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

/// The files for the clock of `id` that `folder` lacks: the clock parts if the table `is_packed`,
/// and else the clock table.
fn missing_clock_files(folder: &Path, id: TableId, is_packed: bool) -> Vec<PathBuf> {
    let forms = if is_packed {
        (0..Tiling::new(id).parts()).map(Form::ClockPart).collect()
    } else {
        vec![Form::Clock]
    };
    let paths = forms.into_iter().map(|form| folder.join(id.path_of(form)));
    paths.filter(|path| !path.exists()).collect()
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

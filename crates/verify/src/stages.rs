//! A whole verification: the checksums, every entry, the proof of the start, and the samples.

use crate::inventory::Inventory;
use crate::plan::Plan;
use crate::{Effort, Observer, Report, VerifyError, sample, start, walk};
use merels_rules::Position;
use merels_tables::{TableSet, Value};
use std::path::Path;

/// Checks whatever tables of `set` are in `folder`, on all cores. It writes nothing.
///
/// # Errors
/// If there are none, or one is damaged or wrong.
pub fn verify(
    folder: &Path,
    set: TableSet,
    effort: Effort,
    observer: &Observer,
) -> Result<Report, VerifyError> {
    let (inventory, clocks) = Inventory::take(folder, set, observer)?;
    let mut clocks = clocks.as_ref();
    let stored = set.stored().map(|table| table.material);
    let plan = Plan::new(set.graph(), stored, &inventory.materials());
    let mut report = Report::new(&inventory, clocks, &plan);
    let start = plan.reaches_start().then(|| Position::start(set.rules));
    let mut to_search = Vec::new();
    if effort == Effort::Full {
        to_search = walk::check_every_entry(&inventory, clocks, &plan, observer, &mut report)?;
        if let Some(start) = &start {
            start::prove(&inventory, &plan, start, observer)?;
        }
    }
    sample::check(&inventory, &plan, effort, observer, &mut report)?;
    // With a clock table missing, those above it can be neither sampled nor believed.
    if report.clock.missing.is_some() {
        clocks = None;
    }
    if let Some(clocks) = clocks {
        sample::check_clock(
            clocks,
            &plan,
            effort,
            &to_search,
            observer,
            &mut report.clock,
        )?;
    }

    let Some(start) = start else {
        return Ok(report);
    };
    let in_tables = inventory.stored(&start)?;
    report.start_in_tables = Some(in_tables);
    let fits_clock = in_tables
        .depth()
        .is_none_or(|depth| start.surely_has_time_for(depth.plies()));
    if fits_clock {
        report.start = Some(in_tables);
    } else if let Some(clocks) = clocks {
        if effort == Effort::Full {
            start::prove(clocks, &plan, &start, observer)?;
        }
        report.start = Some(Value::without_depth(clocks.stored(&start)?.outcome()));
    }
    Ok(report)
}

//! Proves the tables that `merels solve` builds right. It knows nothing of the solver, so they cannot share a fault.
//!
//! Exact depths leave a game only one consistent set of values. So it is enough to walk forward with the plain move
//! generator, and see that each position is worth what its best move is. `docs/verification.md` has the argument.
//!
//! ```no_run
//! use merels_rules::Rules;
//! use merels_tables::{Metric, TableSet};
//! use merels_verify::{Effort, verify};
//!
//! let set = TableSet { rules: Rules::NINE, metric: Metric::ToEnd };
//! let report = verify("tables".as_ref(), set, Effort::Full, &|_progress| {})?;
//! println!("{:?}", report.start); // Some(Draw)
//! # Ok::<(), merels_verify::VerifyError>(())
//! ```

mod census;
mod children;
mod clock;
mod deep;
mod entries;
mod error;
mod fingerprint;
mod goal;
mod inventory;
mod lookup;
mod memo;
mod plan;
mod pocket;
mod progress;
mod report;
mod sample;
mod search;
mod start;
#[cfg(test)]
mod tests;
mod walk;

pub use error::VerifyError;
pub use fingerprint::{Fingerprint, fingerprints};
#[doc(hidden)]
pub use pocket::{PocketReport, verify_pocket};
pub use progress::{Observer, Progress, Stage};
pub use report::{ClockReport, Coverage, Report};

use inventory::Inventory;
use merels_rules::Position;
use merels_tables::{TableSet, Value};
use plan::Plan;
use std::path::Path;

/// How much to check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effort {
    /// Every checksum, and a small sample of values.
    Quick,
    /// Everything that can be proved, and a large sample of the rest.
    Full,
}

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
    let plan = Plan::new(
        set.graph(),
        set.stored().map(|table| table.material),
        &inventory.materials(),
    );
    let mut report = Report::new(&inventory, clocks.as_ref(), &plan);
    let start = plan.reaches_start().then(|| Position::start(set.rules));
    let mut to_search = Vec::new();
    if effort == Effort::Full {
        to_search =
            walk::check_every_entry(&inventory, clocks.as_ref(), &plan, observer, &mut report)?;
        if let Some(start) = &start {
            start::prove(&inventory, &plan, start, observer)?;
        }
    }
    sample::check(&inventory, &plan, effort, observer, &mut report)?;
    // With a clock table missing, those above it can be neither sampled nor believed.
    let clocks = if report.clock.missing.is_none() {
        clocks
    } else {
        None
    };
    if let Some(clocks) = &clocks {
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
    if in_tables
        .depth()
        .is_none_or(|depth| start.has_time_for(depth.plies()))
    {
        report.start = Some(in_tables);
    } else if let Some(clocks) = &clocks {
        if effort == Effort::Full {
            start::prove(clocks, &plan, &start, observer)?;
        }
        report.start = Some(Value::without_depth(clocks.stored(&start)?.outcome()));
    }
    Ok(report)
}

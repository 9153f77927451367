//! Proves the tables that `merels solve` builds right. It knows nothing of the solver, so they
//! cannot share a fault.
//!
//! Exact depths leave a game only one consistent set of values. So it is enough to walk forward
//! and see that each position is worth what its best move is.
//! `docs/verification.md` has the argument.
//!
//! This crate is internal, and any release may change it. Users run it as `merels verify`.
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

mod bans;
mod captures;
mod census;
mod children;
mod clock;
mod deep;
mod effort;
mod entries;
mod error;
mod fingerprint;
mod goal;
mod inventory;
mod legs;
mod lookup;
mod memo;
mod patch;
mod place;
mod plan;
mod pocket;
mod progress;
mod proved;
mod published;
mod random;
mod readings;
mod report;
mod sample;
mod search;
mod special;
mod spots;
mod stages;
mod start;
mod sweep;
#[cfg(test)]
mod tests;
mod walk;

pub use effort::Effort;
pub use error::VerifyError;
pub use fingerprint::Fingerprint;
pub use pocket::{PocketReport, verify_pocket};
pub use progress::{Observer, Stage, StageShare};
pub use published::fingerprints;
pub use report::{ClockReport, Coverage, Report};
pub use stages::verify;

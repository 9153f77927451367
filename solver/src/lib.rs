//! Solves the mill games: tables with cycles by retrograde analysis, and the others by backward
//! induction.
//!
//! ```
//! use merels_rules::Rules;
//! use merels_solver::Job;
//! use merels_tables::Metric;
//!
//! let files = Job::new(Rules::NINE, Metric::ToEnd).up_to(3).solve_in_memory()?;
//! assert_eq!(files.len(), 2); // three against three, and its clock table
//! # Ok::<(), merels_solver::SolveError>(())
//! ```
//!
//! The work is spread over the current rayon pool. `docs/architecture.md` explains the method.
//!
//! **This crate is internal to merels**: its Rust items may change in any release.

mod captures;
mod clock;
mod code;
mod deep;
mod disk;
mod error;
mod grids;
mod idle;
mod induction;
mod job;
mod movement;
pub mod pack;
#[cfg(test)]
mod plain;
mod restore;
mod solved;
mod special;
mod sweep;
mod unfinished;
mod unit;

pub use disk::{claim, sync_file};
pub use error::SolveError;
pub use job::{Forecast, Job, Solve, SolveObserver, Written};

//! Positions in bulk: labelled for learning agents, played by them, or found in whole tables.
//!
//! `merels dataset`, `merels query` and the Python package call it. `docs/datasets.md` describes
//! what they give, which is stable. **This crate is internal to merels**: its Rust items may change
//! in any release.
//!
//! The work is spread over the current rayon pool, and no result depends on its threads.

pub mod arrays;
mod balance;
mod decision;
pub mod environment;
pub mod numbering;
mod parallel;
pub mod query;
pub mod sampler;
mod seen;
mod symmetry;
#[cfg(test)]
mod tests;

pub use decision::{Decision, DecisionError, Masks};
pub use parallel::{Needs, probe_all};
pub use symmetry::images;

//! Every question that merels answers in JSON, as plain functions: no files, threads or network.
//!
//! The command line and the server both call it. `docs/api.md` describes the JSON, which is stable.
//! **The Rust items are internal**: they are hidden here, and may change in any release.

#![doc(hidden)]

pub mod analysis;
mod annotated;
pub mod batch;
pub mod by_rules;
pub mod coaching;
pub mod computer;
mod error;
pub mod ignored;
pub mod limits;
mod options;
pub mod question;
pub mod records;
mod rehearsal;
pub mod report;
pub mod review_report;
pub mod svg;
pub mod view;

pub use error::ApiError;
pub use options::{Options, Settings};

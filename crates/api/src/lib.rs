//! Every question that merels answers in JSON, as plain functions: no files, threads or network.
//!
//! Start at [`routes`], which lists the questions for the server and the WebAssembly module. The
//! command line and Python use the reports directly.
//!
//! **This crate is internal**, and its Rust items may change in any release. The JSON is stable,
//! and `docs/api.md` describes it.

#![allow(
    missing_docs,
    reason = "most items are JSON fields, which docs/api.md describes"
)]

pub mod analysis;
mod annotated;
pub mod batch;
pub mod by_rules;
pub mod coaching;
pub mod computer;
mod error;
pub mod friends;
pub mod ignored;
pub mod limits;
pub mod names;
mod options;
mod part;
pub mod question;
pub mod rating;
pub mod records;
mod rehearsal;
pub mod report;
pub mod review_report;
pub mod routes;
mod rules_report;
pub mod sheet;
pub mod svg;
#[cfg(test)]
mod typescript;
pub mod view;

pub use error::ApiError;
pub use options::{Options, Settings};
pub use part::Part;

//! The position index and the table files that the solver writes and the prober reads.
//!
//! This crate is internal, and any release may change it. To ask for the value of a position, use
//! `merels-probe`, which re-exports the types that it needs. `docs/format.md` specifies the files.
//!
//! # Features
//!
//! `files` reads tables from a folder, and `grids` writes, decodes and checks whole tables on all
//! cores. Both are on by default. Without them the crate needs neither files nor threads, and
//! builds for WebAssembly.

#[cfg(feature = "grids")]
pub mod bans;
#[cfg(feature = "grids")]
pub mod bits;
mod cache;
mod census;
mod clock;
#[cfg(feature = "grids")]
pub mod cores;
mod error;
mod file;
mod form;
#[cfg(feature = "grids")]
pub mod formations;
pub mod graph;
#[cfg(feature = "grids")]
mod grid;
mod layout;
mod material;
#[cfg(feature = "grids")]
mod patches;
pub mod pocket;
#[cfg(feature = "grids")]
pub mod pool;
mod ring;
mod set;
mod shelf;
mod shell;
pub mod simd;
mod store;
mod symmetry;
mod value;
#[cfg(feature = "grids")]
pub mod values;

pub use census::Census;
pub use clock::{ByClock, ClockNotes, Countdown};
pub use error::{Fault, TableError, if_covered};
#[cfg(feature = "files")]
pub use file::ReadAtFile;
pub use file::{Bytes, Ranges, Supply, Table};
#[cfg(feature = "grids")]
pub use file::{Encoded, encode, encode_clock, encode_values};
pub use form::Form;
#[cfg(feature = "grids")]
pub use grid::{Grid, GridIndex};
pub use layout::{Layout, Sheet};
pub use material::{Material, Men, locality};
#[cfg(feature = "grids")]
pub use patches::{MOST_LANES, Patches};
pub use ring::{Counts, Ring};
pub use set::{TableId, TableSet};
pub use shell::quoted;
pub use store::Store;
pub use symmetry::Symmetry;
pub use value::{Depth, Metric, Outcome, OutcomeError, Score, Value};

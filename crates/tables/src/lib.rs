//! The position index and the table files that the solver writes and the prober reads.
//!
//! To ask for the value of a position, use `merels-probe`. `docs/format.md` specifies the files.
//!
//! # What is frozen
//!
//! [`Grid`], [`GridIndex`], [`Layout`], [`Sheet`], [`Ring`], [`Counts`], [`Symmetry`] and [`large_buffer`] are the
//! solver's memory layout. They are public because a release had them so. They stay as they are and gain nothing:
//! do not build on them.
//!
//! # Features
//!
//! `files` reads tables from a folder, and `grids` writes, decodes and checks whole tables on all cores. Both are on by
//! default. Without them the crate needs neither files nor threads, and builds for WebAssembly.

mod cache;
mod census;
mod clock;
mod error;
mod file;
#[doc(hidden)]
pub mod graph;
#[cfg(feature = "grids")]
mod grid;
mod layout;
mod material;
#[doc(hidden)]
pub mod pocket;
#[cfg(feature = "grids")]
#[doc(hidden)]
pub mod pool;
mod ring;
mod set;
mod shelf;
mod store;
mod symmetry;
mod value;
#[cfg(feature = "grids")]
#[doc(hidden)]
pub mod values;

pub use census::Census;
pub use clock::{ClockNotes, Countdown};
#[doc(hidden)]
pub use error::quoted;
pub use error::{Fault, Form, TableError};
pub use file::Table;
#[cfg(feature = "grids")]
#[doc(hidden)]
pub use file::{encode_clock, encode_values};
pub use layout::{Layout, Sheet};
pub use material::{Material, Men, locality};
pub use ring::{Counts, Ring};
pub use set::{TableId, TableSet};
pub use store::{Bytes, Store};
pub use symmetry::Symmetry;
pub use value::{Depth, Metric, Outcome, OutcomeError, Score, Value};
#[cfg(feature = "grids")]
pub use {
    file::encode,
    grid::{Grid, GridIndex, large_buffer},
};

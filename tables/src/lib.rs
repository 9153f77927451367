//! The position index and the table files that the solver writes and the prober reads.
//!
//! To ask for the value of a position, use `merels-probe`. `docs/format.md` specifies the files.

mod census;
mod error;
mod file;
mod grid;
mod layout;
mod material;
mod ring;
mod store;
mod symmetry;
mod value;

pub use census::Census;
pub use error::{Fault, TableError};
pub use file::{Table, encode};
pub use grid::{Grid, GridIndex, large_buffer};
pub use layout::{Layout, Sheet};
pub use material::{Material, Men, TableId, TableSet, locality};
pub use ring::{Counts, Ring};
pub use store::{Bytes, Store};
pub use symmetry::Symmetry;
pub use value::{Depth, Metric, Outcome, Score, Value};

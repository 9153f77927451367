//! Turns solved tables into pocket tables. `crates/tables/src/pocket/mod.rs` explains them.
//!
//! Each part is made by one thread, from its table alone, with seeded chance and with only such arithmetic as IEEE 754
//! defines to the bit. So its bytes do not depend on the machine, the threads, or where an earlier run stopped.

mod job;
mod plan;
pub mod plane;
mod train;
mod tune;

pub use job::{PackError, Packed, pack};
pub use plan::USUAL_DEPTHS;

//! Turns solved tables into pocket tables. `crates/tables/src/pocket/mod.rs` explains them.
//!
//! Each part is made by one thread, from its table alone. Its random numbers have a fixed seed, and
//! it uses only arithmetic that IEEE 754 defines to the bit. So its bytes do not depend on the
//! machine, the threads, or where an earlier run stopped.

mod clock_part;
mod error;
mod folder;
mod job;
mod part;
mod plan;
mod plane;
mod train;
mod tune;

pub use error::PackError;
pub use job::{Packed, pack};
pub use part::pack_part;
pub use plan::USUAL_DEPTHS;

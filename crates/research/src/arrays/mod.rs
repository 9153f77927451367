//! Decisions and their labels as the bytes of NumPy's arrays, a row for each.

mod batch;
mod column;

pub use batch::{Batch, BatchError};
pub use column::Column;

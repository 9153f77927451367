//! A guess at what a position is worth, without looking ahead.

mod features;
mod tuned;
mod weights;

pub use tuned::TUNED;
pub use weights::{Eval, MAN, PLAIN, Weights};

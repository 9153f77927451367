//! A coach for the mill games. All that it says follows from the tables or the board.
//!
//! It uses no files, threads or clock: seeds and dates come from the caller. `docs/coach.md` defines each idea.
//! **The Rust items are internal**: they are hidden here, and may change in any release.

#![doc(hidden)]

pub mod book;
mod coach;
mod error;
mod facts;
pub mod listing;
mod named;
mod phase;
pub mod puzzle;
pub mod summary;
mod symmetry;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod tests_of_the_clock;
pub mod train;
pub mod why;

pub use coach::Coach;
pub use error::CoachError;
pub use named::Named;
pub use phase::{Goal, Phase};

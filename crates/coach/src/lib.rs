//! A coach for the mill games. All that it says follows from the tables or the board.
//!
//! It uses no files, threads or clock: seeds and dates come from the caller. `docs/coach.md`
//! defines each idea.
//!
//! **This crate is internal to merels.** Its items may change in any release.

#![allow(
    missing_docs,
    reason = "an internal crate, which documents only what a name does not say"
)]

pub mod book;
mod coach;
pub mod commentary;
mod dice;
mod error;
mod facts;
pub mod listing;
mod named;
mod phase;
pub mod puzzle;
mod setting;
pub mod summary;
mod symmetry;
#[cfg(test)]
mod tests;
pub mod train;
pub mod why;
pub mod words;

pub use coach::Coach;
pub use error::CoachError;
pub use named::Named;
pub use phase::{Goal, Phase};
pub use setting::Setting;

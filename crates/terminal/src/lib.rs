//! The full-screen board of `merels play`, and what it shares with the game in a pipe.
//!
//! **This crate is internal to merels.** Its items may change in any release.

#![allow(
    missing_docs,
    reason = "an internal crate, which documents only what a name does not say"
)]

pub mod contest;
pub mod file;
pub mod keeper;
pub mod screen;
pub mod wording;

//! The full-screen board of `merels play`, and what it shares with the game in a pipe.
//!
//! **The Rust items are internal**: they are hidden here, and may change in any release.

#![doc(hidden)]

pub mod contest;
pub mod file;

pub mod screen;
pub mod wording;

//! The questions for the coach. Each is one function of the tables, the settings and a request.

pub mod book;
pub mod pack;
pub mod puzzles;
mod request;
pub mod summary;
pub mod training;
pub mod why;

pub use request::{About, Proceed};

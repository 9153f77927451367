//! Training: exercises of four kinds, the judgement of each move in them, and a player's progress.

mod attempt;
mod course;
mod day;
mod ending;
mod exercise;
mod men;
mod progress;

pub use attempt::{Feedback, Status};
pub use course::{Course, Wish};
pub use day::Day;
pub use exercise::{Challenge, Exercise};
pub use men::Men;
pub use progress::{Progress, Standing, Tally};

//! Training: lessons and exercises, the judgement of each move in them, and a player's progress.

mod attempt;
mod code;
mod course;
mod day;
mod ending;
mod exercise;
mod hint;
mod lesson;
mod men;
mod opening;
mod progress;
mod proof;
mod repertoire;
mod sequel;

pub use attempt::{Feedback, Status};
pub use code::Code;
pub use course::{Course, Wish};
pub use day::Day;
pub use exercise::{Challenge, Exercise};
pub use hint::{Hint, HintStep};
pub use lesson::Lesson;
pub use men::Men;
pub use progress::{LessonStanding, Progress, Standing, Tally};
pub use repertoire::{Additions, MOST_PLIES, OwnLine, Repertoire, lines_of};
pub use sequel::Sequel;

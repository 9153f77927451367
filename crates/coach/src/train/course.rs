//! The courses, and the next exercise of each.

use super::day::Day;
use super::exercise::{Challenge, Exercise};
use super::lesson::Lesson;
use super::men::Men;
use super::progress::Progress;
use crate::named::named;
use crate::puzzle::{Difficulty, Filter, Puzzle, Puzzles};
use crate::{Coach, CoachError};
use fastrand::Rng;
use merels_language::message;
use merels_rules::{Colour, Rules};

named! {
    Course {
        Lessons = "lessons",
        Puzzles = "puzzles",
        Daily = "daily",
        Endings = "endings",
        Mistakes = "mistakes",
        Openings = "openings",
    }
}

/// What a player wants to train. Each course reads only the fields that bear on it.
#[derive(Clone, Copy, Debug)]
pub struct Wish {
    pub course: Course,
    pub rules: Rules,
    pub filter: Filter,
    pub men: Option<Men>,
    /// None for the first that is not yet passed.
    pub lesson: Option<Lesson>,
    /// Whose repertoire.
    pub colour: Colour,
    /// Whether a puzzle is to be one of those that come with merels, if the rules have any.
    pub from_stock: bool,
}

fn stock_puzzle(filter: Filter, nth: u32, dice: &mut Rng) -> Result<Puzzle, CoachError> {
    Puzzle::from_stock(filter, nth, dice).ok_or(CoachError::NotFound(message!("lack-stock")))
}

impl Coach<'_> {
    /// The next exercise of a course. While it looks for a puzzle, `proceed` may give up.
    pub fn exercise(
        &mut self,
        wish: Wish,
        progress: &Progress,
        today: Day,
        seed: u64,
        proceed: impl FnMut() -> bool,
    ) -> Result<Exercise, CoachError> {
        let rules = wish.rules;
        let mut filter = wish.filter;
        let mut dice = Rng::with_seed(seed).fork();
        match wish.course {
            Course::Lessons => {
                let lesson = wish.lesson.unwrap_or_else(|| progress.next_lesson());
                self.lesson(lesson, progress.solved_in(lesson), &mut dice, proceed)
            }
            Course::Puzzles => {
                // A theme may have no puzzle at all of the difficulty that the rating asks for.
                if filter.theme.is_none() && filter.difficulty.is_none() {
                    filter.difficulty = Some(progress.next_difficulty(&mut dice));
                }
                let puzzle = if wish.from_stock && Puzzle::has_stock(rules) {
                    stock_puzzle(filter, dice.u32(..), &mut dice)?
                } else {
                    Puzzles::new(rules, filter, seed).next(self, proceed)?
                };
                Ok(Exercise::of_puzzle(puzzle, None))
            }
            Course::Daily => {
                // The days take turns among the three middle difficulties.
                let difficulty = Some(Difficulty::ALL[1 + today.0 as usize % 3]);
                let filter = Filter {
                    difficulty,
                    ..Filter::default()
                };
                let seed = today.0.into();
                // From the stock, everyone has the same puzzle, whatever his tables.
                let puzzle = if Puzzle::has_stock(rules) {
                    stock_puzzle(filter, today.0 / 3, &mut Rng::with_seed(seed).fork())?
                } else {
                    Puzzles::new(rules, filter, seed).next(self, proceed)?
                };
                Ok(Exercise::of_puzzle(puzzle, Some(today)))
            }
            Course::Endings => {
                let (position, goal) =
                    self.ending(rules, wish.men, filter.goal, &mut dice, proceed)?;
                Ok(Exercise::new(
                    position,
                    goal,
                    Challenge::Ending,
                    dice.u32(..),
                ))
            }
            Course::Mistakes => progress.next_mistake(today).map_err(CoachError::NotFound),
            Course::Openings => {
                let due = progress
                    .repertoire
                    .next_due(rules, wish.colour, today, dice.u32(..));
                self.opening(rules, wish.colour, due.unwrap_or_default(), &mut dice)
            }
        }
    }
}

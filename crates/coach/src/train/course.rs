//! The courses, and the next exercise of each.

use super::day::Day;
use super::exercise::{Challenge, Exercise};
use super::men::Men;
use super::progress::Progress;
use crate::named::named;
use crate::puzzle::{Difficulty, Filter, Puzzle, Puzzles};
use crate::{Coach, CoachError, Goal, Setting};
use fastrand::Rng;
use merels_rules::{Colour, Game, Position, Rules};

named! {
    Course {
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
    /// Whose repertoire.
    pub colour: Colour,
    /// Whether a puzzle is to be one of those that come with merels, if the rules have any.
    pub from_stock: bool,
}

fn stock_puzzle(filter: Filter, nth: u32, dice: &mut Rng) -> Result<Puzzle, CoachError> {
    let lack = "no puzzle that comes with merels is of that kind; ask for another";
    Puzzle::from_stock(filter, nth, dice).ok_or_else(|| CoachError::NotFound(lack.to_owned()))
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
                Ok(Exercise {
                    setting: Setting(position),
                    goal,
                    challenge: Challenge::Ending,
                    seed: dice.u32(..),
                })
            }
            Course::Mistakes => progress.next_mistake(today).map_err(CoachError::NotFound),
            Course::Openings => {
                let mut game = Game::new(Position::start(rules));
                if wish.colour == Colour::Black
                    && let Some(first) = self.opening_reply(&game, &mut dice)?
                {
                    game.play(first)?;
                }
                let goal = Goal::of(self.outcome(&game.position())?).unwrap_or(Goal::Draw);
                Ok(Exercise {
                    setting: Setting(game.position()),
                    goal,
                    challenge: Challenge::Opening,
                    seed: dice.u32(..),
                })
            }
        }
    }
}

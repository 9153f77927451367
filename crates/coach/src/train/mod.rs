//! Training: exercises of four kinds, the judgement of each move in them, and a player's progress.

mod attempt;
mod ending;
mod progress;
mod setting;

pub use attempt::{Feedback, Status};
pub use ending::Men;
pub use progress::{Day, Progress, Standing};
pub use setting::Setting;

use crate::named::named;
use crate::puzzle::{Difficulty, Filter, Puzzle, Puzzles, Theme};
use crate::{Coach, CoachError, Goal};
use fastrand::Rng;
use merels_rules::{Colour, Game, Position, Rules};
use serde::{Deserialize, Serialize};

/// The moves for which a draw has to be held, and that a line of the book is followed for.
const HOLDING_MOVES: usize = 12;
const OPENING_MOVES: usize = 4;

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
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Task {
    /// `day` is set for a daily one.
    Puzzle {
        solution: Vec<String>,
        difficulty: Difficulty,
        themes: Vec<Theme>,
        day: Option<Day>,
    },
    Ending,
    /// `played` is the move that the player once made here.
    Mistake {
        played: String,
    },
    Opening,
}

/// Something to do on the board. The player has the first move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Exercise {
    #[serde(flatten)]
    pub setting: Setting,
    pub goal: Goal,
    #[serde(flatten)]
    pub task: Task,
    /// Picks the computer's replies.
    seed: u32,
}

impl Exercise {
    fn of_puzzle(
        Puzzle {
            position,
            goal,
            solution,
            difficulty,
            themes,
        }: Puzzle,
        day: Option<Day>,
    ) -> Self {
        let solution = solution
            .iter()
            .map(|play| play.text(position.board()))
            .collect();
        Self {
            setting: Setting(position),
            goal,
            task: Task::Puzzle {
                solution,
                difficulty,
                themes,
                day,
            },
            seed: 0,
        }
    }

    pub fn start(&self) -> Position {
        self.setting.0
    }

    pub fn title(&self) -> String {
        match &self.task {
            Task::Puzzle {
                difficulty,
                day: None,
                ..
            } => format!("Puzzle, difficulty {difficulty} of 5"),
            Task::Puzzle { difficulty, .. } => {
                format!("Today's puzzle, difficulty {difficulty} of 5")
            }
            Task::Ending => format!("Ending, {}", Men::of(&self.start())),
            Task::Mistake { .. } => "From your own game".to_owned(),
            Task::Opening => "Your repertoire".to_owned(),
        }
    }

    /// The goal, in words.
    pub fn brief(&self) -> String {
        let side = self.start().turn();
        let verb = self.goal.verb();
        match (&self.task, self.goal) {
            (Task::Puzzle { .. }, _) => format!("{side} to play and {verb}. Only one move does."),
            (Task::Ending, Goal::Win) => {
                format!("{side} to play and win, against the best defence.")
            }
            (Task::Ending, Goal::Draw) => {
                format!("{side} to play and {verb} for {HOLDING_MOVES} moves.")
            }
            (Task::Mistake { played }, _) => {
                format!("{side} to play and {verb}. You played {played} here.")
            }
            (Task::Opening, _) => format!("Play the book's next {OPENING_MOVES} moves for {side}."),
        }
    }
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
        let Wish {
            rules, mut filter, ..
        } = wish;
        let mut dice = Rng::with_seed(seed).fork();
        match wish.course {
            Course::Puzzles => {
                // A theme may have no puzzle at all of the difficulty that the rating asks for.
                let rated = filter
                    .theme
                    .is_none()
                    .then(|| progress.next_difficulty(&mut dice));
                filter.difficulty = filter.difficulty.or(rated);
                Ok(Exercise::of_puzzle(
                    Puzzles::new(rules, filter, seed).next(self, proceed)?,
                    None,
                ))
            }
            Course::Daily => {
                let difficulty = Some(Difficulty::ALL[1 + today.0 as usize % 3]);
                let mut puzzles = Puzzles::new(
                    rules,
                    Filter {
                        difficulty,
                        ..Filter::default()
                    },
                    today.0.into(),
                );
                Ok(Exercise::of_puzzle(
                    puzzles.next(self, proceed)?,
                    Some(today),
                ))
            }
            Course::Endings => {
                let (position, goal) =
                    self.ending(rules, wish.men, filter.goal, &mut dice, proceed)?;
                Ok(Exercise {
                    setting: Setting(position),
                    goal,
                    task: Task::Ending,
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
                    task: Task::Opening,
                    seed: dice.u32(..),
                })
            }
        }
    }
}

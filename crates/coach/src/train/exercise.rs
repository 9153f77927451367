//! An exercise, and how it is put to the player.

use super::day::Day;
use super::lesson::Lesson;
use super::men::Men;
use crate::puzzle::{Difficulty, Puzzle, Theme};
use crate::{Goal, Setting};
use merels_rules::Position;
use serde::{Deserialize, Serialize};

/// The moves for which a draw has to be held.
pub const HOLDING_MOVES: usize = 12;
/// The moves for which a line of the book is followed.
pub const OPENING_MOVES: usize = 4;

/// The kind of an exercise, with what only that kind has.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Challenge {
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
    /// `line` has the moves of the player's own line. For the book it is empty.
    Opening {
        #[serde(default)]
        line: Vec<String>,
    },
    /// Any move that closes a mill.
    Mill,
}

/// Something to do on the board. The player has the first move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Exercise {
    #[serde(flatten)]
    pub setting: Setting,
    pub goal: Goal,
    #[serde(flatten)]
    pub challenge: Challenge,
    /// The lesson that it belongs to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lesson: Option<Lesson>,
    /// Picks the computer's replies.
    pub(super) seed: u32,
}

impl Exercise {
    pub(super) fn new(position: Position, goal: Goal, challenge: Challenge, seed: u32) -> Self {
        Self {
            setting: Setting(position),
            goal,
            challenge,
            lesson: None,
            seed,
        }
    }

    pub(super) fn of_puzzle(puzzle: Puzzle, day: Option<Day>) -> Self {
        let board = puzzle.position.board();
        let challenge = Challenge::Puzzle {
            solution: puzzle
                .solution
                .iter()
                .map(|play| play.text(board))
                .collect(),
            difficulty: puzzle.difficulty,
            themes: puzzle.themes,
            day,
        };
        Self::new(puzzle.position, puzzle.goal, challenge, 0)
    }

    pub fn start(&self) -> Position {
        self.setting.0
    }

    /// How it is done, in words, if a lesson says that.
    pub fn method(&self) -> Option<&'static str> {
        let on_ending = match self.challenge {
            Challenge::Ending => Lesson::on_ending(&self.start()),
            _ => None,
        };
        self.lesson.or(on_ending).map(Lesson::method)
    }

    pub fn title(&self) -> String {
        if let Some(lesson) = self.lesson {
            return format!("Lesson {}: {}", lesson as usize + 1, lesson.title());
        }
        match &self.challenge {
            Challenge::Puzzle {
                difficulty,
                day: None,
                ..
            } => format!("Puzzle, difficulty {difficulty} of 5"),
            Challenge::Puzzle { difficulty, .. } => {
                format!("Today's puzzle, difficulty {difficulty} of 5")
            }
            Challenge::Ending => format!("Ending, {}", Men::of(&self.start())),
            Challenge::Mistake { .. } => "From your own game".to_owned(),
            Challenge::Opening { line } if line.is_empty() => "The book".to_owned(),
            Challenge::Opening { .. } => "Your repertoire".to_owned(),
            Challenge::Mill => Lesson::CloseMill.title().to_owned(),
        }
    }

    /// The goal, in words.
    pub fn brief(&self) -> String {
        let side = self.start().turn();
        let verb = self.goal.verb();
        match (&self.challenge, self.goal) {
            (Challenge::Puzzle { .. }, _) => {
                format!("{side} to play and {verb}. Only one move does.")
            }
            (Challenge::Ending, Goal::Win) => {
                format!("{side} to play and win, against the best defence.")
            }
            (Challenge::Ending, Goal::Draw) => {
                format!("{side} to play and {verb} for {HOLDING_MOVES} moves.")
            }
            (Challenge::Mistake { played }, _) => {
                format!("{side} to play and {verb}. You played {played} here.")
            }
            (Challenge::Opening { line }, _) if line.is_empty() => {
                format!("Play the book's next {OPENING_MOVES} moves for {side}.")
            }
            (Challenge::Opening { .. }, _) => {
                format!("Play your line for {side}, and go on from its end.")
            }
            (Challenge::Mill, _) => format!("{side} to play and close a mill."),
        }
    }
}

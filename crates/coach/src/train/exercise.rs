//! An exercise, and how it is put to the player.

use super::day::Day;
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
    Opening,
}

/// Something to do on the board. The player has the first move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Exercise {
    #[serde(flatten)]
    pub setting: Setting,
    pub goal: Goal,
    #[serde(flatten)]
    pub challenge: Challenge,
    /// Picks the computer's replies.
    pub(super) seed: u32,
}

impl Exercise {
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
        Self {
            setting: Setting(puzzle.position),
            goal: puzzle.goal,
            challenge,
            seed: 0,
        }
    }

    pub fn start(&self) -> Position {
        self.setting.0
    }

    pub fn title(&self) -> String {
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
            Challenge::Opening => "Your repertoire".to_owned(),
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
            (Challenge::Opening, _) => {
                format!("Play the book's next {OPENING_MOVES} moves for {side}.")
            }
        }
    }
}

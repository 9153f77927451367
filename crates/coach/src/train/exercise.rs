//! An exercise, and how it is put to the player.

use super::day::Day;
use super::lesson::Lesson;
use super::men::Men;
use crate::puzzle::{Difficulty, Puzzle, Theme};
use crate::{Goal, Named, Setting};
use merels_language::{Message, message};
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
    /// A puzzle from a file that has several solutions. It is played as an ending is.
    PlayOut,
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

impl Challenge {
    /// Whether any sound move will do, and Master answers it.
    pub(super) fn is_played_out(&self) -> bool {
        matches!(self, Self::Ending | Self::PlayOut)
    }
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

    pub fn of_puzzle(puzzle: Puzzle, day: Option<Day>) -> Self {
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
    pub fn method(&self) -> Option<Message> {
        let on_ending = match self.challenge {
            Challenge::Ending => Lesson::on_ending(&self.start()),
            _ => None,
        };
        self.lesson.or(on_ending).map(Lesson::method)
    }

    pub fn title(&self) -> Message {
        if let Some(lesson) = self.lesson {
            return message!(
                "title-lesson",
                number = lesson as usize + 1,
                title = lesson.title()
            );
        }
        match &self.challenge {
            Challenge::Puzzle {
                difficulty,
                day: None,
                ..
            } => message!("title-puzzle", difficulty = difficulty.get()),
            Challenge::Puzzle { difficulty, .. } => {
                message!("title-daily", difficulty = difficulty.get())
            }
            Challenge::Ending => {
                let Men(own, theirs) = Men::of(&self.start());
                message!("title-ending", own = own, theirs = theirs)
            }
            Challenge::PlayOut => message!("title-play-out"),
            Challenge::Mistake { .. } => message!("title-mistake"),
            Challenge::Opening { line } if line.is_empty() => message!("title-book"),
            Challenge::Opening { .. } => message!("title-repertoire"),
            Challenge::Mill => Lesson::CloseMill.title(),
        }
    }

    /// The goal, in words.
    pub fn brief(&self) -> Message {
        let entry = match &self.challenge {
            Challenge::Puzzle { .. } => message!("brief-puzzle"),
            Challenge::Ending | Challenge::PlayOut => match self.goal {
                Goal::Win => message!("brief-win"),
                Goal::Draw => message!("brief-hold", moves = HOLDING_MOVES),
            },
            Challenge::Mistake { played } => message!("brief-mistake", move = &played[..]),
            Challenge::Opening { line } if line.is_empty() => {
                message!("brief-book", moves = OPENING_MOVES)
            }
            Challenge::Opening { .. } => message!("brief-line"),
            Challenge::Mill => message!("brief-mill"),
        };
        entry
            .with("side", self.start().turn())
            .with("goal", self.goal.name())
    }
}

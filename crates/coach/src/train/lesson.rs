//! The course of nine men, from closing a mill to the endings.
//!
//! `tests/lessons.rs` checks what the methods say of the endings against the tables.

use super::exercise::{Challenge, Exercise};
use super::men::Men;
use crate::dice::pick;
use crate::facts::open_mills;
use crate::named::named;
use crate::puzzle::{Filter, Puzzle, Theme};
use crate::why::Idea;
use crate::{Coach, CoachError, Goal, Named, Phase};
use fastrand::Rng;
use merels_language::{Message, message};
use merels_rules::{Position, Rules};

/// The exercises to solve before the course goes on to the next lesson.
pub const TO_PASS: u32 = 3;
/// A lesson draws on so many of the plainest puzzles, and on as many more for each that is solved.
const PLAINEST: usize = 6;
/// The most men on the board in the first lesson.
const FEWEST_MEN: usize = 8;

named! {
    /// In the order of the course.
    Lesson {
        CloseMill = "close-a-mill",
        BlockMill = "block-a-mill",
        WhichMan = "which-man",
        TwoThreats = "two-threats",
        SeeThemComing = "see-them-coming",
        Crossings = "crossings",
        EarlyMill = "early-mill",
        WhichMill = "which-mill",
        Room = "room",
        OpenMill = "open-a-mill",
        RunningMill = "running-mill",
        PenIn = "pen-in",
        Zugzwang = "zugzwang",
        FourThree = "4v3",
        SevenThree = "7v3",
        SevenFour = "7v4",
        SixFour = "6v4",
    }
}

/// Where a lesson's exercises come from.
enum Drill {
    Mills,
    Puzzles(Idea, Option<Goal>, Phase),
    Ending(Men),
}

impl Lesson {
    fn drill(self) -> Drill {
        match self {
            Self::CloseMill => Drill::Mills,
            Self::BlockMill => Drill::Puzzles(Idea::OpenMill, Some(Goal::Draw), Phase::Placing),
            Self::WhichMan => Drill::Puzzles(Idea::WrongMan, None, Phase::Placing),
            Self::TwoThreats => Drill::Puzzles(Idea::TwoThreats, Some(Goal::Win), Phase::Placing),
            Self::SeeThemComing => {
                Drill::Puzzles(Idea::TwoThreats, Some(Goal::Draw), Phase::Placing)
            }
            Self::Crossings => Drill::Puzzles(Idea::Crossings, None, Phase::Placing),
            Self::EarlyMill => Drill::Puzzles(Idea::EarlyMill, None, Phase::Placing),
            Self::WhichMill => Drill::Puzzles(Idea::WhichMill, None, Phase::Placing),
            Self::Room => Drill::Puzzles(Idea::Room, None, Phase::Placing),
            Self::OpenMill => {
                Drill::Puzzles(Idea::UnstoppableMill, Some(Goal::Win), Phase::Sliding)
            }
            Self::RunningMill => Drill::Puzzles(Idea::RunningMill, None, Phase::Sliding),
            Self::PenIn => Drill::Puzzles(Idea::PennedIn, Some(Goal::Win), Phase::Sliding),
            Self::Zugzwang => Drill::Puzzles(Idea::Zugzwang, Some(Goal::Win), Phase::Sliding),
            Self::FourThree => Drill::Ending(Men(4, 3)),
            Self::SevenThree => Drill::Ending(Men(7, 3)),
            Self::SevenFour => Drill::Ending(Men(7, 4)),
            Self::SixFour => Drill::Ending(Men(6, 4)),
        }
    }

    /// The lesson on the ending that `position` is, if there is one.
    pub(super) fn on_ending(position: &Position) -> Option<Self> {
        let is_about = |lesson: &&Self| matches!(lesson.drill(), Drill::Ending(men) if men == Men::of(position));
        let lesson = Self::ALL.iter().find(is_about).copied();
        if position.rules() == Rules::NINE {
            lesson
        } else {
            None
        }
    }

    pub fn title(self) -> Message {
        Message::of_family("lesson", self.name())
    }

    /// How it is done.
    pub fn method(self) -> Message {
        Message::of_family("method", self.name())
    }
}

/// An opening of random moves, up to where a mill can be closed.
fn mill_to_close(dice: &mut Rng) -> Position {
    let mut position = Position::start(Rules::NINE);
    while open_mills(&position).is_empty() {
        let men = position.mover().men | position.waiter().men;
        position = if men.len() < FEWEST_MEN {
            position.after(pick(dice, &position.moves()))
        } else {
            Position::start(Rules::NINE)
        };
    }
    position
}

/// Four men who can close a mill against three.
fn mill_at_once(dice: &mut Rng) -> Position {
    loop {
        if let Some(position) = Men(4, 3).scattered(Rules::NINE, dice)
            && !open_mills(&position).is_empty()
        {
            return position;
        }
    }
}

impl Coach<'_> {
    /// An exercise of `lesson`, for a player who has `solved` so many of them.
    pub(super) fn lesson(
        &mut self,
        lesson: Lesson,
        solved: u32,
        dice: &mut Rng,
        proceed: impl FnMut() -> bool,
    ) -> Result<Exercise, CoachError> {
        let closing = |position| Exercise::new(position, Goal::Win, Challenge::Mill, 0);
        let exercise = match lesson.drill() {
            Drill::Mills => closing(mill_to_close(dice)),
            Drill::Puzzles(idea, goal, phase) => {
                let filter = Filter {
                    theme: Some(Theme::Idea(idea)),
                    goal,
                    phase: Some(phase),
                    difficulty: None,
                };
                let plainest = PLAINEST.saturating_mul(solved as usize + 1);
                let puzzle = Puzzle::plain_from_stock(filter, plainest, dice);
                let lack = || CoachError::NotFound(message!("lack-stock"));
                Exercise::of_puzzle(puzzle.ok_or_else(lack)?, None)
            }
            Drill::Ending(Men(4, 3)) if solved == 0 => closing(mill_at_once(dice)),
            Drill::Ending(men) => {
                let goal = if men == Men(4, 3) {
                    Goal::Draw
                } else {
                    Goal::Win
                };
                let (position, goal) =
                    self.ending(Rules::NINE, Some(men), Some(goal), dice, proceed)?;
                Exercise::new(position, goal, Challenge::Ending, dice.u32(..))
            }
        };
        Ok(Exercise {
            lesson: Some(lesson),
            ..exercise
        })
    }
}

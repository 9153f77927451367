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

    pub fn title(self) -> &'static str {
        match self {
            Self::CloseMill => "Close a mill",
            Self::BlockMill => "Block a mill",
            Self::WhichMan => "Which man to take",
            Self::TwoThreats => "Two threats at once",
            Self::SeeThemComing => "See two threats coming",
            Self::Crossings => "The crossings",
            Self::EarlyMill => "A mill too early",
            Self::WhichMill => "Which mill to allow",
            Self::Room => "Room to move",
            Self::OpenMill => "A mill that cannot be stopped",
            Self::RunningMill => "The running mill",
            Self::PenIn => "Pen the men in",
            Self::Zugzwang => "Having to move",
            Self::FourThree => "Four against three",
            Self::SevenThree => "Seven against three",
            Self::SevenFour => "Seven against four",
            Self::SixFour => "Six against four",
        }
    }

    /// How it is done.
    pub fn method(self) -> &'static str {
        match self {
            Self::CloseMill => {
                "Three of your men on one line are a mill, and a mill takes a man. \
                Find the line on which you have two, and fill the gap."
            }
            Self::BlockMill => {
                "Before every move, look for a line with two of the other side's men \
                and a gap. The lines across the rings are the easiest to miss."
            }
            Self::WhichMan => {
                "Take the man who does the most: first one that is part of a threat, \
                then one that blocks a mill of yours. Beware of freeing men that were shut in."
            }
            Self::TwoThreats => {
                "One threat is blocked; two are not. Find two open lines that meet, \
                with a man of yours on each, and take the point where they meet. A single threat \
                can win you the time to prepare that."
            }
            Self::SeeThemComing => {
                "Look for an empty point where two lines meet that have only the \
                other side's men on them. Put a man into either line, or keep him busy with threats \
                whose blocks do not help him."
            }
            Self::Crossings => {
                "A man on b4, d2, d6 or f4 can go four ways, and one in a corner only \
                two. Take the crossings early, and do not let the other side have three."
            }
            Self::EarlyMill => {
                "A mill in the first moves often costs the game. It ties three men to \
                one line, while the other side spreads out and wins the man back. Ask what your men \
                will do afterwards."
            }
            Self::WhichMill => {
                "When two mills are coming, you still choose which. Stop the one that \
                would bring a new threat, or that could be opened and closed again. Allow the one \
                that you can shut in."
            }
            Self::Room => {
                "The last men that you place decide who can move. Count the steps that \
                each side's men will have, and prefer a point with free neighbours."
            }
            Self::OpenMill => {
                "Once men slide, a threat wins a man if no enemy stands next to the \
                gap. So open a mill where nobody can step in, and close it again."
            }
            Self::RunningMill => {
                "Build two mills side by side, so that one man leaves the first to \
                close the second. He then takes a man on every turn. Stop that at any price."
            }
            Self::PenIn => {
                "A side that cannot move has lost. Keep your men next to his, take away \
                his last free points, and leave yourself one man with moves to spare."
            }
            Self::Zugzwang => {
                "There is no passing. When all his men are needed where they stand, \
                make a move that changes nothing, and he has to give way."
            }
            Self::FourThree => {
                "Four men win against three only by a mill at once. If you have none \
                to close, no plan will bring one: play for the draw. Keep your men where they can \
                block, since his fly and can threaten from anywhere."
            }
            Self::SevenThree => {
                "Nine in ten of these are won. Make threat after threat, so that he \
                has no time for a mill of his own, until each of his three men is blocking a mill. \
                Then make a waiting move: he has to fly away from one of them."
            }
            Self::SevenFour => {
                "Nine in ten of these are won, and so is seven against three. So you \
                may take his fourth man, but first see that his other three do not threaten a mill: \
                they will fly, and six against three is most often a draw."
            }
            Self::SixFour => {
                "Only one in four of these is won, and it can take 79 moves. Keep his \
                four men apart and short of room, and do not hurry to take one: six against three is \
                won within four moves or not at all. Take only when two threats at once will follow, \
                even at the price of a man."
            }
        }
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
                let lack = || CoachError::NotFound("this lesson has no puzzles".to_owned());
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

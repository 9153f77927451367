//! A player's rating, tallies and mistakes to repeat. `docs/coach.md` describes its JSON, which
//! users keep.

use super::day::Day;
use super::exercise::{Challenge, Exercise};
use super::lesson::{Lesson, TO_PASS};
use super::men::Men;
use super::repertoire::Repertoire;
use crate::coach::outcome_of;
use crate::error::go_on;
use crate::puzzle::Difficulty;
use crate::summary::Mistake;
use crate::{Coach, CoachError, Named};
use fastrand::Rng;
use merels_language::{Message, message};
use merels_play::expected_score;
use merels_rules::{Game, Move, Symmetry};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashSet};

const FIRST_RATING: u16 = 1000;
/// The most that one puzzle moves the rating.
const STAKE: f64 = 48.0;
/// The days until a mistake comes back, by how often in a row it has been put right. After the last
/// it is learned.
const INTERVALS: [u32; 4] = [1, 3, 7, 21];

/// The format. A later one is refused, so that saving cannot drop what it added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u32")]
struct Version(u32);

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(version: u32) -> Result<Self, String> {
        if version == 1 {
            Ok(Self(1))
        } else {
            Err(format!(
                "progress of version {version} needs a newer merels"
            ))
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub tried: u32,
    pub solved: u32,
}

impl Tally {
    fn plus(self, other: Self) -> Self {
        Self {
            tried: self.tried.saturating_add(other.tried),
            solved: self.solved.saturating_add(other.solved),
        }
    }
}

/// The last day whose puzzle was tried, and the days in a row up to it that were solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Daily {
    day: Day,
    streak: u32,
}

/// A mistake that the player repeats at growing intervals.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Card {
    #[serde(flatten)]
    mistake: Mistake,
    /// How often in a row it has been put right.
    streak: u8,
    /// None once it is learned.
    due: Option<Day>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    version: Version,
    rating: u16,
    daily: Option<Daily>,
    /// By `puzzles`, `openings`, an ending and its goal, such as `6v4 win`, or a lesson, such as
    /// `lesson room`.
    tallies: BTreeMap<String, Tally>,
    mistakes: Vec<Card>,
    #[serde(default, skip_serializing_if = "Repertoire::is_empty")]
    pub repertoire: Repertoire,
    /// The page's export has its games and studies here, which saving must not drop.
    #[serde(flatten)]
    other_fields: BTreeMap<String, serde_json::Value>,
    /// How far the terminal's file of played games has been searched for mistakes.
    #[serde(default)]
    pub reviewed_bytes: usize,
}

/// What a screen shows of the progress on one day.
#[derive(Clone, Debug, Serialize)]
pub struct Standing {
    pub rating: u16,
    pub puzzles: Tally,
    pub endings: Tally,
    pub openings: Tally,
    pub daily_done: bool,
    pub daily_streak: u32,
    pub mistakes_due: usize,
    pub mistakes_kept: usize,
    pub mistakes_learned: usize,
    pub lines_due: usize,
    pub lines_kept: usize,
    /// JSON has them with their titles, which depend on the language.
    #[serde(skip)]
    pub lessons: Vec<LessonStanding>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct LessonStanding {
    pub name: Lesson,
    pub solved: u32,
    pub passed: bool,
}

impl Default for Progress {
    fn default() -> Self {
        Self {
            version: Version(1),
            rating: FIRST_RATING,
            daily: None,
            tallies: BTreeMap::new(),
            mistakes: Vec::new(),
            repertoire: Repertoire::default(),
            other_fields: BTreeMap::new(),
            reviewed_bytes: 0,
        }
    }
}

fn tally_name(lesson: Lesson) -> String {
    format!("lesson {}", lesson.name())
}

fn rating_of(difficulty: Difficulty) -> i32 {
    600 + 300 * i32::from(difficulty.get())
}

impl Progress {
    pub fn standing(&self, today: Day) -> Standing {
        let sum = |is_counted: fn(&str) -> bool| {
            self.tallies
                .iter()
                .filter(|(name, _)| is_counted(name))
                .fold(Tally::default(), |sum, (_, tally)| sum.plus(*tally))
        };
        let due_days = || self.mistakes.iter().map(|card| card.due);
        let daily_streak = match self.daily {
            Some(daily) if daily.day.plus(1) >= today => daily.streak,
            _ => 0,
        };
        let lines = self.repertoire.all();
        let of_lesson = |&lesson: &Lesson| LessonStanding {
            name: lesson,
            solved: self.solved_in(lesson),
            passed: self.solved_in(lesson) >= TO_PASS,
        };
        Standing {
            rating: self.rating,
            puzzles: sum(|name| name == "puzzles"),
            endings: sum(|name| name.starts_with(|first: char| first.is_ascii_digit())),
            openings: sum(|name| name == "openings"),
            daily_done: self.daily.is_some_and(|daily| daily.day >= today),
            daily_streak,
            mistakes_due: due_days().flatten().filter(|&due| due <= today).count(),
            mistakes_kept: self.mistakes.len(),
            mistakes_learned: due_days().filter(Option::is_none).count(),
            lines_due: lines.iter().filter(|line| line.due <= today).count(),
            lines_kept: lines.len(),
            lessons: Lesson::ALL.iter().map(of_lesson).collect(),
        }
    }

    pub(super) fn solved_in(&self, lesson: Lesson) -> u32 {
        let tally = self.tallies.get(&tally_name(lesson));
        tally.map_or(0, |tally| tally.solved)
    }

    /// The first lesson that is not yet passed, or else the one with the least practice.
    pub(super) fn next_lesson(&self) -> Lesson {
        let practice = |&lesson: &Lesson| self.solved_in(lesson).max(TO_PASS - 1);
        let lessons = Lesson::ALL.iter().copied();
        lessons.min_by_key(practice).unwrap_or(Lesson::CloseMill)
    }

    /// A difficulty near the rating.
    pub(super) fn next_difficulty(&self, dice: &mut Rng) -> Difficulty {
        let aim = i32::from(self.rating) + dice.i32(-200..=200);
        Difficulty::ALL
            .into_iter()
            .min_by_key(|&each| rating_of(each).abs_diff(aim))
            .unwrap_or(Difficulty::EASIEST)
    }

    /// The mistake that has been due the longest, or why there is none.
    pub(super) fn next_mistake(&self, today: Day) -> Result<Exercise, Message> {
        if self.mistakes.is_empty() {
            return Err(message!("lack-mistakes"));
        }
        let unlearned = self
            .mistakes
            .iter()
            .filter_map(|card| Some((card.due?, &card.mistake)));
        let Some((due, mistake)) = unlearned.min_by_key(|&(due, _)| due) else {
            return Err(message!("lack-unlearned"));
        };
        if due > today {
            return Err(message!("lack-due", days = due.0 - today.0));
        }
        let played = mistake.played.clone();
        Ok(Exercise::new(
            mistake.setting.0,
            mistake.goal,
            Challenge::Mistake { played },
            0,
        ))
    }

    /// Counts the first try at `exercise`. It is `solved` only if it had no slip and no hint.
    pub fn note(&mut self, exercise: &Exercise, solved: bool, today: Day) {
        let name = match exercise.challenge {
            _ if let Some(lesson) = exercise.lesson => tally_name(lesson),
            Challenge::Mill => tally_name(Lesson::CloseMill),
            Challenge::Puzzle {
                difficulty, day, ..
            } => {
                if let Some(day) = day {
                    // A day's puzzle counts only once.
                    if self.daily.is_some_and(|daily| daily.day >= day) {
                        return;
                    }
                    self.note_daily(day, solved);
                }
                self.rate(difficulty, solved);
                "puzzles".to_owned()
            }
            Challenge::PlayOut => "puzzles".to_owned(),
            Challenge::Ending => format!("{} {}", Men::of(&exercise.start()), exercise.goal.name()),
            Challenge::Opening { .. } => {
                self.repertoire.reschedule(exercise, solved, today);
                "openings".to_owned()
            }
            Challenge::Mistake { .. } => return self.reschedule(exercise, solved, today),
        };
        let tally = self.tallies.entry(name).or_default();
        *tally = tally.plus(Tally {
            tried: 1,
            solved: solved.into(),
        });
    }

    fn note_daily(&mut self, day: Day, solved: bool) {
        let streak = if solved {
            self.standing(day).daily_streak.saturating_add(1)
        } else {
            0
        };
        self.daily = Some(Daily { day, streak });
    }

    /// Moves the rating as Elo's system would after a game against the puzzle.
    fn rate(&mut self, difficulty: Difficulty, solved: bool) {
        let gap = f64::from(rating_of(difficulty) - i32::from(self.rating));
        let expected = expected_score(gap);
        let score = if solved { 1.0 } else { 0.0 };
        let change = (STAKE * (score - expected)).round() as i16;
        self.rating = self.rating.saturating_add_signed(change);
    }

    /// Puts a mistake that was not tried behind today's others. It keeps its streak.
    pub fn skip(&mut self, exercise: &Exercise, today: Day) {
        if let Some(card) = self.move_to_back(exercise) {
            card.due = card.due.map(|due| due.max(today));
        }
    }

    fn reschedule(&mut self, exercise: &Exercise, solved: bool, today: Day) {
        let Some(card) = self.move_to_back(exercise) else {
            return;
        };
        // It is no longer due if another tab or trainer has put it right.
        let is_due = card.due.is_some_and(|due| due <= today);
        if !solved {
            card.due = Some(today);
            card.streak = 0;
        } else if is_due {
            let interval = INTERVALS.get(usize::from(card.streak));
            card.due = interval.map(|&days| today.plus(days));
            card.streak = card.streak.saturating_add(1);
        }
    }

    /// Moves the card of `exercise` to the back, so that others of the same day come first.
    fn move_to_back(&mut self, exercise: &Exercise) -> Option<&mut Card> {
        let place = self
            .mistakes
            .iter()
            .position(|card| card.mistake.setting == exercise.setting)?;
        self.mistakes[place..].rotate_left(1);
        self.mistakes.last_mut()
    }
}

impl Coach<'_> {
    /// Adds those `mistakes` to `progress` whose positions it lacks, up to symmetry, and says how
    /// many those are.
    pub fn keep_mistakes(
        &mut self,
        progress: &mut Progress,
        mistakes: &[Mistake],
        today: Day,
        mut proceed: impl FnMut() -> bool,
    ) -> Result<usize, CoachError> {
        let mut known: HashSet<_> = progress
            .mistakes
            .iter()
            .map(|card| Symmetry::least_image(&card.mistake.setting.0))
            .collect();
        let before = progress.mistakes.len();
        for mistake in mistakes {
            go_on(&mut proceed)?;
            let position = mistake.setting.0;
            let game = Game::new(position);
            let Ok(played) = Move::parse(&mistake.played, position.board()) else {
                continue;
            };
            let is_legal = game.clone().play(played).is_ok();
            if !is_legal || known.contains(&Symmetry::least_image(&position)) {
                continue;
            }
            // A move that was wrong only as a repetition is right on a fresh board.
            if outcome_of(self.verdict_on(&game, played)?) < mistake.goal.outcome()
                && outcome_of(self.judge.certain_verdict(&game)?) == mistake.goal.outcome()
            {
                known.insert(Symmetry::least_image(&position));
                progress.mistakes.push(Card {
                    mistake: mistake.clone(),
                    streak: 0,
                    due: Some(today),
                });
            }
        }
        Ok(progress.mistakes.len() - before)
    }
}

//! A player's rating, tallies and mistakes to repeat. `docs/coach.md` describes its JSON, which users keep.

use super::{Exercise, Men, Task};
use crate::coach::outcome_of;
use crate::puzzle::Difficulty;
use crate::summary::Mistake;
use crate::symmetry::least_image;
use crate::why::count;
use crate::{Coach, CoachError, Named};
use fastrand::Rng;
use merels_rules::{Game, Move};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashSet};

const FIRST_RATING: u16 = 1000;
/// The most that one puzzle moves the rating.
const STAKE: f64 = 48.0;
/// The days until a mistake comes back, by how often in a row it has been put right. After the last it is learned.
const INTERVALS: [u32; 4] = [1, 3, 7, 21];
/// Beyond this, learned mistakes and then the oldest are dropped.
const MOST_CARDS: usize = 2000;

/// Days since 1970 began, in UTC.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Day(pub u32);

impl Day {
    fn plus(self, days: u32) -> Self {
        Self(self.0.saturating_add(days))
    }
}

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
    /// By `puzzles`, `openings`, or an ending and its goal, such as `6v4 win`.
    tallies: BTreeMap<String, Tally>,
    mistakes: Vec<Card>,
    /// How far the terminal's file of played games has been searched for mistakes.
    #[serde(default)]
    pub reviewed_bytes: usize,
}

/// What a screen shows of the progress on one day.
#[derive(Clone, Copy, Debug, Serialize)]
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
}

impl Default for Progress {
    fn default() -> Self {
        Self {
            version: Version(1),
            rating: FIRST_RATING,
            daily: None,
            tallies: BTreeMap::new(),
            mistakes: Vec::new(),
            reviewed_bytes: 0,
        }
    }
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
        let cards = |is_counted: &dyn Fn(Option<Day>) -> bool| {
            self.mistakes
                .iter()
                .filter(|card| is_counted(card.due))
                .count()
        };
        Standing {
            rating: self.rating,
            puzzles: sum(|name| name == "puzzles"),
            endings: sum(|name| name.contains('v')),
            openings: sum(|name| name == "openings"),
            daily_done: self.daily.is_some_and(|daily| daily.day >= today),
            daily_streak: self
                .daily
                .filter(|daily| daily.day.plus(1) >= today)
                .map_or(0, |daily| daily.streak),
            mistakes_due: cards(&|due| due.is_some_and(|due| due <= today)),
            mistakes_kept: self.mistakes.len(),
            mistakes_learned: cards(&|due| due.is_none()),
        }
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
    pub(super) fn next_mistake(&self, today: Day) -> Result<Exercise, String> {
        match self
            .mistakes
            .iter()
            .filter_map(|card| Some((card.due?, &card.mistake)))
            .min_by_key(|&(due, _)| due)
        {
            Some((
                due,
                Mistake {
                    setting,
                    goal,
                    played,
                    ..
                },
            )) if due <= today => Ok(Exercise {
                setting: *setting,
                goal: *goal,
                task: Task::Mistake {
                    played: played.clone(),
                },
                seed: 0,
            }),
            Some((due, _)) => Err(format!(
                "no mistake is due; the next comes back in {}",
                count((due.0 - today.0) as usize, "day")
            )),
            None if self.mistakes.is_empty() => {
                Err("there are no mistakes of yours to repeat yet".to_owned())
            }
            None => Err("you have learned all your mistakes".to_owned()),
        }
    }

    /// Counts the first try at `exercise`: `solved` with no slip or hint, or not.
    pub fn note(&mut self, exercise: &Exercise, solved: bool, today: Day) {
        let name = match exercise.task {
            Task::Puzzle { day: Some(day), .. }
                if self.daily.is_some_and(|daily| daily.day >= day) =>
            {
                return;
            }
            Task::Puzzle {
                difficulty, day, ..
            } => {
                let expected = 1.0
                    / (1.0
                        + 10_f64.powf(
                            f64::from(rating_of(difficulty) - i32::from(self.rating)) / 400.0,
                        ));
                self.rating = self
                    .rating
                    .saturating_add_signed((STAKE * (f64::from(solved) - expected)).round() as i16);
                if let Some(day) = day {
                    let streak = if solved {
                        self.standing(day).daily_streak.saturating_add(1)
                    } else {
                        0
                    };
                    self.daily = Some(Daily { day, streak });
                }
                "puzzles".to_owned()
            }
            Task::Ending => format!("{} {}", Men::of(&exercise.start()), exercise.goal.name()),
            Task::Opening => "openings".to_owned(),
            Task::Mistake { .. } => return self.reschedule(exercise, solved, today),
        };
        let tally = self.tallies.entry(name).or_default();
        *tally = tally.plus(Tally {
            tried: 1,
            solved: solved.into(),
        });
    }

    fn reschedule(&mut self, exercise: &Exercise, solved: bool, today: Day) {
        let Some(place) = self
            .mistakes
            .iter()
            .position(|card| card.mistake.setting == exercise.setting)
        else {
            return;
        };
        // To the back, so that one that went wrong again comes after the others of today.
        let mut card = self.mistakes.remove(place);
        (card.due, card.streak) = match solved {
            true => (
                INTERVALS
                    .get(usize::from(card.streak))
                    .map(|&days| today.plus(days)),
                card.streak.saturating_add(1),
            ),
            false => (Some(today), 0),
        };
        self.mistakes.push(card);
    }
}

impl Coach<'_> {
    /// Adds those `mistakes` to `progress` whose positions it lacks, up to symmetry, and says how many those are.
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
            .map(|card| least_image(&card.mistake.setting.0))
            .collect();
        let before = progress.mistakes.len();
        for mistake in mistakes {
            if !proceed() {
                return Err(CoachError::Stopped);
            }
            let position = mistake.setting.0;
            let game = Game::new(mistake.setting.0);
            let played = Move::parse(&mistake.played, position.board())
                .ok()
                .filter(|&play| game.clone().play(play).is_ok());
            let Some(played) = played.filter(|_| !known.contains(&least_image(&position))) else {
                continue;
            };
            // A move that was wrong only as a repetition is right on a fresh board.
            if outcome_of(self.verdict_on(&game, played)?) < mistake.goal.outcome()
                && outcome_of(self.judge.certain_verdict(&game)?) == mistake.goal.outcome()
            {
                known.insert(least_image(&position));
                progress.mistakes.push(Card {
                    mistake: mistake.clone(),
                    streak: 0,
                    due: Some(today),
                });
            }
        }
        let added = progress.mistakes.len() - before;
        while progress.mistakes.len() > MOST_CARDS {
            let learned = progress.mistakes.iter().position(|card| card.due.is_none());
            progress.mistakes.remove(learned.unwrap_or(0));
        }
        Ok(added)
    }
}

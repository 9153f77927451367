//! A player's rating from his games against the levels, and the opponent that suits him.

use crate::Level;
use merels_probe::Outcome;

/// Each level scores about three points in four against the one below, which is this much Elo.
const STEP: f64 = 200.0;
/// Where a player is taken to be before his first game.
const FIRST_LEVEL: Level = Level::Three;
/// The most that a game moves the rating. It is more in the first games, to find his level soon.
const FIRST_STAKE: f64 = 400.0;
const LEAST_STAKE: f64 = 80.0;

/// An Elo rating, on a scale on which each level has 200 times its number.
///
/// ```
/// use merels_play::{Level, Rating};
/// use merels_probe::Outcome;
///
/// let rating = Rating::of([(Level::Three, Outcome::Win)]);
/// assert_eq!((rating.points(), rating.next_opponent()), (800, Level::Easy));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    points: f64,
    games: usize,
}

fn points_of(level: Level) -> f64 {
    STEP * level.number() as f64
}

/// What a player scores on average, from 0 to 1, against one whose Elo rating is higher by `gap`.
pub fn expected_score(gap: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(gap / 400.0))
}

impl Rating {
    /// The rating after these `games`, oldest first: the opponent, and the outcome for the player.
    pub fn of(games: impl IntoIterator<Item = (Level, Outcome)>) -> Self {
        let mut rating = Self {
            points: points_of(FIRST_LEVEL),
            games: 0,
        };
        for (opponent, outcome) in games {
            let score = match outcome {
                Outcome::Win => 1.0,
                Outcome::Draw => 0.5,
                Outcome::Loss => 0.0,
            };
            let expected = expected_score(points_of(opponent) - rating.points);
            rating.games += 1;
            let stake = (FIRST_STAKE / (rating.games as f64).sqrt()).max(LEAST_STAKE);
            rating.points = (rating.points + stake * (score - expected)).max(0.0);
        }
        rating
    }

    /// The rating itself.
    pub fn points(self) -> u32 {
        self.points.round() as u32
    }

    /// How many games it rests on.
    pub fn games(self) -> usize {
        self.games
    }

    /// The level against which he would score half the points.
    pub fn next_opponent(self) -> Level {
        let number = (self.points / STEP).round() as usize;
        Level::ALL[number.clamp(1, Level::ALL.len()) - 1]
    }
}

//! A player's rating from his games against the computer.

use crate::ApiError;
use crate::computer::LevelField;
use crate::ignored::{Fields, Reading};
use crate::question::Question;
use merels_play::Rating;
use merels_probe::Outcome;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum PlayersResult {
    Win,
    Draw,
    Loss,
}

#[derive(Deserialize)]
struct Played {
    level: LevelField,
    result: PlayersResult,
}

#[derive(Deserialize)]
pub struct Request {
    /// Oldest first.
    games: Vec<Played>,
    #[serde(flatten)]
    question: Question,
}

impl Fields for Request {
    fn reading(&self) -> Reading<'_> {
        self.question.reading()
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Rating"))]
pub struct RatingReport {
    rating: u32,
    games: usize,
    /// The opponent to play next.
    level: &'static str,
}

pub fn rate(request: &Request) -> Result<RatingReport, ApiError> {
    let mut games = Vec::new();
    for played in &request.games {
        let outcome = match played.result {
            PlayersResult::Win => Outcome::Win,
            PlayersResult::Draw => Outcome::Draw,
            PlayersResult::Loss => Outcome::Loss,
        };
        games.push((played.level.level()?, outcome));
    }
    let rating = Rating::of(games);
    Ok(RatingReport {
        rating: rating.points(),
        games: rating.games(),
        level: rating.next_opponent().name(),
    })
}

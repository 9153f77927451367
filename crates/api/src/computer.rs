//! The computer's move, and its hint.

use crate::ignored::{Fields, Reading};
use crate::names::missing_text;
use crate::question::Question;
use crate::{ApiError, Settings};
use merels_coach::words;
use merels_language::Language;
use merels_play::{Level, Limits, Player, Score, Timer, UnknownLevel};
use merels_probe::{TableError, Tablebase};
use merels_rules::Game;
use serde::{Deserialize, Serialize};
use std::sync::atomic::AtomicBool;
use std::time::Duration;

#[derive(Deserialize)]
#[serde(untagged, expecting = "a level must be a name or a number")]
pub(crate) enum LevelField {
    Name(String),
    Number(u64),
}

impl LevelField {
    pub fn level(&self) -> Result<Level, UnknownLevel> {
        match self {
            Self::Name(name) => name.parse(),
            Self::Number(number) => number.to_string().parse(),
        }
    }
}

#[derive(Deserialize)]
pub struct Request {
    #[serde(flatten)]
    question: Question,
    level: LevelField,
    seed: Option<u64>,
}

impl Fields for Request {
    fn reading(&self) -> Reading<'_> {
        self.question.reading()
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Advice {
    #[serde(rename = "move")]
    text: String,
    /// Whether the move comes from the tables.
    pub exact: bool,
    /// Whether its result is certain under the clock and repetition too.
    certain: bool,
    score: String,
    /// Why Hard chose in Master's place.
    #[serde(rename = "missing")]
    missing_text: Option<String>,
    #[serde(skip)]
    pub missing: Option<TableError>,
}

/// The search for a move, ready to begin: a game that has not ended, and who is to choose.
pub struct Thought {
    game: Game,
    /// None for a hint.
    player: Option<Player>,
    language: Language,
}

impl Thought {
    fn new(game: Game, player: Option<Player>, language: Language) -> Result<Self, ApiError> {
        match game.ending() {
            Some(ending) => Err(ApiError::GameOver(ending, game.rules())),
            None => Ok(Self {
                game,
                player,
                language,
            }),
        }
    }

    /// The move of the level that is asked for.
    pub fn choice(settings: Settings, request: &Request) -> Result<Self, ApiError> {
        let player = Player::new(request.level.level()?).with_seed(request.seed);
        Self::new(
            request.question.game(settings)?,
            Some(player),
            settings.language,
        )
    }

    /// The best move that can be found.
    pub fn hint(settings: Settings, question: &Question) -> Result<Self, ApiError> {
        Self::new(question.game(settings)?, None, settings.language)
    }

    /// Gives the player a `timer` to time himself by, since WebAssembly has none of its own.
    #[must_use]
    pub fn with_timer(self, timer: Timer) -> Self {
        Self {
            player: self.player.map(|player| player.with_timer(timer)),
            ..self
        }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// How long the thought may take. None for the levels up to Strong, which answer at once.
    pub fn time(&self) -> Option<Duration> {
        match self.player {
            Some(player) if player.level() <= Level::Strong => None,
            _ => Some(Limits::USUAL_TIME),
        }
    }

    /// Setting `stop` cuts the thought short.
    pub fn think(&self, tables: &Tablebase, stop: &AtomicBool) -> Result<Advice, ApiError> {
        let choice = match self.player {
            Some(player) => player.choose(tables, &self.game, stop),
            None => merels_play::hint(tables, &self.game, stop),
        };
        let choice = choice.ok_or(ApiError::Stopped)?;
        Ok(Advice {
            text: choice.play.text(self.game.rules().board()),
            exact: choice.level == Level::Master,
            certain: matches!(choice.score, Score::Judged(verdict) if verdict.outcome().is_some()),
            score: self.language.say(&words::score(choice.score)),
            missing_text: missing_text(choice.fallback.as_ref(), self.language),
            missing: choice.fallback,
        })
    }
}

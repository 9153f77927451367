//! How a request names its rules, metric and game.

use crate::{ApiError, limits};
use merels_probe::Metric;
use merels_rules::{Board, Game, Move, Position, RuleChoice, record};
use serde::Deserialize;
use serde::de::{self, Deserializer};
use serde_json::Value;

/// What holds where a question does not say: the options of the command line.
#[derive(Clone, Copy)]
pub struct Settings {
    pub rules: RuleChoice,
    pub metric: Metric,
}

/// The options for every command, as fields of a query or a body.
#[derive(Clone, Copy, Deserialize)]
pub struct Options {
    #[serde(default, deserialize_with = "board")]
    men: Option<Board>,
    #[serde(default, deserialize_with = "switch")]
    flying: Option<bool>,
    #[serde(default, deserialize_with = "switch")]
    clock: Option<bool>,
}

/// A JSON value or a query's field as text, so that `9` and `"9"` are the same. A blank one is left out.
fn word<'de, D: Deserializer<'de>>(field: D) -> Result<Option<String>, D::Error> {
    Ok(match Value::deserialize(field)? {
        Value::Null => None,
        Value::String(text) => Some(text.trim().to_ascii_lowercase()).filter(|text| !text.is_empty()),
        other => Some(other.to_string()),
    })
}

fn board<'de, D: Deserializer<'de>>(field: D) -> Result<Option<Board>, D::Error> {
    let board = |men: String| men.parse().ok().and_then(Board::with_men);
    word(field)?.map(|men| board(men).ok_or_else(|| de::Error::custom("men must be 6, 9 or 12"))).transpose()
}

fn switch<'de, D: Deserializer<'de>>(field: D) -> Result<Option<bool>, D::Error> {
    match word(field)?.as_deref() {
        None => Ok(None),
        Some("true" | "1" | "yes" | "on") => Ok(Some(true)),
        Some("false" | "0" | "no" | "off") => Ok(Some(false)),
        Some(_) => Err(de::Error::custom("flying, clock and play_on must be true or false")),
    }
}

impl Options {
    pub fn choice(self, settings: Settings) -> RuleChoice {
        RuleChoice { board: self.men.or(settings.rules.board), flying: self.flying.or(settings.rules.flying) }
    }

    pub fn metric(self, settings: Settings) -> Metric {
        self.clock.map_or(settings.metric, |clock| if clock { Metric::ToCapture } else { Metric::ToEnd })
    }

    /// The position in `text`, or else the start.
    pub fn position(self, settings: Settings, text: Option<&str>) -> Result<Position, ApiError> {
        let Some(text) = text.filter(|text| !text.trim().is_empty()) else {
            return Ok(Position::start(self.choice(settings).resolve(None)));
        };
        record::read_position(text, self.choice(settings)).map_err(ApiError::Position)
    }
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "moves must be text or a list of texts")]
enum Moves {
    Text(String),
    List(Vec<String>),
}

/// A position, and the moves played from it.
#[derive(Deserialize)]
pub struct Question {
    #[serde(flatten)]
    pub options: Options,
    position: Option<String>,
    moves: Option<Moves>,
    /// Whether moves may follow a draw by repetition or the clock, as they do in some records.
    #[serde(default, deserialize_with = "switch")]
    play_on: Option<bool>,
}

impl Question {
    pub fn game(&self, settings: Settings) -> Result<Game, ApiError> {
        let mut game = Game::new(self.options.position(settings, self.position.as_deref())?);
        let list = match &self.moves {
            None => return Ok(game),
            Some(Moves::Text(list)) => list.clone(),
            Some(Moves::List(moves)) => moves.join(" "),
        };
        if self.play_on != Some(true) {
            game.play_list(&list)?;
            return Ok(game);
        }
        for (ply, text) in (1..).zip(list.split_whitespace()) {
            if ply > limits::PLIES {
                return Err(ApiError::TooManyPlies);
            }
            let played = Move::parse(text, game.rules().board()).and_then(|wanted| game.play_on(wanted));
            played.map_err(|cause| ApiError::Move { ply, text: text.to_owned(), cause })?;
        }
        Ok(game)
    }
}

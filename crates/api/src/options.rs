//! How a request names its rules and metric.

use crate::ApiError;
use merels_probe::Metric;
use merels_rules::{
    Board, ClockLimit, Colour, FromMills, FullBoard, Hands, NamedRules, Position, RuleOptions,
    RulesError, record,
};
use serde::Deserialize;
use serde::de::{self, Deserializer};
use serde_json::Value;
use std::str::FromStr;

/// What holds where a question does not say: the options of the command line.
#[derive(Clone, Copy)]
pub struct Settings {
    pub rules: RuleOptions,
    pub metric: Metric,
}

/// The options for every command, as fields of a query or a body. The `rules` of any answer can be sent back as these.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub struct Options {
    #[serde(deserialize_with = "base")]
    rules: Option<Base>,
    #[serde(deserialize_with = "rule")]
    men: Option<Hands>,
    #[serde(deserialize_with = "number")]
    black_men: Option<usize>,
    #[serde(deserialize_with = "board")]
    board: Option<Board>,
    #[serde(deserialize_with = "switch")]
    flying: Option<bool>,
    #[serde(deserialize_with = "switch")]
    lasker: Option<bool>,
    #[serde(deserialize_with = "rule")]
    from_mills: Option<FromMills>,
    #[serde(deserialize_with = "rule")]
    full_board: Option<FullBoard>,
    #[serde(deserialize_with = "rule")]
    clock_limit: Option<ClockLimit>,
    #[serde(deserialize_with = "switch")]
    clock: Option<bool>,
}

/// The field `rules`, which the other rule fields then change.
#[derive(Clone, Copy)]
enum Base {
    Named(NamedRules),
    /// Rule fields in an object of their own, as answers have them.
    Fields(RuleOptions),
}

fn base<'de, D: Deserializer<'de>>(field: D) -> Result<Option<Base>, D::Error> {
    match Value::deserialize(field)? {
        fields @ Value::Object(_) => {
            let options = Options::deserialize(fields).map_err(de::Error::custom)?;
            Ok(Some(Base::Fields(
                options.asked().map_err(de::Error::custom)?,
            )))
        }
        name => Ok(rule(name).map_err(de::Error::custom)?.map(Base::Named)),
    }
}

/// A JSON value or a query's field as text, so that `9` and `"9"` are the same. A blank one is left out.
fn word<'de, D: Deserializer<'de>>(field: D) -> Result<Option<String>, D::Error> {
    Ok(match Value::deserialize(field)? {
        Value::Null => None,
        Value::String(text) => {
            Some(text.trim().to_ascii_lowercase()).filter(|text| !text.is_empty())
        }
        other => Some(other.to_string()),
    })
}

fn rule<'de, D: Deserializer<'de>, T: FromStr<Err = RulesError>>(
    field: D,
) -> Result<Option<T>, D::Error> {
    word(field)?
        .map(|text| text.parse().map_err(de::Error::custom))
        .transpose()
}

fn number<'de, D: Deserializer<'de>>(field: D) -> Result<Option<usize>, D::Error> {
    let refusal = |_| de::Error::custom("black_men must be a number");
    word(field)?
        .map(|text| text.parse().map_err(refusal))
        .transpose()
}

fn board<'de, D: Deserializer<'de>>(field: D) -> Result<Option<Board>, D::Error> {
    let board = |men: String| men.parse().ok().and_then(Board::with_men);
    word(field)?
        .map(|men| board(men).ok_or_else(|| de::Error::custom("board must be 6, 9 or 12")))
        .transpose()
}

pub(crate) fn switch<'de, D: Deserializer<'de>>(field: D) -> Result<Option<bool>, D::Error> {
    match word(field)?.as_deref() {
        None => Ok(None),
        Some("true" | "1" | "yes" | "on") => Ok(Some(true)),
        Some("false" | "0" | "no" | "off") => Ok(Some(false)),
        Some(_) => Err(de::Error::custom(
            "flying, lasker, clock and play_on must be true or false",
        )),
    }
}

impl Options {
    fn asked(self) -> Result<RuleOptions, ApiError> {
        let mut asked = RuleOptions::default();
        asked.men = match (self.men, self.black_men) {
            (men, None) => men,
            (Some(men), Some(black)) => Some(Hands::new(men.of(Colour::White), black)?),
            (None, Some(_)) => return Err(ApiError::BlackMenAlone),
        };
        asked.board = self.board;
        asked.flying = self.flying;
        asked.lasker = self.lasker;
        asked.from_mills = self.from_mills;
        asked.full_board = self.full_board;
        asked.clock_limit = self.clock_limit;
        Ok(match self.rules {
            None => asked,
            Some(Base::Fields(fields)) => asked.or(fields),
            // A name means the same game on every server.
            Some(Base::Named(named)) => named.with(asked).resolve(None)?.options(),
        })
    }

    /// What the request and the settings say about the rules, if that makes a game.
    pub fn choice(self, settings: Settings) -> Result<RuleOptions, ApiError> {
        let choice = self.asked()?.or(settings.rules);
        choice.resolve(None)?;
        Ok(choice)
    }

    pub fn metric(self, settings: Settings) -> Metric {
        self.clock.map_or(settings.metric, |clock| {
            if clock {
                Metric::ToCapture
            } else {
                Metric::ToEnd
            }
        })
    }

    /// The position in `text`, or else the start.
    pub fn position(self, settings: Settings, text: Option<&str>) -> Result<Position, ApiError> {
        let choice = self.choice(settings)?;
        match text.filter(|text| !text.trim().is_empty()) {
            Some(text) => record::read_position(text, choice).map_err(ApiError::Position),
            None => Ok(Position::start(choice.resolve(None)?)),
        }
    }
}

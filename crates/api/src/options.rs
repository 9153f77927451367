//! How a request names its rules and metric.

use crate::ApiError;
use merels_language::Language;
use merels_probe::Metric;
use merels_rules::{
    Colour, Hands, NamedRules, Position, RuleOption, RuleOptions, read_switch, record,
};
use serde::Deserialize;
use serde::de::{self, Deserializer, Error as _, IgnoredAny, MapAccess, Visitor};
use serde_json::Value;
use std::fmt;
use std::sync::LazyLock;

/// Every field that [`Options`] reads. A request's other fields are left to other readers.
static FIELDS: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let rule_fields = RuleOption::ALL.iter().map(|option| option.name);
    rule_fields.chain(["rules", "black_men", "clock"]).collect()
});

/// What holds where a question does not say: the options of the command line.
#[derive(Clone, Copy)]
pub struct Settings {
    pub rules: RuleOptions,
    pub metric: Metric,
    /// Of the texts that are for people.
    pub language: Language,
}

/// The options for every command, as fields of a query or a body. The `rules` of any answer can be
/// sent back as these.
#[derive(Clone, Copy, Default)]
pub struct Options {
    base: Option<Base>,
    /// One field for each [`RuleOption`].
    changes: RuleOptions,
    black_men: Option<usize>,
    clock: Option<bool>,
}

/// The field `rules`, which the other rule fields then change.
#[derive(Clone, Copy)]
enum Base {
    Named(NamedRules),
    /// Rule fields in an object of their own, as answers have them.
    Fields(RuleOptions),
}

/// A JSON value or a query's field as text, so that `9` and `"9"` are the same. A blank one counts
/// as left out.
fn word(value: &Value) -> Option<String> {
    match value {
        Value::Null => None,
        Value::String(text) if text.trim().is_empty() => None,
        Value::String(text) => Some(text.trim().to_ascii_lowercase()),
        other => Some(other.to_string()),
    }
}

/// Reads a field that is true or false.
pub(crate) fn switch<'de, D: Deserializer<'de>>(field: D) -> Result<Option<bool>, D::Error> {
    let Some(text) = word(&Value::deserialize(field)?) else {
        return Ok(None);
    };
    read_switch(&text).map(Some).map_err(D::Error::custom)
}

impl<'de> Deserialize<'de> for Options {
    fn deserialize<D: Deserializer<'de>>(fields: D) -> Result<Self, D::Error> {
        fields.deserialize_struct("Options", &FIELDS, FieldReader)
    }
}

struct FieldReader;

impl<'de> Visitor<'de> for FieldReader {
    type Value = Options;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object of options")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut fields: M) -> Result<Options, M::Error> {
        let mut options = Options::default();
        let mut seen = Vec::new();
        while let Some(name) = fields.next_key::<String>()? {
            let Some(&name) = FIELDS.iter().find(|&&known| known == name) else {
                fields.next_value::<IgnoredAny>()?;
                continue;
            };
            if seen.contains(&name) {
                return Err(M::Error::duplicate_field(name));
            }
            seen.push(name);
            options.read::<M::Error>(name, fields.next_value()?)?;
        }
        Ok(options)
    }
}

impl Options {
    /// Takes in the `value` of one of the [`FIELDS`].
    fn read<E: de::Error>(&mut self, name: &str, value: Value) -> Result<(), E> {
        if name == "rules" && value.is_object() {
            let inner = Self::deserialize(value).map_err(E::custom)?;
            self.base = Some(Base::Fields(inner.asked().map_err(E::custom)?));
            return Ok(());
        }
        let Some(text) = word(&value) else {
            return Ok(());
        };
        let in_field = |error| E::custom(format_args!("{name}: {error}"));
        match (name, RuleOption::named(name)) {
            (_, Some(option)) => option.set(&mut self.changes, &text).map_err(in_field)?,
            ("rules", _) => self.base = Some(Base::Named(text.parse().map_err(E::custom)?)),
            ("clock", _) => self.clock = Some(read_switch(&text).map_err(in_field)?),
            _ => {
                let refusal = |_| E::custom("black_men must be a number");
                self.black_men = Some(text.parse().map_err(refusal)?);
            }
        }
        Ok(())
    }

    /// What the request alone says about the rules.
    fn asked(self) -> Result<RuleOptions, ApiError> {
        let mut asked = self.changes;
        if let Some(black) = self.black_men {
            let men = asked.men.ok_or(ApiError::BlackMenAlone)?;
            asked.men = Some(Hands::new(men.of(Colour::White), black)?);
        }
        Ok(match self.base {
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
        match self.clock {
            Some(true) => Metric::ToCapture,
            Some(false) => Metric::ToEnd,
            None => settings.metric,
        }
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

//! The fields of a request that nothing reads.
//!
//! Programs send whole objects of their own, so such a field is no error: the reply only names it.
//! The exception is a field that holds the request's only position or moves. Ignoring that would
//! give the answer for a different game, so the request is refused.

use crate::part::Part;
use crate::{ApiError, Options, Settings};
use merels_rules::{excerpt, record};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::BTreeMap;

/// Flattened into a request after its other fields, this takes all that they leave.
#[derive(Default, Deserialize)]
#[serde(transparent)]
pub struct Ignored(BTreeMap<String, Value>);

/// Which of a request's fields are read, and which are not.
pub struct Reading<'a> {
    pub ignored: &'a Ignored,
    /// Whether a field that is read holds a position.
    pub position: bool,
    /// Whether a field that is read holds moves.
    pub moves: bool,
    /// The text of the game's position, and the options that it is read under.
    pub start: Option<(&'a str, Options)>,
}

/// The body or the query of a request.
pub trait Fields {
    fn reading(&self) -> Reading<'_>;
}

/// For a request whose game is known from elsewhere. Its position and moves count as read, so no
/// field is refused.
impl Fields for Ignored {
    fn reading(&self) -> Reading<'_> {
        Reading {
            ignored: self,
            position: true,
            moves: true,
            start: None,
        }
    }
}

impl Ignored {
    /// Takes out the field `name` if it is true or false, and tells whether it was true.
    pub(crate) fn take_switch(&mut self, name: &str) -> bool {
        let Some(Ok(Some(is_on))) = self.0.get(name).map(crate::options::switch) else {
            return false;
        };
        self.0.remove(name);
        is_on
    }

    /// The reading of a request that has these fields, no moves, and perhaps a `position`.
    pub fn beside<'a>(&'a self, options: Options, position: Option<&'a str>) -> Reading<'a> {
        let start = position
            .filter(|text| !text.trim().is_empty())
            .map(|text| (text, options));
        Reading {
            ignored: self,
            position: start.is_some(),
            moves: false,
            start,
        }
    }
}

impl Reading<'_> {
    /// Which game was assumed, where the position fits several and the request names none.
    fn warnings(&self, settings: Settings) -> Vec<String> {
        // Bad rules and positions are refused later, when the game is read.
        if let Some((text, options)) = self.start
            && let Ok(choice) = options.choice(settings)
            && let Ok((_, warnings)) = record::read_position_with_warnings(text, choice)
        {
            warnings.iter().map(ToString::to_string).collect()
        } else {
            Vec::new()
        }
    }

    /// The names of the ignored fields, and of those `astray`.
    fn ignored_with(&self, astray: &Ignored) -> Result<Vec<String>, ApiError> {
        let fields = || self.ignored.0.iter().chain(&astray.0);
        // Beside a game, an object is the caller's own note on it. But a request that shows no game
        // may have wrapped it in an object.
        let levels = if self.position || self.moves { 0 } else { 2 };
        for (part, is_read) in [(Part::Position, self.position), (Part::Moves, self.moves)] {
            if is_read {
                continue;
            }
            let holder = fields().find(|(name, value)| part.is_held(name, value, levels));
            if let Some((name, _)) = holder {
                let name = excerpt(name);
                return Err(ApiError::Ignored { name, part });
            }
        }
        Ok(fields().map(|(name, _)| name.clone()).collect())
    }
}

/// What a reply says about its request, if there is anything to say.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "RequestNote"))]
pub struct Note {
    /// The names of the fields that were not read.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<String>>", optional))]
    ignored: Vec<String>,
    /// Which game was assumed, if the position fits several.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<String>>", optional))]
    pub(crate) warnings: Vec<String>,
}

/// An answer and its [`Note`], as one JSON object.
#[derive(Serialize)]
pub struct Noted<T> {
    #[serde(flatten)]
    pub answer: T,
    #[serde(flatten)]
    note: Note,
}

impl Note {
    /// `astray` has the fields in the wrong place: in the query beside a body, or in the body of a
    /// `GET`.
    ///
    /// # Errors
    /// If the request's only position or its only moves are in a field that is not read.
    pub fn new(
        request: &impl Fields,
        astray: &Ignored,
        settings: Settings,
    ) -> Result<Self, ApiError> {
        let reading = request.reading();
        Ok(Self {
            ignored: reading.ignored_with(astray)?,
            warnings: reading.warnings(settings),
        })
    }

    pub fn on<T>(self, answer: T) -> Noted<T> {
        Noted { answer, note: self }
    }
}

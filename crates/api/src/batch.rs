//! The values of many positions.

use crate::ignored::{Fields, Ignored, Reading};
use crate::report::ValueReport;
use crate::{ApiError, Options, Settings, limits};
use merels_probe::{Judge, Metric, TableError, Tablebase, Value};
use merels_rules::{Position, RuleOptions, Rules, record};
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;

/// A batch is probed in runs of this many neighbours. Neighbours are often related positions, which
/// can then share their searches.
pub const RUN: usize = 8;

#[derive(Deserialize)]
struct Body {
    #[serde(flatten)]
    options: Options,
    positions: Vec<String>,
    #[serde(flatten)]
    ignored: Ignored,
}

#[derive(Deserialize)]
#[serde(from = "Body")]
pub struct Request {
    body: Body,
    lists_moves: bool,
}

impl From<Body> for Request {
    /// In a batch, `moves` is true or false. If it holds moves to play, as on other routes, it
    /// stays among the ignored fields, where it gets the request refused.
    fn from(mut body: Body) -> Self {
        Self {
            lists_moves: body.ignored.take_switch("moves"),
            body,
        }
    }
}

impl Fields for Request {
    fn reading(&self) -> Reading<'_> {
        Reading {
            moves: false,
            ..self.body.ignored.reading()
        }
    }
}

/// A legal move, with its value for the side that makes it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ValuedMove {
    #[serde(rename = "move")]
    pub text: String,
    #[serde(flatten)]
    pub valued: ValueReport,
}

/// The result of one position under the rules.
pub struct Answer {
    pub value: Option<Value>,
    /// Best first, if they were asked for.
    pub moves: Vec<ValuedMove>,
    /// Why the value, or those of the moves, are unknown.
    pub fault: Option<TableError>,
}

impl Answer {
    pub fn new(judge: &mut Judge, position: &Position, lists_moves: bool) -> Self {
        let mut fault = None::<TableError>;
        let mut known = |value: Result<Value, TableError>| match value {
            Ok(value) => Some(value),
            Err(error) => {
                // Keep the first error, but let damage replace a table that is only missing.
                let matters_more = |first: &TableError| first.is_missing() && !error.is_missing();
                if fault.as_ref().is_none_or(matters_more) {
                    fault = Some(error);
                }
                None
            }
        };
        let value = known(judge.value(position));
        let mut moves = Vec::new();
        if lists_moves && position.has_time_for(1) {
            for &legal in position.moves().iter() {
                moves.push((legal, known(judge.value_of_move(position, legal))));
            }
        }
        // A move of unknown value comes after the draws.
        moves.sort_by_key(|&(_, value)| Reverse((value.unwrap_or(Value::Draw), value.is_some())));
        let moves = moves.into_iter().map(|(legal, value)| ValuedMove {
            text: legal.to_string(),
            valued: value.into(),
        });
        Self {
            value,
            moves: moves.collect(),
            fault,
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Probed {
    position: String,
    #[serde(flatten)]
    #[cfg_attr(test, ts(skip))]
    valued: ValueReport,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    moves: Option<Vec<ValuedMove>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    error: Option<String>,
    /// Why a value is unknown, with the command that mends it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    missing: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<String>>", optional))]
    warnings: Vec<String>,
}

#[derive(Serialize)]
pub struct Results {
    results: Vec<Probed>,
}

/// As in `merels probe`, a position that is bad, or lies in a damaged table, does not spoil the
/// rest.
fn probe_one(judge: &mut Judge, text: String, choice: RuleOptions, lists_moves: bool) -> Probed {
    let failed = |position, cause: String| Probed {
        position,
        valued: ValueReport {
            value: "error",
            ..None.into()
        },
        moves: lists_moves.then(Vec::new),
        error: Some(cause),
        missing: None,
        warnings: Vec::new(),
    };
    let (position, warnings) = match record::read_position_with_warnings(&text, choice) {
        Ok((position, warnings)) => (position, warnings.iter().map(ToString::to_string).collect()),
        Err(cause) => return failed(text, cause.to_string()),
    };
    let Answer {
        value,
        moves,
        fault,
    } = Answer::new(judge, &position, lists_moves);
    let position = position.to_string();
    let moves = lists_moves.then_some(moves);
    match fault {
        Some(cause) if !cause.is_missing() => failed(position, cause.to_string()),
        missing => Probed {
            position,
            valued: value.into(),
            moves,
            error: None,
            missing: missing.map(|error| error.to_string()),
            warnings,
        },
    }
}

/// A key that shuffles the runs: the fractional part of a run's number times the golden ratio. In
/// that order, the first few runs are spread evenly over the batch.
fn scattered(place: usize) -> u32 {
    ((place / RUN) as u32).wrapping_mul(0x9E37_79B9)
}

/// A request whose size and rules are sound.
pub struct Batch {
    positions: Vec<String>,
    choice: RuleOptions,
    metric: Metric,
    lists_moves: bool,
}

impl Batch {
    pub fn new(settings: Settings, request: Request) -> Result<Self, ApiError> {
        let Body {
            options, positions, ..
        } = request.body;
        if positions.len() > limits::PROBED_POSITIONS {
            return Err(ApiError::TooManyPositions);
        }
        Ok(Self {
            positions,
            choice: options.choice(settings)?,
            metric: options.metric(settings),
            lists_moves: request.lists_moves,
        })
    }

    /// The rules of each position that can be read. A text shows its board and its men.
    pub fn games(&self) -> Vec<Rules> {
        let read = |text: &String| record::read_position(text, self.choice).ok();
        let positions = self.positions.iter().filter_map(read);
        positions.map(|position| position.rules()).collect()
    }

    /// The value of each position. Before each, `proceed` is told how many are left, and its error
    /// ends the work.
    ///
    /// The positions are taken in a scattered order. So those that are done are a fair sample, from
    /// which the caller can tell how long the rest will take.
    pub fn probe(
        self,
        tables: &Tablebase,
        mut proceed: impl FnMut(usize) -> Result<(), ApiError>,
    ) -> Result<Results, ApiError> {
        let count = self.positions.len();
        let mut order: Vec<_> = self.positions.into_iter().enumerate().collect();
        order.sort_by_key(|&(place, _)| scattered(place));
        let mut judge = tables.judge(self.metric);
        let mut results = Vec::with_capacity(count);
        for (place, text) in order {
            proceed(count - results.len())?;
            let probed = probe_one(&mut judge, text, self.choice, self.lists_moves);
            results.push((place, probed));
        }
        results.sort_unstable_by_key(|&(place, _)| place);
        Ok(Results {
            results: results.into_iter().map(|(_, probed)| probed).collect(),
        })
    }
}

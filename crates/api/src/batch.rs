//! The values of many positions.

use crate::ignored::{Fields, Ignored, Reading};
use crate::report::ValueReport;
use crate::{ApiError, Options, Settings, limits};
use merels_probe::{Judge, Metric, TableError, Tablebase, Value};
use merels_rules::{Position, RuleOptions, record};
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;

/// So many neighbours in a batch are probed together, since they are often related, and then share their searches.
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
    /// Here `moves` is a switch. Moves to play, as other routes take them, stay among the fields that are refused.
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
        let mut known = |value: Result<Value, TableError>| {
            let Err(error) = value else { return value.ok() };
            // Damage matters more than a table that is only missing.
            if fault
                .as_ref()
                .is_none_or(|first| first.is_missing() && !error.is_missing())
            {
                fault = Some(error);
            }
            None
        };
        let value = known(judge.value(position));
        let mut moves = Vec::new();
        if lists_moves && position.has_time_for(1) {
            moves.extend(
                position
                    .moves()
                    .iter()
                    .map(|&legal| (legal, known(judge.value_of_move(position, legal)))),
            );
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
struct Probed {
    position: String,
    #[serde(flatten)]
    valued: ValueReport,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<ValuedMove>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    /// Why a value is unknown, with the command that mends it.
    #[serde(skip_serializing_if = "Option::is_none")]
    missing: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<String>,
}

#[derive(Serialize)]
pub struct Results {
    results: Vec<Probed>,
}

/// As in `merels probe`, a position that is bad, or lies in a damaged table, does not spoil the rest.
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

/// Sorts runs by their multiples of the golden ratio, so that any first few are spread evenly over the batch.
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
        let Request {
            body: Body {
                options, positions, ..
            },
            lists_moves,
        } = request;
        if positions.len() > limits::PROBED_POSITIONS {
            return Err(ApiError::TooManyPositions);
        }
        Ok(Self {
            positions,
            choice: options.choice(settings)?,
            metric: options.metric(settings),
            lists_moves,
        })
    }

    /// The value of each position. Before each, `proceed` is told how many are left, and may give up.
    ///
    /// Those that are done are always a fair sample, so the caller can tell from them how long the rest will take.
    pub fn probe<E>(
        self,
        tables: &Tablebase,
        mut proceed: impl FnMut(usize) -> Result<(), E>,
    ) -> Result<Results, E> {
        let count = self.positions.len();
        let mut order: Vec<_> = self.positions.into_iter().enumerate().collect();
        order.sort_by_key(|&(place, _)| scattered(place));
        let mut judge = tables.judge(self.metric);
        let mut results = Vec::with_capacity(count);
        for (place, text) in order {
            proceed(count - results.len())?;
            results.push((
                place,
                probe_one(&mut judge, text, self.choice, self.lists_moves),
            ));
        }
        results.sort_unstable_by_key(|&(place, _)| place);
        Ok(Results {
            results: results.into_iter().map(|(_, probed)| probed).collect(),
        })
    }
}

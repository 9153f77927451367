//! The analysis of one game, and the values of many positions.

use crate::question::Question;
use crate::report::{Report, ValueReport};
use crate::{ApiError, Options, Settings, limits};
use merels_probe::{Prober, Tablebase};
use merels_rules::{RuleOptions, record};
use serde::{Deserialize, Serialize};
use std::sync::atomic::{AtomicBool, Ordering};

pub fn analyze(tables: &Tablebase, settings: Settings, question: &Question) -> Result<Report, ApiError> {
    Ok(Report::new(tables, &question.game(settings)?, question.options.metric(settings))?)
}

#[derive(Deserialize)]
pub struct Batch {
    #[serde(flatten)]
    options: Options,
    positions: Vec<String>,
}

#[derive(Serialize)]
pub struct Probed {
    position: String,
    #[serde(flatten)]
    valued: ValueReport,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

#[derive(Serialize)]
pub struct Results {
    results: Vec<Probed>,
}

/// As in `merels probe`, a position that is bad, or lies in a damaged table, does not spoil the rest.
fn probe_one(prober: &mut Prober, text: String, choice: RuleOptions) -> Probed {
    let failed = |position, cause: String| Probed {
        position,
        valued: ValueReport { value: "error", ..None.into() },
        error: Some(cause),
    };
    let position = match record::read_position(&text, choice) {
        Ok(position) => position,
        Err(cause) => return failed(text, cause.to_string()),
    };
    match prober.value(&position) {
        Err(cause) if !cause.is_missing() => failed(position.to_string(), cause.to_string()),
        value => Probed { position: position.to_string(), valued: value.ok().into(), error: None },
    }
}

/// The value of each position. Setting `stop` gives up on the batch.
pub fn probe(tables: &Tablebase, settings: Settings, batch: Batch, stop: &AtomicBool) -> Result<Results, ApiError> {
    if batch.positions.len() > limits::PROBED_POSITIONS {
        return Err(ApiError::TooManyPositions);
    }
    let choice = batch.options.choice(settings)?;
    let mut prober = tables.prober(batch.options.metric(settings));
    let mut results = Vec::new();
    for text in batch.positions {
        if stop.load(Ordering::Relaxed) {
            return Err(ApiError::Stopped);
        }
        results.push(probe_one(&mut prober, text, choice));
    }
    Ok(Results { results })
}

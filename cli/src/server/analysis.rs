//! `/api/analyze` and `/api/probe`

use super::error::{ApiError, Body, Reply};
use super::question::{Options, Question};
use super::{Shared, limits};
use crate::report::{Report, Verdict};
use axum::Json;
use axum::extract::Query;
use axum::extract::rejection::QueryRejection;
use merels_probe::Prober;
use merels_rules::{RuleChoice, record};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

pub async fn analyze_query(app: Shared, query: Result<Query<Question>, QueryRejection>) -> Reply<Report> {
    analyze_body(app, Body(query?.0)).await
}

pub async fn analyze_body(app: Shared, Body(question): Body<Question>) -> Reply<Report> {
    let (game, metric, shared) = (question.game(&app)?, question.options.metric(&app), Arc::clone(&app));
    let workers = if game.position().is_placing() { &app.searches } else { &app.lookups };
    workers.run(move |_| Ok(Json(Report::new(&shared.tables, &game, metric)?))).await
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
    verdict: Verdict,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

#[derive(Serialize)]
pub struct Results {
    results: Vec<Probed>,
}

/// As in `merels probe`, a position that is bad, or lies in a damaged table, does not spoil the rest.
fn probe_one(prober: &mut Prober, text: String, choice: RuleChoice) -> Probed {
    let failed = |position, cause: String| Probed {
        position,
        verdict: Verdict { value: "error", ..None.into() },
        error: Some(cause),
    };
    let position = match record::read_position(&text, choice) {
        Ok(position) => position,
        Err(cause) => return failed(text, cause.to_string()),
    };
    match prober.value(&position) {
        Err(cause) if !cause.is_missing() => failed(position.to_string(), cause.to_string()),
        value => Probed { position: position.to_string(), verdict: value.ok().into(), error: None },
    }
}

pub async fn probe(app: Shared, Body(Batch { options, positions }): Body<Batch>) -> Reply<Results> {
    if positions.len() > limits::PROBED_POSITIONS {
        return Err(ApiError::too_large(format_args!("a batch may hold {} positions", limits::PROBED_POSITIONS)));
    }
    let shared = Arc::clone(&app);
    let job = app.searches.run(move |asker| {
        let (mut prober, choice) = (shared.tables.prober(options.metric(&shared)), options.choice(&shared));
        let results =
            positions.into_iter().map(|text| asker.still_waits().map(|()| probe_one(&mut prober, text, choice)));
        Ok(Json(Results { results: results.collect::<Result<_, _>>()? }))
    });
    job.await
}

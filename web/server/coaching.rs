//! The coach's routes.

use crate::request::Asked;
use crate::workers::{Queue, Queues};
use crate::{App, Shared};
use axum::Router;
use axum::extract::State;
use axum::routing::{MethodRouter, post};
use merels_api::coaching::{Proceed, book, summary, training, why};
use merels_api::ignored::Fields;
use merels_api::{ApiError, Settings};
use merels_probe::Tablebase;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::sync::Arc;

pub fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/api/why", queued(|queues| &queues.searches, why::why))
        .route("/api/book", queued(|queues| &queues.searches, book::page))
        .route(
            "/api/attempt",
            queued(|queues| &queues.searches, training::attempt),
        )
        .route(
            "/api/exercise",
            queued(|queues| &queues.records, training::exercise),
        )
        .route(
            "/api/progress",
            queued(|queues| &queues.records, training::progress),
        )
        .route(
            "/api/summary",
            queued(|queues| &queues.records, summary::add_game),
        )
}

/// A route whose `answer` is worked out in a `queue`, taking turns with the other jobs there.
fn queued<Q, A>(
    queue: fn(&Queues) -> &Queue,
    answer: fn(&Tablebase, Settings, Q, Proceed) -> Result<A, ApiError>,
) -> MethodRouter<Arc<App>>
where
    Q: Fields + DeserializeOwned + Send + 'static,
    A: Serialize + Send + 'static,
{
    post(
        move |State(app): Shared, Asked(request, note): Asked<Q>| async move {
            let place = queue(&app.queues).enter()?;
            note.on(place
                .run(move |turn| answer(&app.tables, app.settings, request, &mut || turn.share()))
                .await?)
        },
    )
}

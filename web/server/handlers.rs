//! The routes that ask `merels-api`. Each refuses what it can see to be wrong, and then picks a queue.

use crate::error::HttpError;
use crate::request::{Asked, Note, RawBody, Reply};
use crate::{App, Shared};
use axum::extract::{Query, State, rejection::QueryRejection};
use axum::routing::{get, post};
use axum::{Json, Router};
use merels_api::batch::{self, Batch};
use merels_api::computer::{self, Advice, Task};
use merels_api::ignored::Ignored;
use merels_api::question::Question;
use merels_api::report::Report;
use merels_api::review_report::ReviewReport;
use merels_api::{analysis, records, view};
use std::sync::Arc;

pub fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/api/info", get(info))
        .route("/api/analyze", get(analyze).post(analyze))
        .route("/api/probe", post(probe))
        .route("/api/replay", post(replay))
        .route("/api/move", post(choose))
        .route("/api/hint", post(hint))
        .route("/api/record", post(read_record))
        .route("/api/review", post(review))
        .route("/api/pgn", post(pgn))
}

async fn info(app: Shared) -> Result<Json<view::Info>, HttpError> {
    Ok(Json(view::info(app.settings, app.site.shared_url())?))
}

async fn replay(app: Shared, Asked(question, note): Asked<Question>) -> Reply<view::GameView> {
    note.on(view::replay(app.settings, &question)?)
}

async fn analyze(State(app): Shared, Asked(question, note): Asked<Question>) -> Reply<Report> {
    let game = question.game(app.settings)?;
    let metric = question.options.metric(app.settings);
    let queue = if analysis::needs_search(&game) {
        &app.queues.searches
    } else {
        &app.queues.lookups
    };
    let report = queue
        .enter()?
        .run(move |turn| analysis::analyze(&app.tables, &game, metric, || turn.check()));
    note.on(report.await?)
}

async fn probe(
    State(app): Shared,
    Asked(request, note): Asked<batch::Request>,
) -> Reply<batch::Results> {
    let batch = Batch::new(app.settings, request)?;
    note.on(app
        .queues
        .batches
        .enter()?
        .run(move |turn| batch.probe(&app.tables, |left| turn.step(left)))
        .await?)
}

async fn think(State(app): Shared, task: Task) -> Result<Advice, HttpError> {
    let place = match task.time() {
        Some(time) => app.queues.searches.enter_for(time)?,
        None => app.queues.lookups.enter()?,
    };
    place
        .run(move |turn| task.think(&app.tables, turn.stop()))
        .await
}

async fn choose(app: Shared, Asked(request, note): Asked<computer::Request>) -> Reply<Advice> {
    let task = Task::choice(app.settings, &request)?;
    note.on(think(app, task).await?)
}

async fn hint(app: Shared, Asked(question, note): Asked<Question>) -> Reply<Advice> {
    let task = Task::hint(app.settings, &question)?;
    note.on(think(app, task).await?)
}

async fn read_record(
    State(app): Shared,
    query: Result<Query<records::Query>, QueryRejection>,
    RawBody(bytes): RawBody,
) -> Reply<records::Records> {
    let Query(query) = query?;
    let note = Note::new(&query, &Ignored::default(), app.settings)?;
    query.options.choice(app.settings)?;
    let place = app.queues.records.enter()?;
    note.on(place
        .run(move |turn| records::read(app.settings, query.options, &bytes, || turn.share()))
        .await?)
}

async fn review(
    State(app): Shared,
    Asked(question, mut note): Asked<Question>,
) -> Reply<ReviewReport> {
    let game = question.game(app.settings)?;
    let metric = question.options.metric(app.settings);
    let place = app.queues.records.enter()?;
    let mut report = place
        .run(move |turn| analysis::review(&app.tables, game, metric, || turn.share()))
        .await?;
    // A review has a field of that name already.
    report.warnings.append(&mut note.warnings);
    note.on(report)
}

async fn pgn(
    State(app): Shared,
    Asked(draft, note): Asked<records::Draft>,
) -> Reply<records::Written> {
    draft.question.game(app.settings)?;
    note.on(app
        .queues
        .lookups
        .enter()?
        .run(move |_| records::pgn(app.settings, draft))
        .await?)
}

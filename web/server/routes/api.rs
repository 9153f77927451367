//! Serves the routes that `merels-api` lists, and runs their work in the queues.

use crate::app::{App, Shared};
use crate::error::HttpError;
use crate::language::Wanted;
use crate::request::{Asked, Reply, parse_body};
use crate::workers::Turn;
use axum::Json;
use axum::body::Bytes;
use axum::extract::{Query, State};
use axum::http::Uri;
use axum::routing::{get, post};
use merels_api::computer::{Advice, Thought};
use merels_api::ignored::{Ignored, Note};
use merels_api::routes::{Call, Form, Host, Output, Plan, Planner, Request, Router, add_all};
use merels_api::{ApiError, Settings};
use merels_language::Language;
use merels_local::Tables;
use merels_probe::{Rules, Tablebase};
use std::sync::Arc;

pub fn routes() -> axum::Router<Arc<App>> {
    let mut routes = Routes(axum::Router::new());
    add_all(&mut routes);
    routes.0
}

struct Routes(axum::Router<Arc<App>>);

impl Router for Routes {
    fn add<R: Request, A: Output>(&mut self, name: &'static str, form: Form, plan: Planner<R, A>) {
        let with_fields = move |app, wanted, asked| answer_fields(app, wanted, asked, plan);
        let methods = match form {
            Form::Bare => get(move |app| answer_bare(app, plan)),
            Form::Body => post(with_fields),
            Form::QueryOrBody => get(with_fields).post(with_fields),
            Form::Record => {
                post(move |app, wanted, uri, body| answer_record(app, wanted, uri, body, plan))
            }
        };
        self.0 = std::mem::take(&mut self.0).route(&format!("/api/{name}"), methods);
    }
}

async fn answer_bare<R: Request, A: Output>(
    State(app): Shared,
    plan: Planner<R, A>,
) -> Result<Json<A>, HttpError> {
    let no_fields = parse_body(b"")?;
    answer(app, Language::english(), plan, no_fields, Bytes::new())
        .await
        .map(Json)
}

async fn answer_fields<R: Request, A: Output>(
    State(app): Shared,
    Wanted(language): Wanted,
    Asked(request, note): Asked<R>,
    plan: Planner<R, A>,
) -> Reply<A> {
    let answer = answer(app, language, plan, request, Bytes::new()).await?;
    Ok(Json(answer.with_note(note)))
}

async fn answer_record<R: Request, A: Output>(
    State(app): Shared,
    Wanted(language): Wanted,
    uri: Uri,
    record: Bytes,
    plan: Planner<R, A>,
) -> Reply<A> {
    let Query(request) = Query::<R>::try_from_uri(&uri)?;
    let note = Note::new(&request, &Ignored::default(), app.settings)?;
    let answer = answer(app, language, plan, request, record).await?;
    Ok(Json(answer.with_note(note)))
}

async fn answer<R: Request, A: Output>(
    app: Arc<App>,
    language: Language,
    plan: Planner<R, A>,
    request: R,
    record: Bytes,
) -> Result<A, HttpError> {
    let planned = {
        let call = Call {
            settings: Settings {
                language,
                ..app.settings
            },
            record: &record,
            shared_url: &|| app.site.shared_url(),
        };
        plan(&call, request)?
    };
    let (queue, work) = match planned {
        Plan::Done(answer) => return Ok(answer),
        Plan::Queued(queue, work) => (queue, work),
    };
    let place = app.queues.enter(queue)?;
    let job = move |turn: &mut Turn| {
        let mut host = QueuedHost {
            tables: &app.tables,
            turn,
            refusal: None,
        };
        let result = work(&mut host);
        match host.refusal {
            Some(refusal) => Err(refusal),
            None => result.map_err(HttpError::from),
        }
    };
    place.run(job).await
}

/// Paces a piece of work by its turn on a thread.
struct QueuedHost<'a> {
    tables: &'a Tables,
    turn: &'a mut Turn,
    /// Why a batch was stopped. The work itself learns only that it must stop.
    refusal: Option<HttpError>,
}

impl Host for QueuedHost<'_> {
    fn tables(&mut self, games: &[Rules]) -> Arc<Tablebase> {
        self.tables.of_all(games.iter().copied())
    }

    fn check(&mut self) -> Result<(), ApiError> {
        self.turn.check()
    }

    fn share(&mut self) -> Result<(), ApiError> {
        self.turn.share()
    }

    fn before_batch_step(&mut self, left: usize) -> Result<(), ApiError> {
        if let Err(refusal) = self.turn.step(left) {
            self.refusal = Some(refusal);
            return Err(ApiError::Stopped);
        }
        Ok(())
    }

    fn think(&mut self, tables: &Tablebase, thought: Thought) -> Result<Advice, ApiError> {
        thought.think(tables, self.turn.stop())
    }
}

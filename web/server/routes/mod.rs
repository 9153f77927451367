//! All that the server answers, and the layers round it.

mod api;
mod assets;
mod games;
mod seats;

use crate::app::App;
use crate::bodies::{self, Bodies};
use crate::error::{Failure, HttpError, Warn};
use crate::{guard, language, limits};
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{Redirect, Response};
use axum::routing::{get, post};
use axum::{Router, middleware};
use std::sync::Arc;

pub fn all(app: &Arc<App>, warn: Warn) -> Router {
    let wrong_method = async || {
        HttpError::new(
            StatusCode::METHOD_NOT_ALLOWED,
            "wrong method for this route",
        )
    };
    let no_route = async || HttpError::new(StatusCode::NOT_FOUND, "there is no such route");
    let routes = api::routes()
        .merge(games::routes())
        .route("/api/seats", post(seats::list))
        .merge(assets::routes())
        .method_not_allowed_fallback(wrong_method)
        .fallback(no_route)
        .with_state(Arc::clone(app));
    let bodies = Bodies::new(limits::ALL_BODIES_BYTES);
    under_public_path(routes, app.site.path())
        .layer(middleware::from_fn_with_state(bodies, bodies::receive))
        .layer(middleware::map_response_with_state(warn, report_failure))
        .layer(middleware::from_fn(language::translate_error))
        .layer(guard::cors(&app.site))
        .layer(middleware::from_fn_with_state(
            Arc::clone(app),
            guard::guard,
        ))
}

/// A proxy may strip the path of the public URL or pass it on, so the routes are served both ways.
fn under_public_path(routes: Router, path: &str) -> Router {
    if path.is_empty() {
        return routes;
    }
    let page = format!("{path}/");
    let nested = Router::new()
        .without_v07_checks()
        .nest_service(&page, routes.clone());
    nested
        .route(path, get(async move || Redirect::temporary(&page)))
        .fallback_service(routes)
}

async fn report_failure(State(warn): State<Warn>, response: Response) -> Response {
    if let Some(Failure(message)) = response.extensions().get() {
        warn(message);
    }
    response
}

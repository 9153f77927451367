//! The HTTP server: the page, the API, and games between friends. All async code is in here.

mod analysis;
mod assets;
mod computer;
mod connections;
mod error;
mod friends;
mod guard;
mod limits;
mod question;
mod records;
mod site;
mod view;
mod workers;

pub use friends::Lobby;
pub use site::{Site, WebAddress};

use crate::context::Context;
use axum::extract::DefaultBodyLimit;
use axum::http::StatusCode;
use axum::response::Redirect;
use axum::routing::{get, post};
use axum::{Router, middleware};
use error::ApiError;
use merels_probe::{Metric, Tablebase};
use merels_rules::RuleChoice;
use std::sync::Arc;
use std::{io, net};
use workers::Workers;

/// What every request shares.
struct App {
    site: Site,
    tables: Tablebase,
    /// The options of the command line, for requests that leave them out.
    choice: RuleChoice,
    metric: Metric,
    /// Two queues, so that a look-up never waits behind a search.
    lookups: Workers,
    searches: Workers,
    /// The games between friends, or why none can be kept.
    lobby: Result<Arc<Lobby>, String>,
}

type Shared = axum::extract::State<Arc<App>>;

fn routes(app: &Arc<App>) -> Router {
    let routes = Router::new()
        .route("/api/info", get(view::info))
        .route("/api/analyze", get(analysis::analyze_query).post(analysis::analyze_body))
        .route("/api/probe", post(analysis::probe))
        .route("/api/replay", post(view::replay))
        .route("/api/move", post(computer::choose))
        .route("/api/hint", post(computer::hint))
        .route("/api/record", post(records::read))
        .route("/api/review", post(records::review))
        .route("/api/pgn", post(records::pgn))
        .merge(friends::routes())
        .merge(assets::routes())
        .method_not_allowed_fallback(async || {
            ApiError::new(StatusCode::METHOD_NOT_ALLOWED, "wrong method for this route")
        })
        .fallback(async || ApiError::new(StatusCode::NOT_FOUND, "there is no such route"))
        .with_state(Arc::clone(app));
    under_public_path(routes, app.site.path())
        .layer(DefaultBodyLimit::max(limits::BODY_BYTES))
        .layer(guard::cors(&app.site))
        .layer(middleware::from_fn_with_state(Arc::clone(app), guard::guard))
}

/// A proxy may strip the path of the public URL or pass it on, so the routes are served both ways.
fn under_public_path(routes: Router, path: &str) -> Router {
    if path.is_empty() {
        return routes;
    }
    let page = format!("{path}/");
    let nested = Router::new().without_v07_checks().nest_service(&page, routes.clone());
    nested.route(path, get(async move || Redirect::temporary(&page))).fallback_service(routes)
}

/// Serves until the process is ended. Nothing needs saving first: a move is on disk before it is acknowledged.
pub fn run(listener: net::TcpListener, site: Site, lobby: Result<Lobby, String>, context: &Context) -> io::Result<()> {
    let threads = rayon::current_num_threads();
    let app = Arc::new(App {
        site,
        tables: context.tablebase(),
        choice: context.choice,
        metric: context.metric,
        lookups: Workers::new(threads, limits::WAITING_LOOKUPS),
        searches: Workers::new(threads, limits::WAITING_SEARCHES),
        lobby: lobby.map(Arc::new),
    });
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_multi_thread().worker_threads(threads).enable_all().build()?.block_on(async {
        if let Ok(lobby) = &app.lobby {
            tokio::spawn(Arc::clone(lobby).keep_tidy());
        }
        connections::accept(tokio::net::TcpListener::from_std(listener)?, routes(&app)).await
    })
}

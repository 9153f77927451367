//! The HTTP server of `merels serve`: the page, the API, and games between friends. All async code is in here.
//!
//! `docs/api.md` describes the routes, which are stable.
//! **The Rust items are internal**: they are hidden here, and may change in any release.

#![doc(hidden)]

mod assets;
mod coaching;
mod connections;
mod error;
mod friends;
mod guard;
mod handlers;
mod limits;
mod request;
mod site;
mod workers;

pub use connections::Capacity;
pub use friends::{Lobby, StoreError};
pub use site::{Site, WebAddress};

use axum::extract::{DefaultBodyLimit, State};
use axum::http::{HeaderValue, StatusCode};
use axum::response::{Redirect, Response};
use axum::routing::get;
use axum::{Router, middleware};
use connections::Streams;
use error::{Failure, HttpError};
use merels_api::Settings;
use merels_probe::Tablebase;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{io, net};
use workers::Queues;

/// Tells whoever runs the server of a failure.
pub type Warn = fn(&str);

/// All that a server is started with.
pub struct Server {
    pub site: Site,
    pub tables: Tablebase,
    pub settings: Settings,
    /// The games between friends, or why none can be kept.
    pub lobby: Result<Lobby, String>,
    pub threads: usize,
    pub capacity: Capacity,
    pub warn: Warn,
}

/// What every request shares.
struct App {
    site: Site,
    content_policy: HeaderValue,
    tables: Tablebase,
    settings: Settings,
    queues: Queues,
    streams: Streams,
    lobby: Result<Arc<Lobby>, String>,
}

type Shared = State<Arc<App>>;

impl App {
    fn lobby(&self) -> Result<Arc<Lobby>, HttpError> {
        let off =
            |cause| HttpError::unavailable(format_args!("games between friends are off: {cause}"));
        self.lobby.clone().map_err(off)
    }
}

/// A panic in one request must not fail all later ones.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

async fn report_failure(State(warn): State<Warn>, response: Response) -> Response {
    if let Some(Failure(message)) = response.extensions().get() {
        warn(message);
    }
    response
}

fn routes(app: &Arc<App>, warn: Warn) -> Router {
    let routes = handlers::routes()
        .merge(coaching::routes())
        .merge(friends::routes())
        .merge(assets::routes())
        .method_not_allowed_fallback(async || {
            HttpError::new(
                StatusCode::METHOD_NOT_ALLOWED,
                "wrong method for this route",
            )
        })
        .fallback(async || HttpError::new(StatusCode::NOT_FOUND, "there is no such route"))
        .with_state(Arc::clone(app));
    under_public_path(routes, app.site.path())
        .layer(DefaultBodyLimit::max(limits::BODY_BYTES))
        .layer(middleware::map_response_with_state(warn, report_failure))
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

/// Serves until the process is ended. Nothing needs saving first: a move is on disk before it is acknowledged.
pub fn run(listener: net::TcpListener, server: Server) -> io::Result<()> {
    let Server {
        site,
        tables,
        settings,
        lobby,
        threads,
        capacity,
        warn,
    } = server;
    let app = Arc::new(App {
        content_policy: guard::content_policy(&site),
        site,
        tables,
        settings,
        queues: Queues::new(threads),
        streams: Streams::new(capacity),
        lobby: lobby.map(Arc::new),
    });
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_multi_thread()
        .worker_threads(threads)
        .enable_all()
        .build()?
        .block_on(async {
            if let Ok(lobby) = &app.lobby {
                tokio::spawn(Arc::clone(lobby).keep_tidy(warn));
            }
            connections::accept(
                tokio::net::TcpListener::from_std(listener)?,
                routes(&app, warn),
                capacity,
            )
            .await
        })
}

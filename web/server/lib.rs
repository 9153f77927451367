//! The HTTP server of `merels serve`: the page, the API, and games between friends. All async code
//! is in here.
//!
//! **This crate is internal**, and its Rust items may change in any release. The routes are stable,
//! and `docs/api.md` describes them.

#![allow(missing_docs, reason = "only the command line uses this crate")]

mod app;
mod bodies;
mod connections;
mod error;
mod friends;
mod guard;
mod language;
mod limits;
mod lock;
mod request;
mod routes;
mod site;
mod workers;

pub use connections::Capacity;
pub use error::Warn;
pub use friends::{GamesFolder, Lobby, StoreError};
pub use site::{Site, WebAddress};

use app::App;
use connections::Streams;
use merels_api::Settings;
use merels_local::Tables;
use std::sync::Arc;
use std::{io, net};
use workers::Queues;

/// All that a server is started with.
pub struct Server {
    pub site: Site,
    pub tables: Tables,
    pub settings: Settings,
    /// The games between friends, unless none can be kept.
    pub lobby: Option<Lobby>,
    pub threads: usize,
    pub capacity: Capacity,
    pub warn: Warn,
}

/// Serves until the process is ended. Nothing needs saving first: a move is on disk before it is
/// acknowledged.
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
        // The folder's path would tell visitors of the host, whose user name is often in it.
        tables: tables.with_folder_hidden(),
        settings,
        queues: Queues::new(threads),
        streams: Streams::new(capacity),
        lobby: lobby.map(Arc::new),
    });
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .worker_threads(threads)
        // Each request may wait on a thread of its own, and none may have to wait to get one.
        .max_blocking_threads(2 * limits::CONNECTIONS)
        .enable_all()
        .build()?;
    runtime.block_on(async {
        if let Some(lobby) = &app.lobby {
            tokio::spawn(Arc::clone(lobby).keep_tidy(warn));
            tokio::spawn(Arc::clone(lobby).keep_time(warn));
        }
        let listener = tokio::net::TcpListener::from_std(listener)?;
        connections::accept(listener, routes::all(&app, warn), capacity).await
    })
}

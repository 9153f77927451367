//! Accepts connections. `axum::serve` would bound neither their number nor how long one may stay
//! silent.

use crate::error::HttpError;
use crate::limits;
use axum::Router;
use futures_util::future::{Either, select};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use std::{io, pin::pin, sync::Arc, time::Duration};
use tokio::net::TcpListener;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, watch};

/// The 128 tables that stay open, the database, and the process's own.
const OTHER_FILES: usize = 160;
/// Each queue's threads may be reading tables that do not stay open.
const FILES_PER_THREAD: usize = 4;
/// A new connection has this long to begin its request, however crowded the server is.
const GRACE: Duration = Duration::from_secs(1);

/// How many connections the process has open files for.
#[derive(Clone, Copy)]
pub struct Capacity(usize);

impl Capacity {
    /// Raises the process's limit on open files as far as a server of so many `threads` needs and
    /// the system allows.
    pub fn claim(threads: usize) -> Self {
        let reserved = OTHER_FILES + FILES_PER_THREAD * threads;
        let files = raise_file_limit(limits::CONNECTIONS + reserved);
        // Under a very low limit, connections still get a quarter of the files.
        let spare = files.saturating_sub(reserved).max(files / 4);
        Self(spare.clamp(2, limits::CONNECTIONS))
    }

    pub fn connections(self) -> usize {
        self.0
    }

    pub fn is_reduced(self) -> bool {
        self.0 < limits::CONNECTIONS
    }
}

/// Gives how many of the `wanted` open files the process may then have.
fn raise_file_limit(wanted: usize) -> usize {
    // Where the system has no such limit, rlimit gives what was asked for.
    let allowed = rlimit::increase_nofile_limit(wanted as u64).unwrap_or_else(|_| file_limit());
    allowed.min(wanted as u64) as usize
}

/// The limit on open files as it stands.
fn file_limit() -> u64 {
    #[cfg(unix)]
    if let Ok(limit) = rlimit::Resource::NOFILE.get_soft() {
        return limit;
    }
    u64::MAX
}

/// The share of the connections that event streams may take.
pub struct Streams(Arc<Semaphore>);

impl Streams {
    pub fn new(capacity: Capacity) -> Self {
        let streams = capacity.0 * limits::STREAMS / limits::CONNECTIONS;
        Self(Arc::new(Semaphore::new(streams)))
    }

    pub fn admit(&self) -> Result<OwnedSemaphorePermit, HttpError> {
        Arc::clone(&self.0)
            .try_acquire_owned()
            .map_err(|_| HttpError::unavailable("all event streams are taken"))
    }
}

pub async fn accept(listener: TcpListener, routes: Router, capacity: Capacity) -> io::Result<()> {
    let places = Arc::new(Semaphore::new(capacity.0));
    let crowded = watch::Sender::new(false);
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new())
        .max_buf_size(limits::HEAD_BYTES)
        .header_read_timeout(limits::READING);
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            // The client has gone, or the system is out of files until another connection ends.
            tokio::time::sleep(Duration::from_millis(50)).await;
            continue;
        };
        if places.available_permits() == 0 {
            crowded.send_replace(true);
        }
        let place = Arc::clone(&places)
            .acquire_owned()
            .await
            .map_err(io::Error::other)?;
        // There is room again. This clears the flag, and wakes its watchers only if it was set.
        crowded.send_if_modified(std::mem::take);

        let _ = stream.set_nodelay(true);
        let connection = http.serve_connection(
            TokioIo::new(stream),
            TowerToHyperService::new(routes.clone()),
        );
        let mut crowded = crowded.subscribe();
        tokio::spawn(async move {
            let must_make_room = pin!(async {
                tokio::time::sleep(GRACE).await;
                let _ = crowded.wait_for(|&is_full| is_full).await;
            });
            // To make room, an idle connection closes at once, and a busy one after its reply.
            if let Either::Right(((), mut connection)) =
                select(pin!(connection), must_make_room).await
            {
                connection.as_mut().graceful_shutdown();
                // A broken connection concerns only its client.
                let _ = connection.await;
            }
            drop(place);
        });
    }
}

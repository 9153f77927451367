//! What every request shares.

use crate::connections::Streams;
use crate::error::HttpError;
use crate::friends::Lobby;
use crate::site::Site;
use crate::workers::Queues;
use axum::extract::State;
use axum::http::HeaderValue;
use merels_api::Settings;
use merels_local::Tables;
use std::sync::Arc;

pub struct App {
    pub site: Site,
    pub content_policy: HeaderValue,
    pub tables: Tables,
    pub settings: Settings,
    pub queues: Queues,
    pub streams: Streams,
    /// The games between friends, unless none can be kept.
    pub lobby: Option<Arc<Lobby>>,
}

pub type Shared = State<Arc<App>>;

impl App {
    pub fn lobby(&self) -> Result<Arc<Lobby>, HttpError> {
        const OFF: &str = "games between friends are off, since the server cannot keep them; \
                           its host can name another file with --games";
        self.lobby
            .clone()
            .ok_or_else(|| HttpError::unavailable(OFF))
    }
}

//! Games between friends. The server holds the one list of moves, and every board follows it.

mod game;
mod lobby;
mod routes;
mod seats;
mod secret;
mod store;

pub use lobby::Lobby;
pub(super) use routes::routes;
pub use store::StoreError;

/// A header of its own leaves `Authorization` to a proxy that asks for a password.
pub(super) const TOKEN_HEADER: axum::http::HeaderName =
    axum::http::HeaderName::from_static("seat-token");

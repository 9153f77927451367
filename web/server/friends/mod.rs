//! Games between friends. The server holds the one list of moves, and every board follows it.

mod folder;
mod game;
mod lobby;
mod secret;
mod store;
mod timer;

pub use folder::GamesFolder;
pub use game::{FriendGame, Seat, ticket};
pub use lobby::{Clerk, Lobby};
pub use secret::{GameId, Token};
pub use store::StoreError;
pub(crate) use timer::{TimeControl, Timer};

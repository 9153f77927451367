//! The limits of the server, beside those of `merels-api`. `docs/api.md` states them.

use std::time::Duration;

const DAY: Duration = Duration::from_hours(24);

/// For a request's head, which has room for the longest game in its query. No connection buffers
/// more than this.
pub const HEAD_BYTES: usize = 64 << 10;
/// It has room for a file of records, such as Sanmill's pack of puzzles.
pub const BODY_BYTES: usize = 4 << 20;
/// For the bodies of all requests together, but for the small ones.
pub const ALL_BODIES_BYTES: usize = 64 << 20;
pub const SMALL_BODY_BYTES: usize = 16 << 10;
/// For a request's head to arrive, and again for its body. An idle connection is closed after as
/// long.
pub const READING: Duration = Duration::from_secs(30);
/// If the system allows the open files for them.
pub const CONNECTIONS: usize = 960;
/// Fewer than the connections, so that moves still get through.
pub const STREAMS: usize = 600;

pub const WAITING_LOOKUPS: usize = 512;
/// In each of the other queues.
pub const WAITING_SEARCHES: usize = 64;
/// For a request's wait in its queue and its work together.
pub const THINKING: Duration = Duration::from_secs(30);

pub const GAMES: usize = 10_000;
pub const NEW_GAMES_A_MINUTE: usize = 600;
/// In one question about a player's games.
pub const SEATS: usize = 1000;
pub const NAME_CHARACTERS: usize = 40;
/// Of one player in a timed game, and what he may gain with each move.
pub const GAME_SECONDS: u32 = 3 * 60 * 60;
pub const INCREMENT_SECONDS: u32 = 180;
pub const IDLE_GAME: Duration = DAY.saturating_mul(30);
pub const IDLE_INVITATION: Duration = DAY.saturating_mul(3);

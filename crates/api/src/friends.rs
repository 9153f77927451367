//! The JSON of games between friends. The server keeps the games, and fills these in.

use crate::report::RulesReport;
use crate::view::{GameResult, GameView};
use serde::Serialize;

/// A seat at a game, and the token that holds it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Ticket {
    pub id: String,
    #[cfg_attr(test, ts(type = "Colour"))]
    pub colour: &'static str,
    pub token: String,
}

/// All that anyone with the game's link may know.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "FriendGame"))]
pub struct FriendView {
    /// Grows with each change.
    pub revision: u64,
    pub game: GameView,
    /// The player's name, or null while the seat is free.
    pub white: Option<String>,
    pub black: Option<String>,
    /// Who offers a draw or, after the end, a rematch.
    #[cfg_attr(test, ts(type = "Colour | null"))]
    pub offer: Option<&'static str>,
    /// Whose offer was declined.
    #[cfg_attr(test, ts(type = "Colour | null"))]
    pub declined: Option<&'static str>,
    /// The id of the next game.
    pub rematch: Option<String>,
    /// Null in a game that is not timed.
    pub time: Option<TimeView>,
}

/// The players' time, as it stands when the view is sent.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Time"))]
pub struct TimeView {
    /// What each player begins with.
    pub seconds: u32,
    /// The seconds that a player gains with each move.
    pub increment: u32,
    pub white_ms: u64,
    pub black_ms: u64,
    #[cfg_attr(test, ts(type = "Colour | null"))]
    pub running: Option<&'static str>,
}

/// A game in brief, for the holder of a ticket.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct HeldSeat {
    #[serde(flatten)]
    pub ticket: Ticket,
    pub opponent: Option<String>,
    pub rules: RulesReport,
    pub plies: usize,
    #[cfg_attr(test, ts(type = "Colour"))]
    pub turn: &'static str,
    pub result: Option<GameResult>,
    #[cfg_attr(test, ts(type = "Colour | null"))]
    pub offer: Option<&'static str>,
    /// In seconds since 1970.
    pub changed: u64,
}

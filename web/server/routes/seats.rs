//! `/api/seats`: how the games of one player stand.

use crate::app::Shared;
use crate::error::HttpError;
use crate::friends::{GameId, Lobby, Token};
use crate::limits;
use crate::request::{Asked, Reply};
use axum::Json;
use merels_api::friends::HeldSeat;
use merels_api::ignored::{Fields, Ignored, Reading};
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::HashSet;

#[derive(Deserialize)]
struct Claim {
    id: GameId,
    token: String,
}

#[derive(Deserialize)]
pub struct Claims {
    seats: Vec<Claim>,
    #[serde(flatten)]
    ignored: Ignored,
}

impl Fields for Claims {
    fn reading(&self) -> Reading<'_> {
        self.ignored.reading()
    }
}

#[derive(Serialize)]
pub struct Holdings {
    seats: Vec<HeldSeat>,
}

/// The seats that are truly held, and those in the rematches that have followed, with the latest
/// change first.
fn holdings(lobby: &Lobby, claims: Vec<Claim>) -> Vec<HeldSeat> {
    let mut seats = Vec::new();
    let mut seen = HashSet::new();
    for Claim { id, token } in claims {
        let Some(token) = Token::parse(&token) else {
            continue;
        };
        let mut next = Some(id);
        while let Some(id) = next.take()
            && let Ok(game) = lobby.watch(&id)
        {
            let game = game.borrow();
            if let Ok(colour) = game.colour_of(&token)
                && seen.insert((id.clone(), colour))
            {
                next.clone_from(&game.rematch);
                seats.push(game.held_seat(id, colour, token.clone()));
            }
        }
    }
    seats.sort_by_key(|held| Reverse(held.changed));
    seats
}

pub async fn list(app: Shared, Asked(claims, note): Asked<Claims>) -> Reply<Holdings> {
    if claims.seats.len() > limits::SEATS {
        return Err(HttpError::too_large(format_args!(
            "one request may ask about {} seats",
            limits::SEATS
        )));
    }
    let lobby = app.lobby()?;
    let seats = holdings(&lobby, claims.seats);
    Ok(Json(note.on(Holdings { seats })))
}

//! `/api/seats`: how the games of one player stand.

use super::game::Summary;
use super::lobby::Lobby;
use super::secret::{GameId, Token};
use crate::error::HttpError;
use crate::request::{Asked, Reply};
use crate::{Shared, limits};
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
struct Held {
    id: GameId,
    token: Token,
    #[serde(flatten)]
    summary: Summary,
}

#[derive(Serialize)]
pub struct Holdings {
    seats: Vec<Held>,
}

/// The seats that are truly held, and those in the rematches that have followed, with the latest change first.
fn holdings(lobby: &Lobby, claims: Vec<Claim>) -> Vec<Held> {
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
                seats.push(Held {
                    id,
                    token: token.clone(),
                    summary: game.summary(colour),
                });
            }
        }
    }
    seats.sort_by_key(|held| Reverse(held.summary.changed));
    seats
}

pub async fn list(app: Shared, Asked(claims, note): Asked<Claims>) -> Reply<Holdings> {
    if claims.seats.len() > limits::SEATS {
        return Err(HttpError::too_large(format_args!(
            "one request may ask about {} seats",
            limits::SEATS
        )));
    }
    note.on(Holdings {
        seats: holdings(&*app.lobby()?, claims.seats),
    })
}

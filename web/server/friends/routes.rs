//! `/api/games`

use super::game::{FriendGame, FriendView, Seat};
use super::lobby::{Clerk, Lobby};
use super::secret::{GameId, Token};
use crate::error::HttpError;
use crate::request::{Asked, Reply};
use crate::{App, Shared, limits};
use axum::extract::{FromRequestParts, Path};
use axum::http::{StatusCode, request::Parts};
use axum::response::IntoResponse;
use axum::response::sse::{Event, KeepAlive, Sse};
use axum::routing::{delete, get, post};
use axum::{Json, Router};
use merels_api::Options;
use merels_api::ignored::{Fields, Ignored, Reading};
use merels_api::view::colour_name;
use merels_rules::Colour;
use serde::{Deserialize, Serialize};
use std::{sync::Arc, time::Duration};

const HEARTBEAT: Duration = Duration::from_secs(15);

pub(crate) fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/api/games", post(create))
        .route("/api/games/{id}", get(show))
        .route("/api/games/{id}/events", get(events))
        .route("/api/games/{id}/seat", get(seat).post(join))
        .route("/api/games/{id}/moves", post(play))
        .route("/api/games/{id}/resign", post(resign))
        .route("/api/games/{id}/draw", post(draw))
        .route("/api/games/{id}/rematch", post(rematch))
        .route("/api/games/{id}/offer", delete(decline))
        .route("/api/seats", post(super::seats::list))
}

type Answer<T> = Result<Json<T>, HttpError>;

/// A request about one game, perhaps with a seat's token.
struct Visit {
    lobby: Arc<Lobby>,
    id: GameId,
    token: Option<Token>,
}

impl FromRequestParts<Arc<App>> for Visit {
    type Rejection = HttpError;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, HttpError> {
        let Path(id) = Path::from_request_parts(parts, app).await?;
        let token = parts.headers.get(super::TOKEN_HEADER).map(|text| {
            let token = text.to_str().ok().and_then(Token::parse);
            token.ok_or_else(|| {
                HttpError::new(StatusCode::FORBIDDEN, "a token has 32 hexadecimal digits")
            })
        });
        Ok(Self {
            lobby: app.lobby()?,
            id,
            token: token.transpose()?,
        })
    }
}

impl Visit {
    fn token(&self) -> Result<Token, HttpError> {
        let missing = || {
            HttpError::new(
                StatusCode::FORBIDDEN,
                "only a player may do this; send the Seat-Token header",
            )
        };
        self.token.clone().ok_or_else(missing)
    }

    /// Changes the game in the name of the token's seat.
    async fn act(
        self,
        action: impl FnOnce(&mut FriendGame, Colour, &mut Clerk) -> Result<(), HttpError>
        + Send
        + 'static,
    ) -> Result<FriendView, HttpError> {
        let token = self.token()?;
        let Self { lobby, id, .. } = self;
        let as_seat = move |game: &mut FriendGame, clerk: &mut Clerk| {
            action(game, game.colour_of(&token)?, clerk)
        };
        Ok(lobby
            .with_clerk(move |clerk| clerk.change(&id, as_seat))
            .await?
            .view())
    }
}

#[derive(Deserialize)]
struct Player {
    #[serde(default)]
    name: String,
    #[serde(flatten)]
    ignored: Ignored,
}

impl Fields for Player {
    fn reading(&self) -> Reading<'_> {
        self.ignored.reading()
    }
}

impl Player {
    fn seat(self, token: Token) -> Result<Seat, HttpError> {
        let name = self.name.trim().to_owned();
        if name.chars().count() > limits::NAME_CHARACTERS || name.contains(char::is_control) {
            return Err(HttpError::bad_input(format_args!(
                "a name is one line of at most {} characters",
                limits::NAME_CHARACTERS
            )));
        }
        Ok(Seat::new(token, name))
    }
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Wish {
    White,
    Black,
    #[default]
    Random,
}

#[derive(Deserialize)]
struct Invitation {
    #[serde(flatten)]
    options: Options,
    #[serde(flatten)]
    player: Player,
    position: Option<String>,
    #[serde(default)]
    colour: Wish,
}

impl Fields for Invitation {
    fn reading(&self) -> Reading<'_> {
        self.player
            .ignored
            .beside(self.options, self.position.as_deref())
    }
}

#[derive(Serialize)]
struct Ticket {
    id: GameId,
    colour: &'static str,
    token: Token,
}

async fn create(
    app: Shared,
    Asked(invitation, note): Asked<Invitation>,
) -> Result<impl IntoResponse, HttpError> {
    let mut game = FriendGame::new(
        invitation
            .options
            .position(app.settings, invitation.position.as_deref())?,
        [None, None],
    );
    if let Some(ending) = game.game.ending() {
        return Err(HttpError::bad_input(format_args!(
            "the game would be over: {}",
            ending.reason(game.game.rules())
        )));
    }
    let colour = match invitation.colour {
        Wish::White => Colour::White,
        Wish::Random if fastrand::bool() => Colour::White,
        Wish::Black | Wish::Random => Colour::Black,
    };
    let token = Token::random()?;
    game.seats[colour as usize] = Some(invitation.player.seat(token.clone())?);
    let id = app.lobby()?.with_clerk(|clerk| clerk.create(game)).await?;
    Ok((
        StatusCode::CREATED,
        note.on(Ticket {
            id,
            colour: colour_name(colour),
            token,
        })?,
    ))
}

async fn seat(visit: Visit) -> Answer<Ticket> {
    let token = visit.token()?;
    let colour = visit.lobby.watch(&visit.id)?.borrow().colour_of(&token)?;
    Ok(Json(Ticket {
        id: visit.id,
        colour: colour_name(colour),
        token,
    }))
}

/// A client may bring a random token of its own, so that a reply that gets lost does not take the seat with it.
async fn join(
    Visit { lobby, id, token }: Visit,
    Asked(player, note): Asked<Player>,
) -> Reply<Ticket> {
    let token = token.map_or_else(Token::random, Ok)?;
    let seat = player.seat(token.clone())?;
    let joined = lobby.with_clerk(move |clerk| {
        let colour = clerk
            .change(&id, |game, _| game.join(seat))?
            .colour_of(&token)?;
        note.on(Ticket {
            id,
            colour: colour_name(colour),
            token,
        })
    });
    joined.await
}

async fn show(visit: Visit) -> Answer<FriendView> {
    Ok(Json(visit.lobby.watch(&visit.id)?.borrow().view()))
}

/// Every event holds the whole game, so a client that has missed some needs only the next.
async fn events(app: Shared, visit: Visit) -> Result<impl IntoResponse, HttpError> {
    let mut game = visit.lobby.watch(&visit.id)?;
    let place = app.streams.admit()?;
    game.mark_changed();
    let changes = futures_util::stream::unfold((game, place), async |(mut game, place)| {
        game.changed().await.ok()?;
        let event = Event::default().json_data(game.borrow_and_update().view());
        Some((event, (game, place)))
    });
    // A comment would keep proxies awake too, but the page could not see it to know that the line is alive.
    let heartbeat = KeepAlive::new()
        .interval(HEARTBEAT)
        .event(Event::default().event("heartbeat").data("{}"));
    // Without this header, nginx holds events back to fill its buffer.
    Ok((
        [("x-accel-buffering", "no")],
        Sse::new(changes).keep_alive(heartbeat),
    ))
}

#[derive(Deserialize)]
struct Played {
    ply: usize,
    #[serde(rename = "move")]
    text: String,
    #[serde(flatten)]
    ignored: Ignored,
}

impl Fields for Played {
    fn reading(&self) -> Reading<'_> {
        self.ignored.reading()
    }
}

async fn play(visit: Visit, Asked(played, note): Asked<Played>) -> Reply<FriendView> {
    note.on(visit
        .act(move |game, colour, _| game.play(colour, played.ply, &played.text))
        .await?)
}

async fn resign(visit: Visit) -> Answer<FriendView> {
    visit
        .act(|game, colour, _| game.resign(colour))
        .await
        .map(Json)
}

async fn draw(visit: Visit) -> Answer<FriendView> {
    visit
        .act(|game, colour, _| game.offer_draw(colour))
        .await
        .map(Json)
}

async fn rematch(visit: Visit) -> Answer<FriendView> {
    visit
        .act(|game, colour, clerk| game.offer_rematch(colour, |next| clerk.create(next)))
        .await
        .map(Json)
}

async fn decline(visit: Visit) -> Answer<FriendView> {
    let refuse = |game: &mut FriendGame, colour, _: &mut Clerk| {
        game.refuse(colour);
        Ok(())
    };
    visit.act(refuse).await.map(Json)
}

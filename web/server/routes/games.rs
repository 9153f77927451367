//! `/api/games`

use crate::app::{App, Shared};
use crate::error::HttpError;
use crate::friends::{Clerk, FriendGame, GameId, Lobby, Seat, TimeControl, Timer, Token, ticket};
use crate::limits;
use crate::request::{Asked, Reply, TOKEN_HEADER};
use axum::extract::{FromRequestParts, Path};
use axum::http::{HeaderValue, StatusCode, request::Parts};
use axum::response::IntoResponse;
use axum::response::sse::{Event, KeepAlive, Sse};
use axum::routing::{delete, get, post};
use axum::{Json, Router};
use merels_api::Options;
use merels_api::friends::{FriendView, Ticket};
use merels_api::ignored::{Fields, Ignored, Reading};
use merels_language::message;
use merels_rules::Colour;
use serde::Deserialize;
use std::{sync::Arc, time::Duration};

const HEARTBEAT: Duration = Duration::from_secs(15);

pub fn routes() -> Router<Arc<App>> {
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
}

type Answer<T> = Result<Json<T>, HttpError>;

/// A request about one game, perhaps with a seat's token.
struct Visit {
    lobby: Arc<Lobby>,
    id: GameId,
    token: Option<Token>,
}

fn read_token(header: &HeaderValue) -> Result<Token, HttpError> {
    let token = header.to_str().ok().and_then(Token::parse);
    token.ok_or_else(|| HttpError::new(StatusCode::FORBIDDEN, "a token has 32 hexadecimal digits"))
}

impl FromRequestParts<Arc<App>> for Visit {
    type Rejection = HttpError;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, HttpError> {
        let Path(id) = Path::from_request_parts(parts, app).await?;
        let lobby = app.lobby()?;
        let token = parts
            .headers
            .get(TOKEN_HEADER)
            .map(read_token)
            .transpose()?;
        Ok(Self { lobby, id, token })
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
        let changed = lobby.with_clerk(move |clerk| clerk.change(&id, as_seat));
        Ok(changed.await?.view())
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
            return Err(HttpError::for_player(
                StatusCode::BAD_REQUEST,
                message!("server-name", most = limits::NAME_CHARACTERS),
            ));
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
    time: Option<TimeControl>,
}

impl Fields for Invitation {
    fn reading(&self) -> Reading<'_> {
        self.player
            .ignored
            .beside(self.options, self.position.as_deref())
    }
}

async fn create(
    app: Shared,
    Asked(invitation, note): Asked<Invitation>,
) -> Result<impl IntoResponse, HttpError> {
    let text = invitation.position.as_deref();
    let start = invitation.options.position(app.settings, text)?;
    let mut game = FriendGame::new(start, [None, None]);
    game.timer = invitation.time.map(Timer::new).transpose()?;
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
    let reply = note.on(ticket(id, colour, token));
    Ok((StatusCode::CREATED, Json(reply)))
}

async fn seat(visit: Visit) -> Answer<Ticket> {
    let token = visit.token()?;
    let colour = visit.lobby.watch(&visit.id)?.borrow().colour_of(&token)?;
    Ok(Json(ticket(visit.id, colour, token)))
}

/// Takes the free seat. A client may bring a random token of its own: if the reply is then lost, it
/// still holds the seat, and can ask again.
async fn join(
    Visit { lobby, id, token }: Visit,
    Asked(player, note): Asked<Player>,
) -> Reply<Ticket> {
    let token = match token {
        Some(token) => token,
        None => Token::random()?,
    };
    let seat = player.seat(token.clone())?;
    let joined = lobby.with_clerk(move |clerk| {
        let game = clerk.change(&id, |game, _| game.join(seat))?;
        let colour = game.colour_of(&token)?;
        Ok(Json(note.on(ticket(id, colour, token))))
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
    // The heartbeat is an event, and not the usual comment. Browsers hide comments from the page,
    // which needs to see that the connection is alive.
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
    let view = visit.act(move |game, colour, _| game.play(colour, played.ply, &played.text));
    Ok(Json(note.on(view.await?)))
}

async fn resign(visit: Visit) -> Answer<FriendView> {
    let view = visit.act(|game, colour, _| game.resign(colour));
    view.await.map(Json)
}

async fn draw(visit: Visit) -> Answer<FriendView> {
    let view = visit.act(|game, colour, _| game.offer_draw(colour));
    view.await.map(Json)
}

async fn rematch(visit: Visit) -> Answer<FriendView> {
    let view =
        visit.act(|game, colour, clerk| game.offer_rematch(colour, |next| clerk.create(next)));
    view.await.map(Json)
}

async fn decline(visit: Visit) -> Answer<FriendView> {
    let refuse = |game: &mut FriendGame, colour, _: &mut Clerk| {
        game.refuse(colour);
        Ok(())
    };
    visit.act(refuse).await.map(Json)
}

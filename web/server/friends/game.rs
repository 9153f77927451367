//! One game between friends: its seats, and what each may do.

use super::secret::{GameId, Token};
use super::timer::{self, Moment, Timer};
use crate::error::HttpError;
use crate::limits;
use axum::http::StatusCode;
use merels_api::friends::{FriendView, HeldSeat, Ticket};
use merels_api::names::colour_name;
use merels_api::view::{GameResult, GameView};
use merels_language::{Message, message};
use merels_rules::{Colour, Game, Position};
use serde::{Deserialize, Serialize};
use std::time::SystemTime;

const COLOURS: [Colour; 2] = [Colour::White, Colour::Black];
/// Nobody's time runs before each has made a move, since one of them may not be there yet.
const UNTIMED_PLIES: usize = 2;

#[derive(Clone, Serialize, Deserialize)]
pub struct Seat {
    pub token: Token,
    pub name: String,
    /// Whether the player offers a draw or, once the game is over, a rematch.
    offers: bool,
    /// Whether the player's last offer was declined. His next move or any new offer clears it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    declined: bool,
}

impl Seat {
    pub fn new(token: Token, name: String) -> Self {
        Self {
            token,
            name,
            offers: false,
            declined: false,
        }
    }
}

/// An end that is not by the rules of the board.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Settlement {
    WhiteResigned,
    BlackResigned,
    DrawAgreed,
    WhiteOutOfTime,
    BlackOutOfTime,
}

impl From<Settlement> for GameResult {
    fn from(settlement: Settlement) -> Self {
        let (loser, ending) = match settlement {
            Settlement::WhiteResigned => (Some(Colour::White), "resignation"),
            Settlement::BlackResigned => (Some(Colour::Black), "resignation"),
            Settlement::DrawAgreed => (None, "agreement"),
            Settlement::WhiteOutOfTime => (Some(Colour::White), "time"),
            Settlement::BlackOutOfTime => (Some(Colour::Black), "time"),
        };
        let reason = Message::of_family("ending", ending);
        let reason = match loser {
            Some(loser) => reason.with("side", loser),
            None => reason,
        };
        Self::new(loser.map(|loser| !loser), ending, reason.to_string())
    }
}

#[derive(Clone)]
pub struct FriendGame {
    pub game: Game,
    /// White's, then Black's.
    pub seats: [Option<Seat>; 2],
    pub settlement: Option<Settlement>,
    pub timer: Option<Timer>,
    pub rematch: Option<GameId>,
    /// Counts the changes, so that a client can tell which of two views is the later.
    pub revision: u64,
    pub changed: SystemTime,
}

pub fn ticket(id: GameId, colour: Colour, token: Token) -> Ticket {
    Ticket {
        id: id.0,
        colour: colour_name(colour),
        token: token.0,
    }
}

fn conflict(message: Message) -> HttpError {
    HttpError::for_player(StatusCode::CONFLICT, message)
}

impl FriendGame {
    pub fn new(start: Position, seats: [Option<Seat>; 2]) -> Self {
        Self {
            game: Game::new(start),
            seats,
            settlement: None,
            timer: None,
            rematch: None,
            revision: 0,
            changed: SystemTime::now(),
        }
    }

    fn seat(&self, colour: Colour) -> Option<&Seat> {
        self.seats[colour as usize].as_ref()
    }

    fn offers(&self, colour: Colour) -> bool {
        self.seat(colour).is_some_and(|seat| seat.offers)
    }

    /// The colour of the first seat that passes `test`.
    fn whose(&self, test: impl Fn(&Seat) -> bool) -> Option<Colour> {
        COLOURS
            .into_iter()
            .find(|&colour| self.seat(colour).is_some_and(&test))
    }

    fn change_seat(&mut self, colour: Colour, change: impl FnOnce(&mut Seat)) {
        if let Some(seat) = &mut self.seats[colour as usize] {
            change(seat);
        }
    }

    fn make_offer(&mut self, colour: Colour) {
        self.drop_offers();
        self.change_seat(colour, |seat| seat.offers = true);
    }

    fn decline_offer_of(&mut self, colour: Colour) {
        self.change_seat(colour, |seat| {
            if seat.offers {
                seat.offers = false;
                seat.declined = true;
            }
        });
    }

    fn free_seat(&self) -> Option<Colour> {
        COLOURS
            .into_iter()
            .find(|&colour| self.seat(colour).is_none())
    }

    fn is_over(&self) -> bool {
        self.settlement.is_some() || self.game.ending().is_some()
    }

    fn must_be_under_way(&self) -> Result<(), HttpError> {
        match (self.free_seat(), self.is_over()) {
            (Some(_), _) => Err(conflict(message!("server-not-joined"))),
            (None, true) => Err(conflict(message!("server-over"))),
            (None, false) => Ok(()),
        }
    }

    pub fn has_expired(&self, now: SystemTime) -> bool {
        let limit = if self.free_seat().is_some() {
            limits::IDLE_INVITATION
        } else {
            limits::IDLE_GAME
        };
        now.duration_since(self.changed)
            .is_ok_and(|idle| idle > limit)
    }

    /// When it last changed, in seconds since 1970.
    pub fn changed_seconds(&self) -> u64 {
        self.changed
            .duration_since(SystemTime::UNIX_EPOCH)
            .unwrap_or_default()
            .as_secs()
    }

    fn name(&self, colour: Colour) -> Option<String> {
        self.seat(colour).map(|seat| seat.name.clone())
    }

    pub fn view(&self) -> FriendView {
        FriendView {
            revision: self.revision,
            game: GameView::new(&self.game, self.settlement.map(GameResult::from)),
            white: self.name(Colour::White),
            black: self.name(Colour::Black),
            offer: self.whose(|seat| seat.offers).map(colour_name),
            declined: self.whose(|seat| seat.declined).map(colour_name),
            rematch: self.rematch.clone().map(|id| id.0),
            time: self
                .timer
                .map(|timer| timer.view(self.mover(), timer::now())),
        }
    }

    /// The game in brief, for the player of `colour`, who holds `token`.
    pub fn held_seat(&self, id: GameId, colour: Colour, token: Token) -> HeldSeat {
        HeldSeat {
            ticket: ticket(id, colour, token),
            opponent: self.name(!colour),
            rules: self.game.rules().into(),
            plies: self.game.moves().len(),
            turn: colour_name(self.game.position().turn()),
            result: self
                .settlement
                .map(GameResult::from)
                .or_else(|| GameResult::by_rules(&self.game)),
            offer: self.whose(|seat| seat.offers).map(colour_name),
            changed: self.changed_seconds(),
        }
    }

    pub fn colour_of(&self, token: &Token) -> Result<Colour, HttpError> {
        let held = self.whose(|seat| seat.token.matches(token));
        held.ok_or_else(|| {
            HttpError::new(
                StatusCode::FORBIDDEN,
                "this token holds no seat in the game",
            )
        })
    }

    /// Takes the free seat, unless the token has one already.
    pub fn join(&mut self, seat: Seat) -> Result<(), HttpError> {
        if self.colour_of(&seat.token).is_err() {
            let colour = self
                .free_seat()
                .ok_or_else(|| conflict(message!("server-seats-taken")))?;
            self.seats[colour as usize] = Some(seat);
        }
        Ok(())
    }

    /// `ply` is the move's place in the game, from 1. It tells a stale or repeated move from a new
    /// one.
    pub fn play(&mut self, colour: Colour, ply: usize, text: &str) -> Result<(), HttpError> {
        self.must_be_under_way()?;
        let next = self.game.moves().len() + 1;
        if ply != next {
            return Err(conflict(message!(
                "server-stale-move",
                ply = ply,
                next = next
            )));
        } else if colour != self.game.position().turn() {
            return Err(conflict(message!("server-turn", side = !colour)));
        }
        let wanted = self.game.position().parse_move(text);
        let wanted = wanted.map_err(HttpError::bad_input)?;
        self.game.play(wanted).map_err(HttpError::bad_input)?;
        // To move is to decline a draw.
        self.decline_offer_of(!colour);
        self.change_seat(colour, |seat| seat.declined = false);
        if self.is_over() {
            self.drop_offers();
        }
        let is_timed = !self.is_over() && ply >= UNTIMED_PLIES;
        if let Some(timer) = &mut self.timer {
            let now = timer::now();
            timer.stop_after_move(colour, now);
            if is_timed {
                timer.start(now);
            }
        }
        Ok(())
    }

    fn mover(&self) -> Colour {
        self.game.position().turn()
    }

    pub fn is_time_running(&self) -> bool {
        self.timer.is_some_and(Timer::is_running)
    }

    pub fn is_out_of_time(&self, now: Moment) -> bool {
        self.timer
            .is_some_and(|timer| timer.has_run_out(self.mover(), now))
    }

    /// Ends the game against the mover, whose time has run out.
    pub fn forfeit(&mut self) {
        self.settle(match self.mover() {
            Colour::White => Settlement::WhiteOutOfTime,
            Colour::Black => Settlement::BlackOutOfTime,
        });
    }

    /// Goes on after a restart. Nobody could move since the server `stopped`, so that time is free.
    pub fn resume(&mut self, stopped: Moment, now: Moment) {
        let mover = self.mover();
        if let Some(timer) = &mut self.timer
            && timer.stop(mover, stopped)
        {
            timer.start(now);
            self.revision += 1;
        }
    }

    pub fn resign(&mut self, colour: Colour) -> Result<(), HttpError> {
        self.must_be_under_way()?;
        self.settle(if colour == Colour::White {
            Settlement::WhiteResigned
        } else {
            Settlement::BlackResigned
        });
        Ok(())
    }

    /// Offers a draw, or accepts the other's offer.
    pub fn offer_draw(&mut self, colour: Colour) -> Result<(), HttpError> {
        self.must_be_under_way()?;
        if self.offers(!colour) {
            self.settle(Settlement::DrawAgreed)
        } else {
            self.make_offer(colour)
        }
        Ok(())
    }

    /// Offers a rematch. If both want one, `host` is given the new game, with the colours
    /// exchanged.
    pub fn offer_rematch(
        &mut self,
        colour: Colour,
        host: impl FnOnce(Self) -> Result<GameId, HttpError>,
    ) -> Result<(), HttpError> {
        if !self.is_over() {
            return Err(conflict(message!("server-not-over")));
        } else if self.offers(!colour) {
            self.drop_offers();
            let [white, black] = self.seats.clone();
            let mut next = Self::new(self.game.start(), [black, white]);
            next.timer = self.timer.map(Timer::afresh);
            self.rematch = Some(host(next)?);
        } else if self.rematch.is_none() {
            self.make_offer(colour);
        }
        Ok(())
    }

    /// Declines the other's offer, or withdraws one's own.
    pub fn refuse(&mut self, colour: Colour) {
        self.decline_offer_of(!colour);
        self.change_seat(colour, |seat| seat.offers = false);
    }

    fn drop_offers(&mut self) {
        for seat in self.seats.iter_mut().flatten() {
            seat.offers = false;
            seat.declined = false;
        }
    }

    fn settle(&mut self, settlement: Settlement) {
        let mover = self.mover();
        if let Some(timer) = &mut self.timer {
            timer.stop(mover, timer::now());
        }
        self.settlement = Some(settlement);
        self.drop_offers();
    }
}

//! All games between friends. A change is on disk before anyone hears of it.

use super::game::FriendGame;
use super::secret::GameId;
use super::store::{Store, StoreError};
use super::timer;
use crate::error::{HttpError, Warn};
use crate::limits;
use crate::lock::lock;
use axum::http::StatusCode;
use merels_language::message;
use std::collections::{HashMap, VecDeque};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant, SystemTime};
use tokio::sync::watch;

/// How often the players' time is looked at. A restart gives the mover at most so much.
const TICK: Duration = Duration::from_millis(500);

pub struct Lobby {
    /// Held through a whole change, which puts all changes in one order.
    desk: Mutex<Desk>,
    /// Never held while the disk is busy, so the async threads may take it.
    games: Mutex<HashMap<GameId, watch::Sender<FriendGame>>>,
}

struct Desk {
    store: Store,
    /// When the games of the last minute were made.
    recent: VecDeque<Instant>,
}

/// The sole right to change games. Its methods wait for the disk.
pub struct Clerk<'a> {
    lobby: &'a Lobby,
    desk: MutexGuard<'a, Desk>,
}

impl Lobby {
    /// Opens or creates the database. `warn` hears of each game in it that cannot be read.
    pub fn open(file: &Path, warn: Warn) -> Result<Self, StoreError> {
        let mut store = Store::open(file)?;
        let games = store
            .load(warn)?
            .into_iter()
            .map(|(id, game)| (id, watch::Sender::new(game)))
            .collect();
        let desk = Mutex::new(Desk {
            store,
            recent: VecDeque::new(),
        });
        Ok(Self {
            desk,
            games: Mutex::new(games),
        })
    }

    /// Copies the games of another database, but for those that are here already or have expired.
    pub(super) fn adopt(&self, file: &Path, warn: Warn) -> Result<(), StoreError> {
        let mut games = Store::open(file)?.load(warn)?;
        let now = SystemTime::now();
        games.retain(|(id, game)| self.watch(id).is_err() && !game.has_expired(now));
        lock(&self.desk).store.save_all(&games)?;
        for (id, game) in games {
            lock(&self.games).insert(id, watch::Sender::new(game));
        }
        Ok(())
    }

    /// The game as it is now, and as it changes.
    pub(crate) fn watch(&self, id: &GameId) -> Result<watch::Receiver<FriendGame>, HttpError> {
        let game = lock(&self.games).get(id).map(watch::Sender::subscribe);
        game.ok_or_else(|| {
            HttpError::new(
                StatusCode::NOT_FOUND,
                "there is no such game; it may have expired",
            )
        })
    }

    fn clerk(&self) -> Clerk<'_> {
        Clerk {
            lobby: self,
            desk: lock(&self.desk),
        }
    }

    /// Runs `change` off the async threads, and to its end even if the client leaves.
    pub(crate) async fn with_clerk<T: Send + 'static>(
        self: Arc<Self>,
        change: impl FnOnce(&mut Clerk) -> Result<T, HttpError> + Send + 'static,
    ) -> Result<T, HttpError> {
        tokio::task::spawn_blocking(move || change(&mut self.clerk()))
            .await
            .map_err(HttpError::internal)?
    }

    /// Removes idle games, now and every hour.
    pub(crate) async fn keep_tidy(self: Arc<Self>, warn: Warn) {
        loop {
            let expiry = Arc::clone(&self).with_clerk(|clerk| clerk.expire(SystemTime::now()));
            if let Err(error) = expiry.await {
                warn(&error.for_host());
            }
            tokio::time::sleep(Duration::from_hours(1)).await;
        }
    }

    /// Ends each game whose time runs out, whether or not anyone is watching it.
    pub(crate) async fn keep_time(self: Arc<Self>, warn: Warn) {
        let mut has_warned = false;
        loop {
            tokio::time::sleep(TICK).await;
            let ticked = Arc::clone(&self).with_clerk(|clerk| clerk.tick()).await;
            if let Err(error) = &ticked
                && !has_warned
            {
                warn(&error.for_host());
            }
            has_warned = ticked.is_err();
        }
    }
}

impl Clerk<'_> {
    fn publish(&mut self, id: &GameId, game: FriendGame) -> Result<(), HttpError> {
        let saved = self.desk.store.save(id, &game);
        saved.map_err(|cause| HttpError::failed("the game cannot be saved", cause))?;
        lock(&self.lobby.games)
            .entry(id.clone())
            .or_insert_with(|| watch::Sender::new(game.clone()))
            .send_replace(game);
        Ok(())
    }

    pub fn create(&mut self, game: FriendGame) -> Result<GameId, HttpError> {
        self.desk
            .recent
            .retain(|made| made.elapsed() < Duration::from_mins(1));
        if self.desk.recent.len() >= limits::NEW_GAMES_A_MINUTE {
            return Err(HttpError::for_player(
                StatusCode::TOO_MANY_REQUESTS,
                message!("server-many-games"),
            ));
        } else if lock(&self.lobby.games).len() >= limits::GAMES {
            return Err(HttpError::unavailable(format_args!(
                "the server is full with {} games",
                limits::GAMES
            )));
        }
        let id = GameId::random()?;
        self.publish(&id, game)?;
        self.desk.recent.push_back(Instant::now());
        Ok(id)
    }

    /// Applies `change` to a copy of the game, so that a refusal or a full disk leaves it as it
    /// was.
    pub fn change(
        &mut self,
        id: &GameId,
        change: impl FnOnce(&mut FriendGame, &mut Self) -> Result<(), HttpError>,
    ) -> Result<FriendGame, HttpError> {
        // A move that comes too late must not beat the next tick.
        let mut game = self.up_to_time(id)?;
        change(&mut game, self)?;
        self.publish_change(id, game)
    }

    fn publish_change(
        &mut self,
        id: &GameId,
        mut game: FriendGame,
    ) -> Result<FriendGame, HttpError> {
        game.revision += 1;
        game.changed = SystemTime::now();
        self.publish(id, game.clone())?;
        Ok(game)
    }

    /// A copy of the game, which is first ended if its time has run out.
    fn up_to_time(&mut self, id: &GameId) -> Result<FriendGame, HttpError> {
        let mut game = self.lobby.watch(id)?.borrow().clone();
        if !game.is_out_of_time(timer::now()) {
            return Ok(game);
        }
        game.forfeit();
        self.publish_change(id, game)
    }

    /// While no time runs, this leaves the disk alone.
    fn tick(&mut self) -> Result<(), HttpError> {
        let games = lock(&self.lobby.games);
        let running = games
            .iter()
            .filter(|(_, game)| game.borrow().is_time_running());
        let ids: Vec<_> = running.map(|(id, _)| id.clone()).collect();
        drop(games);
        if ids.is_empty() {
            return Ok(());
        }
        let noted = self.desk.store.note_alive(timer::now());
        noted.map_err(|cause| HttpError::failed("the time cannot be saved", cause))?;
        ids.iter().try_for_each(|id| self.up_to_time(id).map(drop))
    }

    fn expire(&mut self, now: SystemTime) -> Result<(), HttpError> {
        let mut games = lock(&self.lobby.games);
        let idle: Vec<_> = games
            .extract_if(|_, game| game.borrow().has_expired(now))
            .map(|(id, _)| id)
            .collect();
        drop(games);
        let removed = self.desk.store.remove(&idle);
        removed.map_err(|cause| HttpError::failed("idle games cannot be removed", cause))
    }
}

#[cfg(test)]
mod tests {
    use super::super::{game::Seat, secret::Token};
    use super::*;
    use merels_rules::{Position, Rules};

    fn game(seated: [bool; 2]) -> FriendGame {
        let seat = || Seat::new(Token::random().unwrap(), String::new());
        FriendGame::new(
            Position::start(Rules::SIX),
            seated.map(|seated| seated.then(seat)),
        )
    }

    #[test]
    fn idle_games_expire_and_invitations_sooner() {
        let folder = tempfile::tempdir().unwrap();
        let open = || {
            Lobby::open(&folder.path().join("games.redb"), |warning| {
                panic!("{warning}")
            })
            .unwrap()
        };
        let ids = [[true, false], [true, true]]
            .map(|seated| open().clerk().create(game(seated)).unwrap());
        for (days, kept) in [(2, [true, true]), (4, [false, true]), (31, [false, false])] {
            open()
                .clerk()
                .expire(SystemTime::now() + Duration::from_hours(24 * days))
                .unwrap();
            assert_eq!(
                ids.each_ref().map(|id| open().watch(id).is_ok()),
                kept,
                "after {days} days"
            );
        }
    }

    #[test]
    fn games_are_refused_beyond_their_limits() {
        let folder = tempfile::tempdir().unwrap();
        let lobby = Lobby::open(&folder.path().join("games.redb"), |warning| {
            panic!("{warning}")
        })
        .unwrap();
        let refusal = || {
            lobby
                .clerk()
                .create(game([true, false]))
                .unwrap_err()
                .status
        };

        let another = |number: usize| {
            (
                GameId(number.to_string()),
                watch::Sender::new(game([false, false])),
            )
        };
        lock(&lobby.games).extend((0..limits::GAMES).map(another));
        assert_eq!(refusal(), StatusCode::SERVICE_UNAVAILABLE);

        lock(&lobby.games).clear();
        lock(&lobby.desk)
            .recent
            .resize(limits::NEW_GAMES_A_MINUTE, Instant::now());
        assert_eq!(refusal(), StatusCode::TOO_MANY_REQUESTS);
    }
}

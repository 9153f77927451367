//! The games on disk: a redb database with one JSON value for each.

use super::game::{FriendGame, Seat, Settlement};
use super::secret::GameId;
use super::timer::{self, Moment, Timer};
use crate::error::Warn;
use merels_api::names::move_texts;
use merels_rules::{Board, Game, MoveListError, Position, PositionError, Rules, RulesError};
use redb::{Database, ReadableDatabase, ReadableTable, Table, TableDefinition};
use serde::{Deserialize, Serialize};
use std::time::{Duration, SystemTime};
use std::{fs, io, path::Path, path::PathBuf};

const FORMAT_VERSION: u64 = 1;
const ABOUT: TableDefinition<&str, u64> = TableDefinition::new("merels");
const GAMES: TableDefinition<&str, &str> = TableDefinition::new("games");
/// The key in [`ABOUT`] of the last moment at which the server is known to have kept the time.
const ALIVE: &str = "alive";
const CACHE_BYTES: usize = 8 << 20;

/// Why the database cannot be opened, read or written.
#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("it has format version {0}, which needs a newer merels")]
    Version(u64),
    #[error(transparent)]
    Database(redb::Error),
}

impl<E: Into<redb::Error>> From<E> for StoreError {
    fn from(error: E) -> Self {
        Self::Database(error.into())
    }
}

/// Why one stored game cannot be read.
#[derive(Debug, thiserror::Error)]
enum Damage {
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    #[error("no such board")]
    Board,
    #[error(transparent)]
    Rules(#[from] RulesError),
    #[error(transparent)]
    Start(#[from] PositionError),
    #[error(transparent)]
    Moves(#[from] MoveListError),
    #[error("no such time")]
    Time,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum StoredRules {
    /// How earlier releases stored a usual game. This is only read.
    #[serde(skip_serializing)]
    Usual { men: usize, flying: bool },
    /// Any rules, in words.
    Words { rules: String },
}

impl StoredRules {
    fn read(self) -> Result<Rules, Damage> {
        Ok(match self {
            Self::Usual { men, flying } => {
                Rules::new(Board::with_men(men).ok_or(Damage::Board)?, flying)
            }
            Self::Words { rules } => rules.parse()?,
        })
    }
}

#[derive(Serialize, Deserialize)]
struct Stored {
    #[serde(flatten)]
    rules: StoredRules,
    start: String,
    moves: String,
    seats: [Option<Seat>; 2],
    settlement: Option<Settlement>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    time: Option<Timer>,
    rematch: Option<GameId>,
    revision: u64,
    /// Seconds since 1970.
    changed: u64,
}

fn encode(friends: &FriendGame) -> io::Result<String> {
    let game = &friends.game;
    let stored = Stored {
        rules: StoredRules::Words {
            rules: game.rules().to_string(),
        },
        start: game.start().to_string(),
        moves: move_texts(game.rules().board(), game.moves()).join(" "),
        seats: friends.seats.clone(),
        settlement: friends.settlement,
        time: friends.timer,
        rematch: friends.rematch.clone(),
        revision: friends.revision,
        changed: friends.changed_seconds(),
    };
    Ok(serde_json::to_string(&stored)?)
}

fn decode(json: &str) -> Result<FriendGame, Damage> {
    let stored: Stored = serde_json::from_str(json)?;
    let mut game = Game::new(Position::parse(&stored.start, stored.rules.read()?)?);
    game.play_list(&stored.moves)?;
    let changed = SystemTime::UNIX_EPOCH.checked_add(Duration::from_secs(stored.changed));
    Ok(FriendGame {
        game,
        seats: stored.seats,
        settlement: stored.settlement,
        timer: stored.time,
        rematch: stored.rematch,
        revision: stored.revision,
        changed: changed.ok_or(Damage::Time)?,
    })
}

pub struct Store {
    path: PathBuf,
    /// None from a failed write until the file can be opened again.
    database: Option<Database>,
}

impl Store {
    /// Opens or creates the database, and locks it against other servers.
    pub fn open(path: &Path) -> Result<Self, StoreError> {
        Ok(Self {
            path: path.to_owned(),
            database: Some(Self::connect(path)?),
        })
    }

    fn connect(path: &Path) -> Result<Database, StoreError> {
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder)?;
        }
        let mut options = fs::OpenOptions::new();
        options.read(true).write(true).create(true);
        // The file holds the seats' tokens.
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        options.open(path)?;
        let database = Database::builder()
            .set_cache_size(CACHE_BYTES)
            .create(path)?;

        let transaction = database.begin_write()?;
        let mut about = transaction.open_table(ABOUT)?;
        let version = about
            .get("version")?
            .map_or(FORMAT_VERSION, |version| version.value());
        if version != FORMAT_VERSION {
            return Err(StoreError::Version(version));
        }
        about.insert("version", version)?;
        drop(about);
        // Opening the table creates it.
        transaction.open_table(GAMES)?;
        transaction.commit()?;
        Ok(database)
    }

    fn database(&mut self) -> Result<&Database, StoreError> {
        let database = match self.database.take() {
            Some(database) => database,
            None => Self::connect(&self.path)?,
        };
        Ok(self.database.insert(database))
    }

    /// Returns when the change is on disk. After one failure redb refuses all else, so the file is
    /// then opened afresh.
    fn write<V: redb::Value>(
        &mut self,
        table: TableDefinition<&'static str, V>,
        change: impl FnOnce(&mut Table<&'static str, V>) -> redb::Result,
    ) -> Result<(), StoreError> {
        let commit = |database: &Database| {
            let transaction = database.begin_write()?;
            change(&mut transaction.open_table(table)?)?;
            Ok(transaction.commit()?)
        };
        commit(self.database()?).inspect_err(|_| self.database = None)
    }

    /// Every game. One that cannot be read is reported and left on disk, and does not take the
    /// others with it. The players' time goes on from where the last server left it.
    pub fn load(&mut self, warn: Warn) -> Result<Vec<(GameId, FriendGame)>, StoreError> {
        let mut games = Vec::new();
        let reading = self.database()?.begin_read()?;
        let stopped = reading
            .open_table(ABOUT)?
            .get(ALIVE)?
            .map_or(0, |moment| moment.value());
        for entry in reading.open_table(GAMES)?.iter()? {
            let (id, json) = entry?;
            match decode(json.value()) {
                Ok(game) => games.push((GameId(id.value().to_owned()), game)),
                Err(error) => warn(&format!(
                    "the stored game {} is damaged: {error}",
                    id.value()
                )),
            }
        }
        let mut resumed = Vec::new();
        for (id, game) in games.iter_mut().filter(|(_, game)| game.is_time_running()) {
            game.resume(stopped, timer::now());
            resumed.push((id.clone(), game.clone()));
        }
        // Otherwise the next restart would count this pause against the mover.
        if !resumed.is_empty() {
            self.save_all(&resumed)?;
        }
        Ok(games)
    }

    pub fn note_alive(&mut self, now: Moment) -> Result<(), StoreError> {
        self.write(ABOUT, |about| about.insert(ALIVE, now).map(drop))
    }

    pub fn save(&mut self, id: &GameId, game: &FriendGame) -> Result<(), StoreError> {
        let json = encode(game)?;
        self.write(GAMES, |games| games.insert(&*id.0, &*json).map(drop))
    }

    pub fn save_all(&mut self, games: &[(GameId, FriendGame)]) -> Result<(), StoreError> {
        let mut entries = Vec::new();
        for (id, game) in games {
            entries.push((id, encode(game)?));
        }
        self.write(GAMES, |table| {
            for (id, json) in entries {
                table.insert(&*id.0, &*json)?;
            }
            Ok(())
        })
    }

    pub fn remove(&mut self, ids: &[GameId]) -> Result<(), StoreError> {
        self.write(GAMES, |games| {
            ids.iter().try_for_each(|id| games.remove(&*id.0).map(drop))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::friends::secret::Token;
    use merels_rules::Colour;

    #[test]
    fn a_game_of_format_1_is_read_and_written_with_its_rules_in_words() {
        let json = concat!(
            r#"{"men":6,"flying":true,"start":".../.../..../.../... w 6 6","#,
            r#""moves":"a5 c4","seats":["#,
            r#"{"token":"00112233445566778899aabbccddeeff","name":"Zoë","offers":true},null],"#,
            r#""settlement":"black_resigned","rematch":"ab","revision":4,"changed":1800000000}"#
        );
        let game = decode(json).unwrap();
        assert_eq!(
            game.game.position().to_string(),
            "W../.B./..../.../... w 5 5"
        );
        let words = format!(r#""rules":"{}""#, game.game.rules());
        let written = encode(&game).unwrap();
        assert_eq!(written, json.replace(r#""men":6,"flying":true"#, &words));
        assert_eq!(encode(&decode(&written).unwrap()).unwrap(), written);
    }

    #[test]
    fn the_database_of_release_db4246d_opens_with_its_game_and_seats() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games.redb");
        fs::copy(
            concat!(env!("CARGO_MANIFEST_DIR"), "/../data/released/games.redb"),
            &path,
        )
        .unwrap();
        let games = Store::open(&path)
            .unwrap()
            .load(|warning| panic!("{warning}"))
            .unwrap();
        let [(GameId(id), friends)] = &games[..] else {
            panic!("{} games", games.len())
        };
        assert_eq!(id, "6536cd1387e47da1a9dd");
        assert_eq!(friends.game.rules(), Rules::new(Board::Six, true));
        assert_eq!(
            friends.game.position().to_string(),
            "W../.../..../.../... b 5 6"
        );
        assert_eq!(friends.seats[0].as_ref().unwrap().name, "Zoë");
        let token = Token::parse("00112233445566778899aabbccddeeff").unwrap();
        assert_eq!(friends.colour_of(&token).unwrap(), Colour::Black);
    }

    #[test]
    fn a_newer_format_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games.redb");
        let database = Store::connect(&path).unwrap();
        let transaction = database.begin_write().unwrap();
        transaction
            .open_table(ABOUT)
            .unwrap()
            .insert("version", 2)
            .unwrap();
        transaction.commit().unwrap();
        drop(database);
        assert!(
            Store::open(&path).is_err_and(|error| error.to_string().contains("format version 2"))
        );
    }
}

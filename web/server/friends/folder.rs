//! Where games are kept by default: one database for each port.
//!
//! A link to a game holds the port, so the game is found again whichever other servers are running.
//! That also holds of a port that the system has picked. Such ports are noted, and the next server
//! that asks for any port tries them first. So its links go on working, and no files pile up.

use super::{Lobby, StoreError};
use crate::error::Warn;
use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

/// The ports that the system has picked, one a line.
const PICKED_PORTS: &str = "picked-ports.txt";
/// Earlier releases kept the games of all picked ports here, with no note of which.
const GAMES_OF_UNKNOWN_PORTS: &str = "0.redb";

pub struct GamesFolder(pub PathBuf);

impl GamesFolder {
    pub fn file(&self, port: u16) -> PathBuf {
        self.0.join(format!("{port}.redb"))
    }

    /// Opens or creates the database of `port`. `warn` hears of games that cannot be read.
    pub fn open(&self, port: u16, warn: Warn) -> Result<Lobby, StoreError> {
        let lobby = Lobby::open(&self.file(port), warn)?;
        let earlier = self.0.join(GAMES_OF_UNKNOWN_PORTS);
        if earlier.exists()
            && let Err(error) = lobby.adopt(&earlier, warn)
        {
            let file = earlier.display();
            warn(&format!("cannot take up the games in {file}: {error}"));
        }
        Ok(lobby)
    }

    pub fn picked_ports(&self) -> Vec<u16> {
        let list = fs::read_to_string(self.0.join(PICKED_PORTS)).unwrap_or_default();
        list.lines().filter_map(|line| line.parse().ok()).collect()
    }

    pub fn note_picked(&self, port: u16) -> io::Result<()> {
        let path = self.0.join(PICKED_PORTS);
        let mut list = fs::File::options().append(true).create(true).open(path)?;
        // One write, so that the lines of two servers do not mix.
        list.write_all(format!("{port}\n").as_bytes())
    }
}

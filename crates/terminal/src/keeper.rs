//! Saves each game for training as soon as it ends, since the terminal may be closed at any time.

use crate::file::result_against_computer;
use merels_local::played::PlayedFile;
use merels_local::progress::ProgressError;
use merels_play::Rating;
use std::collections::VecDeque;

/// The record of a game that has ended.
struct Finished {
    record: String,
    /// Its record when it ended before, if it was then taken back.
    earlier: Option<String>,
}

pub struct Keeper {
    file: PlayedFile,
    /// The latest record of the game on the board, once that has ended.
    latest: Option<String>,
    /// What could not be saved yet, the oldest first.
    unsaved: VecDeque<Finished>,
}

impl Keeper {
    pub fn new(file: PlayedFile) -> Self {
        Self {
            file,
            latest: None,
            unsaved: VecDeque::new(),
        }
    }

    /// The player's rating, if he has finished any games against the computer.
    pub fn rating(&self) -> Option<Rating> {
        let records = self.file.all().ok()?;
        let rating = Rating::of(records.iter().filter_map(result_against_computer));
        (rating.games() > 0).then_some(rating)
    }

    /// Another game is on the board from now on.
    pub fn begin_game(&mut self) {
        self.latest = None;
    }

    /// Saves the `record` of the game on the board, in place of any earlier one of that game.
    pub fn keep(&mut self, record: String) -> Result<(), ProgressError> {
        let earlier = self.latest.replace(record.clone());
        self.unsaved.push_back(Finished { record, earlier });
        self.flush()
    }

    /// Saves what could not be saved before.
    pub fn flush(&mut self) -> Result<(), ProgressError> {
        while let Some(Finished { record, earlier }) = self.unsaved.front() {
            self.file.add(record, earlier.as_deref())?;
            self.unsaved.pop_front();
        }
        Ok(())
    }
}

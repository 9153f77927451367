//! A game with its players: what the screen and the pipe share.

use merels_coach::words;
use merels_language::{Message, message};
use merels_local::Tables;
use merels_play::{Choice, Level, Limits, Player};
use merels_rules::{Colour, Game, Move, MoveError};
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

/// The colours that people play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    White,
    Black,
    /// Two players at one screen.
    Both,
}

impl Seat {
    pub fn of(colour: Colour) -> Self {
        if colour == Colour::White {
            Self::White
        } else {
            Self::Black
        }
    }

    pub fn plays(self, colour: Colour) -> bool {
        self == Self::Both || self == Self::of(colour)
    }
}

/// What the computer thinks with, at any level.
#[derive(Clone)]
pub struct Computer {
    pub tables: Tables,
    pub seed: Option<u64>,
    pub limits: Limits,
}

impl Computer {
    pub fn choose(&self, level: Level, game: &Game, stop: &AtomicBool) -> Option<Choice> {
        Player::new(level)
            .with_seed(self.seed)
            .with_limits(self.limits)
            .choose(&self.tables.of(game.rules()), game, stop)
    }

    pub fn hint(&self, game: &Game, stop: &AtomicBool) -> Option<Choice> {
        merels_play::hint(&self.tables.of(game.rules()), game, stop)
    }
}

/// How a game ended.
pub struct Conclusion {
    pub winner: Option<Colour>,
    /// As records write it.
    pub score: &'static str,
    /// As records write it, in English.
    pub reason: String,
    /// The same, for the screen.
    pub ending: Message,
}

/// A file that held one game and nothing else, when that was opened or saved.
pub struct OwnFile {
    pub path: PathBuf,
    /// The game's record at that time.
    pub record: String,
}

pub struct Contest {
    pub game: Game,
    pub level: Level,
    pub seat: Seat,
    pub resigned: Option<Colour>,
    /// Whether Hard chose the computer's last move in Master's place.
    pub hard_stands_in: bool,
    /// Whether Hard has chosen any move of this game in Master's place.
    pub hard_stood_in: bool,
    /// The file that saving may replace unasked, as long as nobody else has changed it.
    pub file: Option<OwnFile>,
}

impl Contest {
    pub fn new(game: Game, level: Level, seat: Seat) -> Self {
        Self {
            game,
            level,
            seat,
            resigned: None,
            hard_stands_in: false,
            hard_stood_in: false,
            file: None,
        }
    }

    pub fn conclusion(&self) -> Option<Conclusion> {
        if let Some(ending) = self.game.ending() {
            return Some(Conclusion {
                winner: ending.winner(),
                score: ending.score(),
                reason: ending.reason(self.game.rules()),
                ending: words::ending(ending, self.game.rules()),
            });
        }
        let loser = self.resigned?;
        Some(Conclusion {
            winner: Some(!loser),
            score: if loser == Colour::Black { "1-0" } else { "0-1" },
            reason: format!("{loser} has resigned"),
            ending: message!("ending-resignation", side = loser),
        })
    }

    pub fn is_over(&self) -> bool {
        self.resigned.is_some() || self.game.ending().is_some()
    }

    pub fn awaits_person(&self) -> bool {
        !self.is_over() && self.seat.plays(self.game.position().turn())
    }

    pub fn awaits_computer(&self) -> bool {
        !self.is_over() && !self.seat.plays(self.game.position().turn())
    }

    pub fn text(&self, play: Move) -> String {
        play.text(self.game.rules().board())
    }

    /// Plays the computer's move. Says whether the chooser has changed: from Master to Hard, or
    /// back.
    pub fn play_choice(&mut self, choice: &Choice) -> Result<bool, MoveError> {
        self.game.play(choice.play)?;
        let stands_in = choice.fallback.is_some();
        let has_changed = stands_in != self.hard_stands_in;
        self.hard_stands_in = stands_in;
        self.hard_stood_in |= stands_in;
        Ok(has_changed)
    }

    /// Takes back a resignation, or else a person's last move with the reply to it. Says whether
    /// there was one.
    pub fn undo(&mut self) -> bool {
        if self.resigned.take().is_some() {
            return true;
        }
        let before_moves = &self.game.positions()[..self.game.moves().len()];
        let Some(ply) = before_moves
            .iter()
            .rposition(|before| self.seat.plays(before.turn()))
        else {
            return false;
        };
        self.rewind(ply);
        true
    }

    /// Keeps only the first `plies` moves.
    pub fn rewind(&mut self, plies: usize) {
        while self.game.moves().len() > plies {
            self.game.undo();
        }
    }

    /// Resigns for the person. If two people play, it is the one to move.
    pub fn resign(&mut self) {
        let turn = self.game.position().turn();
        if !self.is_over() {
            self.resigned = Some(if self.seat.plays(turn) { turn } else { !turn });
        }
    }
}

//! A computer player.

use crate::limits::{Budget, SYSTEM_TIMER, Timer};
use crate::search::{self, Style};
use crate::{Choice, Level, Limits, draws, master};
use fastrand::Rng;
use merels_probe::Tablebase;
use merels_rules::Game;
use std::sync::atomic::AtomicBool;

/// A level with its settings. It keeps nothing from move to move, so one player serves any games
/// and threads.
///
/// ```
/// use merels_play::{Level, Player};
/// use merels_probe::{Game, Position, Rules, Tablebase};
///
/// let player = Player::new(Level::Easy).with_seed(1);
/// let tables = Tablebase::open("tables");
/// let mut game = Game::new(Position::start(Rules::SIX));
/// while let Some(choice) = player.choose(&tables, &game, &false.into()) {
///     game.play(choice.play)?;
/// }
/// assert!(game.ending().is_some());
/// # Ok::<(), merels_probe::MoveError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Player {
    level: Level,
    /// The plies that it looks ahead, in place of its level's.
    sight: Option<u8>,
    seed: Option<u64>,
    limits: Limits,
    top: usize,
    timer: Option<Timer>,
}

impl Player {
    /// A player whose games differ among equally good moves.
    pub fn new(level: Level) -> Self {
        Self {
            level,
            sight: None,
            seed: None,
            limits: Limits::default(),
            top: 1,
            timer: SYSTEM_TIMER,
        }
    }

    /// A player who judges as Strong does, but looks so many `plies` ahead.
    pub fn looking_ahead(plies: u8) -> Self {
        Self {
            sight: Some(plies),
            ..Self::new(Level::Strong)
        }
    }

    /// With a seed, the same game always gets the same move from the same release, on any machine.
    #[must_use]
    pub fn with_seed(self, seed: impl Into<Option<u64>>) -> Self {
        Self {
            seed: seed.into(),
            ..self
        }
    }

    /// Bounds the thought for each move.
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Has [`Choice::top`] list the best `count` moves, and not just one. A search then goes less
    /// deep in its time.
    #[must_use]
    pub fn with_top(self, count: usize) -> Self {
        Self {
            top: count.max(1),
            ..self
        }
    }

    /// Has the player read the time from `timer`. WebAssembly has no timer of its own.
    #[must_use]
    pub fn with_timer(self, timer: Timer) -> Self {
        Self {
            timer: Some(timer),
            ..self
        }
    }

    /// The level that was asked for.
    pub fn level(&self) -> Level {
        self.level
    }

    /// Chooses a move, unless the game is over. Setting `stop`, from any thread, hurries the
    /// answer.
    ///
    /// Only Master reads `tables`. Where they fail him, Hard chooses, and [`Choice::fallback`] says
    /// why.
    pub fn choose(&self, tables: &Tablebase, game: &Game, stop: &AtomicBool) -> Option<Choice> {
        if game.ending().is_some() {
            return None;
        }
        // A seeded player counts nodes, since the time that they take differs from run to run.
        let timer = if self.seed.is_some() {
            None
        } else {
            self.timer
        };
        let budget = || Budget::new(self.limits, timer, stop);
        let search = |level| {
            let style = self.sight.map_or(Style::of(level), Style::looking_ahead);
            search::choose(level, style, game, self.top, budget(), &mut self.dice(game))
        };
        if self.level != Level::Master {
            return search(self.level);
        }
        match master::choose(tables, game, self.top, budget(), &mut self.dice(game)) {
            Ok(choice) => choice,
            // The question will be put again when the tables have come.
            Err(error) if error.is_pending() => None,
            Err(error) => {
                let mut choice = search(Level::Hard)?;
                choice.fallback = Some(error);
                Some(choice)
            }
        }
    }

    /// The dice for one move. With a seed they depend only on it and on the ply, so moves that were
    /// taken back change nothing.
    fn dice(&self, game: &Game) -> Rng {
        let Some(seed) = self.seed else {
            return Rng::new();
        };
        let ply = game.moves().len() as u64;
        let scrambled = Rng::with_seed(seed).u64(..);
        Rng::with_seed(scrambled.wrapping_add(ply)).fork()
    }
}

/// The best move where the tables cover the game, and else Hard's: [`Choice::level`] says which.
/// Among draws, the best is the one with the best [grade](crate::grade_draws).
///
/// Asking again gives the same hint. There is none for a finished game.
pub fn hint(tables: &Tablebase, game: &Game, stop: &AtomicBool) -> Option<Choice> {
    let master = Player::new(Level::Master).with_seed(0);
    draws::best_draw(tables, game).or_else(|| master.choose(tables, game, stop))
}

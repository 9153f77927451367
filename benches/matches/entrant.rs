//! Who plays in a match: the levels, and two yardsticks.

use anyhow::Context;
use fastrand::Rng;
use merels_play::{Choice, Level, Limits, Player, UnknownLevel};
use merels_probe::{Metric, Tablebase};
use merels_rules::{Game, Move, Position, Rules};
use std::str::FromStr;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

#[derive(Clone, Copy)]
pub enum Entrant {
    Level(Level),
    /// Closes a mill if he can, else blocks one, else plays at random.
    Blocker,
    /// Takes the fastest win, and picks among drawing moves at random.
    Perfect,
}

impl FromStr for Entrant {
    type Err = UnknownLevel;

    fn from_str(name: &str) -> Result<Self, UnknownLevel> {
        match name {
            "blocker" => Ok(Self::Blocker),
            "perfect" => Ok(Self::Perfect),
            level => level.parse().map(Self::Level),
        }
    }
}

pub struct Referee {
    pub rules: Rules,
    pub tables: Tablebase,
    pub hard_time: Duration,
    /// The first plies of a game, which are sound moves at random.
    pub opening: usize,
}

/// One of the greatest of `moves`, at random.
fn any_best<K: Ord + Copy>(
    moves: impl IntoIterator<Item = (Move, K)>,
    dice: &mut Rng,
) -> Option<Move> {
    moves
        .into_iter()
        .max_by_key(|&(_, merit)| (merit, dice.u32(..)))
        .map(|(play, _)| play)
}

impl Referee {
    pub fn choose(&self, entrant: Entrant, game: &Game, seed: u64) -> anyhow::Result<Move> {
        let position = game.position();
        let dice = &mut Rng::with_seed(seed << 16 | game.moves().len() as u64).fork();
        let chosen = match entrant {
            Entrant::Level(level) => {
                let limits = if level == Level::Hard {
                    Limits::time(self.hard_time)
                } else {
                    Limits::default()
                };
                let player = Player::new(level).with_seed(seed).with_limits(limits);
                let choice = player.choose(&self.tables, game, &AtomicBool::new(false));
                match choice {
                    Some(Choice {
                        fallback: Some(error),
                        ..
                    }) => return Err(error.into()),
                    choice => choice.map(|choice| choice.play),
                }
            }
            Entrant::Blocker => {
                let threats = position.board().mill_gaps(position.waiter().men);
                let merit = |play: Move| (play.capture.is_some(), threats.contains(play.to));
                let moves = position.moves();
                any_best(moves.iter().map(|&play| (play, merit(play))), dice)
            }
            Entrant::Perfect => {
                let moves = self.tables.judge(Metric::ToEnd).moves(game)?;
                let valued = moves
                    .iter()
                    .map(|judged| (judged.play, judged.value(Metric::ToEnd)));
                any_best(valued, dice)
            }
        };
        chosen.context("the game is over")
    }

    /// A whole game, White's entrant first, with the time of each side's slowest move.
    pub fn play(&self, seats: [Entrant; 2], seed: u64) -> anyhow::Result<(Game, [Duration; 2])> {
        let mut game = Game::new(Position::start(self.rules));
        let mut slowest = [Duration::ZERO; 2];
        while game.ending().is_none() {
            let seat = game.position().turn() as usize;
            let began = Instant::now();
            let is_opening = game.moves().len() < self.opening;
            let entrant = if is_opening {
                Entrant::Perfect
            } else {
                seats[seat]
            };
            game.play(self.choose(entrant, &game, seed)?)?;
            slowest[seat] = slowest[seat].max(began.elapsed());
        }
        Ok((game, slowest))
    }
}

//! Labelled positions from play.
//!
//! Games are played in rounds, side by side. Each has a seed of its own and they are taken in
//! order, so the rows depend on neither the threads nor the rounds, and a longer dataset begins
//! with a shorter one.

use crate::balance::Balance;
use crate::decision::{Decision, Masks};
use crate::seen::Seen;
use fastrand::Rng;
use merels_play::{Level, Limits, Player};
use merels_probe::{Game, Judge, Outcome, Position, TableError, TableSet, Tablebase, Value};
use merels_tables::cores;

/// The most rows of one dataset.
pub const MOST_ROWS: u32 = 100_000_000;
/// The positions that a level above Strong may search for one move, and Master for his traps. That
/// takes about a millisecond.
const NODES_PER_MOVE: u64 = 5_000;
const GAMES_PER_THREAD: usize = 32;
/// About how many rows a game gives. This only sets the size of the last round.
const ROWS_PER_GAME: usize = 40;
/// A dataset ends early after a stretch of so many games that has brought fewer than so many rows.
const STRETCH_GAMES: u32 = 1_000;
const LEAST_ROWS_IN_STRETCH: usize = 100;

/// How the positions come about, and which are kept.
#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    /// The rules of the games, and the metric of the labels.
    pub set: TableSet,
    /// Who plays both sides.
    pub level: Level,
    /// The share of the moves that are chosen at random instead.
    pub random: f64,
    /// The same seed gives the same rows.
    pub seed: u64,
    /// Whether to keep only the decisions in which a mistake is possible.
    pub critical: bool,
    /// Whether to keep as many wins, draws and losses. No critical decision is lost.
    pub balanced: bool,
    /// Whether to keep each decision only once, up to symmetry.
    pub unique: bool,
    /// Whether the choice of the capture after each mill is a decision too.
    pub captures: bool,
}

/// A decision with its labels.
#[derive(Clone, Copy, Debug)]
pub struct Example {
    /// The game that it is from, counted from 0.
    pub game: u32,
    /// Where its turn began.
    pub position: Position,
    /// What the agent has to choose.
    pub decision: Decision,
    /// The value for the side that chooses.
    pub value: Value,
    /// The legal and the optimal actions.
    pub masks: Masks,
}

/// A decision, and the position in which its turn began.
type Met = (Position, Decision);

impl Recipe {
    /// The first so many of its games.
    pub fn games(&self, tables: &Tablebase, count: usize) -> Vec<Game> {
        let mut seeds = Rng::with_seed(self.seed);
        cores::map((0..count).map(|_| seeds.u64(..)), |seed| {
            self.play(tables, seed)
        })
    }

    fn play(&self, tables: &Tablebase, seed: u64) -> Game {
        let mut dice = Rng::with_seed(seed);
        let mut limits = Limits::default();
        limits.nodes = (self.level > Level::Strong).then_some(NODES_PER_MOVE);
        let player = Player::new(self.level)
            .with_seed(dice.u64(..))
            .with_limits(limits);
        let mut game = Game::new(Position::start(self.set.rules));
        while game.ending().is_none() {
            let chosen = if dice.f64() >= self.random {
                player.choose(tables, &game, &false.into())
            } else {
                None
            };
            let moves = game.position().moves();
            let play = match chosen {
                Some(choice) => choice.play,
                None => moves[dice.u16(..moves.len() as u16) as usize],
            };
            game.play(play)
                .expect("a legal move of a game that goes on");
        }
        game
    }

    fn decisions(&self, game: &Game) -> Vec<Met> {
        let mut met = Vec::new();
        for (position, play) in game.positions().iter().zip(game.moves()) {
            let position = position.without_clock();
            met.push((position, Decision::Move(position)));
            if self.captures {
                let mut begun = play.without_captures();
                for victim in play.captures() {
                    met.push((position, Decision::after_mill(&position, begun)));
                    begun = begun.taking(victim);
                }
            }
        }
        met
    }

    /// The row of a decision, if it is wanted. The depth costs the most, so it comes last.
    fn label(
        &self,
        judge: &mut Judge,
        game: u32,
        (position, decision): Met,
    ) -> Result<Option<Example>, TableError> {
        let (outcome, masks) = decision.masks(judge)?;
        if self.critical && !masks.is_critical() {
            return Ok(None);
        }
        let value = if outcome == Outcome::Draw {
            Value::Draw
        } else {
            decision.value(judge)?
        };
        Ok(Some(Example {
            game,
            position,
            decision,
            value,
            masks,
        }))
    }
}

/// Gives the rows of a recipe, a round of games at a time.
pub struct Sampler {
    recipe: Recipe,
    seeds: Rng,
    seen: Option<Seen>,
    balance: Option<Balance>,
    games: u32,
    rows_in_stretch: usize,
    rows_left: usize,
}

impl Sampler {
    /// A sampler that gives at most so many `rows`.
    pub fn new(recipe: Recipe, rows: usize) -> Self {
        let seeds = Rng::with_seed(recipe.seed);
        let seen = recipe.unique.then(Seen::new);
        Self {
            recipe,
            seeds,
            seen,
            balance: recipe.balanced.then(Balance::default),
            games: 0,
            rows_in_stretch: 0,
            rows_left: rows,
        }
    }

    /// How its rows come about.
    pub fn recipe(&self) -> Recipe {
        self.recipe
    }

    /// The rows of the next round, which may be none at all. Gives `None` once the dataset is
    /// complete, or the games have stopped bringing enough new rows.
    pub fn next_round(&mut self, tables: &Tablebase) -> Result<Option<Vec<Example>>, TableError> {
        if self.rows_left == 0 {
            return Ok(None);
        }
        let recipe = self.recipe;
        let threads = rayon::current_num_threads();
        let count = (self.rows_left / ROWS_PER_GAME).clamp(threads, GAMES_PER_THREAD * threads);
        let seeds: Vec<u64> = (0..count).map(|_| self.seeds.u64(..)).collect();
        let mut games: Vec<_> =
            cores::map(seeds, |seed| recipe.decisions(&recipe.play(tables, seed)));
        if let Some(seen) = &mut self.seen {
            for met in &mut games {
                met.retain(|(_, decision)| seen.insert(decision));
            }
        }
        // One judge labels a whole game, because each ply's search is a part of the search of the
        // ply before.
        let label = |(nth, met): (usize, Vec<Met>)| -> Result<Vec<Example>, TableError> {
            let mut judge = tables.judge(recipe.set.metric);
            let game = self.games + nth as u32;
            met.into_iter()
                .filter_map(|met| recipe.label(&mut judge, game, met).transpose())
                .collect()
        };
        let labelled: Vec<_> = cores::map(games.into_iter().enumerate(), label);
        let mut rows = Vec::new();
        for of_game in labelled {
            rows.extend(self.take(of_game?));
        }
        Ok(Some(rows))
    }

    /// Those of the next game's `rows` that are still wanted.
    fn take(&mut self, mut rows: Vec<Example>) -> Vec<Example> {
        if let Some(balance) = &mut self.balance {
            rows = balance.pass(rows);
        }
        rows.truncate(self.rows_left);
        self.rows_left -= rows.len();
        self.rows_in_stretch += rows.len();
        self.games += 1;
        if self.games.is_multiple_of(STRETCH_GAMES) {
            if self.rows_in_stretch < LEAST_ROWS_IN_STRETCH {
                self.rows_left = 0;
            }
            self.rows_in_stretch = 0;
        }
        rows
    }
}

//! Master: perfect play from the tables, and traps where several moves hold a draw.

mod opponent;
mod proof;
mod ranking;
mod traps;

use crate::limits::Budget;
use crate::search::shuffle;
use crate::{Choice, Level, ScoredMove};
use fastrand::Rng;
use merels_probe::{TableError, Tablebase};
use merels_rules::Game;
use ranking::{Ranked, Standing};
use std::cmp::Reverse;

/// Every legal move with its value under the rules, best first; none if the game is over.
///
/// Values are by depth to end where that fits the clock, and else by depth to capture if those tables are there.
///
/// # Errors
/// If a table is damaged, or neither metric covers the position.
pub fn exact_moves(tables: &Tablebase, game: &Game) -> Result<Vec<ScoredMove>, TableError> {
    Ok(ranking::rank(tables, game)?.1.iter().map(Ranked::scored).collect())
}

/// Master's move, with the `top` best.
pub fn choose(
    tables: &Tablebase,
    game: &Game,
    top: usize,
    budget: Budget,
    dice: &mut Rng,
) -> Result<Option<Choice>, TableError> {
    let (prober, mut moves) = ranking::rank(tables, game)?;
    shuffle(&mut moves, dice);
    moves.sort_by_key(|ranked| Reverse(ranked.merit()));
    let draws = moves.iter().take_while(|ranked| ranked.standing == Standing::Draw).count();
    let (depth, nodes) = if draws > 1 { traps::sort(prober, game, &mut moves[..draws], budget, dice) } else { (1, 0) };
    let nodes = nodes + moves.len() as u64;
    Ok(Choice::first_of(moves.iter().take(top).map(Ranked::scored).collect(), Level::Master, depth, nodes))
}

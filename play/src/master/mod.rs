//! Master: perfect play from the tables, and traps where several moves hold a draw.

mod opponent;
mod traps;

use crate::limits::Budget;
use crate::search::shuffle;
use crate::{Choice, Level, ScoredMove};
use fastrand::Rng;
use merels_probe::{Metric, Outcome, TableError, Tablebase};
use merels_rules::Game;
use std::cmp::Reverse;

/// Every legal move with its value under the rules, best first; none if the game is over.
///
/// These are the verdicts of a [`Judge`](merels_probe::Judge), as scores.
///
/// # Errors
/// If a table is damaged, or neither metric covers the position.
pub fn exact_moves(tables: &Tablebase, game: &Game) -> Result<Vec<ScoredMove>, TableError> {
    Ok(tables.judge(Metric::ToEnd).moves(game)?.iter().map(ScoredMove::exact).collect())
}

/// Master's move, with the `top` best.
pub fn choose(
    tables: &Tablebase,
    game: &Game,
    top: usize,
    budget: Budget,
    dice: &mut Rng,
) -> Result<Option<Choice>, TableError> {
    let mut judge = tables.judge(Metric::ToEnd);
    let mut moves = judge.moves(game)?;
    shuffle(&mut moves, dice);
    moves.sort_by_key(|judged| Reverse(judged.merit()));
    let Some(&best) = moves.first() else { return Ok(None) };
    let equals = moves.iter().take_while(|judged| judged.merit() == best.merit()).count();
    let (depth, nodes) = match best.in_tables {
        Some((_, metric)) if equals > 1 && best.verdict.outcome() == Some(Outcome::Draw) => {
            traps::sort(judge.prober(metric), game, &mut moves[..equals], budget, dice)
        }
        _ => (1, 0),
    };
    let nodes = nodes + moves.len() as u64;
    Ok(Choice::first_of(moves.iter().take(top).map(ScoredMove::exact).collect(), Level::Master, depth, nodes))
}

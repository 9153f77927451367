//! Master: perfect play from the tables, and traps where several moves hold a draw.

mod headway;
mod traps;

use crate::limits::Budget;
use crate::search::{self, DECISIVE, shuffle};
use crate::{Choice, Level, ScoredMove};
use fastrand::Rng;
use merels_probe::{JudgedMove, Metric, Outcome, Prober, TableError, Tablebase, Value};
use merels_rules::Game;

/// Sorts `moves` that all win, or all lose, at an unknown depth. Returns the plies that it looked
/// ahead, and the nodes that it visited.
fn sort_without_depths(
    prober: &mut Prober,
    game: &Game,
    moves: &mut [JudgedMove],
    outcome: Outcome,
    mut budget: Budget,
) -> (usize, u64) {
    // In placement every question to the tables costs a search, so there the plain search must do.
    let asks_tables = outcome == Outcome::Win && game.position().can_slide();
    let nodes = if asks_tables { 20_000 } else { 400_000 };
    let sorted = search::sort(game, moves, |judged| judged.play, nodes, budget);
    let mut depth = sorted.depth;
    budget = sorted.budget;
    let sees_win = sorted.best_worth > DECISIVE;
    if asks_tables && !sees_win {
        depth = depth.max(headway::sort(prober, game, moves, &mut budget));
    }
    (depth, budget.nodes)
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
    let mut moves = if top == 1 {
        judge.best_moves(game)?
    } else {
        judge.moves(game)?
    };
    let Some(&best) = moves.first() else {
        return Ok(None);
    };
    let equals = moves
        .iter()
        .take_while(|judged| judged.merit() == best.merit())
        .count();
    let tied = &mut moves[..equals];
    shuffle(tied, dice);
    let is_draw = best.verdict.outcome() == Some(Outcome::Draw);
    let lacks_depth = best.verdict.value().is_none_or(Value::lacks_depth);
    let (depth, nodes) = match best.in_tables {
        Some((_, metric)) if equals > 1 && is_draw => {
            let mut judge = if metric == judge.metric() {
                judge
            } else {
                tables.judge(metric)
            };
            traps::sort(&mut judge, game, tied, budget, dice)
        }
        Some((value, metric)) if equals > 1 && lacks_depth && value.lacks_depth() => {
            sort_without_depths(judge.prober(metric), game, tied, value.outcome(), budget)
        }
        _ => (1, 0),
    };
    let nodes = nodes + game.position().moves().len() as u64;
    let top = moves.iter().take(top).map(ScoredMove::from).collect();
    Ok(Choice::first_of(top, Level::Master, depth, nodes))
}

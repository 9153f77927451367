//! The searches of an analysis, taken apart: to be shared among threads, or given up between two.

use merels_probe::{Prober, Value};
use merels_rules::{Move, Position};
use std::{cmp::Reverse, sync::OnceLock};

/// Searches what counting the traps will ask about the position `after` a move.
fn rehearse_traps(prober: &mut Prober, after: &Position) {
    after
        .moves()
        .iter()
        .try_for_each(|&reply| prober.is_won(&after.after(reply)).map(drop))
        .ok();
}

/// Searches a move and its traps, for `prober` to remember. An error will be met again in its turn.
pub fn rehearse(prober: &mut Prober, position: &Position, play: Move) {
    if prober
        .value_of_move(position, play)
        .is_ok_and(|value| value == Value::Draw)
    {
        rehearse_traps(prober, &position.after(play));
    }
}

/// Searches the moves of `position`, the best line and the traps on so many `threads`. An error will be met again.
pub fn rehearse_all(
    prober: &mut Prober,
    position: &Position,
    threads: usize,
    begin: impl Fn() + Sync,
) {
    let moves: Vec<_> = position
        .moves()
        .iter()
        .map(|&play| (play, OnceLock::new()))
        .collect();
    let value = |prober: &mut Prober, (play, known): &(Move, OnceLock<_>)| {
        *known.get_or_init(|| prober.value_of_move(position, *play).ok())
    };
    // The line cannot be shared out, so it comes as early as it can.
    prober.rehearse(2 * moves.len() + 1, threads, begin, |prober, nth| match nth
        .checked_sub(moves.len())
    {
        None => _ = value(prober, &moves[nth]),
        Some(0) => {
            let best = moves.iter().min_by_key(|next| Reverse(value(prober, next)));
            best.and_then(|&(best, _)| prober.line(&position.after(best)).ok());
        }
        Some(nth) if value(prober, &moves[nth - 1]) == Some(Value::Draw) => {
            rehearse_traps(prober, &position.after(moves[nth - 1].0));
        }
        Some(_) => {}
    });
}

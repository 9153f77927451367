//! Runs the searches of an analysis ahead of it, so that the prober remembers their results.
//!
//! An analysis is one long call. Its rehearsal comes in small steps, which can be shared among
//! threads or given up halfway. Errors are dropped here, since the analysis will meet them again.

use merels_probe::{Prober, Value};
use merels_rules::{Move, Position};
use std::{cmp::Reverse, sync::OnceLock};

/// Searches the replies in the position `after` a move, as counting its traps will.
fn rehearse_traps(prober: &mut Prober, after: &Position) {
    for &reply in after.moves().iter() {
        if prober.is_won(&after.after(reply)).is_err() {
            return;
        }
    }
}

/// Searches one move and, if it draws, its traps.
pub fn rehearse(prober: &mut Prober, position: &Position, play: Move) {
    if matches!(prober.value_of_move(position, play), Ok(Value::Draw)) {
        rehearse_traps(prober, &position.after(play));
    }
}

/// One step of [`rehearse_all`]. A number is a move's place among the legal moves.
#[derive(Clone, Copy)]
enum Step {
    Value(usize),
    BestLine,
    /// One reply to the move.
    Trap(usize, Move),
}

/// Searches the moves of `position`, the best line and the traps on so many `threads`.
pub fn rehearse_all(
    prober: &mut Prober,
    position: &Position,
    threads: usize,
    begin: impl Fn() + Sync,
) {
    let moves = position.moves();
    let values = vec![OnceLock::new(); moves.len()];
    let value = |prober: &mut Prober, nth: usize| {
        *values[nth].get_or_init(|| prober.value_of_move(position, moves[nth]).ok())
    };

    // The best line is one long step for one thread, so it begins as soon as the values are known.
    let mut steps: Vec<_> = (0..moves.len()).map(Step::Value).collect();
    steps.push(Step::BestLine);
    for (nth, &play) in moves.iter().enumerate() {
        let after = position.after(play);
        after.for_each_move(|reply| steps.push(Step::Trap(nth, reply)));
    }

    prober.rehearse(steps.len(), threads, begin, |prober, step| {
        match steps[step] {
            Step::Value(nth) => {
                value(prober, nth);
            }
            Step::BestLine => {
                let best = (0..moves.len()).min_by_key(|&nth| Reverse(value(prober, nth)));
                if let Some(best) = best {
                    let _ = prober.line(&position.after(moves[best]));
                }
            }
            Step::Trap(nth, reply) => {
                if value(prober, nth) == Some(Value::Draw) {
                    let _ = prober.is_won(&position.after(moves[nth]).after(reply));
                }
            }
        }
    });
}

//! The order of judged moves, and what they make of their position.

use super::judged::JudgedMove;
use super::result::Verdict;
use merels_tables::{Depth, Metric, Outcome, Value};
use std::cmp::Reverse;

/// Best first. Equal moves keep their order.
pub fn sort(moves: &mut [JudgedMove]) {
    moves.sort_by_key(|judged| Reverse(judged.merit()));
}

/// The verdict on a position with these moves, which are sorted.
pub fn conclude(moves: &[JudgedMove]) -> Verdict {
    let Some(best) = moves.first() else {
        return Verdict::Unknown;
    };
    if moves.iter().any(|other| at_best(other) > at_best(best)) {
        return Verdict::Unknown;
    }
    if best.verdict.outcome() == Some(Outcome::Draw) {
        return kind_of_draw(moves).unwrap_or(best.verdict);
    }
    match best.verdict {
        Verdict::Exact(value, metric) if is_depth_certain(moves, value, metric) => best.verdict,
        Verdict::Exact(value, metric) | Verdict::Proved(value, metric) => {
            Verdict::Proved(with_least_depth(moves, value, metric), metric)
        }
        Verdict::Unproved(value, metric) => {
            Verdict::Unproved(with_least_depth(moves, value, metric), metric)
        }
        Verdict::Drawn(_) | Verdict::Unknown => best.verdict,
    }
}

/// The best outcome that a move may have.
fn at_best(judged: &JudgedMove) -> Outcome {
    *judged.verdict.range().end()
}

/// Whether the position has the very depth of its `best` move, an exact win or loss in `metric`.
fn is_depth_certain(moves: &[JudgedMove], best: Value, metric: Metric) -> bool {
    let wins_at_once = best == Value::Win(Depth::new(1));
    wins_at_once
        || !moves
            .iter()
            .any(|other| may_change_depth(other, best, metric))
}

/// Whether the `other` move may be a faster win or a slower loss than `best`.
fn may_change_depth(other: &JudgedMove, best: Value, metric: Metric) -> bool {
    if at_best(other) != best.outcome() {
        return false;
    }
    if matches!(other.verdict, Verdict::Exact(_, own) if own == metric) {
        return false;
    }
    // The draw rules can only make a win longer than it is in the tables.
    let is_slower_win = match other.in_tables {
        Some((value, own)) if own == metric => {
            best.outcome() == Outcome::Win && best.or(value) == best
        }
        _ => false,
    };
    !is_slower_win
}

/// The win or loss of the `best` move, with the least depth that the position may have: the fastest
/// that the win may be, or the slowest that the loss is known to be.
fn with_least_depth(moves: &[JudgedMove], best: Value, metric: Metric) -> Value {
    let outcome = best.outcome();
    let mut bound = best;
    for other in moves {
        if !other.verdict.range().contains(&outcome) {
            continue;
        }
        let rival = match other.claimed() {
            Some(claimed) if other.verdict.metric() == Some(metric) => claimed,
            _ => Value::without_depth(outcome),
        };
        bound = bound.or(rival);
    }
    bound
}

/// The verdict on a drawn position. It names a draw rule only if the position would be won or lost
/// without the draw rules.
fn kind_of_draw(moves: &[JudgedMove]) -> Option<Verdict> {
    let without_draw_rules = moves
        .iter()
        .filter_map(|judged| judged.without_draw_rules)
        .max()?;
    let holder = moves.iter().find(|judged| {
        judged.without_draw_rules == Some(without_draw_rules)
            && judged.verdict.outcome() == Some(Outcome::Draw)
    })?;
    if without_draw_rules != Outcome::Draw {
        return Some(holder.verdict);
    }
    let (_, metric) = holder.in_tables?;
    Some(Verdict::Exact(Value::Draw, metric))
}

//! The positions that wait for what their [idle mills](crate::idle) are worth.
//!
//! The steps do not see those moves. So such a position is held at a draw, which no step turns into
//! a loss, until the moves' worth is known. It then gets that score as if it had been its seed all
//! along.

use super::agenda::Agenda;
use super::step::Step;
use crate::idle::{IdleMill, IdleMills};
use merels_tables::{Grid, Score, cores};

pub struct Waiting {
    mill: IdleMill,
    /// What its moves out of the unit are worth.
    seed: Score,
}

/// Holds each position of `mills` at a draw, unless its seed in `grid` is better.
pub fn hold(mills: IdleMills, grid: &mut Grid) -> Vec<Waiting> {
    let waiting: Vec<_> = mills
        .0
        .into_iter()
        .map(|mill| Waiting {
            seed: grid.get(mill.parent),
            mill,
        })
        .collect();
    for held in &waiting {
        grid.set(held.mill.parent, held.seed.min(Score::DRAW));
    }
    waiting
}

/// Holds the `waiting` positions at a draw again, where the tail has just given them the seed
/// `score`.
pub fn hold_again(waiting: &mut [Waiting], grid: &mut Grid, score: Score) {
    for held in waiting {
        if grid.get(held.mill.parent) == score {
            held.seed = score;
            grid.set(held.mill.parent, Score::DRAW);
        }
    }
}

/// Divides `waiting` into the positions whose idle mills `step` decides, and the rest.
pub fn partition(
    waiting: Vec<Waiting>,
    children: &Grid,
    step: Step,
) -> (Vec<Waiting>, Vec<Waiting>) {
    let children = children.bytes();
    let is_decided = |held: &Waiting| {
        let mut scores = held
            .mill
            .children
            .iter()
            .map(|&slot| children[slot as usize]);
        match step {
            Step::Win { child, .. } => scores.any(|score| score == child),
            Step::Loss { child, .. } => scores.all(|score| score <= child),
        }
    };
    let in_runs = cores::map(waiting.chunks(1024), |run| {
        run.iter().map(is_decided).collect::<Vec<_>>()
    });
    let mut decided = in_runs.into_iter().flatten();
    waiting
        .into_iter()
        .partition(|_| decided.next() == Some(true))
}

/// Gives each `decided` position the better of its seed and the score of `step`.
pub fn release(decided: Vec<Waiting>, grid: &mut Grid, agenda: &mut Agenda, step: Step) {
    let (index, slots) = grid.parts();
    for Waiting { mill, seed } in decided {
        index.for_each_copy(mill.parent, |slot| {
            let is_held = slots[slot] == Score::DRAW.0;
            let so_far = if is_held { seed.0 } else { slots[slot] };
            slots[slot] = so_far.min(step.score());
            agenda.touch(slot);
        });
    }
}

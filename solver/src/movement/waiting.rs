//! The positions that wait for what their [idle mills](crate::idle) are worth.
//!
//! The steps do not see those moves. So such a position is held at a draw, which no step turns into a loss, until the
//! moves' worth is known. It then gets that score as if it had been its seed all along.

use super::{Member, Step};
use crate::idle::{IdleMill, IdleMills};
use merels_tables::{Grid, Score};
use rayon::prelude::*;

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
    waiting
        .iter()
        .for_each(|held| grid.set(held.mill.parent, held.seed.min(Score::DRAW)));
    waiting
}

/// Takes back the seed `score`, which has just been sown, from the positions that still wait.
pub fn hold_again(Member { waiting, grid, .. }: &mut Member, score: Score) {
    for held in waiting {
        if grid.get(held.mill.parent) == score {
            held.seed = score;
            grid.set(held.mill.parent, Score::DRAW);
        }
    }
}

/// Gives their scores to the positions of `members[parent]` whose idle mills `step` decides. It has not been taken yet.
pub fn release(members: &mut [Member], parent: usize, step: Step) {
    let waiting = std::mem::take(&mut members[parent].waiting);
    let children = members[members.len() - 1 - parent].grid.bytes();
    let (decided, waiting): (Vec<_>, Vec<_>) = waiting
        .into_par_iter()
        .with_min_len(1024)
        .partition(|held| {
            let mut scores = held
                .mill
                .children
                .iter()
                .map(|&slot| children[slot as usize]);
            match step {
                Step::Win { child, .. } => scores.any(|score| score == child),
                Step::Loss { child, .. } => scores.all(|score| score <= child),
            }
        });
    let member = &mut members[parent];
    member.waiting = waiting;
    let (index, slots) = member.grid.parts();
    for Waiting { mill, seed } in decided {
        index.for_each_copy(mill.parent, |slot| {
            let is_held = slots[slot] == Score::DRAW.0;
            slots[slot] = if is_held { seed.0 } else { slots[slot] }.min(step.score());
            member.agendas[step.kind()].touch(slot);
        });
    }
}

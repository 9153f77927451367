//! The depths that the scores on either side of the [codes](super::code) cannot hold.
//!
//! Few positions are so deep, so they do not get a wider byte. The last two scores are used again and again instead:
//!
//! ```text
//!    plies    217  218  219  220 | 221  222 | 223  224 | 225  226 | ...
//!    score    109  146  110  145 | 111  144 | 111  144 | 111  144 |        one round between two bars
//! ```
//!
//! After a round, its positions are listed with their true depth, and take the scores of the round before. To the next
//! round they are then just what its steps expect: the last losses, and wins that are faster than its own.
//! A seed that is so deep is held at a draw until its round.

use super::frontier::{BATCH, Frontier};
use super::{Member, Step, waiting};
use merels_tables::values::{DeepSlot, Values};
use merels_tables::{Depth, Metric, Score};
use rayon::prelude::*;
use std::cmp::Reverse;

/// What one table has beyond its scores.
pub struct Tail {
    /// The seeds that have yet to fall due, the next one last.
    seeds: Vec<DeepSlot>,
    found: Vec<DeepSlot>,
    /// Where the present round begins in `found`.
    round: usize,
}

impl Tail {
    /// Takes the `slow` seeds out of `seeded`.
    pub fn hold(seeded: &mut Values, slow: impl Iterator<Item = u32>) -> Self {
        let depth =
            |slot: u32| Some((slot, seeded.value_in(slot as usize, Metric::ToEnd).depth()?));
        let mut seeds: Vec<DeepSlot> = slow.filter_map(depth).collect();
        seeds.sort_unstable_by_key(|&(_, depth)| Reverse(depth));
        seeds
            .iter()
            .for_each(|&(slot, _)| seeded.parts().1[slot as usize] = Score::DRAW.0);
        Self {
            seeds,
            found: Vec::new(),
            round: 0,
        }
    }

    pub fn has_seeds(&self) -> bool {
        !self.seeds.is_empty()
    }

    /// Gives what it has found its true depths.
    pub fn finish(self, values: &mut Values) {
        values.settle(self.found);
    }
}

/// Gives the score of `step` to the seeds of `depth`, unless a quiet move has done better.
pub fn sow(member: &mut Member, depth: Depth, step: Step) {
    let slots = member.grid.parts().1;
    let mut has_sown = false;
    while let Some((slot, _)) = member.tail.seeds.pop_if(|seed| seed.1 == depth) {
        if slots[slot as usize] == Score::DRAW.0 {
            slots[slot as usize] = step.score();
            member.agendas[step.kind()].touch(slot as usize);
            has_sown = true;
        }
    }
    if has_sown && matches!(step, Step::Loss { .. }) {
        waiting::hold_again(member, Score(step.score()));
    }
}

/// Lists the positions that `step` has just decided, at `depth`.
pub fn reap(member: &mut Member, depth: Depth, step: Step) {
    let Frontier { len, batches } = &member.last[step.kind()];
    let grid = &member.grid;
    let has_any = |nth: usize| {
        *len > 0
            && batches
                .as_ref()
                .is_none_or(|all| !all[nth / BATCH].of(nth).is_empty())
    };
    let places = grid
        .index()
        .layout()
        .sheets()
        .enumerate()
        .filter(|&(nth, _)| has_any(nth));
    let places: Vec<_> = places.map(|(_, (_, place))| place).collect();
    member
        .tail
        .found
        .par_extend(places.into_par_iter().flat_map_iter(|place| {
            let slots = memchr::memchr_iter(step.score(), &grid.bytes()[place.clone()]);
            slots.map(move |offset| ((place.start + offset) as u32, depth))
        }));
}

/// Frees the two scores for the next round.
pub fn end_round(member: &mut Member) {
    let Tail { found, round, .. } = &mut member.tail;
    let slots = member.grid.parts().1;
    for &(slot, _) in &found[std::mem::replace(round, found.len())..] {
        let slot = &mut slots[slot as usize];
        *slot = if Score(*slot).is_loss() {
            *slot + 1
        } else {
            *slot - 1
        };
    }
}

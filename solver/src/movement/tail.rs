//! The depths that the scores on either side of the [codes](crate::code) cannot hold.
//!
//! Few positions are so deep, so they do not get a wider byte. The last two scores are used again
//! and again instead:
//!
//! ```text
//!    plies    217  218  219  220 | 221  222 | 223  224 | 225  226 | ...
//!    score    109  146  110  145 | 111  144 | 111  144 | 111  144 |
//!
//!    One round lies between two bars.
//! ```
//!
//! After a round, its positions are listed with their true depth, and take the scores of the round
//! before. To the next round they are then just what its steps expect: the last losses, and wins
//! that are faster than its own. A seed that is so deep is held at a draw until its round.

use super::agenda::Agenda;
use super::frontier::{BATCH, Frontier};
use super::step::Step;
use merels_tables::values::{DeepSlot, Values};
use merels_tables::{Depth, Grid, Metric, Score, cores};
use std::cmp::Reverse;

/// The positions of one table that are too deep for its scores.
pub struct Tail {
    /// The seeds that have yet to fall due, the next one last.
    seeds: Vec<DeepSlot>,
    /// The positions that the rounds have decided, with their true depths.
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
        let (_, slots) = seeded.parts();
        for &(slot, _) in &seeds {
            slots[slot as usize] = Score::DRAW.0;
        }
        Self {
            seeds,
            found: Vec::new(),
            round: 0,
        }
    }

    pub fn has_seeds(&self) -> bool {
        !self.seeds.is_empty()
    }

    /// Gives the score of `step` to the seeds of `depth`, unless a quiet move has done better. Says
    /// whether any seed got it.
    pub fn sow(&mut self, grid: &mut Grid, agenda: &mut Agenda, depth: Depth, step: Step) -> bool {
        let (_, slots) = grid.parts();
        let mut has_sown = false;
        while let Some((slot, _)) = self.seeds.pop_if(|seed| seed.1 == depth) {
            if slots[slot as usize] == Score::DRAW.0 {
                slots[slot as usize] = step.score();
                agenda.touch(slot as usize);
                has_sown = true;
            }
        }
        has_sown
    }

    /// Lists the positions that `step` has just `decided`, at `depth`.
    pub fn reap(&mut self, grid: &Grid, decided: &Frontier, depth: Depth, step: Step) {
        if decided.len == 0 {
            return;
        }
        let may_have_any = |sheet: usize| match &decided.batches {
            Some(batches) => !batches[sheet / BATCH].of(sheet).is_empty(),
            None => true,
        };
        let mut places = Vec::new();
        for (nth, (_, place)) in grid.index().layout().sheets().enumerate() {
            if may_have_any(nth) {
                places.push(place);
            }
        }
        let found = cores::map(places, |place| {
            let slots = memchr::memchr_iter(step.score(), &grid.bytes()[place.clone()]);
            slots
                .map(move |offset| ((place.start + offset) as u32, depth))
                .collect::<Vec<_>>()
        });
        self.found.extend(found.concat());
    }

    /// Frees the two scores for the next round, by giving this round's positions the scores of the
    /// round before.
    pub fn end_round(&mut self, grid: &mut Grid) {
        let (_, slots) = grid.parts();
        for &(slot, _) in &self.found[self.round..] {
            let slot = &mut slots[slot as usize];
            *slot = if Score(*slot).is_loss() {
                *slot + 1
            } else {
                *slot - 1
            };
        }
        self.round = self.found.len();
    }

    /// Gives the positions that the rounds have decided their true depths.
    pub fn finish(self, values: &mut Values) {
        values.settle(self.found);
    }
}

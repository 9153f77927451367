//! The positions in which the waiter is banned, alone or with the mover.
//!
//! A ban can only help the other side. So such a position is worth what it is without the waiter's
//! ban, or else what a move that keeps the ban is worth. The moves that lift it need no look-up,
//! and those that keep it stay in a few blocks, which are small enough for the first cache.

use super::bans::{Bans, SideBans};
use super::keeping::{Successors, Targets};
use super::worth::{Gathered, TimedGrid};
use crate::clock::{Children, SlotSet};
use crate::error::SolveError;
use crate::grids::Memory;
use merels_rules::{Points, Swing};
use merels_tables::bans::Family;
use merels_tables::formations::choices;
use merels_tables::simd::Cpu;
use merels_tables::{Men, TableId, cores, kernel};

/// What one family has come to, beside its scores.
#[derive(Default)]
struct Found {
    spoiled: Gathered,
    of_both: Vec<u64>,
}

/// Weighs the waiter's bans in one table.
struct Weigher<'a> {
    id: TableId,
    own: TimedGrid<'a>,
    of_mover: Option<&'a SideBans>,
    successors: Successors<'a>,
}

impl Weigher<'_> {
    /// Fills the `scores` of the block in which the men `waiter` are under this `ban`. It begins at
    /// the slot `start`.
    #[inline(always)]
    fn block(
        &self,
        waiter: Points,
        ban: Swing,
        start: usize,
        scores: &mut [u8],
        found: &mut Found,
    ) {
        let board = self.id.set.rules.board();
        let targets = self.successors.targets(waiter, ban);
        let mut movers = Vec::with_capacity(scores.len());
        movers.extend(choices(
            board.points() - waiter - ban.to,
            self.id.material.men()[0],
        ));
        let own = |&mover: &Points| self.own.index.slot(Men { mover, waiter }) as u32;
        let slots: Vec<u32> = movers.iter().map(own).collect();
        self.own.slots.prefetch(slots.iter().copied());
        for (nth, (&mover, &slot)) in movers.iter().zip(&slots).enumerate() {
            let worth = self
                .own
                .slots
                .at(slot as usize)
                .or(targets.best(mover, None));
            scores[nth] = worth.score.0;
            found.spoiled.add_if(worth.is_spoiled_at(0), start + nth);
        }
        if let Some(of_mover) = self.of_mover {
            self.add_both(&targets, &movers, of_mover, &mut found.of_both);
        }
    }

    /// Adds to `of_both` the positions of a block in which its `movers` can be banned too. The bans
    /// `of_mover` alone are finished.
    #[inline(always)]
    fn add_both(
        &self,
        targets: &Targets,
        movers: &[Points],
        of_mover: &SideBans,
        of_both: &mut Vec<u64>,
    ) {
        let board = self.id.set.rules.board();
        let waiter = targets.waiter;
        let mut banned = Vec::new();
        for &mover in movers {
            // Most have no swing, which this shows sooner.
            let open_gaps = board.mill_gaps(mover) - mover - waiter;
            if (board.neighbours(board.mills(mover)) & open_gaps).is_empty() {
                continue;
            }
            let open = board
                .swings(mover)
                .filter(|swing| !waiter.contains(swing.to));
            banned.extend(open.map(|swing| (mover, swing)));
        }
        let slot = |&(mover, swing)| of_mover.index.block(mover, swing).slot(waiter) as u32;
        let slots: Vec<u32> = banned.iter().map(slot).collect();
        let alone = of_mover.timed(&of_mover.spoiled);
        alone.prefetch(slots.iter().copied());
        for ((mover, swing), slot) in banned.into_iter().zip(slots) {
            let alone = alone.at(slot as usize);
            let worth = alone.or(targets.best(mover, Some(swing)));
            if !worth.begins_like(alone) {
                of_mover.index.for_each_copy(mover, swing, |block| {
                    let number = block.with_both(block.slot(waiter), targets.ban);
                    of_both.push(Bans::item(number, worth));
                });
            }
        }
    }
}

/// The waiter's bans in the finished table `id`, and the list of the positions with both.
///
/// The table is `own`, and has these bans `of_mover`. Its captures and placements lead to
/// `children`, and its slides to the mover's bans of its `twin`.
pub fn finish_bans(
    cpu: Cpu,
    memory: &dyn Memory,
    id: TableId,
    own: TimedGrid,
    of_mover: Option<&SideBans>,
    children: &Children,
    twin: Option<(&SideBans, &SlotSet)>,
) -> Result<(Option<SideBans>, Vec<u64>), SolveError> {
    let Some(mut bans) = SideBans::blank(memory, id, 1)? else {
        return Ok((None, Vec::new()));
    };
    let weigher = Weigher {
        id,
        own,
        of_mover,
        successors: Successors::new(id, children, twin),
    };
    let block_len = bans.index.block_len();
    let in_family = |family: Family| {
        let mut found = Found::default();
        let mut blocks = (family.start..)
            .step_by(block_len)
            .zip(family.slots.chunks_mut(block_len));
        for formation in family.formations {
            for (&ban, (start, scores)) in formation.swings().iter().zip(&mut blocks) {
                kernel!(cpu, |_simd| weigher.block(
                    formation.men,
                    ban,
                    start,
                    scores,
                    &mut found
                ));
            }
        }
        (found.spoiled, found.of_both)
    };
    let found = cores::map(bans.index.split(&mut bans.scores), in_family);
    let (spoiled, of_both): (Vec<_>, Vec<_>) = found.into_iter().unzip();
    bans.spoiled = Gathered::into_set(spoiled);
    let mut of_both = of_both.concat();
    of_both.sort_unstable();
    Ok((Some(bans), of_both))
}

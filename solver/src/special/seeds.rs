//! The seeds of the positions with a swing or a double mill.

use super::bans::{SideBans, Slice};
use super::mover::{Swings, Tally};
use super::position_of;
use super::worth::{Backups, Gathered, TimedGrid, Worth};
use crate::clock::SlotSet;
use crate::code;
use crate::error::SolveError;
use crate::grids::Memory;
use crate::solved::Solved;
use merels_rules::{Move, Point, Points, Swing};
use merels_tables::bans::{BanIndex, Family};
use merels_tables::formations::{Formation, Formations, choices};
use merels_tables::graph::MoveKind;
use merels_tables::{Grid, Material, Men, Score, TableId, cores};
use std::array::from_fn;
use std::sync::Arc;

/// The new seeds are listed, and written after each of so many batches. That keeps the lists short.
const BATCHES: usize = 32;

/// Whether the table `id` has special positions.
pub fn are_special(id: TableId) -> bool {
    let graph = id.set.graph();
    graph.has_bans(id.material, 0) || graph.has_double_captures(id.material)
}

/// What is left of the work on the seeds.
pub struct Revalued {
    /// The mover's bans, which still lack his slides.
    pub bans: Option<SideBans>,
    /// The special positions whose seed the clock spoils.
    pub spoiled: SlotSet,
    /// Whether any new seed is one of [`code::SLOW`].
    pub has_slow: bool,
}

/// What one family has come to.
#[derive(Default)]
struct Found {
    /// Each slot of the grid that changes, with its score.
    seeds: Vec<(u32, Score)>,
    spoiled_seeds: Gathered,
    spoiled_bans: Gathered,
}

struct Seeder<'a> {
    id: TableId,
    backups: Backups,
    /// By the kind of a move and the men that it takes: its table, unless it ends the game.
    children: [[Option<(TimedGrid<'a>, &'a Solved)>; Move::MOST_CAPTURES + 1]; 2],
    bans: Option<BanIndex>,
    has_double_captures: bool,
}

impl<'a> Seeder<'a> {
    /// What `legal` leads to from `men`, where it is the `swing` or else none.
    #[inline(always)]
    fn child(&self, men: Men, legal: Move, swing: Option<Swing>) -> Worth {
        let captures = legal.captures().count();
        let Some((grid, table)) = &self.children[MoveKind::of(legal) as usize][captures] else {
            return Worth::LOST;
        };
        let moved = legal.from.map_or(men.mover, |from| men.mover - from) | legal.to;
        let victims = men.waiter - legal.taken();
        match swing {
            Some(swing) => table.bans.side(1).get(moved, swing.back(), victims),
            None => grid.get(Men {
                mover: victims,
                waiter: moved,
            }),
        }
    }

    /// The block that `swing` leads to from the formation `men`, if it takes one man.
    fn after_swing(&self, men: Points, swing: Swing) -> Option<Slice<'a>> {
        let (_, table) = self.children[MoveKind::Slide as usize][1]?;
        let side = table.bans.side(1);
        let moved = (men - swing.from) | swing.to;
        Some(Slice::new(side, &side.spoiled, moved, swing.back()))
    }

    /// The points on which `men` may close several mills at once.
    fn double_gaps(&self, men: Points) -> Points {
        let board = self.id.set.rules.board();
        let is_double = |&gap: &Point| self.has_double_captures && board.mills_closed(men, gap) > 1;
        (board.mill_gaps(men) - men).filter(is_double).collect()
    }

    /// What the captures and placements of `men` are worth. `slices` has an item for each swing.
    #[inline(always)]
    fn tally(&self, men: Men, swings: &Swings, slices: &[Option<Slice>]) -> Tally {
        let mut keys = [0; Swing::MOST];
        for (key, slice) in keys.iter_mut().zip(slices) {
            *key = slice.as_ref().map_or(0, |slice| slice.key(men.waiter));
        }
        let mut tally = Tally::EMPTY;
        position_of(self.id, men).for_each_move(
            #[inline(always)]
            |legal| {
                if !legal.restarts_clock() {
                    return;
                }
                let swing = swings.made_by(legal);
                let child = if let Some(nth) = swing
                    && let Some(slice) = &slices[nth]
                    && let (Some(victim), [None, _]) = (legal.capture, legal.more_captures)
                {
                    slice.get(keys[nth] ^ slice.bit(victim))
                } else {
                    self.child(men, legal, swing.map(|nth| swings.all[nth]))
                };
                tally.add(swing, self.backups.before(child, true));
            },
        );
        tally
    }

    fn formation(
        &self,
        formation: &Formation,
        seeds: &Grid,
        family: &mut Family,
        found: &mut Found,
    ) {
        let mover = formation.men;
        let mut swings = Swings::new(self.bans, mover, formation.swings());
        let targets = swings.targets | self.double_gaps(mover);
        if targets.is_empty() {
            return;
        }
        let slices: Vec<_> = swings
            .all
            .iter()
            .map(|&swing| self.after_swing(mover, swing))
            .collect();
        let free = self.id.set.rules.board().points() - mover;
        for waiter in choices(free, self.id.material.men()[1]) {
            if (targets - waiter).is_empty() {
                continue;
            }
            let men = Men { mover, waiter };
            let swept = seeds.get(men);
            let tally = self.tally(men, &swings, &slices);
            swings.ban_each(waiter, &tally, |slot, worth| {
                family.slots[slot - family.start] = worth.score.0;
                if worth.is_spoiled_at(0) {
                    found.spoiled_bans.add(slot);
                }
            });
            let seed = tally.best(swings.all.len(), None);
            if seed.score != swept {
                seeds
                    .index()
                    .for_each_copy(men, |slot| found.seeds.push((slot as u32, seed.score)));
            }
            if seed.is_spoiled_at(0) {
                seeds
                    .index()
                    .for_each_copy(men, |slot| found.spoiled_seeds.add(slot));
            }
        }
    }
}

/// Gives each special position among the `seeds` of the table `id` what its captures and placements
/// are worth. They lead to the `inputs`.
pub fn revalue_seeds(
    memory: &dyn Memory,
    id: TableId,
    seeds: &mut Grid,
    inputs: &[(Material, Arc<Solved>)],
) -> Result<Revalued, SolveError> {
    let child = |kind: MoveKind, captures| {
        let material = kind.after_taking(id.material, captures)?;
        let (_, table) = inputs.iter().find(|(input, _)| *input == material)?;
        Some((table.timed(), &**table))
    };
    let mut bans = SideBans::blank(memory, id, 0)?;
    let seeder = Seeder {
        id,
        backups: Backups::new(id),
        children: [MoveKind::Place, MoveKind::Slide]
            .map(|kind| from_fn(|captures| child(kind, captures))),
        bans: bans.as_ref().map(|bans| bans.index),
        has_double_captures: id.set.graph().has_double_captures(id.material),
    };
    let mut families = match &mut bans {
        Some(bans) => bans.index.split(&mut bans.scores),
        None => {
            let formations = Formations::of(id.set.rules.board(), id.material.men()[0]);
            let without_slots = |formations| Family {
                formations,
                start: 0,
                slots: &mut [],
            };
            formations.families().map(without_slots).collect()
        }
    };

    let mut has_slow = false;
    let mut spoiled_seeds = Vec::new();
    let mut spoiled_bans = Vec::new();
    let batch_len = families.len().div_ceil(BATCHES);
    for batch in families.chunks_mut(batch_len) {
        let swept = &*seeds;
        let in_batch = cores::map(batch, |family| {
            let mut found = Found::default();
            for formation in family.formations {
                seeder.formation(formation, swept, family, &mut found);
            }
            found
        });
        let (_, slots) = seeds.parts();
        for found in in_batch {
            for (slot, score) in found.seeds {
                slots[slot as usize] = score.0;
                has_slow |= (score != Score::DRAW) & code::SLOW.contains(&score.0);
            }
            spoiled_seeds.push(found.spoiled_seeds);
            spoiled_bans.push(found.spoiled_bans);
        }
    }
    if let Some(bans) = &mut bans {
        bans.spoiled = Gathered::into_set(spoiled_bans);
    }
    Ok(Revalued {
        bans,
        spoiled: Gathered::into_set(spoiled_seeds),
        has_slow,
    })
}

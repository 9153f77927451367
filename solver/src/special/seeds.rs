//! The seeds of the positions with a swing or a double mill.

use super::KINDS;
use super::bans::{SideBans, Slice};
use super::batch::{Batch, Step, steps};
use super::worth::{Backups, Gathered, Swept, TimedGrid, Worth};

use crate::clock::{SlotSet, SlowParents};
use crate::code;
use crate::error::SolveError;
use crate::grids::Memory;
use crate::solved::Solved;
use merels_rules::{DoubleMills, Move, Points, Rules, Swing};
use merels_tables::bans::Family;
use merels_tables::formations::{Formation, Formations};
use merels_tables::graph::MoveKind;
use merels_tables::simd::Cpu;
use merels_tables::{Grid, Material, Men, Score, TableId, cores, kernel};
use std::array::from_fn;
use std::sync::Arc;

/// The new seeds are listed, and written after each of so many rounds. That keeps the lists short.
const ROUNDS: usize = 32;

/// Whether the table `id` has special positions.
pub fn are_special(id: TableId) -> bool {
    let graph = id.set.graph();
    graph.has_bans(id.material, 0) || graph.has_double_captures(id.material)
}

/// What the sweeps of a table's captures and placements have read.
#[derive(Default)]
pub struct Inputs {
    pub tables: Vec<(Material, Arc<Solved>)>,
    /// By the kind of a move: the best [capture](crate::captures) after it.
    pub captures: [Option<Grid>; 2],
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
    /// By the kind of a move: the best capture of one man after it, unless that ends the game.
    captures: [Option<Swept>; 2],
    has_bans: bool,
}

/// The way back from `step`, if that is banned after a capture.
fn ban_after(step: Step) -> Option<Swing> {
    let from = step.play.from.filter(|_| step.swing.is_some())?;
    Some(Swing {
        from: step.play.to,
        to: from,
    })
}

/// Visits what may be left of `men` after the captures that are `due`, or as many as can be made.
/// The men in `tried` are not taken, since those captures have been visited in another order.
fn for_each_remnant(
    rules: Rules,
    men: Points,
    due: usize,
    mut tried: Points,
    visit: &mut impl FnMut(Points),
) {
    let victims = rules.capturable(men);
    if victims.is_empty() {
        return visit(men);
    }
    // A man outside the mills can always be taken first. One in a mill may have to wait.
    let outside_mills = men - rules.board().mills(men);
    for victim in victims - tried {
        if due == 1 {
            visit(men - victim);
        } else {
            for_each_remnant(rules, men - victim, due - 1, tried, visit);
            tried = tried | (outside_mills & Points::from(victim));
        }
    }
}

impl Seeder<'_> {
    /// Whether `step` may take several men.
    fn takes_several(&self, step: Step) -> bool {
        step.mills > 1 && self.id.set.rules.double_mills() == DoubleMills::Each
    }

    /// Weighs a `step` that may take several men.
    fn weigh_several(&self, step: Step, batch: &mut Batch) {
        let rules = self.id.set.rules;
        let children = &self.children[MoveKind::of(step.play) as usize];
        let ban = ban_after(step);
        let on_board = self.id.material.men()[1];
        let in_hand = usize::from(self.id.material.hand[1]);
        // No man is taken once the game is won.
        let due = step.mills.min(on_board + in_hand - 2);
        for nth in std::mem::take(&mut batch.open) {
            let waiter = batch.waiters[nth as usize];
            for_each_remnant(rules, waiter, due, Points::EMPTY, &mut |left| {
                let taken = on_board - left.len();
                let child = match (children[taken], ban) {
                    (None, _) => Worth::LOST,
                    (Some((_, table)), Some(ban)) => table.bans.side(1).get(step.after, ban, left),
                    (Some((grid, _)), None) => {
                        let slot = grid.index.slot(Men {
                            mover: left,
                            waiter: step.after,
                        });
                        if taken == due {
                            return batch.list(nth, slot);
                        }
                        grid.slots.at(slot)
                    }
                };
                batch.add(step, nth, self.backups.before(child, true));
            });
        }
        if let Some((grid, _)) = children[due] {
            batch.read(step, grid.slots, &self.backups, true);
        }
    }

    /// Weighs a `step` that takes one man.
    #[inline(always)]
    fn weigh_capture(&self, step: Step, batch: &mut Batch) {
        let Some((grid, table)) = self.children[MoveKind::of(step.play) as usize][1] else {
            for nth in std::mem::take(&mut batch.open) {
                batch.add(step, nth, self.backups.before(Worth::LOST, true));
            }
            return;
        };
        let children = if let Some(ban) = ban_after(step) {
            let side = table.bans.side(1);
            let slice = &Slice::new(side, &side.spoiled, step.after, ban);
            batch.list_captures(
                #[inline(always)]
                |waiter| {
                    let key = slice.key(waiter);
                    #[inline(always)]
                    move |victim| slice.slot_of(key ^ slice.bit(victim))
                },
            );
            slice.slots
        } else {
            if let Some(best) = &self.captures[MoveKind::of(step.play) as usize] {
                batch.read_best_capture(step, best, &self.backups);
            }
            batch.list_captures(
                #[inline(always)]
                |waiter| {
                    #[inline(always)]
                    move |victim| {
                        grid.index.slot(Men {
                            mover: waiter - victim,
                            waiter: step.after,
                        })
                    }
                },
            );
            grid.slots
        };
        batch.read(step, children, &self.backups, true);
    }

    /// Leaves in `batch` what the captures and placements among the `steps` are worth.
    #[inline(always)]
    fn weigh(&self, steps: &[Step], batch: &mut Batch) {
        for &step in steps {
            if step.mills > 0 {
                batch.open_for(step, |victims| !victims.is_empty());
                if self.takes_several(step) {
                    self.weigh_several(step, batch);
                } else {
                    self.weigh_capture(step, batch);
                }
            }
            if step.play.from.is_none()
                && let Some((grid, _)) = self.children[MoveKind::Place as usize][0]
            {
                batch.open_for(step, |victims| (step.mills == 0) | victims.is_empty());
                batch.list_quiet(step, grid.index);
                batch.read(step, grid.slots, &self.backups, true);
            }
        }
    }

    /// Adds to `found` the special positions of `formation`. Its bans get the next of `slots`.
    #[inline(always)]
    fn formation<'s>(
        &self,
        formation: &Formation,
        seeds: &Grid,
        slots: &mut impl Iterator<Item = (usize, &'s mut u8)>,
        batch: &mut Batch,
        found: &mut Found,
    ) {
        let mover = formation.men;
        let swings = if self.has_bans {
            formation.swings()
        } else {
            &[]
        };
        if swings.is_empty() && self.id.set.rules.double_mills() == DoubleMills::One {
            return;
        }
        let steps = steps(self.id, mover, swings);
        let special = steps
            .iter()
            .filter(|&&step| step.swing.is_some() || self.takes_several(step));
        let targets: Points = special.map(|step| step.play.to).collect();
        if targets.is_empty() {
            return;
        }
        batch.begin(self.id, mover, targets, swings.len());
        self.weigh(&steps, batch);

        batch.for_each_ban(swings, |worth| {
            let (slot, score) = slots.next().expect("each ban has a slot");
            *score = worth.score.0;
            found.spoiled_bans.add_if(worth.is_spoiled_at(0), slot);
        });
        let index = seeds.index();
        let own: Vec<usize> = batch
            .waiters
            .iter()
            .map(|&waiter| index.slot(Men { mover, waiter }))
            .collect();
        let swept: Vec<u8> = own.iter().map(|&slot| seeds.bytes()[slot]).collect();
        for (nth, (&waiter, swept)) in batch.waiters.iter().zip(swept).enumerate() {
            let men = Men { mover, waiter };
            let seed = batch.best(nth, swings.len(), None);
            if seed.score != Score(swept) {
                index.for_each_copy(men, |slot| found.seeds.push((slot as u32, seed.score)));
            }
            if seed.is_spoiled_at(0) {
                index.for_each_copy(men, |slot| found.spoiled_seeds.add(slot));
            }
        }
    }
}

/// Gives each special position among the `seeds` of the table `id` what its captures and placements
/// are worth. They lead to the `inputs`.
pub fn revalue_seeds(
    cpu: Cpu,
    memory: &dyn Memory,
    id: TableId,
    seeds: &mut Grid,
    Inputs {
        tables,
        mut captures,
    }: Inputs,
) -> Result<Revalued, SolveError> {
    let child = |kind: MoveKind, captures| {
        let material = kind.after_taking(id.material, captures)?;
        let (_, table) = tables.iter().find(|(input, _)| *input == material)?;
        Some((table.timed(), &**table))
    };
    let best_captures = |kind: MoveKind| {
        let grid = captures[kind as usize].take()?;
        let (smaller, _) = child(kind, 1)?;
        // These scores lack the ply of the move itself.
        let parents = SlowParents::new(id, &grid, 1);
        smaller.with_spoiled(|spoiled| parents.add_captures(spoiled));
        let doubtful = parents.into_set();
        Some(Swept { grid, doubtful })
    };
    let mut bans = SideBans::blank(memory, id, 0)?;
    let seeder = Seeder {
        id,
        backups: Backups::new(id),
        children: KINDS.map(|kind| from_fn(|captures| child(kind, captures))),
        captures: KINDS.map(best_captures),
        has_bans: bans.is_some(),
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
    let round_len = families.len().div_ceil(ROUNDS);
    for round in families.chunks_mut(round_len) {
        let swept = &*seeds;
        let in_round = cores::map(round, |family| {
            let mut found = Found::default();
            let mut batch = Batch::default();
            let mut slots = (family.start..).zip(family.slots.iter_mut());
            for formation in family.formations {
                kernel!(cpu, |_simd| seeder
                    .formation(formation, swept, &mut slots, &mut batch, &mut found));
            }
            found
        });
        let (_, slots) = seeds.parts();
        for found in in_round {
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

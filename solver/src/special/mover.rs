//! The positions in which the mover is banned: each is worth the best of his other moves.
//!
//! His captures and placements are weighed with the table's [seeds](super::seeds), and his slides
//! once the table that they lead to is finished.

use super::bans::SideBans;
use super::batch::{Batch, steps};
use super::worth::{Backups, Gathered, TimedGrid, Worth};
use crate::clock::SlotSet;
use merels_tables::bans::Family;
use merels_tables::formations::Formation;
use merels_tables::simd::Cpu;
use merels_tables::{Score, TableId, cores, kernel};

/// Leaves in `batch` what the slides of `formation` are worth that capture nothing.
#[inline(always)]
fn weigh_slides(
    id: TableId,
    formation: &Formation,
    children: TimedGrid,
    backups: &Backups,
    batch: &mut Batch,
) {
    let swings = formation.swings();
    let targets = swings.iter().map(|swing| swing.to).collect();
    batch.begin(id, formation.men, targets, swings.len());
    let may_be_idle = batch.victims.iter().any(|victims| victims.is_empty());
    for step in steps(id, formation.men, swings) {
        if step.play.from.is_none() || (step.mills > 0 && !may_be_idle) {
            continue;
        }
        batch.open_for(step, |victims| (step.mills == 0) | victims.is_empty());
        batch.list_quiet(step, children.index);
        batch.read(step, children.slots, backups, false);
    }
}

/// Takes the slides into `children` that capture nothing into the mover's `bans`. Gives the slots
/// that are spoiled at clock 1.
pub fn add_slides(cpu: Cpu, id: TableId, bans: &mut SideBans, children: TimedGrid) -> SlotSet {
    let backups = Backups::new(id);
    let spoiled_before = &bans.spoiled;
    let in_family = |family: Family| {
        let mut batch = Batch::default();
        let mut at_once = Gathered::default();
        let mut late = Gathered::default();
        let mut slot = family.start;
        for formation in family
            .formations
            .iter()
            .filter(|formation| !formation.swings().is_empty())
        {
            kernel!(cpu, |_simd| weigh_slides(
                id, formation, children, &backups, &mut batch
            ));
            batch.for_each_ban(formation.swings(), |slides| {
                let score = &mut family.slots[slot - family.start];
                let worth = slides.or(Worth::in_slot(Score(*score), slot, [spoiled_before; 3]));
                *score = worth.score.0;
                at_once.add_if(worth.is_spoiled_at(0), slot);
                late.add_if(worth.is_spoiled_at(1), slot);
                slot += 1;
            });
        }
        (at_once, late)
    };
    let spoiled = cores::map(bans.index.split(&mut bans.scores), in_family);
    let (at_once, late): (Vec<_>, Vec<_>) = spoiled.into_iter().unzip();
    bans.spoiled = Gathered::into_set(at_once);
    Gathered::into_set(late)
}

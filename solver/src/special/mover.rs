//! The positions in which the mover is banned: each is worth the best of his other moves.
//!
//! His captures and placements are weighed with the table's [seeds](super::seeds), and his slides
//! once the table that they lead to is finished. A ban forbids no quiet slide, so one sweep gives
//! the best of those, unless the clock may spoil it.

use super::bans::SideBans;
use super::position_of;
use super::worth::{Backups, Gathered, Swept, TimedGrid, Worth};
use crate::clock::{SlotSet, SlowParents};
use crate::error::SolveError;
use crate::grids::Memory;
use crate::induction::Induction;
use merels_rules::{FromMills, Points, Swing};
use merels_tables::bans::Family;
use merels_tables::formations::choices;
use merels_tables::graph::MoveKind;
use merels_tables::simd::Cpu;
use merels_tables::{Men, Score, TableId, cores, kernel};

/// Weighs the slides of one table that capture nothing.
struct Slider<'a> {
    id: TableId,
    children: TimedGrid<'a>,
    backups: Backups,
    best: Swept,
    /// Whether a mill may find no man to take. The sweep does not know such slides.
    has_idle_mills: bool,
}

impl Slider<'_> {
    /// What the slides of `men` are worth, one by one. `ban` is not among them.
    #[inline(always)]
    fn by_rules(&self, men: Men, ban: Swing) -> Worth {
        let mut worst = Worth::WON;
        position_of(self.id, men).for_each_move(
            #[inline(always)]
            |legal| {
                if let Some(from) = legal.from
                    && legal.capture.is_none()
                    && !ban.is_made_by(legal)
                {
                    let child = Men {
                        mover: men.waiter,
                        waiter: (men.mover - from) | legal.to,
                    };
                    worst = worst.and(self.children.slots.at(self.children.index.slot(child)));
                }
            },
        );
        self.backups.before(worst, false)
    }

    /// Tells `visit` what the slides are worth in each position of the block in which the men
    /// `mover` are under this `ban`.
    #[inline(always)]
    fn block(&self, mover: Points, ban: Swing, mut visit: impl FnMut(Worth)) {
        let rules = self.id.set.rules;
        let free = rules.board().points() - mover - ban.to;
        let waiters = Vec::from_iter(choices(free, self.id.material.men()[1]));
        let mut slots = vec![0; waiters.len()];
        for (slot, &waiter) in slots.iter_mut().zip(&waiters) {
            *slot = self.best.index().slot(Men { mover, waiter }) as u32;
        }
        self.best.prefetch(slots.iter().copied());
        for (waiter, slot) in waiters.into_iter().zip(slots) {
            let is_idle = self.has_idle_mills && rules.capturable(waiter).is_empty();
            visit(match self.best.get(slot as usize) {
                Some(worth) if !is_idle => worth,
                _ => self.by_rules(Men { mover, waiter }, ban),
            });
        }
    }
}

/// Takes the slides into `children` that capture nothing into the mover's `bans`. Gives the slots
/// that are spoiled at clock 1.
pub fn add_slides(
    cpu: Cpu,
    memory: &dyn Memory,
    id: TableId,
    bans: &mut SideBans,
    children: TimedGrid,
) -> Result<SlotSet, SolveError> {
    let grid = Induction::of_quiet_slides(cpu, memory, id, children.grid)?;
    // A ban is met at clock 1 too, which is one more ply to allow for.
    let parents = SlowParents::new(id, &grid, 1);
    let child = MoveKind::Slide.after(id.material);
    children.with_spoiled(|spoiled| parents.add(child, spoiled));
    let doubtful = parents.into_set();
    let slider = Slider {
        id,
        children,
        backups: Backups::new(id),
        best: Swept { grid, doubtful },
        has_idle_mills: id.set.rules.from_mills() == FromMills::Never || child.men()[0] == 0,
    };

    let spoiled_before = &bans.spoiled;
    let in_family = |family: Family| {
        let mut at_once = Gathered::default();
        let mut late = Gathered::default();
        let mut slots = (family.start..).zip(family.slots);
        for formation in family.formations {
            for &ban in formation.swings() {
                kernel!(cpu, |_simd| slider.block(
                    formation.men,
                    ban,
                    #[inline(always)]
                    |slides| {
                        let (slot, score) = slots.next().expect("each ban has a slot");
                        let exits = Worth::in_slot(Score(*score), slot, [spoiled_before; 3]);
                        let worth = slides.or(exits);
                        *score = worth.score.0;
                        at_once.add_if(worth.is_spoiled_at(0), slot);
                        late.add_if(worth.is_spoiled_at(1), slot);
                    }
                ));
            }
        }
        (at_once, late)
    };
    let spoiled = cores::map(bans.index.split(&mut bans.scores), in_family);
    let (at_once, late): (Vec<_>, Vec<_>) = spoiled.into_iter().unzip();
    bans.spoiled = Gathered::into_set(at_once);
    Ok(Gathered::into_set(late))
}

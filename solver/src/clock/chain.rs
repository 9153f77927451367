//! Counts the plies to the next capture in a unit with cycles.
//!
//! The losses of one table wait only for the wins of its twin, and those only for these losses. So
//! a pair has two *chains*, which are counted one after the other:
//!
//! ```text
//!     an open win closes    when SOME slide leads to a loss that the last ply has closed
//!     an open loss closes   when NO slide leads to an open win any more
//! ```

use super::depths::Depths;
use super::exits::{Exits, LOSSES, WINS};
use super::side::{Closed, Side, positions};
use super::slot_set::SlotSet;
use crate::error::SolveError;
use crate::grids::Memory;
use crate::idle::{IdleMill, IdleMills};
use crate::movement::{Balance, Batch, Retrograde, sweep_cost};
use crate::sweep::{Action, Source};
use merels_tables::bits::{self, Bits};
use merels_tables::graph::MoveKind;
use merels_tables::{Depth, Grid, GridIndex, Material, Men, Score, TableId, Value};

/// One side of a chain, with what has been found of it.
struct Link<'a> {
    side: Side<'a>,
    /// Its open positions that have moves into [idle mills](crate::idle), which no step sees.
    idle: Vec<IdleMill>,
    depths: Depths,
    /// Where a ban may ask for them: the positions that are still open before each of the clock's
    /// last two plies.
    open_late: Vec<SlotSet>,
}

impl<'a> Link<'a> {
    fn new(
        settings: &Retrograde,
        (material, grid): (Material, &'a Grid),
        children: &GridIndex,
        open: Bits,
    ) -> Self {
        let rules = settings.set.rules;
        let action = Action::of(MoveKind::Slide, rules, material);
        let index = grid.index();
        let side = Side {
            cpu: settings.cpu,
            index,
            action,
            batches: Batch::all(action, index, children),
            open,
        };
        let IdleMills(idle) = IdleMills::find(rules, material, MoveKind::Slide, children);
        Self {
            side,
            idle,
            depths: Depths::default(),
            open_late: Vec::new(),
        }
    }

    fn is_open(&self, slot: usize) -> bool {
        bits::is_set(self.side.open.bytes(), slot)
    }

    /// Forgets the positions with idle mills that have been closed.
    fn prune(&mut self) {
        let Side { index, open, .. } = &self.side;
        self.idle
            .retain(|mill| bits::is_set(open.bytes(), index.slot(mill.parent)));
    }

    /// Notes that the `closed` positions have this `value`. Gives them listed if they are `few` or
    /// fewer, and else flagged, or `None` if there are none.
    fn note(
        &mut self,
        memory: &dyn Memory,
        value: Value,
        closed: Closed,
        few: usize,
    ) -> Result<Option<Closed>, SolveError> {
        let Some(first) = self.side.first(&closed) else {
            return Ok(None);
        };
        let counts = self.side.count(&closed);
        self.depths.tally.insert(value, (positions(&counts), first));
        let are_few = counts.iter().map(|&(_, count)| count).sum::<usize>() <= few;
        Ok(Some(match closed {
            Closed::Flagged(flagged) if are_few => Closed::Listed(self.side.list(&flagged)),
            Closed::Listed(listed) if !are_few => Closed::Flagged(self.side.flag(memory, &listed)?),
            closed => closed,
        }))
    }

    /// The most children that are cheaper to take back to this side one by one than by a sweep.
    fn few_children(&self, balance: Balance) -> usize {
        sweep_cost(self.side.action, self.side.index.layout().size()) / balance.countdown
    }
}

struct Chain<'a> {
    memory: &'a dyn Memory,
    losers: Link<'a>,
    winners: Link<'a>,
}

impl Chain<'_> {
    /// Closes the losses that the `last` wins have left without an escape. Without a list of those,
    /// it looks at all.
    fn close_losses(
        &mut self,
        last: Option<Closed>,
        is_first: bool,
    ) -> Result<Option<Closed>, SolveError> {
        let Self {
            memory,
            losers,
            winners,
        } = self;
        let wins = &winners.side;
        if last.is_none() && !is_first {
            return Ok(None);
        }
        // The steps would close these too early, so they are hidden meanwhile.
        losers.prune();
        let index = losers.side.index;
        for mill in &losers.idle {
            index.for_each_copy(mill.parent, |slot| {
                bits::clear(losers.side.open.bytes_mut(), slot)
            });
        }
        let mut closed = if let Some(Closed::Listed(listed)) = &last {
            losers.side.unmove(listed, Some(wins))
        } else {
            drop(last);
            losers
                .side
                .sweep(*memory, Source::flags(wins.index, &wins.open), false)?
        };

        let mut trapped = Vec::new();
        for mill in &losers.idle {
            let has_idle_escape = mill
                .children
                .iter()
                .any(|&slot| winners.is_open(slot as usize));
            if has_idle_escape || wins.is_escape_for(losers.side.action, mill.parent) {
                index.for_each_copy(mill.parent, |slot| {
                    bits::set(losers.side.open.bytes_mut(), slot)
                });
            } else {
                trapped.push(mill.parent);
            }
        }
        losers.side.close_also(&trapped, &mut closed);
        Ok(Some(closed))
    }

    /// The open wins that have an idle mill into a closed loss.
    fn idle_wins(&mut self) -> Vec<Men> {
        self.winners.prune();
        let wins = |mill: &&IdleMill| {
            mill.children
                .iter()
                .any(|&slot| !self.losers.is_open(slot as usize))
        };
        self.winners
            .idle
            .iter()
            .filter(wins)
            .map(|mill| mill.parent)
            .collect()
    }

    /// Closes the wins that have a slide to the `last` losses, and those that are `idle`.
    fn close_wins(&mut self, last: &Closed, mut idle: Vec<Men>) -> Result<Closed, SolveError> {
        let wins = &mut self.winners.side;
        let mut closed = match last {
            Closed::Listed(listed) => wins.unmove(listed, None),
            Closed::Flagged(flagged) => wins.sweep(
                self.memory,
                Source::flags(self.losers.side.index, flagged),
                true,
            )?,
        };
        idle.retain(|&men| bits::is_set(wins.open.bytes(), wins.index.slot(men)));
        wins.close_also(&idle, &mut closed);
        Ok(closed)
    }

    /// Counts up to the clock's limit in the table `id`. `at_once` flags the wins in one ply.
    fn count(
        &mut self,
        settings: &Retrograde,
        id: TableId,
        at_once: Bits,
        reached: &dyn Fn() -> Result<(), SolveError>,
    ) -> Result<(), SolveError> {
        let near = id.near();
        let limit = id.clock_plies() as u8;
        let has_bans = (0..2).any(|side| id.set.graph().has_bans(id.material, side));
        let few_losses = self.winners.few_children(settings.balance);
        let few_wins = self.losers.few_children(settings.balance);
        let mut at_once = Some(at_once);
        let mut last_wins = None;
        let mut last_losses: Option<Closed> = None;
        for plies in 1..=limit {
            reached()?;
            if has_bans && plies + 1 >= limit {
                for link in [&mut self.losers, &mut self.winners] {
                    link.open_late
                        .push(SlotSet::of_flags(link.side.open.bytes()));
                }
            }
            let idle_wins = self.idle_wins();
            let losses = self.close_losses(last_wins.take(), plies == 1)?;
            let wins = if let Some(at_once) = at_once.take() {
                let open = self.winners.side.open.bytes_mut();
                open.iter_mut()
                    .zip(at_once.bytes())
                    .for_each(|(open, closed)| *open &= !closed);
                Some(Closed::Flagged(at_once))
            } else {
                last_losses
                    .as_ref()
                    .map(|last| self.close_wins(last, idle_wins))
                    .transpose()?
            };
            self.keep_if_far(last_losses.take(), plies - 1, near);

            let depth = Depth::new(plies.into());
            if let Some(closed) = losses {
                last_losses =
                    self.losers
                        .note(self.memory, Value::Loss(depth), closed, few_losses)?;
            }
            if let Some(closed) = wins {
                last_wins = self
                    .winners
                    .note(self.memory, Value::Win(depth), closed, few_wins)?;
            }
            if last_losses.is_none() && last_wins.is_none() {
                break;
            }
        }
        self.keep_if_far(last_losses, limit, near);
        Ok(())
    }

    /// Keeps the `losses` in so many `plies` for the clock table, unless it leaves them out.
    fn keep_if_far(&mut self, losses: Option<Closed>, plies: u8, near: u8) {
        let listed = match losses {
            Some(Closed::Listed(listed)) if plies > near => listed,
            Some(Closed::Flagged(flagged)) if plies > near => self.losers.side.list(&flagged),
            _ => return,
        };
        // A loss by depth to capture counts its plies down from 255.
        self.losers.depths.far_losses.push((Score(!plies), listed));
    }
}

/// What the clock makes of a table with cycles, or of its wins or its losses alone.
pub struct Counted {
    pub spoiled: SlotSet,
    /// The slots that are spoiled at the clocks 1 and 2. That is known only in a unit with bans.
    pub spoiled_later: [SlotSet; 2],
    pub depths: Depths,
}

impl Counted {
    /// What `link` has found. It has not looked at the `saved` slots, which are spoiled too.
    fn of(link: Link, saved: &SlotSet) -> Self {
        let spoiled = SlotSet::of_flags(link.side.open.bytes()).union(saved);
        // A count that has ended early has left no more open late than at its end.
        let before =
            |ply: usize| spoiled.union(link.open_late.get(ply).unwrap_or(&SlotSet::default()));
        Self {
            spoiled_later: [before(1), before(0)],
            spoiled,
            depths: Depths {
                batches: link.side.batches,
                ..link.depths
            },
        }
    }

    fn join(self, wins: Self) -> Self {
        let later = |clock: usize| self.spoiled_later[clock].union(&wins.spoiled_later[clock]);
        Self {
            spoiled: self.spoiled.union(&wins.spoiled),
            spoiled_later: [later(0), later(1)],
            depths: self.depths.join(wins.depths),
        }
    }
}

/// What the clock makes of each of the `tables` of a unit, which are solved by depth to
/// end and have these `exits`. `reached` is called at each ply.
pub fn count_down(
    settings: &Retrograde,
    memory: &dyn Memory,
    tables: &[(Material, &Grid)],
    exits: Vec<Exits>,
    reached: &dyn Fn() -> Result<(), SolveError>,
) -> Result<Vec<Counted>, SolveError> {
    let cpu = settings.cpu;
    let (winning, drawing): (Vec<_>, Vec<_>) = exits
        .into_iter()
        .map(|exits| (exits.winning, exits.drawing))
        .unzip();
    let mut of_losses = Vec::new();
    let mut of_wins = Vec::new();
    for (nth, mut at_once) in winning.into_iter().enumerate() {
        let twin = tables.len() - 1 - nth;
        let (_, winners) = tables[nth];
        let (material, losers) = tables[twin];

        // A blockade ends the count as a capture does.
        let mut open_wins = memory.bits(winners.index())?;
        let mut ending = memory.bits(winners.index())?;
        let in_one = Score::WIN_IN_ONE.0..=Score::WIN_IN_ONE.0;
        let both = [(&mut open_wins, WINS), (&mut ending, in_one)];
        Bits::flag_both(cpu, winners.bytes(), both);
        for (at_once, ending) in at_once.bytes_mut().iter_mut().zip(ending.bytes()) {
            *at_once |= ending;
        }
        drop(ending);

        let mut open_losses = memory.bits(losers.index())?;
        open_losses.flag(cpu, losers.bytes(), LOSSES);
        let saved = drawing[twin].filter(&|slot| bits::is_set(open_losses.bytes(), slot));
        saved.for_each(|slot| bits::clear(open_losses.bytes_mut(), slot));

        let mut chain = Chain {
            memory,
            losers: Link::new(settings, tables[twin], winners.index(), open_losses),
            winners: Link::new(settings, tables[nth], losers.index(), open_wins),
        };
        for mill in &mut chain.winners.idle {
            mill.children
                .retain(|&slot| chain.losers.is_open(slot as usize));
        }
        chain.count(settings, settings.set.table(material), at_once, reached)?;

        of_losses.push(Counted::of(chain.losers, &saved));
        of_wins.push(Counted::of(chain.winners, &SlotSet::default()));
    }
    let both = of_losses.into_iter().rev().zip(of_wins);
    Ok(both.map(|(losses, wins)| losses.join(wins)).collect())
}

//! Retrograde analysis of a table and its twin, whose slides lead to each other.
//!
//! Play can go round in circles here, so no order of positions lets each be judged after its
//! children. Retrograde analysis takes them in the order of their *depth* instead, outward from the
//! ends of the game:
//!
//! ```text
//!    depth     0            1              2               3
//!            lost  <----   won   <====   lost   <----    won    <====  ...
//!
//!      <----  a position wins if SOME move leads to a loss of the last depth
//!      <====  a position loses if EVERY move leads to a win, and the slowest is of the last depth
//! ```
//!
//! What is never reached is a draw: neither side can force anything there.
//!
//! Captures and placements leave the two tables for finished ones, so what they are worth is known
//! from the start. That is a position's *seed*, and it stands in for all those moves: a win that a
//! quiet move may yet beat, a draw that rules out a loss, or a loss that *falls due* at its depth.
//! A position without such moves is seeded as lost in 0. A quiet move that does not yet lead to a
//! win for the other side is an *escape*. A loss that falls due while there are escapes becomes a
//! [`code`], and is lost as soon as the last is cut off. So a position needs one byte in all:
//!
//! ```text
//!      1 ......... 111 | 112 ... 127 | 128  | 129 ... 143 | 144 ......... 255
//!      wins, fast to   |   escapes   | draw |   escapes   |  losses, slow to
//!      slow            |             |      |             |  fast
//! ```
//!
//! The positions that one depth decides are its *frontier*. A large one is flagged and
//! [swept](crate::sweep) to its parents, a whole table at a time ([`dense`]). From a small one each
//! move is *unmade* on its own ([`sparse`]). The rare depths beyond those scores are the [`tail`].

mod agenda;
mod balance;
mod dense;
mod frontier;
mod marks;
mod member;
mod rings;
mod routes;
mod sparse;
mod step;
mod suspects;
mod tail;
mod unmove;
mod waiting;

use crate::code;
use crate::error::SolveError;
use crate::grids::Memory;
use crate::idle::IdleMills;
use crate::induction::Induced;
use crate::sweep::Action;
use agenda::Agenda;
use balance::Gauge;
pub use balance::{Balance, sweep_cost};
use frontier::Frontier;
pub use frontier::Listed;
use marks::Marks;
use member::Member;
use merels_tables::graph::MoveKind;
use merels_tables::simd::Cpu;
use merels_tables::values::Values;
use merels_tables::{Depth, GridIndex, Material, Metric, Score, TableSet};
pub use rings::first_lanes;
pub use routes::{Batch, Room};
use step::{Pass, Step};
pub use suspects::{for_each_child_by, for_each_quiet_child, free_men};
use tail::Tail;

/// The settings of a retrograde analysis. Only tests change `balance` and `last_loss`.
pub struct Retrograde {
    pub cpu: Cpu,
    pub set: TableSet,
    pub balance: Balance,
    /// The slowest loss with a score of its own, which is the one that the [`tail`] uses again.
    pub last_loss: Score,
}

impl Retrograde {
    pub fn new(cpu: Cpu, set: TableSet) -> Self {
        Self {
            cpu,
            set,
            balance: Balance::MEASURED,
            last_loss: code::LAST_LOSS,
        }
    }

    /// Finishes one or two tables, which hold their seeds. `reached` is called with each depth.
    pub fn solve(
        &self,
        memory: &dyn Memory,
        seeded: Vec<(Material, Induced)>,
        reached: &dyn Fn(usize) -> Result<(), SolveError>,
    ) -> Result<Vec<Values>, SolveError> {
        let metric = self.set.metric;
        let first = seeded[0].0;
        let mut tables = self.open(seeded);
        let mut marks = Marks::new(memory, &tables)?;
        // The plies of the slowest loss that has a score of its own.
        let last = 2 * usize::from(!self.last_loss.0);
        let mut plies = if metric == Metric::ToEnd {
            last - 2
        } else {
            self.set.table(first).clock_plies()
        };
        for plies in 0..=plies {
            reached(plies)?;
            self.deepen(&mut tables, Step::at(plies as u16, metric), &mut marks);
        }
        // The tail: each round takes two more depths, with the same two scores.
        let goes_on =
            |table: &Member| table.tail.has_seeds() || table.last.iter().any(|found| found.len > 0);
        while metric == Metric::ToEnd && tables.iter().any(goes_on) {
            for steps in [last - 1, last].map(|plies| Step::at(plies as u16, metric)) {
                plies += 1;
                reached(plies)?;
                let depth = Depth::new(plies as u16);
                let step = match steps[0].or(steps[1]) {
                    Some(step) if depth <= Depth::MOST => step,
                    _ => return Err(SolveError::Overflow(first)),
                };
                for table in &mut tables {
                    table.sow(depth, step);
                }
                self.deepen(&mut tables, steps, &mut marks);
                for table in &mut tables {
                    table.reap(depth, step);
                }
            }
            for table in &mut tables {
                table.tail.end_round(&mut table.grid);
            }
            marks.forget();
        }
        Ok(tables
            .into_iter()
            .map(|table| table.close(self.cpu))
            .collect())
    }

    /// Takes the `steps` of one depth in each table.
    fn deepen(&self, tables: &mut [Member], steps: [Option<Step>; 2], marks: &mut Marks) {
        let parents = 0..tables.len();
        let mut take = |parent: usize, step: Option<Step>| match step {
            Some(step) => self.step(tables, parent, step, marks),
            None => Frontier::default(),
        };
        let found: Vec<[Frontier; 2]> = parents
            .map(|parent| steps.map(|step| take(parent, step)))
            .collect();
        for (table, found) in tables.iter_mut().zip(found) {
            if steps[0].is_some() {
                table.gauge.wins_before = found[0].len;
            }
            table.last = found;
        }
    }

    /// Gets the seeded tables ready for the first step.
    fn open(&self, seeded: Vec<(Material, Induced)>) -> Vec<Member> {
        let indexes: Vec<_> = seeded
            .iter()
            .map(|(_, seeds)| seeds.values.index().clone())
            .collect();
        // The children of each table are in the other one, or in itself if it has no twin.
        let children = indexes.iter().rev();
        seeded
            .into_iter()
            .zip(children)
            .map(|((material, seeds), children)| self.member(material, seeds, children))
            .collect()
    }

    fn member(&self, material: Material, seeds: Induced, children: &GridIndex) -> Member {
        let rules = self.set.rules;
        let mut grid = seeds.values;
        let may_have_slow = seeds.has_slow || self.last_loss != code::LAST_LOSS;
        let slow = if self.set.metric == Metric::ToEnd && may_have_slow {
            grid.slots_with(!self.last_loss.0..=self.last_loss.0)
        } else {
            Vec::new()
        };
        let tail = Tail::hold(&mut grid, slow.into_iter().map(|(slot, _)| slot));
        let action = Action::of(MoveKind::Slide, rules, material);
        let idle_mills = IdleMills::find(rules, material, MoveKind::Slide, children);
        let waiting = waiting::hold(idle_mills, &mut grid);
        let batches = Batch::all(action, grid.index(), children);
        let agendas = [Agenda::of_wins(&batches), Agenda::of_losses(&batches)];
        let gauge = Gauge::new(self.balance, material, action, grid.bytes().len());
        Member {
            grid,
            action,
            batches,
            agendas,
            waiting,
            tail,
            last: Default::default(),
            gauge,
        }
    }

    /// Takes one step in `tables[parent]`, and gives the positions that now have its score.
    fn step(
        &self,
        tables: &mut [Member],
        parent: usize,
        step: Step,
        marks: &mut Marks,
    ) -> Frontier {
        let twin = tables.len() - 1 - parent;
        // The children of a win are losses, and those of a loss are wins.
        let child_kind = 1 - step.kind();
        let children = std::mem::take(&mut tables[twin].last[child_kind]);
        if children.len > 0 {
            member::release_waiting(tables, parent, step);
        } else if !tables[parent].agendas[step.kind()].is_due(step.score()) {
            return Frontier::default();
        }
        let mut dense_step = |tables: &mut [Member], pass| Frontier {
            len: dense::step(self.cpu, marks, tables, parent, step, pass),
            batches: None,
        };
        if let Some(pass) = tables[parent].gauge.choose(step, children.len) {
            return dense_step(tables, pass);
        }

        let children = if children.len == 0 {
            None
        } else if children.batches.is_some() {
            children.batches
        } else {
            Some(sparse::list(
                self.cpu,
                &mut tables[twin],
                child_kind,
                step.child(),
            ))
        };
        let quotas = tables[parent].gauge.quotas();
        let [mut found, suspects] = sparse::step(
            self.cpu,
            &mut tables[parent],
            step,
            children.as_deref(),
            quotas,
        );
        let Some(listed) = suspects.batches else {
            // The suspects were too many to list, so free the lists and let a sweep settle them.
            drop((children, found));
            return dense_step(tables, Pass::FlagSuspects);
        };
        if suspects.len > 0 {
            suspects::count(self.cpu, tables, parent, step, &listed, &mut found);
        }
        found
    }
}

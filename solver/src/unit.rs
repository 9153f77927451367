//! Solves one unit: its seeds, its slides, its clock, and then its bans.

use crate::clock::{Children, Counted, Depths, Exits, SlotSet, count_down};
use crate::error::SolveError;
use crate::grids::Memory;
use crate::induction::{Induced, Induction};
use crate::movement::Retrograde;
use crate::solved::{Fetch, Solved};
use crate::special::{self, Bans, SideBans, TimedGrid};
use merels_rules::SwingBack;
use merels_tables::simd::Cpu;
use merels_tables::values::Values;
use merels_tables::{Material, TableId};
use std::sync::Arc;

/// The depth at which the retrograde analysis of a pair has done about half its work.
const HALFWAY_PLIES: usize = 25;

/// The share of a unit's work that is done when its depths to the end are known.
const BEFORE_CLOCK: f64 = 0.7;

/// A table that has just been solved.
pub struct Fresh {
    pub table: Solved,
    /// For its clock table, if it has one and its mover may slide.
    pub depths: Option<Depths>,
}

/// Is told the share of a unit that is done, and may stop it.
pub type Report<'a> = dyn Fn(f64) -> Result<(), SolveError> + 'a;

/// A table with the moves that lead to finished tables.
struct Seeded {
    induced: Induced,
    /// If the clock is settled, and the mover may slide.
    exits: Option<Exits>,
    basis: Basis,
}

/// What the seeds of a table leave for its bans.
struct Basis {
    id: TableId,
    children: Children,
    of_mover: Option<SideBans>,
}

fn seed(
    settings: &Retrograde,
    memory: &dyn Memory,
    id: TableId,
    fetch: &mut Fetch,
) -> Result<Seeded, SolveError> {
    let TableId { set, material } = id;
    let mut table = Induction::of_restarts(settings.cpu, memory, set, material, fetch)?;
    let exits = match table.grid() {
        Some(seeds) if set.has_clock_tables() && set.graph().has_slides(material) => {
            Some(Exits::of(settings.cpu, memory, id, seeds, &table.children)?)
        }
        _ => None,
    };
    if !set.graph().has_cycles(material) {
        table.add_slides(fetch)?;
    }
    let basis = Basis {
        id,
        children: std::mem::take(&mut table.children),
        of_mover: table.bans.take(),
    };
    Ok(Seeded {
        induced: table.finish()?,
        exits,
        basis,
    })
}

fn without_clock(values: Values) -> Fresh {
    Fresh {
        table: values.into(),
        depths: None,
    }
}

/// Finishes a table without cycles, but for its bans.
fn finish_alone(
    settings: &Retrograde,
    values: Values,
    exits: Option<Exits>,
    basis: &Basis,
) -> Fresh {
    let id = basis.id;
    if !id.set.has_clock_tables() {
        return without_clock(values);
    }
    let spoiled = basis.children.spoil(id, &values);
    let exits = exits.filter(|_| id.set.graph().is_stored(id.material));
    Fresh {
        depths: exits.map(|exits| Depths::before_placement(id, &values, &exits, &spoiled)),
        table: Solved::under_clock(settings.cpu, id.set, values, spoiled),
    }
}

/// Gives the finished `tables` of a unit their bans. `late` has, for each table with cycles, the
/// slots that the clocks 1 and 2 spoil.
fn add_bans(
    cpu: Cpu,
    memory: &dyn Memory,
    tables: &mut [Fresh],
    mut bases: Vec<Basis>,
    late: &[[SlotSet; 2]],
) -> Result<(), SolveError> {
    let twin_of = |nth: usize| tables.len() - 1 - nth;
    let mut late_bans = Vec::new();
    for (nth, basis) in bases.iter_mut().enumerate().take(late.len()) {
        let twin = &tables[twin_of(nth)].table;
        let [at_one, at_two] = &late[twin_of(nth)];
        let children = TimedGrid::new(&twin.values, [&twin.spoilage.spoiled, at_one, at_two]);
        let of_mover = basis.of_mover.as_mut();
        let add_slides = |bans| special::add_slides(cpu, memory, basis.id, bans, children);
        late_bans.push(of_mover.map(add_slides).transpose()?);
    }
    let mut others = Vec::new();
    for (nth, basis) in bases.iter().enumerate() {
        let late = late_bans.get(twin_of(nth)).and_then(Option::as_ref);
        let twin = bases[twin_of(nth)].of_mover.as_ref().zip(late);
        let own = tables[nth].table.timed();
        let of_mover = basis.of_mover.as_ref();
        others.push(special::finish_bans(
            cpu,
            memory,
            basis.id,
            own,
            of_mover,
            &basis.children,
            twin,
        )?);
    }
    for ((fresh, basis), (of_waiter, of_both)) in tables.iter_mut().zip(bases).zip(others) {
        let bans = Bans {
            sides: [basis.of_mover, of_waiter],
            of_both,
        };
        let is_deep = !fresh.table.values.deep().is_empty() || bans.has_deep_scores();
        if is_deep && basis.id.set.rules.swing_back() == SwingBack::Banned {
            return Err(SolveError::TooDeepForBans(basis.id.material));
        }
        fresh.table.bans = Arc::new(bans);
    }
    Ok(())
}

/// Solves the one or two tables of `unit`, from those that `fetch` gives.
pub fn solve(
    settings: &Retrograde,
    memory: &dyn Memory,
    unit: &[Material],
    fetch: &mut Fetch,
    report: &Report,
) -> Result<Vec<Fresh>, SolveError> {
    let set = settings.set;
    let id = set.table(unit[0]);
    let first = seed(settings, memory, id, fetch)?;
    let mut bases = vec![first.basis];
    if !set.graph().has_cycles(id.material) {
        let mut tables = vec![finish_alone(
            settings,
            first.induced.values,
            first.exits,
            &bases[0],
        )];
        add_bans(settings.cpu, memory, &mut tables, bases, &[])?;
        return Ok(tables);
    }

    let mut exits = Vec::from_iter(first.exits);
    let mut seeds = vec![];
    if let Some(&twin) = unit.get(1) {
        let Induced { values, has_slow } = first.induced;
        let parked = memory.park(id, values)?;
        let second = seed(settings, memory, set.table(twin), fetch)?;
        exits.extend(second.exits);
        bases.push(second.basis);
        let values = parked()?;
        seeds.push((id.material, Induced { values, has_slow }));
        seeds.push((twin, second.induced));
    } else {
        seeds.push((id.material, first.induced));
    }
    for basis in &mut bases {
        basis.children.keep_only_bans();
    }
    let reached = |plies| report(BEFORE_CLOCK * plies as f64 / (plies + HALFWAY_PLIES) as f64);
    let solved = settings.solve(memory, seeds, &reached)?;

    let mut tables = Vec::new();
    let mut late = Vec::new();
    if set.has_clock_tables() {
        let grids: Vec<_> = unit
            .iter()
            .copied()
            .zip(solved.iter().map(|values| &**values))
            .collect();
        let counted = count_down(settings, memory, &grids, exits, &|| report(BEFORE_CLOCK))?;
        for (
            values,
            Counted {
                spoiled,
                spoiled_later,
                depths,
            },
        ) in solved.into_iter().zip(counted)
        {
            tables.push(Fresh {
                table: Solved::under_clock(settings.cpu, set, values, spoiled),
                depths: Some(depths),
            });
            late.push(spoiled_later);
        }
    } else {
        tables.extend(solved.into_iter().map(without_clock));
        late.resize_with(tables.len(), Default::default);
    }
    add_bans(settings.cpu, memory, &mut tables, bases, &late)?;
    Ok(tables)
}

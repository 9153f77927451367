//! Solves one unit: its seeds, its slides, and then its clock.

use crate::clock::{Children, Depths, Exits, Spoilage, count_down};
use crate::error::SolveError;
use crate::grids::Memory;
use crate::induction::{Induced, Induction};
use crate::movement::Retrograde;
use crate::solved::{Fetch, Solved};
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
    children: Children,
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
    let children = std::mem::take(&mut table.children);
    Ok(Seeded {
        induced: table.finish()?,
        exits,
        children,
    })
}

fn without_clock(values: Values) -> Fresh {
    Fresh {
        table: values.into(),
        depths: None,
    }
}

/// Finishes a table without cycles.
fn finish_alone(settings: &Retrograde, id: TableId, seeded: Seeded) -> Fresh {
    let values = seeded.induced.values;
    if !id.set.has_clock_tables() {
        return without_clock(values);
    }
    let spoilage = Arc::new(Spoilage::above(settings.cpu, id, &values, &seeded.children));
    let exits = seeded
        .exits
        .filter(|_| id.set.graph().is_stored(id.material));
    let depths =
        exits.map(|exits| Depths::before_placement(id, &values, &exits, &spoilage.spoiled));
    Fresh {
        table: Solved { values, spoilage },
        depths,
    }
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
    if !set.graph().has_cycles(id.material) {
        return Ok(vec![finish_alone(settings, id, first)]);
    }

    let mut exits = Vec::from_iter(first.exits);
    let mut seeds = vec![];
    if let Some(&twin) = unit.get(1) {
        let Induced { values, has_slow } = first.induced;
        let parked = memory.park(id, values)?;
        let second = seed(settings, memory, set.table(twin), fetch)?;
        exits.extend(second.exits);
        seeds.push((
            id.material,
            Induced {
                values: parked()?,
                has_slow,
            },
        ));
        seeds.push((twin, second.induced));
    } else {
        seeds.push((id.material, first.induced));
    }
    let reached = |plies| report(BEFORE_CLOCK * plies as f64 / (plies + HALFWAY_PLIES) as f64);
    let solved = settings.solve(memory, seeds, &reached)?;
    if !set.has_clock_tables() {
        return Ok(solved.into_iter().map(without_clock).collect());
    }

    let tables: Vec<_> = unit
        .iter()
        .copied()
        .zip(solved.iter().map(|values| &**values))
        .collect();
    let counted = count_down(settings, memory, &tables, exits, &|| report(BEFORE_CLOCK))?;
    let finish = |(values, (spoiled, depths)): (Values, _)| {
        let spoilage = Arc::new(Spoilage::new(settings.cpu, set, &values, spoiled));
        Fresh {
            table: Solved { values, spoilage },
            depths: Some(depths),
        }
    };
    Ok(solved.into_iter().zip(counted).map(finish).collect())
}

//! What one task takes in time and in memory, from its method and the sizes of its tables.

use crate::special::are_special;
use merels_tables::bans::BanIndex;
use merels_tables::graph::MoveKind;
use merels_tables::{GridIndex, Material, TableSet};

// The nanoseconds that each kind of work takes for one slot of a grid, on one core of the machine
// in `docs/performance.md`.
const RETROGRADE: f64 = 13.0;
const INDUCTION: f64 = 1.8;
const CODING: f64 = 1.8;
const RESTORING: f64 = 9.0;
const CLOCK: f64 = 7.0;
// The same for each position with a ban, and for each slot of a table with double mills.
const BANNED: f64 = 300.0;
const DOUBLE_MILLS: f64 = 20.0;

const SHORT_CLOCK_PLIES: usize = 40;

/// The nanoseconds to write one slot to a scratch file and read it back.
pub const SPILLING: f64 = 2.0;

/// A scratch file, in percent of its grid. Most are smaller.
pub const SCRATCH_PERCENT: u64 = 45;

/// How a task makes its tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Solves a table together with its twin.
    Retrograde,
    /// Solves a table without cycles.
    Induction,
    /// Gets every depth of a finished table back from the stored files.
    Restore,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cost {
    /// On one core.
    pub seconds: f64,
    /// The most bytes that its grids take at once, the inputs that it is reading
    /// included.
    pub memory: usize,
    /// The same if it is [cramped](crate::grids::Memory::is_cramped).
    pub least_memory: usize,
}

/// Whether the solve settles a clock that many results are too slow for.
pub fn has_short_clock(set: TableSet) -> bool {
    set.has_clock_tables() && set.shortest_clock_plies() <= SHORT_CLOCK_PLIES
}

/// The bytes of a table's grid.
pub fn slots(set: TableSet, material: Material) -> usize {
    GridIndex::new(set.rules.board(), material.men())
        .layout()
        .size()
}

/// About how many positions with a ban are kept beside a table's grid. Each takes a byte.
pub fn bans(set: TableSet, material: Material) -> usize {
    let men = material.men();
    let sides = (0..2).filter(|&side| set.graph().has_bans(material, side));
    sides
        .map(|side| BanIndex::rough_size(set.rules.board(), men[side], men[1 - side]))
        .sum()
}

/// What the moves out of a unit take for one of its tables.
struct Seeding {
    nanoseconds: f64,
    memory: usize,
    least_memory: usize,
}

fn seeding(set: TableSet, method: Method, material: Material) -> Seeding {
    let own = slots(set, material);
    let mut cost = Seeding {
        nanoseconds: 0.0,
        memory: own,
        least_memory: own,
    };
    for (nth, kind) in set.graph().kinds(material).enumerate() {
        // The grid of captures is as large as the table of quiet children. The smaller table is
        // dropped before those are fetched, and only placements read both in one sweep.
        let children = slots(set, kind.after(material));
        let smaller = kind
            .after_taking(material, 1)
            .map_or(0, |smaller| slots(set, smaller));
        let made_so_far = if nth == 0 { 0 } else { own };
        let capturing = children + smaller + made_so_far;
        let least = capturing.max(children + own);
        let at_once = if kind == MoveKind::Place {
            2 * children + own
        } else {
            0
        };
        cost.least_memory = cost.least_memory.max(least);
        cost.memory = cost.memory.max(least).max(at_once);
        let sweeps = if kind == MoveKind::Slide && method != Method::Retrograde {
            2
        } else {
            1
        };
        cost.nanoseconds += INDUCTION * (sweeps * own + children) as f64 / 2.0;
    }
    let graph = set.graph();
    if are_special(set.table(material)) {
        // Its special positions read all of its inputs at once, so those are kept.
        let inputs = graph
            .successors(material)
            .filter(|input| !graph.unit(material).contains(input));
        let kept: usize = inputs.map(|input| slots(set, input)).sum();
        let captures: usize = graph
            .kinds(material)
            .map(|kind| slots(set, kind.after(material)))
            .sum();
        cost.least_memory = cost.least_memory.max(own + kept + captures);
        cost.memory = cost.memory.max(cost.least_memory);
    }
    if graph.has_double_captures(material) {
        cost.nanoseconds += DOUBLE_MILLS * own as f64;
    }
    cost.nanoseconds += BANNED * bans(set, material) as f64;
    cost
}

impl Cost {
    /// The cost of making `outputs` by `method`.
    pub fn of(set: TableSet, method: Method, outputs: &[Material]) -> Self {
        let graph = set.graph();
        let has_clock = set.has_clock_tables();
        let mut cost = Self {
            seconds: 0.0,
            memory: 0,
            least_memory: 0,
        };
        let mut held = 0;
        let mut exits = 0;
        let mut largest = 0;
        for &material in outputs {
            let own = slots(set, material);
            if has_clock && graph.has_slides(material) {
                exits += own / 8;
            }
            let seeding = seeding(set, method, material);
            cost.memory = cost.memory.max(held + exits + seeding.memory);
            cost.least_memory = cost.least_memory.max(exits + seeding.least_memory);
            let finishing = match method {
                Method::Restore => RESTORING,
                Method::Retrograde if has_clock => RETROGRADE + CODING + CLOCK,
                Method::Retrograde => RETROGRADE + CODING,
                Method::Induction if graph.is_stored(material) => 2.0 * CODING,
                Method::Induction => 0.0,
            };
            cost.seconds += (seeding.nanoseconds + finishing * own as f64) / 1e9;
            held += own;
            largest = largest.max(own);
        }

        // Retrograde analysis has a set of flags for each table and one more, and the clock has
        // three.
        let flags = (outputs.len() + 1).max(if has_clock { 3 } else { 0 }) * largest / 8;
        let working = if method == Method::Retrograde {
            flags
        } else {
            0
        };
        cost.least_memory = cost.least_memory.max(held + exits + working);
        // A clock table is written from a grid of its own, for which the others make way if need
        // be.
        let clock_table = if has_clock { largest } else { 0 };
        if method == Method::Restore {
            cost.least_memory = cost.least_memory.max(held + clock_table);
        }
        cost.memory = cost.memory.max(cost.least_memory).max(held + clock_table);
        // Its own bans and those of its inputs stay until the end.
        let tables = outputs.iter().copied().chain(graph.inputs(outputs[0]));
        let with_bans: usize = tables.map(|table| bans(set, table)).sum();
        if outputs.iter().any(|&table| graph.has_bans(table, 0)) {
            // The slides of a banned mover are swept into a grid of their own.
            let children = slots(set, MoveKind::Slide.after(outputs[0]));
            let is_alone = !graph.has_cycles(outputs[0]);
            let sweeping = held + largest + if is_alone { children } else { 0 };
            cost.least_memory = cost.least_memory.max(sweeping);
            cost.memory = cost.memory.max(sweeping);
        }
        cost.memory += with_bans;
        cost.least_memory += with_bans;
        cost
    }
}

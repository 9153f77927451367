//! What one task takes in time and in memory, from its method and the sizes of its tables.

use merels_tables::graph::MoveKind;
use merels_tables::{GridIndex, Material, TableSet};

// The nanoseconds that each kind of work takes for one slot of a grid, on one core of the machine
// in `docs/performance.md`.
const RETROGRADE: f64 = 10.2;
const INDUCTION: f64 = 2.4;
const CODING: f64 = 1.8;
const RESTORING: f64 = 9.0;
/// What a unit takes for its clock tables, as a share of what it takes by depth to end.
const CLOCK_SHARE: f64 = 0.9;
/// The nanoseconds to write one slot to a scratch file and read it back.
pub const SPILLING: f64 = 3.0;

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
    /// The most bytes that its grids and lists take at once, the inputs that it is reading
    /// included.
    pub memory: usize,
}

/// The bytes of a table's grid.
pub fn slots(set: TableSet, material: Material) -> usize {
    GridIndex::new(set.rules.board(), material.men())
        .layout()
        .size()
}

impl Cost {
    /// The cost of making `outputs` by `method`.
    pub fn of(set: TableSet, method: Method, outputs: &[Material]) -> Self {
        let graph = set.graph();
        let slots = |material| slots(set, material);
        let mut held = 0;
        let mut largest = 0;
        let mut most = 0;
        let mut nanoseconds = 0.0;
        for &material in outputs {
            let own = slots(material);
            for (nth, kind) in graph.kinds(material).enumerate() {
                // The grid of captures is as large as the table of quiet children. The smaller
                // table is dropped before the quiet children are fetched.
                let children = slots(kind.after(material));
                let smaller = kind.after_capture(material).map_or(0, slots);
                let quiet = if method == Method::Retrograde && kind == MoveKind::Slide {
                    0
                } else {
                    children
                };
                let made_so_far = if nth == 0 { 0 } else { own };
                let capturing = children + smaller + made_so_far;
                let sweeping = children + quiet + own;
                most = most.max(held + capturing.max(sweeping));
                nanoseconds += INDUCTION * (own + children) as f64 / 2.0;
            }
            let finishing = match method {
                Method::Restore => RESTORING,
                Method::Retrograde => RETROGRADE + CODING,
                Method::Induction if graph.is_stored(material) => 2.0 * CODING,
                Method::Induction => 0.0,
            };
            nanoseconds += finishing * own as f64;
            held += own;
            largest = largest.max(own);
        }
        // A pair also has a mark for each slot of its larger table, and lists of up to a tenth of
        // its size.
        let marks = if method == Method::Retrograde {
            largest + held / 10
        } else {
            0
        };
        Self {
            seconds: nanoseconds / 1e9,
            memory: most.max(held + marks),
        }
    }

    /// The cost of the same `outputs` by depth to capture. To write its clock table, each in turn
    /// is in memory beside its grid by depth to end.
    pub fn for_clock(self, set: TableSet, outputs: &[Material]) -> Self {
        let sizes = || outputs.iter().map(|&output| slots(set, output));
        let side_by_side = sizes().sum::<usize>() + sizes().max().unwrap_or(0);
        Self {
            seconds: CLOCK_SHARE * self.seconds,
            memory: self.memory.max(side_by_side),
        }
    }
}

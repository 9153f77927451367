//! The steps of a solve, and which of them a folder still needs.
//!
//! A solve by depth to end settles the clock too. Each unit is solved again by depth to capture,
//! and its clock tables are written from the two results. Within such a solve, a table by depth to
//! capture stands for its clock table.

use super::cost::{Cost, Method};
use crate::error::SolveError;
use crate::grids::Memory;
use crate::induction::{Moves, induce};
use crate::movement::Retrograde;
use crate::simd::Simd;
use merels_tables::{Material, Metric, TableId, TableSet, values::Values};
use std::{borrow::Borrow, collections::BTreeSet, fmt};

/// One step of a solve: it solves a unit, or restores a table.
#[derive(Clone, Debug)]
pub struct Task {
    pub method: Method,
    /// The set of its outputs and inputs.
    pub set: TableSet,
    /// Whether its outputs become clock tables.
    pub settles_clock: bool,
    pub outputs: Vec<Material>,
    /// The tables that its outputs' moves lead to.
    pub inputs: Vec<Material>,
    /// The outputs whose values by depth to end it needs too, for their clock tables.
    compared: Vec<Material>,
    /// The tables whose files it reads.
    files: Vec<Material>,
    pub cost: Cost,
}

impl Task {
    /// Solves the unit of `first`.
    fn solving(set: TableSet, first: Material) -> Self {
        let graph = set.graph();
        let outputs = graph.unit(first);
        let method = if graph.has_cycles(first) {
            Method::Retrograde
        } else {
            Method::Induction
        };
        Self {
            method,
            set,
            settles_clock: false,
            cost: Cost::of(set, method, &outputs),
            outputs,
            inputs: graph.inputs(first),
            compared: Vec::new(),
            files: Vec::new(),
        }
    }

    /// Solves the same unit by depth to capture, for its clock tables.
    fn for_clock(&self) -> Self {
        let set = TableSet {
            metric: Metric::ToCapture,
            ..self.set
        };
        let stored = self
            .outputs
            .iter()
            .copied()
            .filter(|&output| set.graph().is_stored(output));
        let cost = self.cost.for_clock(set, &self.outputs);
        Self {
            set,
            settles_clock: true,
            compared: stored.collect(),
            cost,
            ..self.clone()
        }
    }

    /// Gets one of its outputs back from the files.
    fn restoring(&self, material: Material) -> Self {
        let graph = self.set.graph();
        let mut task = Self {
            method: Method::Restore,
            cost: Cost::of(self.set, Method::Restore, &[material]),
            outputs: vec![material],
            inputs: Vec::new(),
            compared: Vec::new(),
            files: Vec::new(),
            ..*self
        };
        if self.settles_clock {
            task.compared.push(material);
            task.cost = task.cost.for_clock(self.set, &[material]);
        } else if graph.has_cycles(material) {
            // The twin need not be awaited. If its file were not whole, both tables would be solved
            // again.
            task.files.extend(
                graph
                    .successors(material)
                    .filter(|file| !self.outputs.contains(file)),
            );
        }
        task
    }

    /// All tasks of a solve from nothing, each after those that it needs.
    pub fn all(set: TableSet, up_to: Option<usize>) -> impl Iterator<Item = Self> {
        let is_wanted = move |&first: &Material| {
            up_to.is_none_or(|most| set.graph().up_to(first).is_some_and(|men| men <= most))
        };
        set.graph()
            .units()
            .into_iter()
            .filter(is_wanted)
            .flat_map(move |first| {
                let task = Self::solving(set, first);
                let clock_task = set.has_clock_tables().then(|| task.for_clock());
                [task].into_iter().chain(clock_task)
            })
    }

    /// The tables that it makes.
    pub fn made(&self) -> impl Iterator<Item = TableId> {
        self.outputs.iter().map(|&output| self.set.table(output))
    }

    /// The tables of which it needs the grids.
    pub fn read(&self) -> impl Iterator<Item = TableId> {
        let to_end = self
            .compared
            .iter()
            .map(|&output| self.set.table(output).in_metric(Metric::ToEnd));
        self.inputs
            .iter()
            .map(|&input| self.set.table(input))
            .chain(to_end)
    }

    /// The tables that must be finished before it can begin.
    pub fn awaited(&self) -> impl Iterator<Item = TableId> {
        self.read()
            .chain(self.files.iter().map(|&file| self.set.table(file)))
    }

    /// The tasks of `all` that must run to make the `missing` files, given the tables that are
    /// `in_scratch`.
    pub fn needed(
        all: Vec<Self>,
        missing: &BTreeSet<TableId>,
        in_scratch: impl Fn(TableId) -> bool,
    ) -> Vec<Self> {
        let mut wanted = BTreeSet::new();
        let mut tasks = Vec::new();
        // Going backward, `wanted` has the grids that later tasks read when their maker is met.
        for mut task in all.into_iter().rev() {
            let set = task.set;
            let lacking: Vec<TableId> = task
                .made()
                .filter(|&id| wanted.contains(&id) && !in_scratch(id))
                .collect();
            let has_no_file = |id: &TableId| !set.graph().is_stored(id.material);
            let must_solve =
                task.made().any(|id| missing.contains(&id)) || lacking.iter().any(has_no_file);
            let steps = if must_solve {
                task.compared
                    .retain(|&output| missing.contains(&set.table(output)));
                vec![task]
            } else {
                lacking
                    .iter()
                    .map(|id| task.restoring(id.material))
                    .collect()
            };
            wanted.extend(steps.iter().flat_map(Self::read));
            tasks.extend(steps);
        }
        tasks.reverse();
        tasks
    }

    /// Solves its outputs from the inputs that `fetch` gives. `reached` is called with each depth
    /// of a retrograde analysis.
    pub fn solve<S: Simd, G: Borrow<Values>>(
        &self,
        simd: S,
        memory: &dyn Memory,
        mut fetch: impl FnMut(Material) -> Result<G, SolveError>,
        reached: impl Fn(usize) -> Result<(), SolveError>,
    ) -> Result<Vec<Values>, SolveError> {
        let seed = |&material| {
            let moves = Moves::LeavingTheUnit;
            induce(simd, memory, self.set, material, moves, &mut fetch)
        };
        let seeds: Vec<_> = self.outputs.iter().map(seed).collect::<Result<_, _>>()?;
        if self.method == Method::Induction {
            return Ok(seeds.into_iter().map(|seeds| seeds.values).collect());
        }
        let seeded = self.outputs.iter().copied().zip(seeds).collect();
        Retrograde::new(simd, self.set).solve(memory, seeded, reached)
    }
}

impl fmt::Display for Task {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let stage = match self.method {
            Method::Restore => "reading",
            _ if self.settles_clock => "clock",
            Method::Retrograde => "movement",
            Method::Induction => "placement",
        };
        write!(f, "{stage} {}", self.outputs[0])
    }
}

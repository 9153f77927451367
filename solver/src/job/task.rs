//! The steps of a solve, and which of them a folder still needs.

use super::cost::{Cost, Method};
use merels_tables::{Material, Metric, TableId, TableSet};
use std::{collections::BTreeSet, fmt};

/// One step of a solve: it solves a unit and settles its clock, or restores a table.
#[derive(Clone, Debug)]
pub struct Task {
    pub method: Method,
    /// The set of its outputs and inputs.
    pub set: TableSet,
    pub outputs: Vec<Material>,
    /// The tables that its outputs' moves lead to.
    pub inputs: Vec<Material>,
    /// The tables whose files it reads.
    sources: Vec<Material>,
    pub cost: Cost,
}

/// What stands for the clock table of `id` among the files of a solve, if it has one.
pub fn clock_table(id: TableId) -> Option<TableId> {
    id.set
        .has_clock_tables()
        .then(|| id.in_metric(Metric::ToCapture))
}

/// Whether the table `id` has positions with a ban. No file has those, so the table cannot be
/// restored. Instead it has a scratch file from when it is finished until the solve is.
pub fn has_bans(id: TableId) -> bool {
    (0..2).any(|side| id.set.graph().has_bans(id.material, side))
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
            cost: Cost::of(set, method, &outputs),
            outputs,
            inputs: graph.inputs(first),
            sources: Vec::new(),
        }
    }

    /// Gets one of its outputs back from the files.
    fn restoring(&self, material: Material) -> Self {
        let graph = self.set.graph();
        let mut sources = Vec::new();
        if graph.has_cycles(material) {
            // The twin need not be awaited. If its file were not whole, both tables would be solved
            // again.
            sources.extend(
                graph
                    .successors(material)
                    .filter(|source| !self.outputs.contains(source)),
            );
        }
        Self {
            method: Method::Restore,
            set: self.set,
            cost: Cost::of(self.set, Method::Restore, &[material]),
            outputs: vec![material],
            inputs: Vec::new(),
            sources,
        }
    }

    /// All tasks of a solve from nothing, each after those that it needs.
    pub fn all(set: TableSet, up_to: Option<usize>) -> impl Iterator<Item = Self> {
        let is_wanted = move |&first: &Material| {
            up_to.is_none_or(|most| set.graph().up_to(first).is_some_and(|men| men <= most))
        };
        let units = set.graph().units().into_iter().filter(is_wanted);
        units.map(move |first| Self::solving(set, first))
    }

    /// The tables that it makes.
    pub fn made(&self) -> impl Iterator<Item = TableId> {
        self.outputs.iter().map(|&output| self.set.table(output))
    }

    /// The files of those: each one that is stored, and its [`clock_table`].
    pub fn files(&self) -> impl Iterator<Item = TableId> {
        let stored = self
            .made()
            .filter(|id| self.set.graph().is_stored(id.material));
        stored.flat_map(|id| [id].into_iter().chain(clock_table(id)))
    }

    /// The tables of which it needs the grids.
    pub fn read(&self) -> impl Iterator<Item = TableId> {
        self.inputs.iter().map(|&input| self.set.table(input))
    }

    /// The tables that must be finished before it can begin.
    pub fn awaited(&self) -> impl Iterator<Item = TableId> {
        self.read()
            .chain(self.sources.iter().map(|&source| self.set.table(source)))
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
        for task in all.into_iter().rev() {
            let set = task.set;
            let lacking: Vec<TableId> = task
                .made()
                .filter(|&id| wanted.contains(&id) && !in_scratch(id))
                .collect();
            let is_beyond_files =
                |&id: &TableId| !set.graph().is_stored(id.material) || has_bans(id);
            let must_solve =
                task.files().any(|id| missing.contains(&id)) || lacking.iter().any(is_beyond_files);
            let steps = if must_solve {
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
}

impl fmt::Display for Task {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let stage = match self.method {
            Method::Restore => "reading",
            Method::Retrograde => "movement",
            Method::Induction => "placement",
        };
        write!(f, "{stage} {}", self.outputs[0])
    }
}

//! The steps of a solve, and which of them a folder still needs.

use crate::SolveError;
use crate::induction::{Moves, induce};
use crate::movement::Retrograde;
use crate::simd::Simd;
use merels_tables::graph::Graph;
use merels_tables::{Grid, Material, TableSet};
use std::{borrow::Borrow, collections::BTreeSet, fmt};

/// How a task comes by its tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Solves a table together with its twin.
    Retrograde,
    /// Solves a table without cycles.
    Induction,
    /// Gets every depth of a finished table back from the stored files.
    Restore,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Task {
    pub method: Method,
    pub outputs: Vec<Material>,
    /// The tables of which it needs every depth.
    pub inputs: Vec<Material>,
}

impl Task {
    /// All tasks of a solve from nothing, each after those that it needs.
    pub fn all(graph: Graph, up_to: Option<usize>) -> Vec<Self> {
        let is_wanted = |&first: &Material| up_to.is_none_or(|most| graph.up_to(first).is_some_and(|men| men <= most));
        let task = |first| Self {
            method: if graph.has_cycles(first) { Method::Retrograde } else { Method::Induction },
            outputs: graph.unit(first),
            inputs: graph.inputs(first),
        };
        graph.units().into_iter().filter(is_wanted).map(task).collect()
    }

    /// Those of `all` that must run to make the `missing` files, given what is `in_scratch`.
    pub fn needed(
        all: Vec<Self>,
        graph: Graph,
        missing: &BTreeSet<Material>,
        in_scratch: impl Fn(Material) -> bool,
    ) -> Vec<Self> {
        let (mut wanted, mut tasks) = (BTreeSet::new(), Vec::new());
        for task in all.into_iter().rev() {
            let lacking = task.outputs.iter().copied().filter(|output| wanted.contains(output) && !in_scratch(*output));
            let lacking: Vec<Material> = lacking.collect();
            if task.outputs.iter().any(|m| missing.contains(m)) || lacking.iter().any(|&m| !graph.is_stored(m)) {
                wanted.extend(task.inputs.iter().copied());
                tasks.push(task);
            } else {
                let restore = |material| Self { method: Method::Restore, outputs: vec![material], inputs: Vec::new() };
                tasks.extend(lacking.into_iter().map(restore));
            }
        }
        tasks.reverse();
        tasks
    }

    /// Solves its outputs from the inputs that `fetch` gives. `reached` hears of each depth of a retrograde analysis.
    pub fn solve<S: Simd, G: Borrow<Grid>>(
        &self,
        simd: S,
        set: TableSet,
        mut fetch: impl FnMut(Material) -> Result<G, SolveError>,
        reached: impl Fn(usize) -> Result<(), SolveError>,
    ) -> Result<Vec<Grid>, SolveError> {
        let seed = |&material| induce(simd, set, material, Moves::LeavingTheUnit, &mut fetch);
        let seeds: Vec<Grid> = self.outputs.iter().map(seed).collect::<Result<_, _>>()?;
        if self.method == Method::Induction {
            return Ok(seeds);
        }
        Retrograde::new(simd, set).solve(self.outputs.iter().copied().zip(seeds).collect(), reached)
    }
}

impl fmt::Display for Task {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let stage = match self.method {
            Method::Retrograde => "movement",
            Method::Induction => "placement",
            Method::Restore => "reading",
        };
        write!(f, "{stage} {}", self.outputs[0])
    }
}

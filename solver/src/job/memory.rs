//! A solve that touches no disk.
//!
//! It is meant for tables that are too small to keep all cores busy, so all tasks that are ready run side by side.

use super::task::Task;
use crate::SolveError;
use crate::simd::Simd;
use merels_tables::{Grid, Material, TableSet, encode};
use rayon::prelude::*;
use std::collections::BTreeMap;

/// Runs `tasks`, and gives the file of each table that is stored.
pub fn solve<S: Simd>(simd: S, set: TableSet, mut tasks: Vec<Task>) -> Result<Vec<Vec<u8>>, SolveError> {
    let (mut grids, mut files, mut unwritten) = (BTreeMap::<Material, Grid>::new(), Vec::new(), Vec::new());
    while !(tasks.is_empty() && unwritten.is_empty()) {
        let is_ready = |task: &mut Task| task.inputs.iter().all(|input| grids.contains_key(input));
        let ready: Vec<Task> = tasks.extract_if(.., is_ready).collect();
        let solve = |task: &Task| task.solve(simd, set, |input| Ok(&grids[&input]), |_| Ok(()));
        let write = |material: &Material| encode(set.table(*material), &grids[material]).concat();
        let (solved, ()) = rayon::join(
            || ready.par_iter().with_max_len(1).map(solve).collect::<Result<Vec<_>, _>>(),
            || files.par_extend(unwritten.par_iter().with_max_len(1).map(write)),
        );
        grids.retain(|material, _| tasks.iter().any(|task| task.inputs.contains(material)));
        let outputs = || ready.iter().flat_map(|task| task.outputs.iter().copied());
        grids.extend(outputs().zip(solved?.into_iter().flatten()));
        unwritten = outputs().filter(|&material| set.graph().is_stored(material)).collect();
    }
    Ok(files)
}

//! Runs the tasks of a solve one after another, and moves their tables to and from the folder.

use super::folder::Folder;
use super::forecast::work;
use super::task::{Method, Task};
use super::{Progress, Written};
use crate::SolveError;
use crate::restore::restore;
use crate::simd::{Simd, with_best};
use merels_tables::{Grid, Material, TableSet, encode};
use std::collections::{BTreeMap, BTreeSet};

/// The depth by which a pair has had about half its work.
const HALFWAY_PLIES: usize = 25;

pub struct Run<'a> {
    pub set: TableSet,
    pub tasks: &'a [Task],
    /// The tables whose files are to be written.
    pub missing: &'a BTreeSet<Material>,
    pub folder: &'a mut Folder,
    pub progress: &'a dyn Progress,
}

/// By table: the place of the last task that reads it.
pub fn last_readers(tasks: &[Task]) -> BTreeMap<Material, usize> {
    tasks.iter().enumerate().flat_map(|(nth, task)| task.inputs.iter().map(move |&input| (input, nth))).collect()
}

impl Run<'_> {
    /// Runs all tasks, with the best instructions that the processor has unless `portable`.
    pub fn finish(mut self, portable: bool) -> Result<(), SolveError> {
        // Within the pool, a loop that is too short to share runs at once, and wakes no thread.
        let result = rayon::scope(|_| with_best!(portable, |simd| self.all(simd)));
        // However it ended, the finished tables are seen to their place.
        self.folder.store().and(result)
    }

    fn all<S: Simd>(&mut self, simd: S) -> Result<(), SolveError> {
        let (progress, last_reader) = (self.progress, last_readers(self.tasks));
        let (total, mut done) = (self.tasks.iter().map(|task| work(self.set, task)).sum::<f64>(), 0.0);
        // The table that the last task made and the next one needs.
        let mut in_hand: Option<(Material, Grid)> = None;
        for (nth, task) in self.tasks.iter().enumerate() {
            let (name, share) = (task.to_string(), work(self.set, task));
            let report = |part: f64| {
                progress.working(&name, (done + part * share) / total);
                if progress.is_cancelled() { Err(SolveError::Cancelled) } else { Ok(()) }
            };
            report(0.0)?;
            let grids = if task.method == Method::Restore {
                vec![restore(simd, self.folder.store()?, self.set.table(task.outputs[0]))?]
            } else {
                let fetch = |input| match in_hand.take_if(|(held, _)| *held == input) {
                    Some((_, grid)) => Ok(grid),
                    None => self.folder.fetch(input),
                };
                task.solve(simd, self.set, fetch, |plies| report(0.8 * plies as f64 / (plies + HALFWAY_PLIES) as f64))?
            };
            for (material, grid) in task.outputs.iter().copied().zip(grids) {
                self.put_away(material, &grid, last_reader.contains_key(&material))?;
                // A pair has no room for a table in hand while it reads another.
                if self
                    .tasks
                    .get(nth + 1)
                    .is_some_and(|next| next.method == Method::Induction && next.inputs[..].first() == Some(&material))
                {
                    in_hand = Some((material, grid));
                }
            }
            let mut used_up = task.inputs.iter().copied().filter(|input| last_reader[input] == nth);
            used_up.try_for_each(|input| self.folder.discard(input))?;
            done += share;
        }
        Ok(())
    }

    fn put_away(&mut self, material: Material, grid: &Grid, is_read: bool) -> Result<(), SolveError> {
        let mut written = Written { material, table_bytes: 0, scratch_bytes: 0 };
        if is_read {
            written.scratch_bytes = self.folder.keep(material, grid)?;
        }
        if self.missing.contains(&material) {
            let parts = encode(self.set.table(material), grid);
            written.table_bytes = parts.iter().map(|part| part.len() as u64).sum();
            self.folder.publish(material, parts)?;
        }
        self.progress.wrote(&written);
        Ok(())
    }
}

//! Runs the tasks of a solve, and moves their tables to and from a shelf.

use super::forecast::work;
use super::task::Task;
use super::{Progress, Written};
use crate::SolveError;
use crate::induction::{captures, step_back, uniform};
use crate::movement::Retrograde;
use crate::restore::restore;
use crate::simd::{Simd, with_best};
use crate::sweep::Source;
use merels_rules::Board;
use merels_tables::{Grid, Material, Score, Store, TableSet, encode};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// The depth by which a pair has had about half its work.
const HALFWAY_PLIES: usize = 25;

/// Where tables go: a folder, or memory.
pub trait Shelf: Send {
    /// The finished tables.
    fn store(&mut self) -> Result<&Store, SolveError>;
    /// Takes the parts of a finished table's file.
    fn publish(&mut self, material: Material, parts: Vec<Vec<u8>>) -> Result<(), SolveError>;
    /// Keeps every depth of a table for later tasks, and says how many bytes of disk that takes.
    fn keep(&mut self, material: Material, grid: &Arc<Grid>) -> Result<u64, SolveError>;
    fn fetch(&self, material: Material) -> Result<Arc<Grid>, SolveError>;
    fn discard(&mut self, material: Material) -> Result<(), SolveError>;
}

pub struct Run<'a> {
    pub set: TableSet,
    pub tasks: &'a [Task],
    /// The tables whose files are to be written.
    pub missing: &'a BTreeSet<Material>,
    pub shelf: &'a mut dyn Shelf,
    pub progress: &'a dyn Progress,
    /// The table that the last task made and the next one needs.
    pub in_hand: Option<(Material, Arc<Grid>)>,
}

/// By table: the place of the last task that reads it.
pub fn last_readers(tasks: &[Task]) -> BTreeMap<Material, usize> {
    tasks.iter().enumerate().flat_map(|(nth, task)| task.inputs().into_iter().map(move |input| (input, nth))).collect()
}

impl Run<'_> {
    /// Runs all tasks, with the best instructions that the processor has unless `portable`.
    pub fn finish(mut self, portable: bool) -> Result<(), SolveError> {
        // Within the pool, a loop that is too short to share runs at once, and wakes no thread.
        let result = rayon::scope(|_| with_best!(portable, |simd| self.all(simd)));
        // However it ended, the finished tables are seen to their place.
        self.shelf.store().and(result)
    }

    fn all<S: Simd>(&mut self, simd: S) -> Result<(), SolveError> {
        let (board, progress, last_reader) = (self.board(), self.progress, last_readers(self.tasks));
        let (total, mut done) = (self.tasks.iter().map(|&task| work(board, task)).sum::<f64>(), 0.0);
        for (nth, &task) in self.tasks.iter().enumerate() {
            let (name, share) = (task.to_string(), work(board, task));
            let report = |part: f64| {
                progress.working(&name, (done + part * share) / total);
                if progress.is_cancelled() { Err(SolveError::Cancelled) } else { Ok(()) }
            };
            report(0.0)?;
            let grids = match task {
                Task::Pair(_) => {
                    self.pair(simd, task, |plies| report(0.8 * plies as f64 / (plies + HALFWAY_PLIES) as f64))?
                }
                Task::Placement(material) => vec![self.placement(simd, material)?],
                Task::Restore(material) => vec![restore(simd, self.shelf.store()?, self.set.table(material))?],
            };
            self.in_hand = None;
            for (material, grid) in
                task.outputs().into_iter().zip(grids).map(|(material, grid)| (material, Arc::new(grid)))
            {
                self.put_away(material, &grid, last_reader.contains_key(&material))?;
                // A pair has no room for a table in hand while it reads another.
                if matches!(self.tasks.get(nth + 1), Some(&Task::Placement(next)) if next.after_quiet() == material) {
                    self.in_hand = Some((material, grid));
                }
            }
            task.inputs()
                .into_iter()
                .filter(|input| last_reader[input] == nth)
                .try_for_each(|input| self.shelf.discard(input))?;
            done += share;
        }
        Ok(())
    }

    fn board(&self) -> Board {
        self.set.rules.board()
    }

    fn put_away(&mut self, material: Material, grid: &Arc<Grid>, is_read: bool) -> Result<(), SolveError> {
        let mut written = Written { material, table_bytes: 0, scratch_bytes: 0 };
        if is_read {
            written.scratch_bytes = self.shelf.keep(material, grid)?;
        }
        if self.missing.contains(&material) {
            let parts = encode(self.set.table(material), grid);
            written.table_bytes = parts.iter().map(|part| part.len() as u64).sum();
            self.shelf.publish(material, parts)?;
        }
        self.progress.wrote(&written);
        Ok(())
    }

    fn captures<S: Simd>(&self, simd: S, material: Material) -> Result<Grid, SolveError> {
        let smaller = material.after_capture().map(|smaller| self.shelf.fetch(smaller)).transpose()?;
        captures(simd, self.board(), material, smaller.as_deref())
    }

    fn pair<S: Simd>(
        &self,
        simd: S,
        task: Task,
        reached: impl Fn(usize) -> Result<(), SolveError>,
    ) -> Result<Vec<Grid>, SolveError> {
        let (TableSet { rules, metric }, mut seeded) = (self.set, Vec::new());
        for material in task.outputs() {
            if !material.is_stored(self.board()) {
                // The board is full.
                return Ok(vec![uniform(self.board(), material.men(), Score::DRAW)?]);
            }
            let captures = self.captures(simd, material)?;
            seeded.push((material, step_back(simd, rules, metric, material, &[Source::new(&captures, true)])?));
        }
        Retrograde::new(simd, self.set).solve(seeded, reached)
    }

    fn placement<S: Simd>(&mut self, simd: S, material: Material) -> Result<Grid, SolveError> {
        let captures = self.captures(simd, material)?;
        let quiet =
            self.in_hand.take().map_or_else(|| self.shelf.fetch(material.after_quiet()), |(_, grid)| Ok(grid))?;
        step_back(
            simd,
            self.set.rules,
            self.set.metric,
            material,
            &[Source::new(&quiet, false), Source::new(&captures, true)],
        )
    }
}

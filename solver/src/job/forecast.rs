//! What a solve will take, worked out before it starts.

use super::cost::{SCRATCH_PERCENT, SPILLING, bans, has_short_clock, slots};
use super::sizes::file_size;
use super::task::{Task, has_bans};
use merels_tables::{TableId, TableSet};
use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

/// The program itself, with its models and lists.
const BASE_BYTES: u64 = 24 << 20;
/// A thread's sheet buffers, transposes and counts.
const THREAD_BYTES: u64 = 12 << 20;
/// What the process grows by for each task. Lasker morris was seen to grow by 36 MB in its 1,300
/// tasks, and this allows for twice that.
const TASK_BYTES: u64 = 56_000;

/// The lists of positions take up to a byte for so many of the largest task's grids. The allocator
/// keeps their pages, so they count for the whole solve.
const GRID_BYTES_PER_LIST_BYTE: u64 = 12;
/// Under the ban there are so many times as many: special seeds, and the bans that the clock spoils.
const LISTS_WITH_BANS: u64 = 3;
/// Under a short clock, a table's slow and spoiled positions take a byte for so many of its grid.
const GRID_BYTES_PER_SET_BYTE: u64 = 16;

/// What a solve is expected to take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Forecast {
    /// The tables that the job has in all, clock tables included.
    pub tables: usize,
    /// How many of them are missing or damaged.
    pub to_build: usize,
    /// On the current rayon pool, if its cores are like those of `docs/performance.md`.
    pub time: Duration,
    /// The most memory at any time, in bytes.
    pub memory: u64,
    /// The memory of its largest task, in bytes. No [`Job::memory`](crate::Job::memory) makes it
    /// take less.
    pub least_memory: u64,
    /// The most disk that it adds at any time, in bytes.
    pub disk: u64,
    /// All the job's tables at the end, in bytes.
    pub size: u64,
}

/// Follows the tables from the task that makes them to their last reader, as the depot would hold
/// them.
#[derive(Default)]
struct Ledger {
    in_memory: BTreeMap<TableId, u64>,
    on_disk: BTreeMap<TableId, u64>,
    /// By table: the places of the tasks that read it, the last first.
    readers: BTreeMap<TableId, Vec<usize>>,
    /// The bytes that have gone to scratch files.
    spilled: u64,
}

impl Ledger {
    /// Moves tables to disk until `task` fits into so many `bytes`. Gives the bytes that are then
    /// in use.
    fn make_room(&mut self, task: &Task, bytes: u64) -> u64 {
        let is_cramped = task.cost.memory as u64 > bytes;
        let own = if is_cramped {
            task.cost.least_memory
        } else {
            task.cost.memory
        };
        loop {
            // The inputs are part of a task's own memory, unless it is so cramped that they must
            // wait their turn.
            let is_own = |table: &TableId| !is_cramped && task.inputs.contains(&table.material);
            let others = self.in_memory.iter().filter(|(table, _)| !is_own(table));
            let in_use = own as u64 + others.clone().map(|(_, len)| len).sum::<u64>();
            if in_use <= bytes {
                return if is_cramped { bytes } else { in_use };
            }
            let needed_latest = others.max_by_key(|(table, _)| self.readers[table].last());
            let Some((&table, &len)) = needed_latest else {
                return in_use;
            };
            self.in_memory.remove(&table);
            if !has_bans(table) {
                self.on_disk.insert(table, len * SCRATCH_PERCENT / 100);
                self.spilled += len;
            }
        }
    }

    /// Drops the tables of which `task` was the last reader, and takes in those that it has made.
    fn finish(&mut self, task: &Task) {
        for input in task.read() {
            let Some(readers) = self.readers.get_mut(&input) else {
                continue;
            };
            readers.pop();
            if readers.is_empty() {
                self.in_memory.remove(&input);
                if !has_bans(input) {
                    self.on_disk.remove(&input);
                }
            }
        }
        for output in task.made() {
            if self.readers.contains_key(&output) {
                let len = slots(output.set, output.material) as u64;
                let bans = bans(output.set, output.material) as u64;
                self.in_memory.insert(output, len + bans);
                if has_bans(output) {
                    self.on_disk
                        .insert(output, len * SCRATCH_PERCENT / 100 + bans);
                    self.spilled += len;
                }
            }
        }
    }
}

impl Forecast {
    /// How many threads of the current pool the solve must do without, to fit into so many `bytes`.
    /// That may be more than there are.
    pub fn threads_too_many(self, bytes: u64) -> usize {
        let lack = self.least_memory.saturating_sub(bytes);
        lack.div_ceil(THREAD_BYTES) as usize
    }

    /// The forecast for a solve that may take so many bytes of `memory`, and the bytes that its
    /// grids may take.
    ///
    /// `sound` has the length of each table that is there already.
    pub(super) fn new(
        set: TableSet,
        tasks: &[Task],
        missing: &BTreeSet<TableId>,
        sound: &[u64],
        memory: u64,
    ) -> (Self, usize) {
        let threads = rayon::current_num_threads();
        // A finished file is in memory until it is written.
        let file = missing
            .iter()
            .map(|&id| file_size(set, id))
            .max()
            .unwrap_or(0);
        let most = |bytes: fn(&Task) -> usize| tasks.iter().map(bytes).max().unwrap_or(0) as u64;
        let largest = most(|task| task.cost.memory);
        let least = most(|task| task.cost.least_memory);
        let with_bans = tasks.iter().flat_map(Task::made).any(has_bans);
        let lists = least / GRID_BYTES_PER_LIST_BYTE * if with_bans { LISTS_WITH_BANS } else { 1 };
        let least_overhead = BASE_BYTES
            + THREAD_BYTES * threads as u64
            + TASK_BYTES * tasks.len() as u64
            + lists
            + file;
        let sets = |grids: u64| {
            if has_short_clock(set) {
                grids / GRID_BYTES_PER_SET_BYTE
            } else {
                0
            }
        };
        // Each further task that fits beside the first has lists of its own.
        let room = memory.saturating_sub(least_overhead + least + sets(least));
        let further_tasks = (room / (least + lists).max(1)).min(u64::from(threads.ilog2()));
        let overhead = least_overhead + further_tasks * lists;
        let left = memory.saturating_sub(overhead);
        let allowed = (left - sets(left)).max(least);

        let mut ledger = Ledger::default();
        for (nth, task) in tasks.iter().enumerate().rev() {
            for input in task.read() {
                ledger.readers.entry(input).or_default().push(nth);
            }
        }
        let mut added = 0;
        let mut disk = 0;
        let mut peak = 0;
        for task in tasks {
            peak = peak.max(ledger.make_room(task, allowed));
            added += task
                .files()
                .filter(|id| missing.contains(id))
                .map(|id| file_size(set, id))
                .sum::<u64>();
            disk = disk.max(added + ledger.on_disk.values().sum::<u64>());
            ledger.finish(task);
        }
        // Beyond room for a few tasks side by side, more memory buys no time.
        let grids = allowed.min(peak + largest * threads.ilog2() as u64);
        let cores = threads.min(std::thread::available_parallelism().map_or(threads, usize::from));
        let working = tasks.iter().map(|task| task.cost.seconds).sum::<f64>();
        let spilling = ledger.spilled as f64 * SPILLING / 1e9;
        let seconds = working + spilling;
        let forecast = Self {
            tables: sound.len() + missing.len(),
            to_build: missing.len(),
            time: Duration::from_secs_f64(seconds / cores as f64),
            memory: overhead + grids + sets(grids),
            least_memory: least_overhead + least + sets(least),
            disk,
            size: added + sound.iter().sum::<u64>(),
        };
        (forecast, usize::try_from(grids).unwrap_or(usize::MAX))
    }
}

//! What a solve will take, worked out before it starts.

use super::run::last_readers;
use super::sizes::file_sizes;
use super::task::{Method, Task};
use merels_rules::Board;
use merels_tables::graph::MoveKind;
use merels_tables::{GridIndex, Material, TableSet};
use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

/// The program itself, with its models and lists.
const BASE_BYTES: u64 = 16 << 20;
/// A thread's sheet buffers, compressor and counts.
const THREAD_BYTES: u64 = 8 << 20;

/// What a solve is expected to take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Forecast {
    /// The tables that the job has in all.
    pub tables: usize,
    /// How many of them are missing or damaged.
    pub to_build: usize,
    /// On the current rayon pool, if its cores are like those of `docs/performance.md`.
    pub time: Duration,
    /// The most memory at any time, in bytes.
    pub memory: u64,
    /// The most disk that it adds at any time, in bytes.
    pub disk: u64,
    /// All the job's tables at the end, in bytes.
    pub size: u64,
}

pub fn slots(board: Board, material: Material) -> u64 {
    GridIndex::new(board, material.men()).layout().size() as u64
}

/// The seconds that one core takes for `task`.
pub fn work(set: TableSet, task: &Task) -> f64 {
    let nanoseconds = match task.method {
        Method::Retrograde => 26.0,
        Method::Induction if set.graph().is_stored(task.outputs[0]) => 25.0,
        Method::Induction => 9.0,
        Method::Restore => 18.0,
    };
    task.outputs.iter().map(|&material| slots(set.rules.board(), material) as f64 * nanoseconds / 1e9).sum()
}

fn memory(set: TableSet, task: &Task) -> u64 {
    let slots = |material| slots(set.rules.board(), material);
    let (mut held, mut most) = (0, 0);
    for &material in &task.outputs {
        let own = slots(material);
        for (nth, kind) in set.graph().kinds(material).enumerate() {
            let (captures, smaller) = (slots(kind.after(material)), kind.after_capture(material).map_or(0, slots));
            let quiet = if task.method == Method::Retrograde && kind == MoveKind::Slide { 0 } else { captures };
            most = most.max(held + captures + quiet + if nth == 0 { smaller.max(own) } else { smaller + own });
        }
        held += own;
    }
    // A pair also has a mark for each slot of its larger table, and lists of up to a tenth of its size.
    let marks = task.outputs.iter().copied().map(slots).max().filter(|_| task.method == Method::Retrograde);
    most.max(held + marks.map_or(0, |marks| marks + held / 10))
}

impl Forecast {
    /// `sound` has the length of each table that is there already.
    pub(super) fn new(set: TableSet, tasks: &[Task], missing: &BTreeSet<Material>, sound: &[u64]) -> Self {
        let (threads, last_reader) = (rayon::current_num_threads(), last_readers(tasks));
        let (mut scratch, mut added, mut disk) = (BTreeMap::new(), 0, 0);
        for (nth, task) in tasks.iter().enumerate() {
            for &material in &task.outputs {
                let [table_bytes, scratch_bytes] = file_sizes(set, material);
                added += if missing.contains(&material) { table_bytes } else { 0 };
                scratch.extend(last_reader.get(&material).map(|&last| (material, (last, scratch_bytes))));
            }
            disk = disk.max(added + scratch.values().map(|&(_, bytes)| bytes).sum::<u64>());
            scratch.retain(|_, &mut (last, _)| last > nth);
        }
        let cores = threads.min(std::thread::available_parallelism().map_or(threads, usize::from));
        let grids = tasks.iter().map(|task| memory(set, task)).chain(sound.iter().copied()).max().unwrap_or(0);
        // A finished file waits in memory until the disk has it.
        let file = missing.iter().map(|&material| file_sizes(set, material)[0]).max().unwrap_or(0);
        Self {
            tables: sound.len() + missing.len(),
            to_build: missing.len(),
            time: Duration::from_secs_f64(tasks.iter().map(|task| work(set, task)).sum::<f64>() / cores as f64),
            memory: BASE_BYTES + THREAD_BYTES * threads as u64 + grids + file,
            disk,
            size: added + sound.iter().sum::<u64>(),
        }
    }
}

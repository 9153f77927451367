//! Which tables keep their depths, and the files that a pocket is to have.

use merels_tables::pocket::Tiling;
use merels_tables::{Form, Material, Metric, Store, TableError, TableId, TableSet};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

/// The most bytes of an ending that keeps its depths, unless the user says otherwise.
pub const USUAL_DEPTHS: u64 = 2_000_000;
/// Static hosts refuse files of 25 MB.
const LARGEST_FILE: u64 = 24_000_000;

/// One file of the pocket.
#[derive(Clone, Copy)]
pub struct Task {
    pub id: TableId,
    /// All but the parts are copied as they are.
    pub form: Form,
    /// About how long it takes, in no unit.
    pub cost: u64,
}

pub struct Plan {
    /// The longest first, so that no thread is left alone with one at the end.
    pub tasks: Vec<Task>,
    pub tables: usize,
    /// The last table that is not at hand. Its cure builds the others too.
    pub missing: Option<TableError>,
}

/// The units of at most `most` bytes from which play leads only to other such. So where a pocket has a
/// depth, it has the line to the very end.
fn small_endings(set: TableSet, sizes: &BTreeMap<Material, u64>, most: u64) -> BTreeSet<Material> {
    let graph = set.graph();
    let mut small = BTreeSet::new();
    let size = |&material: &Material| {
        if graph.is_stored(material) {
            sizes.get(&material).copied()
        } else {
            Some(0)
        }
    };
    for material in graph.units() {
        let unit = graph.unit(material);
        let is_small = unit
            .iter()
            .map(size)
            .sum::<Option<u64>>()
            .is_some_and(|bytes| bytes <= most);
        if is_small
            && graph
                .inputs(material)
                .iter()
                .all(|input| small.contains(input))
        {
            small.extend(unit);
        }
    }
    small
}

impl Plan {
    /// For the tables of `set` that are in `store`. Endings of up to so many bytes keep their `depths`.
    pub fn new(store: &Store, set: TableSet, depths: u64) -> Result<Self, TableError> {
        let mut sizes = BTreeMap::new();
        let mut missing = None;
        let mut tasks = Vec::new();
        for id in set.stored() {
            match store.table(id) {
                Ok(table) => drop(sizes.insert(id.material, table.file_len() as u64)),
                Err(error) if error.is_missing() => missing = Some(error),
                Err(error) => return Err(error),
            }
        }
        let mut clock_missing = None;
        let small = small_endings(set, &sizes, depths.min(LARGEST_FILE));
        for (&material, &bytes) in &sizes {
            let id = set.table(material);
            match set.has_clock_tables().then(|| store.clock_table(id)) {
                Some(Ok(_)) => tasks.push(Task {
                    id: id.in_metric(Metric::ToCapture),
                    form: Form::Clock,
                    cost: 1,
                }),
                Some(Err(error)) if error.is_missing() => clock_missing = Some(error),
                Some(Err(error)) => return Err(error),
                None => {}
            }
            if small.contains(&material) {
                tasks.push(Task {
                    id,
                    form: Form::Table,
                    cost: 1,
                });
                continue;
            }
            // Every tile is read. Only those with more than one outcome are learnt, and they make the table's bytes.
            let tiling = Tiling::new(id);
            let cost =
                |tiles: u64| 30 * tiles + (4 * bytes / tiling.parts() as u64).min(200 * tiles);
            let task = |part| Task {
                id,
                form: Form::Part(part),
                cost: cost(tiling.tiles(part).len() as u64),
            };
            tasks.extend((0..tiling.parts()).map(task));
        }
        tasks.sort_by_key(|task| Reverse(task.cost));
        Ok(Self {
            tasks,
            tables: sizes.len(),
            missing: missing.or(clock_missing),
        })
    }
}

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
pub struct PocketFile {
    pub id: TableId,
    /// A part or clock part is made by training. A file of any other form is copied as it is.
    pub form: Form,
    /// About how long it takes to make, relative to the other files.
    pub cost: u64,
}

impl PocketFile {
    /// Those that stand for the table or clock table of `id`, which is in this `form` and has so
    /// many `bytes`: a copy if it `keeps_depths`, and else its parts.
    fn all_of(id: TableId, form: Form, keeps_depths: bool, bytes: u64) -> Vec<Self> {
        if keeps_depths {
            return vec![Self { id, form, cost: 1 }];
        }
        let part_form = if form == Form::Table {
            Form::Part
        } else {
            Form::ClockPart
        };
        // Every tile must be read. Only the tiles with more than one outcome must be learnt too,
        // and the size of the table's file tells about how many those are.
        let tiling = Tiling::new(id);
        let cost = |tiles: u64| 30 * tiles + (4 * bytes / tiling.parts() as u64).min(200 * tiles);
        let file = |part| Self {
            id,
            form: part_form(part),
            cost: cost(tiling.tiles(part).len() as u64),
        };
        (0..tiling.parts()).map(file).collect()
    }
}

pub struct Plan {
    /// The costliest first, so that no thread is left alone with a long one at the end.
    pub files: Vec<PocketFile>,
    pub tables: usize,
    /// The error for the last table that is not at hand. The solve that builds that table builds
    /// the other missing ones too.
    pub missing: Option<TableError>,
}

/// The tables that keep their depths: the units of at most `most` bytes whose moves lead only to
/// other such units. So where a pocket has a depth, it has the line to the very end.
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
        let bytes = unit.iter().map(size).sum::<Option<u64>>();
        let is_small = bytes.is_some_and(|bytes| bytes <= most);
        let inputs_are_small = graph
            .inputs(material)
            .iter()
            .all(|input| small.contains(input));
        if is_small && inputs_are_small {
            small.extend(unit);
        }
    }
    small
}

impl Plan {
    /// For the tables of `set` that are in `store`. Endings of up to so many bytes keep their
    /// `depths`.
    pub fn new(store: &Store, set: TableSet, depths: u64) -> Result<Self, TableError> {
        let mut sizes = BTreeMap::new();
        let mut missing = None;
        let mut files = Vec::new();
        for id in set.stored() {
            match store.table(id) {
                Ok(table) => {
                    sizes.insert(id.material, table.file_len() as u64);
                }
                Err(error) if error.is_missing() => missing = Some(error),
                Err(error) => return Err(error),
            }
        }
        let mut clock_missing = None;
        let small = small_endings(set, &sizes, depths.min(LARGEST_FILE));
        for (&material, &bytes) in &sizes {
            let id = set.table(material);
            let keeps_depths = small.contains(&material);
            files.extend(PocketFile::all_of(id, Form::Table, keeps_depths, bytes));
            if !set.has_clock_tables() {
                continue;
            }
            match store.clock_table(id) {
                Ok(clock_table) => {
                    let id = id.in_metric(Metric::ToCapture);
                    let bytes = clock_table.file_len() as u64;
                    files.extend(PocketFile::all_of(id, Form::Clock, keeps_depths, bytes));
                }
                Err(error) if error.is_missing() => clock_missing = Some(error),
                Err(error) => return Err(error),
            }
        }
        files.sort_by_key(|file| Reverse(file.cost));
        Ok(Self {
            files,
            tables: sizes.len(),
            missing: missing.or(clock_missing),
        })
    }
}

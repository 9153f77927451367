//! Compares the prober's answers for random positions with what their moves give.
//!
//! For a stored ply whose children are not stored, this is the only check of its values besides the
//! fingerprint.

use crate::inventory::Inventory;
use crate::plan::{Check, Plan};
use crate::progress::{Meter, Observer, Stage};
use crate::random::random_position;
use crate::search::{self, Prover};
use crate::{ClockReport, Effort, Report, VerifyError};
use merels_probe::Tablebase;
use merels_rules::{Position, Rules};
use merels_tables::graph::Graph;
use merels_tables::{Material, Metric, TableSet, Value, cores};

const SEARCH_BYTES: usize = 128 << 20;

/// How many positions are drawn.
struct Sizes {
    /// From each stored ply whose children are not stored.
    searched_ply: usize,
    /// From each other table.
    table: usize,
    /// From all of those together, at most. Lasker morris has twenty times the tables of nine men.
    tables: usize,
    /// From each material that has no table.
    unstored: usize,
    /// From all tables with cycles together, at a random clock.
    clocked: usize,
}

const QUICK: Sizes = Sizes {
    searched_ply: 500,
    table: 200,
    tables: 50_000,
    unstored: 2,
    clocked: 1_000,
};
const FULL: Sizes = Sizes {
    searched_ply: 20_000,
    table: 200,
    tables: usize::MAX,
    unstored: 20,
    clocked: 10_000,
};

impl Sizes {
    fn of(effort: Effort) -> &'static Self {
        match effort {
            Effort::Quick => &QUICK,
            Effort::Full => &FULL,
        }
    }
}

/// The same positions on every run. The tables of a ply get equal shares, so that rare materials
/// are tried too.
fn draw(rules: Rules, plan: &Plan, sizes: &Sizes, report: &mut Report) -> Vec<Position> {
    let mut random = fastrand::Rng::with_seed(0);
    let mut positions = Vec::new();
    let ply = |&material: &Material| Graph::new(rules).ply(material);
    let searched: Vec<Material> = plan.tables_for(Check::Search).collect();
    let stored = plan
        .covered()
        .filter(|&material| plan.is_stored(material))
        .count();
    let each = sizes.table.min(sizes.tables / stored.max(1));
    for material in plan.covered() {
        let mut count = if plan.is_stored(material) {
            each
        } else {
            sizes.unstored
        };
        if searched.contains(&material) {
            let in_same_ply = searched.iter().filter(|other| ply(other) == ply(&material));
            count = sizes.searched_ply.div_ceil(in_same_ply.count());
            *report.searched_plies.entry(ply(&material)).or_default() += count;
        }
        positions.extend((0..count).map(|_| random_position(rules, material, &mut random)));
    }
    // Some plies take far longer than others. Mixed, they give the threads even shares and the
    // progress an even pace.
    random.shuffle(&mut positions);
    positions
}

pub fn check(
    inventory: &Inventory,
    plan: &Plan,
    effort: Effort,
    observer: &Observer,
    report: &mut Report,
) -> Result<(), VerifyError> {
    let set = inventory.set;
    let positions = draw(set.rules, plan, Sizes::of(effort), report);
    let meter = Meter::start(observer, Stage::Sample, positions.len() as u64);
    let search = Prover::new(inventory, plan, search::memory_for(set, SEARCH_BYTES));
    let tablebase = Tablebase::open(&inventory.folder);
    let check = |&position: &Position| {
        let found = tablebase.value(&position, set.metric)?;
        let expected = search.value_by_moves(&position, found)?;
        meter.advance(1);
        if found == expected {
            return Ok(());
        }
        // A table with cycles stores only losses. So where neither value is a loss, the entry is
        // right, and the fault lies in the prober's search.
        let material = Material::of(&position);
        let is_entry = !set.graph().has_cycles(material) || found.min(expected) < Value::Draw;
        if is_entry && plan.is_stored(material) {
            Err(inventory.wrong_entry(position, search.stored(&position)?, expected))
        } else {
            Err(VerifyError::WrongSearch {
                position,
                found,
                expected,
            })
        }
    };
    report.sampled = positions.len();
    cores::try_for_each(positions.iter(), check)
}

/// Positions of the tables with cycles, each at a random clock. They are the same on every run.
fn draw_clocked(set: TableSet, plan: &Plan, sizes: &Sizes) -> Vec<Position> {
    let mut random = fastrand::Rng::with_seed(1);
    let tables: Vec<Material> = plan
        .covered()
        .filter(|&material| set.graph().has_cycles(material))
        .collect();
    let count = sizes.clocked.min(FULL.table * tables.len());
    let mut positions = Vec::new();
    for &material in tables.iter().cycle().take(count) {
        let position = random_position(set.rules, material, &mut random);
        // Most wins are near a capture, so the clock matters only in its last few plies.
        let limit = set.table(material).clock_plies();
        let plies_left = random.usize(1..=limit).min(random.usize(1..=20));
        positions.push(position.with_clock(limit - plies_left).unwrap_or(position));
    }
    positions
}

/// Compares the entries `to_search` of the `clocks` with a search, and the prober's results at
/// random clocks with those of their moves.
pub fn check_clock(
    clocks: &Inventory,
    plan: &Plan,
    effort: Effort,
    to_search: &[Position],
    observer: &Observer,
    report: &mut ClockReport,
) -> Result<(), VerifyError> {
    let set = clocks.set;
    let clocked = draw_clocked(set, plan, Sizes::of(effort));
    let meter = Meter::start(
        observer,
        Stage::Sample,
        (to_search.len() + clocked.len()) as u64,
    );

    let search = Prover::new(clocks, plan, search::memory_for(set, SEARCH_BYTES));
    let check_entry = |position: &Position| {
        let stored = Value::without_depth(search.stored(position)?.outcome());
        let expected = search.value_by_moves(position, Value::Draw)?;
        meter.advance(1);
        if stored.outcome() == expected.outcome() {
            Ok(())
        } else {
            Err(clocks.wrong_entry(*position, stored, expected))
        }
    };
    cores::try_for_each(to_search, check_entry)?;

    let tablebase = Tablebase::open(&clocks.folder);
    let check_result = |&position: &Position| {
        let mut judge = tablebase.judge(Metric::ToEnd);
        let found = judge.value(&position)?;
        let expected = judge
            .ranked_moves(&position)?
            .first()
            .map_or(found, |best| best.value);
        meter.advance(1);
        if found.outcome() == expected.outcome() {
            Ok(())
        } else {
            Err(VerifyError::WrongSearch {
                position,
                found,
                expected,
            })
        }
    };
    cores::try_for_each(&clocked, check_result)?;
    report.searched = to_search.len();
    report.sampled = clocked.len();
    Ok(())
}

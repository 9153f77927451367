//! Gets every depth of a finished table back from the files, which keep only the losses of a table
//! with cycles.

use crate::clock::SlotSet;
use crate::error::SolveError;
use crate::grids::Memory;
use crate::induction::Induction;
use crate::solved::Solved;
use merels_tables::formations::{Formations, choices};
use merels_tables::simd::Cpu;
use merels_tables::values::Values;
use merels_tables::{Grid, Material, Men, Score, Store, TableError, TableId, TableSet};
use std::sync::Arc;

/// What is wanted of a table.
#[derive(Clone, Copy)]
pub enum Need {
    Depths,
    Outcomes,
}

/// Reads the file of `id` into `values`. `merge` makes each new score from the old one and the
/// stored one.
fn decode(
    store: &Store,
    id: TableId,
    need: Need,
    values: &mut Values,
    merge: impl Fn(u8, u8) -> u8 + Sync,
) -> Result<(), TableError> {
    match need {
        Need::Depths => store.decode_values(id, values, merge),
        Need::Outcomes => store.decode_outcomes(id, values, merge),
    }
}

/// Gives [`Score::UNKNOWN`] to each position with a swing. No file has what that leads to.
fn leave_swings_open(table: &mut Grid) {
    let board = table.index().board();
    let [movers, waiters] = table.index().men();
    for formation in Formations::of(board, movers).families().flatten() {
        let mover = formation.men;
        for swing in formation.swings() {
            for waiter in choices(board.points() - mover - swing.to, waiters) {
                table.set(Men { mover, waiter }, Score::UNKNOWN);
            }
        }
    }
}

/// All scores of the table `id`. Where it has cycles, that takes the tables that its moves lead to.
///
/// If the outcomes are enough, pocket tables may stand in for those that are missing. The depths
/// then mean nothing. Under the ban, a position with a swing is unknown unless it is lost.
pub fn restore(
    cpu: Cpu,
    memory: &dyn Memory,
    store: &Store,
    id: TableId,
    need: Need,
) -> Result<Values, SolveError> {
    let TableId { set, material } = id;
    let stored = |material: Material| -> Result<Values, SolveError> {
        let mut values = memory.grid(set.rules.board(), material.men())?.into();
        let take_stored = |_, score| score;
        decode(store, set.table(material), need, &mut values, take_stored)?;
        Ok(values)
    };
    if !set.graph().has_cycles(material) {
        return stored(material);
    }
    // A win is one ply more than the fastest loss that a move leads to, so the losses are enough to
    // find it.
    let fetch = &mut |child| Ok(Arc::new(stored(child)?.into()));
    let without_ban = TableSet {
        rules: set.rules.without_ban(),
        ..set
    };
    let mut induction = Induction::of_restarts(cpu, memory, without_ban, material, fetch)?;
    induction.add_slides(fetch)?;
    let mut table = induction.finish()?.values;
    if set.graph().has_bans(material, 0) {
        leave_swings_open(&mut table);
    }
    decode(store, id, need, &mut table, |win, stored| {
        if Score(stored).is_loss() { stored } else { win }
    })?;
    Ok(table)
}

/// The table `id` as its solve left it for later tables.
pub fn restore_solved(
    cpu: Cpu,
    memory: &dyn Memory,
    store: &Store,
    id: TableId,
) -> Result<Solved, SolveError> {
    let values = restore(cpu, memory, store, id, Need::Depths)?;
    if !id.set.has_clock_tables() {
        return Ok(values.into());
    }
    let mut stored = memory.grid(id.set.rules.board(), id.material.men())?;
    store.decode_clock(id, &mut stored, |_, score| score)?;
    let spoiled = SlotSet::of_scores(cpu, &stored, Score::SPOILED.0..=Score::SPOILED.0);
    Ok(Solved::under_clock(cpu, id.set, values, spoiled))
}

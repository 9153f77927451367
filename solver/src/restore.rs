//! Gets every depth of a finished table back from the files, which keep only the losses of a table
//! with cycles.

use crate::error::SolveError;
use crate::grids::Memory;
use crate::induction::{Moves, induce};
use crate::simd::Simd;
use merels_tables::{Material, Score, Store, TableError, TableId, values::Values};
use rayon::prelude::*;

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

/// All scores of the table `id`. Where it has cycles, that takes the tables that its moves lead to.
///
/// If the outcomes are enough, pocket tables may stand in for those that are missing. The depths
/// then mean nothing.
pub fn restore<S: Simd>(
    simd: S,
    memory: &dyn Memory,
    store: &Store,
    id: TableId,
    need: Need,
) -> Result<Values, SolveError> {
    let TableId { set, material } = id;
    let stored = |material: Material| {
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
    let mut table = induce(simd, memory, set, material, Moves::All, stored)?.values;
    decode(store, id, need, &mut table, |win, stored| {
        if Score(stored).is_loss() { stored } else { win }
    })?;
    Ok(table)
}

/// The table `id` by depth to capture, from its values `to_end` and its clock table.
///
/// Its outcomes are right, and so are its depths where the mover only places. The other depths are
/// wrong but never read, because any other move into a finished table restarts the clock.
pub fn restore_by_rules(
    memory: &dyn Memory,
    store: &Store,
    id: TableId,
    to_end: &Values,
) -> Result<Values, SolveError> {
    const RUN: usize = 1 << 20;
    const LOSS_IN_ONE: u8 = Score::LOST.0 - 1;
    let mut grid = memory.grid(id.set.rules.board(), id.material.men())?;
    let (_, slots) = grid.parts();
    slots
        .par_chunks_mut(RUN)
        .zip(to_end.bytes().par_chunks(RUN))
        .for_each(|(slots, scores)| {
            for (slot, &score) in slots.iter_mut().zip(scores) {
                *slot = match Score(score) {
                    Score::DRAW | Score::LOST => score,
                    decided if decided.is_loss() => LOSS_IN_ONE,
                    _ => Score::WIN_IN_ONE.0,
                };
            }
        });
    store.draw_spoiled(id, &mut grid)?;
    Ok(grid.into())
}

//! The passes over one unit, which derive its open depths and confirm its other entries.

use super::member::{Member, OPEN_LOSS, OPEN_WIN, wrong_clock};
use crate::VerifyError;
use crate::children::{Children, Stray};
use crate::entries::Entries;
use crate::inventory::Inventory;
use merels_tables::graph::MoveKind;
use merels_tables::values::Values;
use merels_tables::{Grid, Material, Metric, Score};
use rayon::prelude::*;
use std::collections::BTreeMap;

/// No limit on a depth.
const ANY: usize = usize::MAX;

/// What a pass does with the entries of a table.
#[derive(Clone, Copy)]
enum Pass {
    /// Gives each entry with the score `open` its depth, if its moves bear out its outcome within
    /// so many `plies`.
    Derive { open: Score, plies: usize },
    /// Compares all entries that have not been derived with their moves.
    Confirm,
}

/// Derives every depth of a unit, and confirms the rest. `below` has the results at clock 0 of the
/// tables beneath it.
pub fn prove(
    clocks: &Inventory,
    members: &mut [Member],
    below: &BTreeMap<Material, Values>,
) -> Result<(), VerifyError> {
    let has_cycles = clocks.set.graph().has_cycles(members[0].material);
    let near = |member: &Member| usize::from(member.notes.near);
    let rounds = members.iter().map(near).max().unwrap_or(0).div_ceil(2);
    // A pass cannot look up the grid that it writes to, so a table that is its own twin is copied.
    let mut copy = None;
    if has_cycles && members.len() == 1 {
        copy = Some(clocks.blank_grid(members[0].material)?);
    }

    // Sweeps each member in turn, with the pass that `pass` gives for it.
    let mut sweep_all = |pass: &dyn Fn(&Member) -> Pass| -> Result<(), VerifyError> {
        for _ in 0..members.len() {
            members.rotate_left(1);
            let [own, others @ ..] = &mut *members else {
                break;
            };
            if let Some(copy) = &mut copy {
                copy.parts().1.copy_from_slice(own.grid.bytes());
            }
            let twin = others.first().map(|twin| &*twin.grid).or(copy.as_ref());
            sweep(clocks, pass(own), own, twin, below)?;
        }
        Ok(())
    };
    let wins = |plies| Pass::Derive {
        open: OPEN_WIN,
        plies,
    };
    let losses = |plies| Pass::Derive {
        open: OPEN_LOSS,
        plies,
    };
    if has_cycles {
        for round in 1..=rounds {
            sweep_all(&|_| wins(2 * round - 1))?;
            sweep_all(&|member| losses(near(member).min(2 * round)))?;
        }
    } else {
        // All its children are finished, so one round finds every depth.
        sweep_all(&|_| wins(ANY))?;
        sweep_all(&|_| losses(ANY))?;
    }
    sweep_all(&|_| wins(ANY))?;
    sweep_all(&|_| Pass::Confirm)
}

/// Makes one `pass` over `member`, on all cores.
fn sweep(
    clocks: &Inventory,
    pass: Pass,
    member: &mut Member,
    twin: Option<&Grid>,
    below: &BTreeMap<Material, Values>,
) -> Result<(), VerifyError> {
    let set = clocks.set;
    let material = member.material;
    let Member { notes, grid, .. } = member;
    let children = Children::new(set, material, |table| match twin {
        Some(twin) if table == MoveKind::Slide.after(material) => Some(twin),
        _ => below.get(&table).map(|values| &**values),
    });
    let is_due: [bool; 256] = std::array::from_fn(|byte| match (pass, Score(byte as u8)) {
        (Pass::Derive { open, .. }, held) => held == open,
        (Pass::Confirm, Score::DRAW) => false,
        (Pass::Confirm, held) => {
            !held.is_valid() || notes.stored(set.table(material), held) == held
        }
    });
    let (index, bytes) = grid.parts();
    let sweep_sheet = |(sheet, slots): (_, &mut [u8])| {
        let entries = Entries::of(index, sheet);
        let start = index.layout().place(sheet).start;
        for (offset, men) in entries.rows.iter().flat_map(|row| entries.in_row(row)) {
            let held = Score(slots[offset]);
            if !is_due[usize::from(held.0)] {
                continue;
            }
            let position = material
                .position(set.rules, men)
                .expect("a table has only valid positions");
            let best = match children.best(&position) {
                Ok(best) => best,
                Err(Stray) => return Some(VerifyError::Stray { position }),
            };
            let value = best.value(Metric::ToCapture);
            match pass {
                Pass::Derive { plies, .. } => {
                    if best.is_loss() == held.is_loss()
                        && value.depth().is_some_and(|depth| depth.plies() <= plies)
                    {
                        // A symmetric position may be stored twice. If the other entry differs, it
                        // must stay to be caught.
                        index.for_each_copy(men, |slot| {
                            let copy = &mut slots[slot - start];
                            *copy = if *copy == held.0 { best.0 } else { *copy };
                        });
                    }
                }
                Pass::Confirm if best == held || (best, held) == (Score::DRAW, Score::SPOILED) => {}
                Pass::Confirm => return Some(wrong_clock(clocks, position, held, value)),
            }
        }
        None
    };
    index
        .layout()
        .split(bytes)
        .into_par_iter()
        .with_max_len(1)
        .find_map_first(sweep_sheet)
        .map_or(Ok(()), Err)
}

//! The passes over one unit, which derive its open depths and confirm its other entries.

use super::member::{Member, OPEN_LOSS, OPEN_WIN, wrong_clock};
use crate::VerifyError;
use crate::children::{Children, Stray};
use crate::inventory::Inventory;
use crate::sweep::sweep;
use merels_tables::graph::MoveKind;
use merels_tables::values::Values;
use merels_tables::{Grid, Material, Metric, Score};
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
            make_pass(clocks, pass(own), own, twin, below)?;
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
fn make_pass(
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
    let is_due = |held: Score| is_due[usize::from(held.0)];
    let judge = |men, held| {
        if !is_due(held) {
            return Ok(None);
        }
        let position = material
            .position(set.rules, men)
            .expect("a table has only valid positions");
        let best = children
            .best(&position)
            .map_err(|Stray| VerifyError::Stray { position })?;
        let value = best.value(Metric::ToCapture);
        match pass {
            Pass::Derive { plies, .. } => {
                let is_borne_out = best.is_loss() == held.is_loss()
                    && value.depth().is_some_and(|depth| depth.plies() <= plies);
                Ok(is_borne_out.then_some(best))
            }
            Pass::Confirm if best == held || (best, held) == (Score::DRAW, Score::SPOILED) => {
                Ok(None)
            }
            Pass::Confirm => Err(wrong_clock(clocks, position, held, value)),
        }
    };
    sweep(grid, judge, is_due, |_| {})
}

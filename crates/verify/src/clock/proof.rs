//! The passes over one unit, which derive its open depths and confirm its other entries.

use super::member::{Member, OPEN_LOSS, OPEN_WIN, wrong_clock};
use crate::bans::AllBans;
use crate::children::{Children, Moves, Stray};
use crate::error::VerifyError;
use crate::inventory::Inventory;
use crate::patch::position_of;
use crate::special::SpecialExits;
use crate::sweep::{Sweep, WRONG};
use merels_tables::graph::MoveKind;
use merels_tables::values::Values;
use merels_tables::{Grid, Material, Metric, Score, cores};
use std::collections::BTreeMap;

/// No clock allows more plies.
const ANY: u8 = 100;

const LOSS_IN_ONE: Score = Score(Score::LOST.0 - 1);

/// What a pass does with the entries of a table.
#[derive(Clone, Copy)]
enum Pass {
    /// Closes the wins that have a winning exit, and sees that no loss has a saving one. From then
    /// on only slides matter.
    Exits,
    /// Gives each open entry its depth, if its slides bear out its outcome within so many plies.
    Derive { wins: u8, losses: u8 },
    /// Compares all entries that have not been derived with their moves.
    Confirm,
}

/// The results at clock 0 of the tables beneath a unit.
#[derive(Clone, Copy)]
pub struct Below<'a> {
    pub grids: &'a BTreeMap<Material, Values>,
    pub bans: &'a AllBans,
}

/// Derives every depth of a unit, and confirms the rest. It uses up the unit's `special` exits by
/// depth to end.
pub fn prove(
    clocks: &Inventory,
    members: &mut [Member],
    below: Below,
    special: &mut BTreeMap<Material, SpecialExits>,
) -> Result<(), VerifyError> {
    let has_cycles = clocks.set.graph().has_cycles(members[0].material);
    let all = members.len();
    let near = members
        .iter()
        .map(|member| member.notes.near)
        .max()
        .unwrap_or(0);
    // A pass cannot look up the grid that it writes to, so a table that is its own twin is copied.
    let mut copy = None;
    if has_cycles && all == 1 {
        copy = Some(clocks.blank_grid(members[0].material)?);
    }

    // The members take turns, so each pass sees all that the pass before has found.
    let mut passes = vec![Pass::Exits; all];
    if has_cycles {
        passes.extend((1..=near + 1).map(|plies| Pass::Derive {
            wins: plies,
            losses: plies,
        }));
        passes.extend(vec![
            Pass::Derive {
                wins: ANY,
                losses: 0
            };
            all
        ]);
    } else {
        // All its children are finished, so one pass finds every depth.
        passes.push(Pass::Derive {
            wins: ANY,
            losses: ANY,
        });
    }
    passes.extend(vec![Pass::Confirm; all]);

    for pass in passes {
        members.rotate_left(1);
        let [own, others @ ..] = &mut *members else {
            break;
        };
        if let Some(copy) = &mut copy {
            copy.parts().1.copy_from_slice(own.grid.bytes());
        }
        let twin = others.first().map(|twin| &*twin.grid).or(copy.as_ref());
        // Each member's first pass is that of its exits.
        let special = special.remove(&own.material);
        make_pass(clocks, pass, own, twin, below, special)?;
    }
    Ok(())
}

/// Makes one `pass` over `member`, on all cores.
fn make_pass(
    clocks: &Inventory,
    pass: Pass,
    member: &mut Member,
    twin: Option<&Grid>,
    below: Below,
    special: Option<SpecialExits>,
) -> Result<(), VerifyError> {
    let id = clocks.set.table(member.material);
    let children = Children::new(id.set, id.material, |table| match twin {
        Some(twin) if table == MoveKind::Slide.after(id.material) => Some(twin),
        _ => below.grids.get(&table).map(|values| &**values),
    });
    let children = children.with_bans(below.bans);
    let special = special
        .map(|special| special.under_clock(id, &children))
        .transpose()?;
    let fault = |position, held, _| match children.best(&position, Moves::All) {
        Ok(best) => wrong_clock(clocks, position, held, best.value(Metric::ToCapture)),
        Err(Stray) => VerifyError::Stray { position },
    };
    let sweep = |moves| Sweep {
        id,
        children: &children,
        moves,
        special: special.as_ref(),
        pool: &clocks.pool,
        fault: &fault,
        finished: &|_| {},
    };
    // A loss by depth to capture counts its plies down from 255.
    let near = if twin.is_some() {
        member.notes.near
    } else {
        ANY
    };
    let is_far_loss = move |held: Score| (held > Score::SPOILED) & (!held.0 > near);
    let is_open = |held| (held == OPEN_WIN) | (held == OPEN_LOSS);
    let grid = &mut member.grid;

    match pass {
        Pass::Exits => sweep(Moves::Exits).over(
            grid,
            move |held| is_open(held) | is_far_loss(held),
            move |held, best| {
                let as_win = if best == Score::WIN_IN_ONE {
                    best
                } else {
                    held
                };
                let as_loss = if best.is_loss() { held } else { WRONG };
                if held == OPEN_WIN { as_win } else { as_loss }
            },
        ),
        Pass::Derive { wins, losses } => sweep(Moves::Slides).over(
            grid,
            move |held| (held == OPEN_WIN) | ((held == OPEN_LOSS) & (losses > 0)),
            move |held, best| {
                // A loss that has no slide has some exit, or the game would be over.
                let best = best.min(LOSS_IN_ONE);
                let is_win = (held == OPEN_WIN) & (best.0 <= wins);
                let is_loss = (held == OPEN_LOSS) & (!best.0 <= losses) & (!best.0 <= near);
                if is_win | is_loss { best } else { held }
            },
        ),
        Pass::Confirm => {
            let is_unsettled = |held: Score| {
                (held > Score::LAST_WIN) & (held < Score::SPOILED) & (held != Score::DRAW)
            };
            sweep(Moves::Slides).over(
                grid,
                move |held| is_far_loss(held) | is_unsettled(held),
                move |held, best| {
                    if is_far_loss(held) & (best == held) {
                        held
                    } else {
                        WRONG
                    }
                },
            )?;
            let spoiled = grid.slots_with(Score::SPOILED.0..=Score::SPOILED.0);
            cores::try_for_each(spoiled.chunks(256), |run| {
                let mut positions = run.iter().map(|&(_, men)| position_of(id, men));
                match positions
                    .find(|position| children.best(position, Moves::All) != Ok(Score::DRAW))
                {
                    Some(position) => Err(fault(position, Score::SPOILED, WRONG)),
                    None => Ok(()),
                }
            })
        }
    }
}

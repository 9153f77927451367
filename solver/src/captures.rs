//! The best capture after each mill.
//!
//! Which man may be taken, and what that leads to, does not depend on the move that closed the
//! mill. So it is worked out once for each position with a mill, and the moves into it then find it
//! as they would find any other score.

use crate::error::SolveError;
use crate::grids::Memory;
use crate::idle::for_each_sheltered;
use crate::sweep::{Action, Scores, Source, Sweep, Target};
use merels_rules::{FromMills, Rules};
use merels_tables::simd::{Cpu, Simd, for_each_bit};
use merels_tables::{Grid, Men, Patches, Score, kernel};

/// The cell that a sweep gives a position without any capture.
const NO_CAPTURE: Score = Score(0);

/// For each position of these `men`, with the victim's side first, in which the other side has a
/// mill: the score after the best capture.
///
/// `smaller` is the table in which that side has one man less. If there is none, any capture ends
/// the game.
pub fn captures(
    cpu: Cpu,
    memory: &dyn Memory,
    rules: Rules,
    men: [usize; 2],
    smaller: Option<&Grid>,
) -> Result<Grid, SolveError> {
    let board = rules.board();
    let Some(smaller) = smaller else {
        let mut best = memory.uniform(board, men, Score::LOST)?;
        for_each_sheltered(rules, men, |mover, waiter| {
            best.set(Men { mover, waiter }, NO_CAPTURE)
        });
        return Ok(best);
    };
    let loose = Source::scores(smaller, false);
    let in_mills = Source::scores(smaller, true);
    let sources = if rules.from_mills() == FromMills::Always {
        vec![loose, in_mills]
    } else {
        vec![loose]
    };
    let mut best = memory.grid(board, men)?;

    let sweep = Sweep::<Scores>::new(cpu, board, Action::Capture, &sources);
    sweep.over(Target::of(&mut best), &|target, cells| {
        let all_in_mills = kernel!(cpu, |simd| copy(simd, cells, target.cells));

        // A sweep finds no victim where all men stand in mills. That is rare, so the rules are
        // asked about each such position, if a move can have closed a mill in it.
        for offset in all_in_mills {
            let (row, column) = Patches::of(target.sheet).lanes_at(target.place.start + offset);
            let men = target.sheet.men(board, row, column);
            if board.mills(men.waiter).is_empty() {
                continue;
            }
            let after = rules.capturable(men.mover).map(|victim| {
                smaller.get(Men {
                    mover: men.mover - victim,
                    ..men
                })
            });
            target.cells[offset] = after.fold(NO_CAPTURE, Score::max).0;
        }
        0
    });
    Ok(best)
}

/// Copies `cells` to `slots`, and gives the offset of each that has no capture.
#[inline(always)]
fn copy<S: Simd>(simd: S, cells: &[u8], slots: &mut [u8]) -> Vec<usize> {
    let mut found = Vec::new();
    for (nth, (slots, cells)) in slots
        .as_chunks_mut()
        .0
        .iter_mut()
        .zip(cells.as_chunks().0)
        .enumerate()
    {
        simd.read_on(slots);
        *slots = *cells;
        let none = simd.pack(simd.eq(simd.load(cells), simd.splat(NO_CAPTURE.0)));
        for_each_bit(none, |bit| found.push(64 * nth + bit));
    }
    found
}

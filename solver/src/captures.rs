//! The best capture after each mill.
//!
//! Which man may be taken, and what that leads to, does not depend on the move that closed the
//! mill. So it is worked out once for each position with a mill, and the moves into it then find it
//! as they would find any other score.

use crate::error::SolveError;
use crate::grids::Memory;
use crate::idle::for_each_sheltered;
use crate::simd::{Simd, for_each_bit};
use crate::sweep::{Action, Cells, Scores, Source, Sweep};
use merels_rules::{FromMills, Rules};
use merels_tables::{Grid, Men, Score};

/// The cell that a sweep gives a position without any capture.
const NO_CAPTURE: Score = Score(0);

/// For each position of these `men`, with the victim's side first: the score after the best
/// capture.
///
/// `smaller` is the table in which that side has one man less. If there is none, any capture ends
/// the game.
pub fn captures<S: Simd>(
    simd: S,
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
    let loose = Source::new(smaller, false);
    let in_mills = Source::new(smaller, true);
    let sources = if rules.from_mills() == FromMills::Always {
        vec![loose, in_mills]
    } else {
        vec![loose]
    };
    let mut best = memory.grid(board, men)?;
    let index = best.index().clone();
    Sweep::<S, Scores>::new(simd, board, Action::Capture, &sources).over(
        &mut best,
        |sheet, slots, cells| {
            let pitch = Scores::pitch(sheet.columns);
            let columns = sheet.columns.lanes().len();
            let mut all_in_mills = Vec::new();
            simd.run(
                #[inline(always)]
                || {
                    for (row, slots) in slots.chunks_exact_mut(pitch).enumerate() {
                        for (n, (slots, cells)) in slots.iter_mut().zip(cells.row(row)).enumerate()
                        {
                            *slots = *cells;
                            let none =
                                simd.pack(simd.eq(simd.load(cells), simd.splat(NO_CAPTURE.0)));
                            let padding = (32 * (n + 1)).saturating_sub(columns);
                            for_each_bit((none & u32::MAX >> padding).into(), |bit| {
                                all_in_mills.push([row, 32 * n + bit])
                            });
                        }
                    }
                },
            );
            // A sweep finds no victim where all men stand in mills. That is rare, so the rules are
            // asked about each such position.
            let slots = slots.as_flattened_mut();
            let start = index.layout().place(sheet).start;
            for [row, column] in all_in_mills {
                let Some(men) = index.men_at(sheet, row, column) else {
                    continue;
                };
                let after = rules.capturable(men.mover).map(|victim| {
                    smaller.get(Men {
                        mover: men.mover - victim,
                        ..men
                    })
                });
                let best = after.fold(NO_CAPTURE, Score::max);
                index.for_each_copy(men, |slot| slots[slot - start] = best.0);
            }
        },
    );
    Ok(best)
}

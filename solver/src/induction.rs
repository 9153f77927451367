//! Tables that follow from finished ones in a single pass: captures, placement, and the wins of a movement table.

use crate::SolveError;
use crate::simd::Simd;
use crate::sweep::{Action, Cells, Scores, Source, Sweep};
use merels_rules::{Board, Rules};
use merels_tables::{Grid, Material, Men, Metric, Score};
use rayon::prelude::*;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub fn grid(board: Board, men: [usize; 2]) -> Result<Grid, SolveError> {
    Grid::new(board, men).map_err(SolveError::Memory)
}

/// A grid in which every position has the same score.
pub fn uniform(board: Board, men: [usize; 2], score: Score) -> Result<Grid, SolveError> {
    let mut grid = grid(board, men)?;
    grid.parts().1.par_chunks_mut(1 << 21).for_each(|slots| slots.fill(score.0));
    Ok(grid)
}

/// How the mover of `material` moves.
pub fn action(rules: Rules, material: Material) -> Action {
    match material.board[0] {
        _ if material.is_placement() => Action::Place,
        3 if rules.flying() => Action::Fly,
        _ => Action::Slide,
    }
}

/// For each position in which the mover of `material` has just closed a mill: the score after his best capture.
///
/// `smaller` is the table [`Material::after_capture`], if there is one.
pub fn captures<S: Simd>(
    simd: S,
    board: Board,
    material: Material,
    smaller: Option<&Grid>,
) -> Result<Grid, SolveError> {
    let men = material.after_quiet().men();
    let Some(smaller) = smaller else { return uniform(board, men, Score::LOST) };
    let (mut best, sources) = (grid(board, men)?, [Source::new(smaller, false)]);
    let index = best.index().clone();
    Sweep::<S, Scores>::new(simd, board, Action::Capture, &sources).over(&mut best, |sheet, slots, cells| {
        let (pitch, columns) = (Scores::pitch(sheet.columns), sheet.columns.lanes().len());
        let mut all_in_mills = Vec::new();
        simd.run(
            #[inline(always)]
            || {
                for (row, slots) in slots.chunks_exact_mut(pitch).enumerate() {
                    for (n, (slots, cells)) in slots.iter_mut().zip(cells.row(row)).enumerate() {
                        *slots = *cells;
                        let mut none = simd.pack(simd.eq(simd.load(cells), simd.splat(0)));
                        none &= u32::MAX >> (32 * (n + 1)).saturating_sub(columns);
                        while none != 0 {
                            all_in_mills.push([row, 32 * n + none.trailing_zeros() as usize]);
                            none &= none - 1;
                        }
                    }
                }
            },
        );
        // Then any man may be taken. That is rare enough to be looked up one by one.
        let (slots, start) = (slots.as_flattened_mut(), index.layout().place(sheet).start);
        for men in all_in_mills.into_iter().filter_map(|[row, column]| index.men_at(sheet, row, column)) {
            let best = men.mover.map(|victim| smaller.get(Men { mover: men.mover - victim, ..men }).0).fold(0, u8::max);
            index.for_each_copy(men, |slot| slots[slot - start] = best);
        }
    });
    Ok(best)
}

/// The score before a capture or a placement, from the best score after one. With no move, the mover has lost.
#[inline(always)]
fn before_reset<S: Simd>(simd: S, metric: Metric, best: S::Vector) -> S::Vector {
    let (draw, ones) = (simd.splat(Score::DRAW.0), simd.splat(u8::MAX));
    // Subtracting a mask adds one: the step from a loss to the win before it, and from 127 back to the draw.
    let to_end = simd.sub(simd.xor(best, ones), simd.at_most(draw, best));
    if metric == Metric::ToEnd {
        return to_end;
    }
    let in_one =
        simd.select(simd.at_most(to_end, draw), simd.splat(Score::WIN_IN_ONE.0), simd.splat(Score::LOST.0 - 1));
    simd.select(simd.or(simd.eq(to_end, draw), simd.eq(to_end, ones)), to_end, in_one)
}

/// The table of `material`, judged by those of its moves that lead to `sources`, each as if it restarted the clock.
pub fn step_back<S: Simd>(
    simd: S,
    rules: Rules,
    metric: Metric,
    material: Material,
    sources: &[Source],
) -> Result<Grid, SolveError> {
    let (mut table, overflow) = (grid(rules.board(), material.men())?, AtomicBool::new(false));
    Sweep::<S, Scores>::new(simd, rules.board(), action(rules, material), sources).over(
        &mut table,
        |sheet, slots, cells| {
            let (pitch, columns) = (Scores::pitch(sheet.columns), sheet.columns.lanes().len());
            let padding = u32::MAX.unbounded_shl((columns - 32 * (pitch - 1)) as u32);
            simd.run(
                #[inline(always)]
                || {
                    let (draw, too_deep) = (simd.splat(Score::DRAW.0), simd.splat(Score::LAST_WIN.0 + 1));
                    let mut found = simd.splat(0);
                    for (row, slots) in slots.chunks_exact_mut(pitch).enumerate() {
                        for (n, (slots, cells)) in slots.iter_mut().zip(cells.row(row)).enumerate() {
                            let mut scores = before_reset(simd, metric, simd.load(cells));
                            if n + 1 == pitch {
                                scores = simd.select(simd.unpack(padding), draw, scores);
                            }
                            found = simd.or(found, simd.eq(scores, too_deep));
                            *slots = simd.store(scores);
                        }
                    }
                    if simd.pack(found) != 0 {
                        overflow.store(true, Relaxed);
                    }
                },
            );
        },
    );
    if overflow.into_inner() { Err(SolveError::Overflow(material)) } else { Ok(table) }
}

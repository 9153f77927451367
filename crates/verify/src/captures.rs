//! The best capture after each mill, worked out once for a whole table.
//!
//! Many mills lead to the same men on the board, and each has several victims. So a grid holds,
//! for the men as they stand before the capture, the best score that any victim leaves.

use crate::children::NO_MOVE;
use crate::legs::{Action, LegMaker, Question, Reach, SheetLegs};
use crate::lookup::Lookup;
use crate::spots::Lanes;
use merels_rules::FromMills;
use merels_tables::simd::Cpu;
use merels_tables::{Grid, cores};

/// Fills `grid` from the `smaller` table. Its mover is the side that loses a man. Where the `rule`
/// shelters men in mills, only the others are tried.
pub fn fill(cpu: Cpu, rule: FromMills, smaller: &Lookup, grid: &mut Grid) {
    let (index, bytes) = grid.parts();
    let maker = LegMaker {
        board: index.board(),
        action: Action::Fall,
        children: smaller,
    };
    cores::for_each(index.layout().split(bytes), |(sheet, slots)| {
        let mut legs = SheetLegs::new(maker, sheet, true, rule == FromMills::Always);
        let wanted = Lanes::MAX;
        let questions =
            Vec::from_iter((0..sheet.width()).map(|column| Question { column, wanted }));
        let mut reaches = vec![Reach::default(); questions.len()];
        let rows = slots.as_chunks_mut().0.chunks_exact_mut(sheet.width());
        for (row, best) in rows.enumerate() {
            best.fill([NO_MOVE.0; 64]);
            legs.list(row, &questions, &mut reaches);
            for readings in legs.quiet.iter().chain(&legs.mills) {
                readings.raise(cpu, smaller.patches(), best);
            }
        }
    });
}

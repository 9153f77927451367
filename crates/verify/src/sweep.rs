//! The loop over every entry of a grid, on all cores, which the proofs of both metrics share.

use crate::VerifyError;
use crate::entries::Entries;
use merels_tables::{Grid, Men, Score};
use rayon::prelude::*;

/// Gives `judge` the men and the score of each entry of `grid`, and stops at its first error. A
/// score that it answers is derived, and is written in.
///
/// A symmetric position may be stored twice. If the other entry is wrong, it must stay to be
/// caught. So a derived score replaces only the entries that are `open`.
///
/// `finished` is called after each sheet.
#[inline]
pub fn sweep(
    grid: &mut Grid,
    judge: impl Fn(Men, Score) -> Result<Option<Score>, VerifyError> + Sync,
    open: impl Fn(Score) -> bool + Sync,
    finished: impl Fn(&Entries) + Sync,
) -> Result<(), VerifyError> {
    let (index, bytes) = grid.parts();
    let sweep_sheet = |(sheet, slots): (_, &mut [u8])| {
        let entries = Entries::of(index, sheet);
        let start = index.layout().place(sheet).start;
        for row in &entries.rows {
            for (offset, men) in entries.in_row(row) {
                let derived = match judge(men, Score(slots[offset])) {
                    Ok(None) => continue,
                    Ok(Some(derived)) => derived,
                    Err(error) => return Some(error),
                };
                index.for_each_copy(men, |slot| {
                    let copy = &mut slots[slot - start];
                    *copy = if open(Score(*copy)) { derived.0 } else { *copy };
                });
            }
        }
        finished(&entries);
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

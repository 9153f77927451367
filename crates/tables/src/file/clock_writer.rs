//! Writes a [clock table](crate::clock) from a table's values in both metrics.

use super::gather::weight;
use super::writer::write;
use crate::values::Values;
use crate::{Census, ClockNotes, Grid, Metric, Outcome, Score, Sheet, TableId, Value};
use rayon::prelude::*;
use std::collections::BTreeMap;

/// The slots that a thread takes at a time.
const RUN: usize = 1 << 20;

/// By value: how many positions have it, and the first slot that does.
#[derive(Default)]
struct Tally(BTreeMap<Value, (u64, usize)>);

impl Tally {
    fn add(&mut self, value: Value, positions: u64, slot: usize) {
        let (count, first) = self.0.entry(value).or_insert((0, slot));
        *count += positions;
        *first = slot.min(*first);
    }

    fn join(mut self, other: Self) -> Self {
        for (value, (positions, slot)) in other.0 {
            self.add(value, positions, slot);
        }
        self
    }
}

/// Counts the values by depth to end in the sheet that begins at the slot `start`. A position
/// that is a draw by depth to capture counts as a draw.
fn tally_sheet(to_end: &Values, to_capture: &Grid, sheet: Sheet, start: usize) -> Tally {
    let pitch = Grid::pitch(sheet.columns);
    let columns: Vec<usize> = sheet
        .columns
        .rings()
        .iter()
        .map(|inner| inner.lane())
        .collect();
    let mut tally = Tally::default();
    let mut counts = [0u64; 256];
    let mut firsts = [0; 256];
    for &outer in sheet
        .rows
        .rings()
        .iter()
        .filter(|outer| outer.is_least_beside(sheet.middle))
    {
        let positions = u64::from(weight(sheet, outer));
        let row = start + outer.lane() * pitch;
        let depths = &to_end.bytes()[row..][..pitch];
        let results = &to_capture.bytes()[row..][..pitch];
        for &column in &columns {
            let score = if results[column] == Score::DRAW.0 {
                Score::DRAW.0
            } else {
                depths[column]
            };
            let count = &mut counts[usize::from(score)];
            if *count == 0 {
                // A deep score stands for many depths, so it goes straight into the tally.
                // Its count stays 0, and so each later one takes this branch too.
                if Score(score).is_deep() {
                    tally.add(
                        to_end.value_in(row + column, Metric::ToEnd),
                        positions,
                        row + column,
                    );
                    continue;
                }
                firsts[usize::from(score)] = row + column;
            }
            *count += positions;
        }
    }
    for score in (0..256).filter(|&score| counts[score] > 0) {
        tally.add(
            Score(score as u8).value(Metric::ToEnd),
            counts[score],
            firsts[score],
        );
    }
    tally
}

/// The positions by their result at clock 0, with their depths to the end.
fn census_by_rules(to_end: &Values, to_capture: &Grid) -> Census {
    let sheets: Vec<_> = to_end.index().layout().sheets().collect();
    let tallies = sheets
        .into_par_iter()
        .map(|(sheet, place)| tally_sheet(to_end, to_capture, sheet, place.start));
    let Tally(tally) = tallies.reduce(Tally::default, Tally::join);

    let mut census = Census {
        metric: Metric::ToEnd,
        by_score: Box::new([0; 256]),
        deep: Vec::new(),
        deepest: [None; 2],
    };
    for (&value, &(positions, _)) in &tally {
        match Score::of(value, Metric::ToEnd) {
            Some(Score(score)) => census.by_score[usize::from(score)] = positions,
            None => census
                .deep
                .extend(value.depth().map(|depth| (depth, positions))),
        }
    }
    census.deep.sort_unstable();
    census.deepest = [Outcome::Win, Outcome::Loss].map(|outcome| {
        let with_outcome = tally.iter().filter(|(value, _)| value.outcome() == outcome);
        let (_, &(_, slot)) = with_outcome.max_by_key(|(value, _)| value.depth())?;
        to_end.index().men_in(slot)
    });
    census
}

/// The clock table of `id`, in parts that are to be written one after another.
///
/// The spoiled positions are marked in `to_capture` meanwhile, which spares a third grid. It is
/// left as it was.
///
/// # Panics
/// If a grid is not for the board and men of `id`.
pub fn encode_clock(id: TableId, to_end: &Values, to_capture: &mut Grid) -> Vec<Vec<u8>> {
    const DRAW: u8 = Score::DRAW.0;
    const SPOILED: u8 = Score::SPOILED.0;
    assert_eq!(
        to_end.index().men(),
        to_capture.index().men(),
        "the grids of two tables"
    );
    let notes = ClockNotes {
        near: id.near(),
        census: census_by_rules(to_end, to_capture),
    };

    let runs = to_capture
        .parts()
        .1
        .par_chunks_mut(RUN)
        .zip(to_end.bytes().par_chunks(RUN));
    runs.for_each(|(slots, depths)| {
        for (slot, &depth) in slots.iter_mut().zip(depths) {
            *slot = if *slot == DRAW && depth != DRAW {
                SPOILED
            } else {
                *slot
            };
        }
    });
    let parts = write(
        id.in_metric(Metric::ToCapture),
        to_capture,
        &[],
        Some(notes),
    );
    to_capture.parts().1.par_chunks_mut(RUN).for_each(|slots| {
        for slot in slots {
            *slot = if *slot == SPOILED { DRAW } else { *slot };
        }
    });
    parts
}

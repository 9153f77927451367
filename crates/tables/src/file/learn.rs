//! Learns the order of a table's rings from a sample of its scores.

use super::order::Order;
use super::spread::spread;
use crate::{Counts, Grid};
use rayon::prelude::*;

/// One sample is taken for so many slots, which keeps learning at a few percent of the time to
/// write.
const SLOTS_PER_SAMPLE: usize = 250_000;
/// With fewer samples, the order is no better than that of the rings' numbers.
const FEWEST_SAMPLES: usize = 16;

impl Order {
    /// The order for `grid`, of which `kept` gives the stored form of each score.
    pub fn learn(grid: &Grid, kept: &[u8; 256]) -> Self {
        let samples = grid.bytes().len() / SLOTS_PER_SAMPLE;
        if samples < FEWEST_SAMPLES {
            return Self::new(Self::by_number());
        }
        let order = |counts: Counts| {
            let profiles = profiles(grid, kept, counts, samples);
            shortest_path(&profiles)
                .into_iter()
                .map(|ring| counts.rings()[ring])
                .collect()
        };
        let all: Vec<Counts> = Counts::all().collect();
        Self::new(all.into_par_iter().with_max_len(1).map(order).collect())
    }
}

/// For each ring with these `counts`: its scores beside the same sample of middle and outer rings.
fn profiles(grid: &Grid, kept: &[u8; 256], counts: Counts, samples: usize) -> Vec<Vec<u8>> {
    let layout = grid.index().layout();
    let sheets = layout
        .sheets()
        .flat_map(|(sheet, place)| [(sheet, place.start), (sheet.transposed(), place.start)]);
    let sheets: Vec<_> = sheets
        .filter(|(sheet, _)| sheet.columns == counts)
        .collect();
    let rows = |sheet: usize| sheets[sheet].0.rows.rings();
    let lanes: Vec<usize> = counts.rings().iter().map(|ring| ring.lane()).collect();
    let mut profiles = vec![Vec::with_capacity(samples); lanes.len()];
    let mut nth = 0;
    let mut passed = 0;
    let all_rows = (0..sheets.len()).map(|sheet| rows(sheet).len()).sum();
    for row in spread(samples, all_rows) {
        while row - passed >= rows(nth).len() {
            passed += rows(nth).len();
            nth += 1;
        }
        let (sheet, start) = sheets[nth];
        let row = rows(nth)[row - passed].lane();
        let (first, step) = if sheet.is_upright() {
            (row * Grid::pitch(counts), 1)
        } else {
            (row, Grid::pitch(sheet.rows))
        };
        let scores: Vec<u8> = lanes
            .iter()
            .map(|lane| kept[usize::from(grid.bytes()[start + first + lane * step])])
            .collect();
        // A sample in which all rings fare alike tells nothing.
        if scores.iter().any(|&score| score != scores[0]) {
            for (profile, score) in profiles.iter_mut().zip(scores) {
                profile.push(score);
            }
        }
    }
    profiles
}

/// How unlike two profiles are. Any difference costs bits, and a small one a little less.
fn distance(a: &[u8], b: &[u8]) -> u32 {
    let cost = |(&a, &b): (&u8, &u8)| if a == b { 0 } else { 3 + a.abs_diff(b).min(3) };
    // Short runs add up in bytes, which vectorises well.
    let (a_runs, a_rest) = a.as_chunks::<32>();
    let (b_runs, b_rest) = b.as_chunks::<32>();
    let runs = a_runs
        .iter()
        .zip(b_runs)
        .map(|(a, b)| a.iter().zip(b).map(cost).fold(0, u8::wrapping_add));
    let rest = a_rest.iter().zip(b_rest).map(cost);
    runs.chain(rest).map(u32::from).sum()
}

/// A short path through all profiles: nearest neighbours first, then reversing stretches while that
/// helps.
fn shortest_path(profiles: &[Vec<u8>]) -> Vec<usize> {
    if profiles.iter().all(Vec::is_empty) {
        return (0..profiles.len()).collect();
    }
    let row =
        |(nth, a): (usize, &Vec<u8>)| profiles[..=nth].iter().map(|b| distance(a, b)).collect();
    let distances: Vec<Vec<u32>> = profiles.par_iter().enumerate().map(row).collect();
    let between = |a: usize, b: usize| distances[a.max(b)][a.min(b)];
    let mut path: Vec<usize> = (0..profiles.len()).collect();
    for next in 1..path.len() {
        let nearest = (next..path.len())
            .min_by_key(|&at| between(path[next - 1], path[at]))
            .unwrap_or(next);
        path.swap(next, nearest);
    }
    for _round in 0..3 {
        for first in 1..path.len() {
            for last in first + 1..path.len() {
                let links = |start, end| {
                    between(path[first - 1], start)
                        + path.get(last + 1).map_or(0, |&p| between(end, p))
                };
                if links(path[last], path[first]) < links(path[first], path[last]) {
                    path[first..=last].reverse();
                }
            }
        }
    }
    path
}

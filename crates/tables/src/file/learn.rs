//! Learns the order of a table's rings from a sample of its scores.

use super::order::Order;
use super::spread::spread;
use crate::simd::{Cpu, Simd};
use crate::{Counts, Grid, Patches, Sheet, cores, kernel};

/// One sample is taken for so many slots, which keeps learning at a few percent of the time to
/// write.
const SLOTS_PER_SAMPLE: usize = 250_000;
/// With fewer samples, the order is no better than that of the rings' numbers.
const FEWEST_SAMPLES: usize = 16;

/// Profiles are padded to a multiple of this, and compared so many scores at a time.
const LANES: usize = 64;

impl Order {
    /// The order for `grid`, of which `kept` gives the stored form of each score.
    pub fn learn(cpu: Cpu, grid: &Grid, kept: &[u8; 256]) -> Self {
        let samples = grid.bytes().len() / SLOTS_PER_SAMPLE;
        if samples < FEWEST_SAMPLES {
            return Self::new(Self::by_number());
        }
        let order = |counts: Counts| {
            let profiles = profiles(grid, kept, counts, samples);
            shortest_path(cpu, &profiles)
                .into_iter()
                .map(|ring| counts.rings()[ring])
                .collect()
        };
        Self::new(cores::map(Counts::all(), order))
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
        let scores = sample(&grid.bytes()[start..], sheet, row, &lanes);
        let scores: Vec<u8> = scores.map(|score| kept[usize::from(score)]).collect();
        // A sample in which all rings fare alike tells nothing.
        if scores.iter().any(|&score| score != scores[0]) {
            for (profile, score) in profiles.iter_mut().zip(scores) {
                profile.push(score);
            }
        }
    }
    for profile in &mut profiles {
        profile.resize(profile.len().next_multiple_of(LANES), 0);
    }
    profiles
}

/// The scores at these `lanes` of a `row` of `sheet`, whose `slots` hold it or its transpose.
fn sample(slots: &[u8], sheet: Sheet, row: usize, lanes: &[usize]) -> impl Iterator<Item = u8> {
    let [first, next_lane, next_orbit] = if sheet.is_upright() {
        [(row, 0), (0, 1), (0, 8)].map(|(row, lane)| Patches::of(sheet).offset(row, lane))
    } else {
        let patches = Patches::of(sheet.transposed());
        [(row, 0), (0, 1), (0, 8)].map(|(row, lane)| patches.offset(lane, row))
    };
    let score = move |lane: &usize| slots[first + lane / 8 * next_orbit + lane % 8 * next_lane];
    lanes.iter().map(score)
}

/// How unlike two profiles are. Any difference costs bits, and a small one a little less.
#[inline(always)]
fn distance<S: Simd>(simd: S, a: &[u8], b: &[u8]) -> u32 {
    // Each lane adds up in a byte, for as many rounds as that can hold.
    const ROUNDS: usize = 255 / 6;
    let cost_of = simd.splat_word(u64::from_le_bytes([0, 4, 5, 6, 0, 0, 0, 0]));
    let mut sum = 0;
    for (a, b) in a.chunks(ROUNDS * LANES).zip(b.chunks(ROUNDS * LANES)) {
        let mut costs = simd.splat(0);
        for (a, b) in a.as_chunks().0.iter().zip(b.as_chunks().0) {
            let a = simd.load(a);
            let b = simd.load(b);
            let apart = simd.sub(simd.max(a, b), simd.min(a, b));
            costs = simd.add(costs, simd.pick(cost_of, simd.min(apart, simd.splat(3))));
        }
        for cost in simd.store(costs) {
            sum += u32::from(cost);
        }
    }
    sum
}

/// A short path through all profiles: nearest neighbours first, then reversing stretches while that
/// helps.
fn shortest_path(cpu: Cpu, profiles: &[Vec<u8>]) -> Vec<usize> {
    if profiles.iter().all(Vec::is_empty) {
        return (0..profiles.len()).collect();
    }
    let row = |(nth, a): (usize, &Vec<u8>)| {
        let mut distances = vec![0; nth + 1];
        kernel!(cpu, |simd| {
            for (found, b) in distances.iter_mut().zip(profiles) {
                *found = distance(simd, a, b);
            }
        });
        distances
    };
    let mut distances: Vec<Vec<u32>> = cores::map(profiles.iter().enumerate(), row);
    for far in 0..distances.len() {
        let (earlier, rest) = distances.split_at_mut(far);
        for (row, &distance) in earlier.iter_mut().zip(&rest[0]) {
            row.push(distance);
        }
    }
    let between = |a: usize, b: usize| distances[a][b];
    let mut path: Vec<usize> = (0..profiles.len()).collect();
    for next in 1..path.len() {
        let nearest = (next..path.len())
            .min_by_key(|&at| between(path[next - 1], path[at]))
            .unwrap_or(next);
        path.swap(next, nearest);
    }
    for _round in 0..3 {
        shorten(&mut path, &distances);
    }
    path
}

/// Reverses each stretch of `path` that makes it shorter so.
fn shorten(path: &mut [usize], distances: &[Vec<u32>]) {
    // The length of the link after each profile.
    let links = path.windows(2).map(|ends| distances[ends[0]][ends[1]]);
    let mut after: Vec<u32> = links.chain([0]).collect();
    for first in 1..path.len() {
        let from_before = &distances[path[first - 1]][..];
        let mut from_first = &distances[path[first]][..];
        for last in first + 1..path.len() {
            let into = from_before[path[last]];
            let out_of = path.get(last + 1).map_or(0, |&next| from_first[next]);
            if into + out_of < after[first - 1] + after[last] {
                path[first..=last].reverse();
                after[first..last].reverse();
                after[first - 1] = into;
                after[last] = out_of;
                from_first = &distances[path[first]];
            }
        }
    }
}

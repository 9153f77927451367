//! Writes a table file from a grid. The bytes depend on nothing but the scores.

use super::block;
use super::encoder::{Encoder, LANES, Symbols};
use super::fit::fit;
use super::gather::{Alphabet, TileReader, Tiled, weight};
use super::header::Header;
use super::order::Order;
use super::tiling::Address;
use crate::values::{DeepSlot, Values};
use crate::{Census, ClockNotes, Depth, Grid, Men, Outcome, Score, TableId};
use rayon::prelude::*;
use std::collections::BTreeMap;

/// The blocks that a thread takes at a time.
const RUN: usize = 64;

/// Some blocks in a row, not yet sealed.
struct Run {
    bytes: Vec<u8>,
    ends: Vec<usize>,
    /// Its positions by score.
    census: [u64; 256],
}

fn encode_run(
    tiled: &Tiled,
    encoder: &Encoder,
    alphabet: &Alphabet,
    deep: &[(Address, Depth)],
    run: usize,
) -> Run {
    let first = run * RUN * block::TILES;
    let last = tiled.tiling.layout.size().min(first + RUN * block::TILES);
    let mut run = Run {
        bytes: Vec::new(),
        ends: Vec::new(),
        census: [0; 256],
    };
    let mut reader = TileReader::new(tiled, alphabet);
    let mut lengths = Vec::new();
    let mut bytes = Vec::new();
    let mut room = Box::default();
    for first in (first..last).step_by(block::TILES) {
        let tiles = reader.read(first..last.min(first + block::TILES));
        let coded: Vec<(usize, &Symbols)> = tiles
            .iter()
            .enumerate()
            .filter(|(_, tile)| !tile.is_blank())
            .collect();
        lengths.clear();
        lengths.resize(tiles.len(), 0);
        bytes.clear();
        for group in coded.chunks(LANES) {
            let written =
                encoder.encode(group.iter().map(|&(_, tile)| tile), &mut room, &mut bytes);
            for (&(nth, _), len) in group.iter().zip(written) {
                lengths[nth] = len;
            }
        }
        let deep_before = |tile| deep.partition_point(|(at, _)| (at.tile as usize) < tile);
        let in_block = &deep[deep_before(first)..deep_before(first + block::TILES)];
        block::write(&lengths, &bytes, in_block, &mut run.bytes);
        run.ends.push(run.bytes.len());
    }
    run.bytes.shrink_to_fit();
    Run {
        census: reader.census(),
        ..run
    }
}

/// The first position of `grid` with this score.
fn find(grid: &Grid, Score(score): Score) -> Option<Men> {
    const CHUNK: usize = 1 << 16;
    grid.bytes()
        .par_chunks(CHUNK)
        .enumerate()
        .find_map_first(|(chunk, bytes)| {
            if !bytes.contains(&score) {
                return None;
            }
            (chunk * CHUNK..)
                .zip(bytes)
                .filter(|&(_, &byte)| byte == score)
                .find_map(|(slot, _)| grid.index().men_in(slot))
        })
}

/// The entries that are too deep for a score.
struct DeepEntries {
    /// Those that the file stores, in its order.
    stored: Vec<(Address, Depth)>,
    /// By depth: how many positions have it, and the first.
    by_depth: BTreeMap<Depth, (u64, Men)>,
}

impl DeepEntries {
    fn new(id: TableId, tiled: &Tiled, deep: &[DeepSlot]) -> Self {
        let Tiled {
            grid,
            order,
            tiling,
            ..
        } = tiled;
        let mut stored = Vec::new();
        let mut by_depth = BTreeMap::new();
        for &(slot, depth) in deep {
            let Some(men) = grid.index().men_in(slot as usize) else {
                continue;
            };
            let sheet = grid.index().layout().sheet_at(slot as usize).0;
            let [outer, ..] = men.rings(id.board());
            by_depth.entry(depth).or_insert((0, men)).0 += u64::from(weight(sheet, outer));
            if Score(grid.bytes()[slot as usize]) >= id.least_stored() {
                stored.push((tiling.locate(order, men), depth));
            }
        }
        stored.par_sort_unstable_by_key(|(address, _)| (address.tile, address.row, address.column));
        Self { stored, by_depth }
    }
}

/// The file of the table `id`, whose scores `grid` holds, in parts that are to be written one after
/// another.
///
/// A table in which both sides slide keeps only its losses, but its census counts everything.
///
/// # Panics
/// If the grid is not for the board and men of `id`.
pub fn encode(id: TableId, grid: &Grid) -> Vec<Vec<u8>> {
    write(id, grid, &[], None)
}

/// As [`encode`], for a table of any depth.
pub fn encode_values(id: TableId, values: &Values) -> Vec<Vec<u8>> {
    write(id, values, values.deep(), None)
}

/// Writes a table, or a clock table if there are notes on the `clock`.
pub(super) fn write(
    id: TableId,
    grid: &Grid,
    deep: &[DeepSlot],
    clock: Option<ClockNotes>,
) -> Vec<Vec<u8>> {
    assert_eq!(
        (grid.index().board(), grid.index().men()),
        (id.board(), id.material.men()),
        "the grid of another table"
    );
    let kept = std::array::from_fn(|byte| match &clock {
        Some(notes) => notes.stored(id, Score(byte as u8)).0,
        None => id.least_stored().0.max(byte as u8),
    });
    let order = Order::learn(grid, &kept);
    let tiled = Tiled::new(id, grid, &order);
    let (model, alphabet) = fit(&tiled, &kept, !deep.is_empty());
    let encoder = Encoder::new(&model);
    let DeepEntries { stored, by_depth } = DeepEntries::new(id, &tiled, deep);
    let runs = 0..tiled.tiling.layout.size().div_ceil(RUN * block::TILES);
    let runs: Vec<Run> = runs
        .into_par_iter()
        .with_max_len(1)
        .map(|run| encode_run(&tiled, &encoder, &alphabet, &stored, run))
        .collect();

    let census = take_census(id, grid, &runs, &by_depth, clock.is_some());
    let header = Header {
        id,
        census,
        clock,
        order,
        model,
    };
    assemble(&header, runs)
}

/// Adds up what the `runs` have counted, and finds a position with the longest win and the longest
/// loss.
fn take_census(
    id: TableId,
    grid: &Grid,
    runs: &[Run],
    by_depth: &BTreeMap<Depth, (u64, Men)>,
    is_clock_table: bool,
) -> Census {
    let mut by_score = Box::new([0; 256]);
    for (score, count) in by_score.iter_mut().enumerate() {
        // Deep scores are counted by their depths instead.
        if !Score(score as u8).is_deep() {
            *count = runs.iter().map(|run| run.census[score]).sum();
        }
    }
    if is_clock_table {
        let spoiled = std::mem::take(&mut by_score[usize::from(Score::SPOILED.0)]);
        by_score[usize::from(Score::DRAW.0)] += spoiled;
    }
    let deep = by_depth.iter().map(|(&depth, &(count, _))| (depth, count));
    let mut census = Census {
        metric: id.set.metric,
        by_score,
        deep: deep.collect(),
        deepest: [None; 2],
    };
    let slowest = |outcome| {
        let values = census.values().map(|(value, _)| value);
        let with_outcome = values.filter(|value| value.outcome() == outcome);
        let slowest = with_outcome.max_by_key(|value| value.depth())?;
        match Score::of(slowest, id.set.metric) {
            Some(score) => find(grid, score),
            None => by_depth.get(&slowest.depth()?).map(|&(_, men)| men),
        }
    };
    census.deepest = [Outcome::Win, Outcome::Loss].map(slowest);
    census
}

/// The parts of the file: the header with the list of the blocks' ends, and then each run, sealed.
fn assemble(header: &Header, mut runs: Vec<Run>) -> Vec<Vec<u8>> {
    let (mut head, seal) = header.write();
    runs.par_iter_mut().enumerate().for_each(|(nth, run)| {
        let mut start = 0;
        for (number, &end) in (nth * RUN..).zip(&run.ends) {
            block::seal(&mut run.bytes[start..end], seal, number);
            start = end;
        }
    });
    let mut before = 0;
    for run in &runs {
        for end in &run.ends {
            head.extend(((before + end) as u32).to_le_bytes());
        }
        before += run.bytes.len();
    }
    let mut parts = vec![head];
    parts.extend(runs.into_iter().map(|run| run.bytes));
    parts
}

//! Writes a table file from a grid. The bytes depend on nothing but the scores.

use super::encoder::{Encoder, LANES, Symbols};
use super::gather::{Alphabet, TileReader, Tiled, weight};
use super::header::Header;
use super::model::{Contexts, Model};
use super::order::Order;
use super::tiling::Address;
use super::{block, spread};
use crate::values::{DeepSlot, Values};
use crate::{Census, ClockNotes, Depth, Grid, Men, Outcome, Score, TableId};
use rayon::prelude::*;
use std::{cmp::Reverse, collections::BTreeMap, ops::Range};

/// The blocks that a thread takes at a time.
const RUN: usize = 64;
/// The model is fitted to one tile in so many, but to at least [`FEWEST_SAMPLED`].
const SAMPLING: usize = 24;
const FEWEST_SAMPLED: usize = 256;
/// The tiles are sampled so many in a row, which share the reading of their rows.
const TOGETHER: usize = 4;

/// Fits a model to a sample of the tiles. Also gives the symbols of the scores.
fn fit(tiled: &Tiled, kept: &[u8; 256], is_deep: bool) -> (Model, Alphabet) {
    let tiles = tiled.tiling.layout.size();
    let sampled = spread(
        (tiles / SAMPLING).max(FEWEST_SAMPLED) / TOGETHER,
        tiles.div_ceil(TOGETHER),
    );
    let sampled: Vec<_> = sampled
        .map(|nth| nth * TOGETHER..tiles.min((nth + 1) * TOGETHER))
        .collect();

    let as_kept = Alphabet {
        symbol_of: *kept,
        floor: kept[0],
        commonest: 0,
    };
    let mut reader = TileReader::new(tiled, &as_kept);
    let mut seen = [0u32; 256];
    for tile in spread(
        (tiles / SAMPLING).clamp(FEWEST_SAMPLED, 4 * FEWEST_SAMPLED),
        tiles,
    ) {
        let scores = &reader.read(tile..tile + 1)[0];
        let stored = scores.square[..scores.rows]
            .iter()
            .flat_map(|row| &row[..scores.columns]);
        stored.for_each(|&score| seen[usize::from(score)] += 1);
    }
    let may_occur = |&score: &u8| Score(score).is_valid() || (is_deep && Score(score).is_deep());
    let mut ranked: Vec<u8> = (0..=u8::MAX).filter(may_occur).collect();
    ranked.sort_by_key(|&score| Reverse(seen[usize::from(score)]));
    let symbol_of =
        kept.map(|kept| ranked.iter().position(|&score| score == kept).unwrap_or(0) as u8);
    let scores = std::array::from_fn(|symbol| {
        ranked
            .get(symbol)
            .map_or(Score::DRAW, |&score| Score(score))
    });
    let alphabet = Alphabet {
        symbol_of,
        commonest: ranked[0],
        ..as_kept
    };

    // A larger table repays a larger model.
    let contexts = Contexts::new((tiles.isqrt() / 24).clamp(3, 40));
    let count = |sample: &[Range<usize>]| {
        let mut seen = vec![[0u32; 256]; contexts.len()];
        let mut reader = TileReader::new(tiled, &alphabet);
        for tiles in sample {
            // A tile of nothing but the commonest score is not coded.
            for tile in reader
                .read(tiles.clone())
                .iter()
                .filter(|tile| !tile.is_blank())
            {
                tile.for_each_row(contexts, |symbols, contexts| {
                    for (&symbol, &context) in symbols.iter().zip(contexts).take(tile.columns) {
                        seen[usize::from(context)][usize::from(symbol)] += 1;
                    }
                });
            }
        }
        seen
    };
    let add = |mut sum: Vec<[u32; 256]>, part: Vec<[u32; 256]>| {
        sum.as_flattened_mut()
            .iter_mut()
            .zip(part.as_flattened())
            .for_each(|(sum, part)| *sum += part);
        sum
    };
    let share = sampled.len().div_ceil(rayon::current_num_threads().min(8));
    let seen = sampled
        .par_chunks(share)
        .map(count)
        .reduce_with(add)
        .unwrap_or_default();
    (Model::fit(scores, contexts, &seen), alphabet)
}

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
            group
                .iter()
                .zip(written)
                .for_each(|(&(nth, _), len)| lengths[nth] = len);
        }
        let [from, to] = [first, first + block::TILES]
            .map(|tile| deep.partition_point(|(at, _)| (at.tile as usize) < tile));
        block::write(&lengths, &bytes, &deep[from..to], &mut run.bytes);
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
            let slots = bytes
                .contains(&score)
                .then(|| (chunk * CHUNK..).zip(bytes))?;
            slots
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
    fn new(
        id: TableId,
        Tiled {
            grid,
            order,
            tiling,
            ..
        }: &Tiled,
        deep: &[DeepSlot],
    ) -> Self {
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

/// The file of the table `id`, whose scores `grid` holds, in parts that are to be written one after another.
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

/// With notes on the `clock`, it is a clock table that is written.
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
    let mut runs: Vec<Run> = runs
        .into_par_iter()
        .with_max_len(1)
        .map(|run| encode_run(&tiled, &encoder, &alphabet, &stored, run))
        .collect();

    let count = |score: usize| {
        runs.iter()
            .filter(|_| !Score(score as u8).is_deep())
            .map(|run| run.census[score])
            .sum()
    };
    let deep = by_depth
        .iter()
        .map(|(&depth, &(count, _))| (depth, count))
        .collect();
    let mut by_score: Box<[u64; 256]> = Box::new(std::array::from_fn(count));
    if clock.is_some() {
        by_score[usize::from(Score::DRAW.0)] +=
            std::mem::take(&mut by_score[usize::from(Score::SPOILED.0)]);
    }
    let mut census = Census {
        metric: id.set.metric,
        by_score,
        deep,
        deepest: [None; 2],
    };
    let slowest = |outcome| {
        let values = census
            .values()
            .map(|(value, _)| value)
            .filter(|value| value.outcome() == outcome);
        let slowest = values.max_by_key(|value| value.depth())?;
        match Score::of(slowest, id.set.metric) {
            Some(score) => find(grid, score),
            None => by_depth.get(&slowest.depth()?).map(|&(_, men)| men),
        }
    };
    census.deepest = [Outcome::Win, Outcome::Loss].map(slowest);

    let (mut head, seal) = Header {
        id,
        census,
        clock,
        order,
        model,
    }
    .write();
    runs.par_iter_mut().enumerate().for_each(|(nth, run)| {
        let starts = std::iter::once(&0).chain(&run.ends);
        for (number, (&start, &end)) in (nth * RUN..).zip(starts.zip(&run.ends)) {
            block::seal(&mut run.bytes[start..end], seal, number);
        }
    });
    let mut before = 0;
    for run in &runs {
        head.extend(
            run.ends
                .iter()
                .flat_map(|end| ((before + end) as u32).to_le_bytes()),
        );
        before += run.bytes.len();
    }
    std::iter::once(head)
        .chain(runs.into_iter().map(|run| run.bytes))
        .collect()
}

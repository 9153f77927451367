//! Writes a table file from a grid. The bytes depend on nothing but the scores.

use super::block;
use super::encoder::{Encoder, LANES};
use super::fit::fit;
use super::gather::{TileReader, Tiled};
use super::header::Header;
use super::model::Model;
use super::order::Order;
use super::tiling::Address;
use crate::simd::Cpu;
use crate::values::{DeepSlot, Values};
use crate::{Census, ClockNotes, Depth, Grid, Metric, Score, TableId, Value, cores};
use std::{array::from_fn, collections::BTreeMap, ops::Range};

/// The tiles that are read at a time. Their symbols stay in the cache until they are coded.
const TOGETHER: usize = 256;

/// The blocks that a thread takes at a time.
const RUN: usize = 64;

/// Some blocks in a row, not yet sealed.
struct Run {
    bytes: Vec<u8>,
    ends: Vec<usize>,
    /// Its positions by score.
    census: [u64; 256],
}

/// The bytes of some tiles, one after another, and the length of each.
fn encode_tiles(
    cpu: Cpu,
    reader: &mut TileReader,
    encoder: &Encoder,
    numbers: Range<usize>,
) -> (Vec<u8>, Vec<usize>) {
    let mut bytes = Vec::new();
    let mut lengths = vec![0; numbers.len()];
    let mut room = Box::default();
    let mut waiting_numbers = Vec::new();
    let mut waiting = Vec::new();
    for first in numbers.clone().step_by(TOGETHER) {
        let end = numbers.end.min(first + TOGETHER);
        for (number, tile) in reader.read(first..end) {
            waiting_numbers.push(*number);
            waiting.push(*tile);
        }
        // Lanes are filled as long as more tiles may come.
        let left_over = if end == numbers.end {
            0
        } else {
            waiting.len() % LANES
        };
        let ready = waiting.len() - left_over;
        for (tiles, group) in waiting[..ready]
            .chunks(LANES)
            .zip(waiting_numbers.chunks(LANES))
        {
            let written = encoder.encode(cpu, tiles, &mut room, &mut bytes);
            for (number, len) in group.iter().zip(written) {
                lengths[number - numbers.start] = len;
            }
        }
        waiting.drain(..ready);
        waiting_numbers.drain(..ready);
    }
    (bytes, lengths)
}

fn encode_run(
    tiled: &Tiled,
    mut reader: TileReader,
    encoder: &Encoder,
    deep: &[(Address, Depth)],
    run: usize,
) -> Run {
    let first = run * RUN * block::TILES;
    let end = tiled.tiling.layout.size().min(first + RUN * block::TILES);
    let (bytes, lengths) = encode_tiles(tiled.cpu, &mut reader, encoder, first..end);

    let mut run = Run {
        bytes: Vec::new(),
        ends: Vec::new(),
        census: reader.census(),
    };
    let mut rest = &bytes[..];
    let deep_before = |tile| deep.partition_point(|(at, _)| (at.tile as usize) < tile);
    for (first, lengths) in (first..)
        .step_by(block::TILES)
        .zip(lengths.chunks(block::TILES))
    {
        let own;
        (own, rest) = rest.split_at(lengths.iter().sum());
        let in_block = &deep[deep_before(first)..deep_before(first + block::TILES)];
        block::write(lengths, own, in_block, &mut run.bytes);
        run.ends.push(run.bytes.len());
    }
    run.bytes.shrink_to_fit();
    run
}

/// The `deep` entries that the file of `id` stores, in its order.
fn deep_entries(id: TableId, tiled: &Tiled, deep: &[DeepSlot]) -> Vec<(Address, Depth)> {
    let Tiled {
        grid,
        order,
        tiling,
        ..
    } = tiled;
    let mut entries = Vec::new();
    for &(slot, depth) in deep {
        if let Some(men) = grid.index().men_in(slot as usize)
            && Score(grid.bytes()[slot as usize]) >= id.least_stored()
        {
            entries.push((tiling.locate(order, men), depth));
        }
    }
    entries.sort_unstable_by_key(|(address, _)| (address.tile, address.row, address.column));
    entries
}

/// A table's file, in parts that are to be written one after another, and its census.
pub struct Encoded {
    /// The parts of the file.
    pub parts: Vec<Vec<u8>>,
    /// A table in which both sides slide keeps only its losses, but this counts everything.
    pub census: Census,
}

/// The file of the table `id`, whose scores `grid` holds, in parts. None may be deep.
///
/// # Panics
/// If the grid is not for the board and men of `id`.
pub fn encode(id: TableId, grid: &Grid) -> Vec<Vec<u8>> {
    let metric = id.set.metric;
    let example = |value| {
        let Score(score) = Score::of(value, metric)?;
        grid.find(score..=score, |_| true)
    };
    let body = Body::of_table(Cpu::best(), id, grid, &[]);
    let census = Census::new(metric, &body.counts(metric), example);
    body.into_file(id, census, None)
}

/// As [`encode`], for a table of any depth.
pub fn encode_values(cpu: Cpu, id: TableId, values: &Values) -> Encoded {
    let metric = id.set.metric;
    let body = Body::of_table(cpu, id, values, values.deep());
    let mut counts = body.counts(metric);
    for &(slot, depth) in values.deep() {
        *counts.entry(depth.to_end()).or_default() += values.index().positions_in(slot as usize);
    }
    let census = Census::new(metric, &counts, |value| {
        values.find_value(value, metric, |_| true)
    });
    Encoded {
        parts: body.into_file(id, census.clone(), None),
        census,
    }
}

/// The clock table of `id`, in parts. `stored` holds its scores, as
/// [`ClockNotes::stored`] gives them, and `census` counts all positions by depth to capture.
///
/// # Panics
/// If the grid is not for the board and men of `id`.
pub fn encode_clock(
    cpu: Cpu,
    id: TableId,
    stored: &Grid,
    census: Census,
    notes: ClockNotes,
) -> Vec<Vec<u8>> {
    let id = id.in_metric(Metric::ToCapture);
    let kept = from_fn(|byte| notes.stored(id, Score(byte as u8)).0);
    Body::new(cpu, id, stored, &[], &kept, false).into_file(id, census, Some(notes))
}

/// The blocks of a file, and what is needed to decode them.
struct Body {
    order: Order,
    model: Model,
    runs: Vec<Run>,
}

impl Body {
    fn of_table(cpu: Cpu, id: TableId, grid: &Grid, deep: &[DeepSlot]) -> Self {
        let kept = from_fn(|byte| id.least_stored().0.max(byte as u8));
        Self::new(cpu, id, grid, deep, &kept, true)
    }

    /// `kept` gives the stored form of each score, and `counts` says whether to take a census.
    fn new(
        cpu: Cpu,
        id: TableId,
        grid: &Grid,
        deep: &[DeepSlot],
        kept: &[u8; 256],
        counts: bool,
    ) -> Self {
        assert_eq!(
            (grid.index().board(), grid.index().men()),
            (id.board(), id.material.men()),
            "the grid of another table"
        );
        let order = Order::learn(cpu, grid, kept);
        let tiled = Tiled::new(cpu, id, grid, &order);
        let (model, alphabet) = fit(&tiled, kept, !deep.is_empty());
        let encoder = Encoder::new(&model);
        let deep = deep_entries(id, &tiled, deep);
        let encode = |run| {
            let reader = TileReader::new(&tiled, &alphabet);
            let reader = if counts { reader.counting() } else { reader };
            encode_run(&tiled, reader, &encoder, &deep, run)
        };
        let runs = 0..tiled.tiling.layout.size().div_ceil(RUN * block::TILES);
        let runs = cores::map(runs, encode);
        Self { order, model, runs }
    }

    /// The positions by value, but for the deep ones.
    fn counts(&self, metric: Metric) -> BTreeMap<Value, u64> {
        let count = |Score(score)| {
            self.runs
                .iter()
                .map(|run| run.census[usize::from(score)])
                .sum()
        };
        let scores = (0..=u8::MAX).map(Score).filter(|score| score.is_valid());
        scores
            .map(|score| (score.value(metric), count(score)))
            .collect()
    }

    fn into_file(self, id: TableId, census: Census, clock: Option<ClockNotes>) -> Vec<Vec<u8>> {
        let Self { order, model, runs } = self;
        assemble(
            &Header {
                id,
                census,
                clock,
                order,
                model,
            },
            runs,
        )
    }
}

/// The parts of the file: the header with the list of the blocks' ends, and then each run, sealed.
fn assemble(header: &Header, mut runs: Vec<Run>) -> Vec<Vec<u8>> {
    let (mut head, seal) = header.write();
    cores::for_each(runs.iter_mut().enumerate(), |(nth, run)| {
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

//! Writes a table file from a grid. The bytes depend on nothing but the scores.

use super::coder::{Encoder, Symbols};
use super::header::Header;
use super::model::{Contexts, Model};
use super::order::Order;
use super::tiling::{SIDE, Square, Tiling, frame};
use super::{block, spread};
use crate::{Census, Grid, Men, Outcome, Score, TableId};
use rayon::prelude::*;
use std::cmp::Reverse;

/// The blocks that a thread takes at a time.
const RUN: usize = 64;
/// The model is fitted to one tile in so many, but to at least [`FEWEST_SAMPLED`].
const SAMPLING: usize = 24;
const FEWEST_SAMPLED: usize = 256;

/// Reads a grid tile by tile.
struct TileReader<'a> {
    grid: &'a Grid,
    order: &'a Order,
    tiling: Tiling,
}

/// A tile's stored rows, closed up, and how many positions a score in each stands for.
struct Scores {
    square: Square,
    weights: [u8; SIDE],
    rows: usize,
    columns: usize,
}

impl TileReader<'_> {
    #[inline]
    fn tile(&self, tile: usize) -> Scores {
        let (sheet, offset) = self.tiling.layout.sheet_at(tile);
        let (frame, pitch) = (frame(self.order, sheet, offset), Grid::pitch(sheet.columns));
        let slots = &self.grid.bytes()[self.grid.index().layout().place(sheet)];
        let mut lanes = [0; SIDE];
        lanes.iter_mut().zip(frame.columns).for_each(|(lane, inner)| *lane = inner.lane());
        let (images, stabiliser) = (if sheet.rows == sheet.columns { 8 } else { 16 }, sheet.middle.facts().to_leader);
        let mut scores =
            Scores { square: Square::default(), weights: [0; SIDE], rows: 0, columns: frame.columns.len() };
        for outer in frame.stored_rows().map(|row| frame.rows[row]) {
            let row = &slots[outer.lane() * pitch..][..pitch];
            scores.square[scores.rows].iter_mut().zip(&lanes).for_each(|(score, &lane)| *score = row[lane]);
            scores.weights[scores.rows] = match stabiliser {
                1 => images,
                _ => images / crate::Symmetry::among(stabiliser).filter(|&s| outer.image(s) == outer).count() as u8,
            };
            scores.rows += 1;
        }
        scores
    }
}

impl Scores {
    #[inline]
    fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.square[..self.rows].iter().map(|row| &row[..self.columns])
    }

    #[inline]
    fn symbols(&self, symbol_of: &[u8; 256]) -> Symbols {
        let mut square = Square::default();
        for (symbols, scores) in square.iter_mut().zip(self.rows()) {
            symbols.iter_mut().zip(scores).for_each(|(symbol, &score)| *symbol = symbol_of[usize::from(score)]);
        }
        Symbols { square, rows: self.rows, columns: self.columns }
    }
}

/// Counts of scores. Neighbours are often equal, so they go to different counters and need not wait in turn.
struct Tally([[u32; 256]; 4]);

impl Tally {
    #[inline]
    fn add(&mut self, scores: &Scores) {
        for (row, &weight) in scores.rows().zip(&scores.weights) {
            for (column, &score) in row.iter().enumerate() {
                self.0[column % 4][usize::from(score)] += u32::from(weight);
            }
        }
    }

    fn of(&self, score: usize) -> u64 {
        self.0.iter().map(|counts| u64::from(counts[score])).sum()
    }
}

/// Fits a model to a sample of the tiles. Also gives the symbol of each score.
fn fit(reader: &TileReader, kept: &[u8; 256]) -> (Model, [u8; 256]) {
    let tiles = reader.tiling.layout.size();
    let sampled: Vec<usize> = spread((tiles / SAMPLING).max(FEWEST_SAMPLED), tiles).collect();
    let sample: Vec<Scores> = sampled.par_iter().map(|&tile| reader.tile(tile)).collect();

    let mut seen = [0u32; 256];
    for row in sample.iter().step_by(sample.len().div_ceil(4 * FEWEST_SAMPLED)).flat_map(Scores::rows) {
        row.iter().for_each(|&score| seen[usize::from(kept[usize::from(score)])] += 1);
    }
    let mut ranked: Vec<u8> = (0..=u8::MAX).filter(|&score| Score(score).is_valid()).collect();
    ranked.sort_by_key(|&score| Reverse(seen[usize::from(score)]));
    let symbol_of = kept.map(|kept| ranked.iter().position(|&score| score == kept).unwrap_or(0) as u8);
    let scores = std::array::from_fn(|symbol| ranked.get(symbol).map_or(Score::DRAW, |&score| Score(score)));

    // A larger table repays a larger model.
    let contexts = Contexts::new((tiles.isqrt() / 24).clamp(3, 40));
    let count = |sample: &[Scores]| {
        let mut seen = vec![[0u32; 256]; contexts.len()];
        for tile in sample.iter().map(|scores| scores.symbols(&symbol_of)) {
            // A tile of nothing but the commonest score is not coded.
            let rows = if tile.square == Square::default() { 0 } else { tile.rows };
            for (symbols, contexts) in tile.square.iter().zip(tile.contexts(contexts)).take(rows) {
                for (&symbol, context) in symbols.iter().zip(contexts).take(tile.columns) {
                    seen[usize::from(context)][usize::from(symbol)] += 1;
                }
            }
        }
        seen
    };
    let add = |mut sum: Vec<[u32; 256]>, part: Vec<[u32; 256]>| {
        sum.as_flattened_mut().iter_mut().zip(part.as_flattened()).for_each(|(sum, part)| *sum += part);
        sum
    };
    let share = sample.len().div_ceil(rayon::current_num_threads().min(8));
    let seen = sample.par_chunks(share).map(count).reduce_with(add).unwrap_or_default();
    (Model::fit(scores, contexts, &seen), symbol_of)
}

/// Some blocks in a row, not yet sealed.
struct Run {
    bytes: Vec<u8>,
    ends: Vec<usize>,
    tally: Box<Tally>,
}

fn encode_run(reader: &TileReader, encoder: &Encoder, symbol_of: &[u8; 256], run: usize) -> Run {
    let first = run * RUN * block::TILES;
    let last = reader.tiling.layout.size().min(first + RUN * block::TILES);
    let mut run = Run { bytes: Vec::new(), ends: Vec::new(), tally: Box::new(Tally([[0; 256]; 4])) };
    let (mut lengths, mut bytes) = (Vec::new(), Vec::new());
    for first in (first..last).step_by(block::TILES) {
        lengths.clear();
        bytes.clear();
        for scores in (first..last.min(first + block::TILES)).map(|tile| reader.tile(tile)) {
            let start = bytes.len();
            run.tally.add(&scores);
            encoder.encode(&scores.symbols(symbol_of), &mut bytes);
            lengths.push(bytes.len() - start);
        }
        block::write(&lengths, &bytes, &mut run.bytes);
        run.ends.push(run.bytes.len());
    }
    run.bytes.shrink_to_fit();
    run
}

/// The first position of `grid` with this score.
fn find(grid: &Grid, Score(score): Score) -> Option<Men> {
    const CHUNK: usize = 1 << 16;
    grid.bytes().par_chunks(CHUNK).enumerate().find_map_first(|(chunk, bytes)| {
        let slots = bytes.contains(&score).then(|| (chunk * CHUNK..).zip(bytes))?;
        slots.filter(|&(_, &byte)| byte == score).find_map(|(slot, _)| grid.index().men_in(slot))
    })
}

/// The file of the table `id`, whose scores `grid` holds, in parts that are to be written one after another.
///
/// A table in which both sides slide keeps only its losses, but its census counts everything.
///
/// # Panics
/// If the grid is not for the board and men of `id`.
pub fn encode(id: TableId, grid: &Grid) -> Vec<Vec<u8>> {
    assert_eq!(
        (grid.index().board(), grid.index().men()),
        (id.board(), id.material.men()),
        "the grid of another table"
    );
    let floor = id.least_stored().0;
    let kept = std::array::from_fn(|score| floor.max(score as u8));
    let order = Order::learn(grid, &kept);
    let reader = TileReader { grid, order: &order, tiling: Tiling::new(id) };
    let (model, symbol_of) = fit(&reader, &kept);
    let encoder = Encoder::new(&model);
    let runs = 0..reader.tiling.layout.size().div_ceil(RUN * block::TILES);
    let mut runs: Vec<Run> =
        runs.into_par_iter().with_max_len(1).map(|run| encode_run(&reader, &encoder, &symbol_of, run)).collect();

    let by_score = Box::new(std::array::from_fn(|score| runs.iter().map(|run| run.tally.of(score)).sum()));
    let mut census = Census { metric: id.set.metric, by_score, deepest: [None; 2] };
    let slowest = |outcome| {
        let values = census.values().map(|(value, _)| value).filter(|value| value.outcome() == outcome);
        find(grid, Score::of(values.max_by_key(|value| value.depth())?, id.set.metric)?)
    };
    census.deepest = [Outcome::Win, Outcome::Loss].map(slowest);

    let (mut head, seal) = Header { id, census, order, model }.write();
    runs.par_iter_mut().enumerate().for_each(|(nth, run)| {
        let starts = std::iter::once(&0).chain(&run.ends);
        for (number, (&start, &end)) in (nth * RUN..).zip(starts.zip(&run.ends)) {
            block::seal(&mut run.bytes[start..end], seal, number);
        }
    });
    let mut before = 0;
    for run in &runs {
        head.extend(run.ends.iter().flat_map(|end| ((before + end) as u32).to_le_bytes()));
        before += run.bytes.len();
    }
    std::iter::once(head).chain(runs.into_iter().map(|run| run.bytes)).collect()
}

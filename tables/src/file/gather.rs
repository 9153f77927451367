//! Picks a tile's scores out of a grid, whose rows and columns are in another order than the file's.

use super::encoder::Symbols;
use super::order::Order;
use super::tiling::{SIDE, Square, Tiling, corner, frame};
use crate::{Counts, Grid, Symmetry};
use std::ops::Range;

/// Reads a grid tile by tile.
pub struct TileReader<'a> {
    grid: &'a Grid,
    order: &'a Order,
    pub tiling: Tiling,
    /// By counts: the lanes of the rings, in the file's order.
    lanes: Vec<Vec<u16>>,
}

/// Positions by score. Neighbours are often equal, so they go to different counters and need not wait in turn.
pub struct Tally([[u32; 256]; 8]);

impl Default for Tally {
    fn default() -> Self {
        Self([[0; 256]; _])
    }
}

impl Tally {
    pub fn of(&self, score: usize) -> u64 {
        self.0.iter().map(|counts| u64::from(counts[score])).sum()
    }
}

impl<'a> TileReader<'a> {
    pub fn new(grid: &'a Grid, order: &'a Order, tiling: Tiling) -> Self {
        let lanes = Counts::all().map(|counts| order.rings(counts).iter().map(|ring| ring.lane() as u16).collect());
        Self { grid, order, tiling, lanes: lanes.collect() }
    }

    /// The symbols of these `tiles`, in place of what is in `out`. The positions that they stand for are added to `tally`.
    pub fn read(&self, mut tiles: Range<usize>, symbol_of: &[u8; 256], tally: &mut Tally, out: &mut Vec<Symbols>) {
        out.clear();
        while !tiles.is_empty() {
            tiles.start += self.read_band(&tiles, symbol_of, tally, out);
        }
    }

    /// Adds the first of `tiles`, and those to its right, which share its rows. Gives their number.
    fn read_band(
        &self,
        tiles: &Range<usize>,
        symbol_of: &[u8; 256],
        tally: &mut Tally,
        out: &mut Vec<Symbols>,
    ) -> usize {
        let (sheet, offset) = self.tiling.layout.sheet_at(tiles.start);
        let (frame, pitch) = (frame(self.order, sheet, offset), Grid::pitch(sheet.columns));
        let slots = &self.grid.bytes()[self.grid.index().layout().place(sheet)];
        let lanes = &self.lanes[sheet.columns.index()][corner(sheet, offset)[1]..];
        let lanes = &lanes[..lanes.len().min(SIDE * tiles.len())];

        let (mut rows, mut weights, mut stored) = ([&slots[..0]; SIDE], [0; SIDE], 0);
        let (images, stabiliser) = (if sheet.rows == sheet.columns { 8 } else { 16 }, sheet.middle.facts().to_leader);
        for outer in frame.stored_rows().map(|row| frame.rows[row]) {
            rows[stored] = &slots[outer.lane() * pitch..][..pitch];
            weights[stored] = images / Symmetry::among(stabiliser).filter(|&s| outer.image(s) == outer).count() as u32;
            stored += 1;
        }
        if lanes.len() > SIDE {
            // The rows lie far apart. Touched first and all together, their ways from memory overlap.
            std::hint::black_box(rows.iter().flat_map(|row| row.iter().step_by(64)).fold(0, |all, &score| all | score));
        }
        for lanes in lanes.chunks(SIDE) {
            let tile = out.push_mut(Symbols { square: Square::default(), rows: stored, columns: lanes.len() });
            for ((row, weight), symbols) in rows[..stored].iter().zip(weights).zip(&mut tile.square) {
                // Most rows are whole, and a loop of a known length is unrolled.
                match <&[u16; SIDE]>::try_from(lanes) {
                    Ok(lanes) => read_row(row, lanes, weight, symbol_of, tally, symbols),
                    Err(_) => read_row(row, lanes, weight, symbol_of, tally, symbols),
                }
            }
        }
        lanes.len().div_ceil(SIDE)
    }
}

/// Turns the scores in these `lanes` of `row` into `symbols`, and counts each `weight` times.
#[inline(always)]
fn read_row(
    row: &[u8],
    lanes: &[u16],
    weight: u32,
    symbol_of: &[u8; 256],
    tally: &mut Tally,
    symbols: &mut [u8; SIDE],
) {
    // Some processors hold up every load until they know where earlier stores go, so eight are read before any is counted.
    for (lanes, symbols) in lanes.chunks(8).zip(symbols.as_chunks_mut::<8>().0) {
        let mut scores = [0; 8];
        scores.iter_mut().zip(lanes).for_each(|(score, &lane)| *score = usize::from(row[usize::from(lane)]));
        for (nth, &score) in scores.iter().enumerate().take(lanes.len()) {
            symbols[nth] = symbol_of[score];
            tally.0[nth][score] += weight;
        }
    }
}

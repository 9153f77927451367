//! Picks a tile's scores out of a grid, whose rows and columns are in another order than the
//! file's.

use super::order::Order;
use super::symbols::{Symbols, transposed};
use super::tiling::{SIDE, Square, Tiling, corner, frame};
use crate::simd::{Cpu, Simd};
use crate::{Counts, Grid, MOST_LANES, Patches, Ring, TableId, kernel};
use bytemuck::cast;
use std::{array::from_fn, ops::Range};
use wide::u8x16;

/// A grid, and how its file cuts it up.
pub struct Tiled<'a> {
    pub cpu: Cpu,
    pub grid: &'a Grid,
    pub order: &'a Order,
    pub tiling: Tiling,
    /// By counts: the lanes of each tile's columns. The lane after the last stands for those that a
    /// tile lacks.
    lanes: Vec<Vec<[u16; SIDE]>>,
}

impl<'a> Tiled<'a> {
    pub fn new(cpu: Cpu, id: TableId, grid: &'a Grid, order: &'a Order) -> Self {
        let of_tile = |rings: &[Ring]| {
            from_fn(|x| rings.get(x).map_or(MOST_LANES, |ring| ring.lane()) as u16)
        };
        let lanes = Counts::all()
            .map(|counts| order.rings(counts).chunks(SIDE).map(of_tile).collect())
            .collect();
        Self {
            cpu,
            grid,
            order,
            tiling: Tiling::new(id),
            lanes,
        }
    }
}

/// What the scores of a table are called in its file.
pub struct Alphabet {
    pub symbol_of: [u8; 256],
    /// Any better score is stored as this one.
    pub floor: u8,
    /// The score of symbol 0.
    pub commonest: u8,
}

impl Alphabet {
    /// Whether all these `scores` are stored as the commonest.
    #[inline(always)]
    fn is_blank(&self, scores: &[[u8; SIDE]]) -> bool {
        let floor = u8x16::splat(self.floor);
        let commonest = u8x16::splat(self.commonest);
        let mut others = u8x16::ZERO;
        for &scores in scores {
            others |= u8x16::from_array(scores).max(floor) ^ commonest;
        }
        others == u8x16::ZERO
    }

    #[inline(always)]
    fn spell<S: Simd>(&self, simd: S, scores: Square) -> Square {
        let mut quarters: [[u8; 64]; 4] = cast(scores);
        for quarter in &mut quarters {
            *quarter = simd.look_up(&self.symbol_of, quarter);
        }
        cast(quarters)
    }
}

/// Positions by score. Neighbours are often equal, so they go to different counters and need not
/// wait in turn.
type Tally = [[u32; 256]; 8];

/// Reads tiles for one thread.
pub struct TileReader<'a> {
    tiled: &'a Tiled<'a>,
    alphabet: &'a Alphabet,
    /// The rows of some tiles, transposed. A tile's columns can then be picked a vector at a time.
    band: Box<[[u8x16; SIDE]; MOST_LANES / SIDE + 1]>,
    /// Those rows before that. The ones that the tiles lack hold the commonest score.
    lines: Box<[[[u8; SIDE]; MOST_LANES / SIDE]; SIDE]>,
    /// The positions that the tiles stand for, if they are counted.
    tally: Option<Box<Tally>>,
    /// What the columns that tiles lack have added to the commonest score.
    excess: u64,
    tiles: Vec<(usize, Symbols)>,
}

impl<'a> TileReader<'a> {
    pub fn new(tiled: &'a Tiled<'a>, alphabet: &'a Alphabet) -> Self {
        let band = Box::new([[u8x16::splat(alphabet.commonest); _]; _]);
        let lines = Box::new([[[alphabet.commonest; _]; _]; _]);
        Self {
            tiled,
            alphabet,
            band,
            lines,
            tally: None,
            excess: 0,
            tiles: Vec::new(),
        }
    }

    /// Lets it count the positions that its tiles stand for.
    pub fn counting(self) -> Self {
        Self {
            tally: Some(Box::new([[0; _]; _])),
            ..self
        }
    }

    /// By score: the positions that it has counted.
    pub fn census(&self) -> [u64; 256] {
        let Some(tally) = &self.tally else {
            return [0; _];
        };
        let mut census = from_fn(|score| tally.iter().map(|counts| u64::from(counts[score])).sum());
        census[usize::from(self.alphabet.commonest)] -= self.excess;
        census
    }

    /// The tiles with these `numbers` that are not blank, each with its number.
    pub fn read(&mut self, mut numbers: Range<usize>) -> &[(usize, Symbols)] {
        self.tiles.clear();
        kernel!(self.tiled.cpu, |simd| {
            while !numbers.is_empty() {
                numbers.start += self.read_band(simd, numbers.clone());
            }
        });
        &self.tiles
    }

    /// Reads the first of these tiles, and those to its right, which share its rows. Gives how many
    /// they are.
    #[inline(always)]
    fn read_band<S: Simd>(&mut self, simd: S, numbers: Range<usize>) -> usize {
        let Tiled {
            grid,
            order,
            tiling,
            lanes,
            ..
        } = self.tiled;
        let (sheet, offset) = tiling.layout.sheet_at(numbers.start);
        let frame = frame(order, sheet, offset);
        let [top, left] = corner(sheet, offset);
        let tiles = &lanes[sheet.columns.index()][left / SIDE..];
        let tiles = &tiles[..tiles.len().min(numbers.len())];
        let parts = sheet.width().div_ceil(2);
        let place = grid.index().layout().place(sheet);
        let slots = &grid.bytes()[place.clone()];

        let mut weights = [0; SIDE];
        let mut rows = 0;
        for outer in frame.stored_rows().map(|row| frame.rows[row]) {
            Patches::of(sheet).read_row(slots, outer.lane(), self.lines[rows].as_flattened_mut());
            weights[rows] = sheet.weight(outer);
            rows += 1;
        }
        for line in &mut self.lines[rows..] {
            line[..parts].fill([self.alphabet.commonest; _]);
        }

        // The rows lie anywhere in the sheet, so the processor would not prefetch them by itself.
        // Each band asks for its share of the next sheet.
        let height = sheet.rows.rings().len();
        let next_sheet = grid.bytes().as_ptr().wrapping_add(place.end);
        let lines = place.len() / 64;
        let mut ahead = top * lines / height..(top + SIDE) * lines / height;

        for (nth, columns) in self.band[..parts].iter_mut().enumerate() {
            let mut square = [u8x16::ZERO; SIDE];
            for (part, line) in square.iter_mut().zip(&*self.lines) {
                *part = u8x16::from_array(line[nth]);
            }
            *columns = transposed(square);
        }
        let band = self.band.as_flattened();
        let width = sheet.columns.rings().len();
        let row_weights = weights.iter().sum::<u32>();
        let share = ahead.len().div_ceil(tiles.len());
        for (nth, lanes) in tiles.iter().enumerate() {
            for line in ahead.by_ref().take(share) {
                simd.prefetch(next_sheet.wrapping_add(64 * line));
            }
            let mut by_column = [u8x16::ZERO; SIDE];
            for (column, &lane) in by_column.iter_mut().zip(lanes) {
                *column = band[usize::from(lane)];
            }
            let scores: Square = cast(transposed(by_column));
            let columns = SIDE.min(width - left - SIDE * nth);
            if let Some(tally) = &mut self.tally {
                count(tally, &scores[..rows], &weights);
                self.excess += u64::from(row_weights) * (SIDE - columns) as u64;
            }
            if !self.alphabet.is_blank(&scores) {
                let square = self.alphabet.spell(simd, scores);
                self.tiles.push((
                    numbers.start + nth,
                    Symbols {
                        square,
                        rows,
                        columns,
                    },
                ));
            }
        }
        tiles.len()
    }
}

#[inline(never)]
fn count(tally: &mut Tally, rows: &[[u8; SIDE]], weights: &[u32; SIDE]) {
    for (scores, &weight) in rows.iter().zip(weights) {
        for x in 0..SIDE {
            tally[x % 8][usize::from(scores[x])] += weight;
        }
    }
}

//! Picks a tile's scores out of a grid, whose rows and columns are in another order than the
//! file's.

use super::encoder::Symbols;
use super::order::Order;
use super::tiling::{SIDE, Square, Tiling, corner, frame};
use crate::{Counts, Grid, Ring, Sheet, Symmetry, TableId};
use bytemuck::cast;
use std::{array::from_fn, hint::black_box, ops::Range};
use wide::u8x16;

/// No row of a grid is longer. The lane after it stands for the columns that a tile lacks.
const LONGEST_ROW: usize = 608;

/// A grid, and how its file cuts it up.
pub struct Tiled<'a> {
    pub grid: &'a Grid,
    pub order: &'a Order,
    pub tiling: Tiling,
    /// By counts: the lanes of each tile's columns.
    lanes: Vec<Vec<[u16; SIDE]>>,
}

impl<'a> Tiled<'a> {
    pub fn new(id: TableId, grid: &'a Grid, order: &'a Order) -> Self {
        let of_tile = |rings: &[Ring]| {
            from_fn(|x| rings.get(x).map_or(LONGEST_ROW, |ring| ring.lane()) as u16)
        };
        let lanes = Counts::all()
            .map(|counts| order.rings(counts).chunks(SIDE).map(of_tile).collect())
            .collect();
        Self {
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
    /// The symbols of the first so many `rows`. The other rows must hold the commonest score.
    #[inline]
    fn spell(&self, scores: &Square, rows: usize, symbols: &mut Square) {
        let floor = u8x16::splat(self.floor);
        let commonest = u8x16::splat(self.commonest);
        let others = scores.iter().fold(u8x16::ZERO, |all, &row| {
            all | (u8x16::from_array(row).max(floor) ^ commonest)
        });
        if others != u8x16::ZERO {
            for (symbols, scores) in symbols.iter_mut().zip(scores).take(rows) {
                (0..SIDE).for_each(|x| symbols[x] = self.symbol_of[usize::from(scores[x])]);
            }
        }
    }
}

/// Four rounds of a perfect shuffle transpose 16 rows of 16 bytes.
#[inline(always)]
fn transposed(rows: [u8x16; SIDE]) -> [u8x16; SIDE] {
    let shuffle = |rows: [u8x16; SIDE]| {
        let mut mixed = rows;
        for n in 0..SIDE / 2 {
            mixed[2 * n] = u8x16::interleave_low(rows[n], rows[n + SIDE / 2]);
            mixed[2 * n + 1] = u8x16::interleave_high(rows[n], rows[n + SIDE / 2]);
        }
        mixed
    };
    shuffle(shuffle(shuffle(shuffle(rows))))
}

/// How many positions an entry stands for, in the row of `outer`.
pub fn weight(sheet: Sheet, outer: Ring) -> u32 {
    let keeping = Symmetry::among(sheet.middle.facts().to_leader)
        .filter(|&symmetry| outer.image(symmetry) == outer);
    (if sheet.rows == sheet.columns { 8 } else { 16 }) / keeping.count() as u32
}

/// Reads tiles for one thread, and counts the positions that they stand for.
pub struct TileReader<'a> {
    tiled: &'a Tiled<'a>,
    alphabet: &'a Alphabet,
    /// The rows of some tiles, transposed. A tile's columns can then be picked a vector at a time.
    band: Box<[[u8x16; SIDE]; LONGEST_ROW / SIDE + 1]>,
    /// Stands for the rows that a tile lacks.
    blank_row: [u8; LONGEST_ROW],
    /// Positions by score. Neighbours are often equal, so they go to different counters and need
    /// not wait in turn.
    tally: Box<[[u32; 256]; 8]>,
    /// What the columns that tiles lack have added to the commonest score.
    excess: u64,
    tiles: Vec<Symbols>,
}

impl<'a> TileReader<'a> {
    pub fn new(tiled: &'a Tiled<'a>, alphabet: &'a Alphabet) -> Self {
        let band = Box::new([[u8x16::splat(alphabet.commonest); _]; _]);
        let blank_row = [alphabet.commonest; _];
        Self {
            tiled,
            alphabet,
            band,
            blank_row,
            tally: Box::new([[0; _]; _]),
            excess: 0,
            tiles: Vec::new(),
        }
    }

    /// By score: the positions of all tiles that it has read.
    pub fn census(&self) -> [u64; 256] {
        let mut census = from_fn(|score| {
            self.tally
                .iter()
                .map(|counts| u64::from(counts[score]))
                .sum()
        });
        census[usize::from(self.alphabet.commonest)] -= self.excess;
        census
    }

    /// The symbols of the tiles with these `numbers`.
    pub fn read(&mut self, numbers: Range<usize>) -> &[Symbols] {
        self.tiles.clear();
        while self.tiles.len() < numbers.len() {
            self.read_band(numbers.start + self.tiles.len()..numbers.end);
        }
        &self.tiles
    }

    /// Adds the first of these tiles, and those to its right, which share its rows.
    fn read_band(&mut self, numbers: Range<usize>) {
        let Tiled {
            grid,
            order,
            tiling,
            lanes,
        } = self.tiled;
        let (sheet, offset) = tiling.layout.sheet_at(numbers.start);
        let frame = frame(order, sheet, offset);
        let pitch = Grid::pitch(sheet.columns);
        let slots = &grid.bytes()[grid.index().layout().place(sheet)];
        let mut sources = [&self.blank_row[..pitch]; SIDE];
        let mut weights = [0; SIDE];
        let mut rows = 0;
        for outer in frame.stored_rows().map(|row| frame.rows[row]) {
            sources[rows] = &slots[outer.lane() * pitch..][..pitch];
            weights[rows] = weight(sheet, outer);
            rows += 1;
        }
        // The rows lie anywhere in the sheet. A byte from each of their cache lines has all those
        // fetched at once.
        black_box(
            sources
                .iter()
                .flat_map(|row| row.iter().step_by(64))
                .fold(0, |all, byte| all | byte),
        );
        for (nth, columns) in self.band[..pitch / SIDE].iter_mut().enumerate() {
            *columns = transposed(from_fn(|row| {
                u8x16::from_array(sources[row].as_chunks().0[nth])
            }));
        }
        let first = corner(sheet, offset)[1];
        let width = sheet.columns.rings().len();
        let tiles = lanes[sheet.columns.index()][first / SIDE..]
            .iter()
            .zip((first..).step_by(SIDE));
        let band = self.band.as_flattened();
        let tally = &mut *self.tally;
        let row_weights = weights.iter().sum::<u32>();
        for (lanes, first) in tiles.take(numbers.len()) {
            let scores: Square = cast(transposed(from_fn(|x| band[usize::from(lanes[x])])));
            for (scores, &weight) in scores.iter().zip(&weights).take(rows) {
                (0..SIDE).for_each(|x| tally[x % 8][usize::from(scores[x])] += weight);
            }
            let columns = SIDE.min(width - first);
            self.excess += u64::from(row_weights) * (SIDE - columns) as u64;
            let tile = self.tiles.push_mut(Symbols {
                square: Square::default(),
                rows,
                columns,
            });
            self.alphabet.spell(&scores, rows, &mut tile.square);
        }
    }
}

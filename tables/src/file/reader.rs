//! Reads a table file: one position at a time, or whole.

use super::block::{self, Block};
use super::coder::decode;
use super::header::{Header, Seal};
use super::tiling::{Cell, SIDE, Square, Tiling, corner, frame, settling};
use super::{Fields, require};
use crate::{Bytes, Census, Fault, Grid, Men, Score, Sheet, TableId};
use rayon::prelude::*;

/// An open table. Its header has been checked; each block is checked when it is read.
pub struct Table {
    bytes: Bytes,
    header: Header,
    seal: Seal,
    tiling: Tiling,
    /// Where the list of the blocks' ends begins, and where the blocks do.
    ends_at: usize,
    blocks_at: usize,
}

/// The scores in the first rows of a tile.
#[derive(Clone, Copy)]
pub(crate) struct Tile {
    scores: Square,
    rows: u8,
}

impl Tile {
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<Score> {
        (cell.row < self.rows).then(|| Score(self.scores[usize::from(cell.row)][usize::from(cell.column)]))
    }
}

impl Table {
    /// Opens the table in `bytes`.
    ///
    /// # Errors
    /// If the header or the length is wrong.
    pub fn new(bytes: Bytes) -> Result<Self, Fault> {
        let file = (*bytes).as_ref();
        let mut fields = Fields(file);
        let (header, seal) = Header::read(&mut fields)?;
        let (tiling, ends_at) = (Tiling::new(header.id), file.len() - fields.0.len());
        fields.bytes(4 * (tiling.layout.size().div_ceil(block::TILES) - 1))?;
        require(fields.u32()? as usize == fields.0.len(), "it has the wrong length")?;
        let blocks_at = file.len() - fields.0.len();
        Ok(Self { bytes, header, seal, tiling, ends_at, blocks_at })
    }

    /// Which table it is.
    pub fn id(&self) -> TableId {
        self.header.id
    }

    /// The census that its solver took, wins included.
    pub fn census(&self) -> &Census {
        &self.header.census
    }

    /// The length of its file.
    pub fn file_len(&self) -> usize {
        (*self.bytes).as_ref().len()
    }

    #[inline]
    fn block(&self, number: usize) -> Result<Block<'_>, Fault> {
        let file = (*self.bytes).as_ref();
        let end_of = |number: usize| Fields(&file[self.ends_at + 4 * number..]).u32().map(|end| end as usize);
        let (start, end) = (number.checked_sub(1).map_or(Ok(0), end_of)?, end_of(number)?);
        let bytes = file[self.blocks_at..].get(start..end).ok_or(Fault::Damaged("its list of blocks is garbled"))?;
        Block::read(bytes, self.seal, number)
    }

    /// Checks every block's checksum, on all cores.
    ///
    /// # Errors
    /// If one fails.
    pub fn check(&self) -> Result<(), Fault> {
        (0..(self.blocks_at - self.ends_at) / 4).into_par_iter().try_for_each(|number| self.block(number).map(drop))
    }

    /// The cell of `men`, if they belong to this table.
    #[inline]
    pub(crate) fn locate(&self, men: Men) -> Option<Cell> {
        let (id, all) = (self.id(), men.mover | men.waiter);
        let [movers, waiters] = id.material.men();
        let belongs = men.mover.len() == movers && men.waiter.len() == waiters;
        let fits = (men.mover & men.waiter).is_empty() && (all - id.board().points()).is_empty();
        (belongs && fits).then(|| self.tiling.locate(&self.header.order, men))
    }

    /// Decodes the tile of `cell`, but no further than its row.
    pub(crate) fn decode_through(&self, cell: Cell) -> Result<Tile, Fault> {
        let (model, frame) = (&self.header.model, cell.frame(&self.header.order));
        let bytes = self.block(cell.tile as usize / block::TILES)?.tile(cell.tile as usize);
        if bytes.is_empty() {
            return Ok(Tile { scores: [[model.scores[0].0; SIDE]; SIDE], rows: SIDE as u8 });
        }
        let rows = || frame.stored_rows().take_while(|&row| row <= cell.row.into());
        let mut tile = Tile { scores: Square::default(), rows: cell.row + 1 };
        for (row, symbols) in rows().zip(decode(model, bytes, rows().count(), frame.columns.len())) {
            tile.scores[row] = symbols.map(|symbol| model.scores[usize::from(symbol)].0);
        }
        Ok(tile)
    }

    /// The sheets that it is made of.
    pub fn sheets(&self) -> impl Iterator<Item = Sheet> {
        self.tiling.layout.sheets().map(|(sheet, _)| sheet)
    }

    /// The stored scores of one of its sheets, in the file's order of rows and columns. Other rows hold 0.
    fn decode_sheet(&self, sheet: Sheet) -> Result<Vec<u8>, Fault> {
        let (Header { model, order, .. }, tiles) = (&self.header, self.tiling.layout.place(sheet));
        let width = sheet.columns.rings().len();
        let mut scores = vec![0; sheet.rows.rings().len() * width];
        let mut block = self.block(tiles.start / block::TILES)?;
        for (offset, tile) in tiles.enumerate() {
            if tile % block::TILES == 0 {
                block = self.block(tile / block::TILES)?;
            }
            let (frame, [top, left]) = (frame(order, sheet, offset), corner(sheet, offset));
            let square = decode(model, block.tile(tile), frame.stored_rows().count(), frame.columns.len());
            for (row, symbols) in frame.stored_rows().zip(square) {
                let scores = &mut scores[(top + row) * width + left..][..frame.columns.len()];
                scores.iter_mut().zip(symbols).for_each(|(score, symbol)| *score = model.scores[usize::from(symbol)].0);
            }
        }
        Ok(scores)
    }

    /// Calls `visit` with each position that `sheet` stores, and its score. Any other sheet has none.
    ///
    /// # Errors
    /// If a block is damaged.
    pub fn for_each_in(&self, sheet: Sheet, mut visit: impl FnMut(Men, Score)) -> Result<(), Fault> {
        let place = self.tiling.layout.place(sheet);
        if place.is_empty() || self.tiling.layout.sheet_at(place.start).0 != sheet {
            return Ok(());
        }
        let (order, scores) = (&self.header.order, self.decode_sheet(sheet)?);
        for &outer in sheet.rows.rings().iter().filter(|outer| outer.is_least_beside(sheet.middle)) {
            let row = &scores[order.rank(outer) * sheet.columns.rings().len()..];
            for &inner in sheet.columns.rings() {
                visit(Men::from_rings(self.id().board(), [outer, sheet.middle, inner]), Score(row[order.rank(inner)]));
            }
        }
        Ok(())
    }

    /// Decodes the whole table into `grid`, on all cores. `merge` gives a slot's new byte from its old one and
    /// the stored one.
    ///
    /// # Errors
    /// If a block is damaged, or the grid is for other men.
    pub fn decode_into(&self, grid: &mut Grid, merge: impl Fn(u8, u8) -> u8 + Sync) -> Result<(), Fault> {
        let (order, (index, bytes)) = (&self.header.order, grid.parts());
        require((index.board(), index.men()) == (self.id().board(), self.id().material.men()), "it has other men")?;
        index.layout().split(bytes).into_par_iter().try_for_each(|(sheet, slots)| {
            let (scores, lanes) = (self.decode_sheet(sheet)?, sheet.columns.lanes());
            let ranks: Vec<usize> = lanes.iter().map(|&inner| order.rank(inner)).collect();
            for (slots, &outer) in slots.chunks_exact_mut(Grid::pitch(sheet.columns)).zip(sheet.rows.lanes()) {
                let symmetry = settling(sheet.middle, outer);
                let row = &scores[order.rank(outer.image(symmetry)) * sheet.columns.rings().len()..];
                let (slots, padding) = slots.split_at_mut(lanes.len());
                for (lane, slot) in slots.iter_mut().enumerate() {
                    *slot = merge(*slot, row[ranks[symmetry.move_lane(lane)]]);
                }
                padding.fill(Score::DRAW.0);
            }
            Ok(())
        })
    }
}

//! Takes the planes out of a table, and writes a part's file.

use super::header::{Header, planes};
use super::model::Model;
use super::tiling::{Bits, Frame, SIDE, Strip, is_transposed};
use crate::file::{Seal, block};
use crate::{Fault, Outcome, Ring, Score, Sheet, Table};

/// One plane of one sheet.
pub struct PlaneSheet {
    /// The sheet.
    pub sheet: Sheet,
    /// Row by row. The rows that are not stored are clear.
    pub tiles: Vec<Bits>,
}

impl PlaneSheet {
    /// Each plane of a `sheet` of `table`.
    pub fn all_of(table: &Table, sheet: Sheet) -> Result<Vec<Self>, Fault> {
        let scores = table.decode_sheet(sheet)?;
        let order = table.order();
        let width = sheet.columns.rings().len();
        let ranks = |strip: &Strip| strip.rings.iter().map(|&ring| order.rank(ring)).collect();
        let columns: Vec<Vec<usize>> = Strip::all(sheet.columns).iter().map(ranks).collect();
        let plane = |&outcome: &Outcome| {
            let has = |score: u8| {
                if outcome == Outcome::Loss {
                    Score(score).is_loss()
                } else {
                    score < Score::DRAW.0
                }
            };
            let tile = |offset: usize| {
                let frame = Frame::new(sheet, offset);
                let ranks = &columns[offset % columns.len()];
                let mut bits = [0; SIDE];
                for row in frame.stored_rows() {
                    let scores = &scores[order.rank(frame.rows.rings[row]) * width..][..width];
                    bits[row] = ranks
                        .iter()
                        .rev()
                        .fold(0, |bits, &rank| bits << 1 | u64::from(has(scores[rank])));
                }
                bits
            };
            Self {
                sheet,
                tiles: (0..Strip::all(sheet.rows).len() * columns.len())
                    .map(tile)
                    .collect(),
            }
        };
        Ok(planes(table.id()).iter().map(plane).collect())
    }

    /// The tiles that look-ups come to, each with its offset and frame.
    pub fn used_tiles(&self) -> impl Iterator<Item = (usize, Frame, &Bits)> {
        let across = Strip::all(self.sheet.columns).len();
        let is_used = move |&(offset, _): &(usize, _)| {
            !is_transposed(self.sheet, offset / across, offset % across)
        };
        let used = self.tiles.iter().enumerate().filter(is_used);
        used.map(|(offset, bits)| (offset, Frame::new(self.sheet, offset), bits))
    }

    /// The stored rows: each one's ring, its first tile, and its place there.
    pub fn rows(&self) -> impl Iterator<Item = (Ring, usize, usize)> {
        (0..self.tiles.len())
            .step_by(Strip::all(self.sheet.columns).len())
            .flat_map(|first| {
                let frame = Frame::new(self.sheet, first);
                frame
                    .stored_rows()
                    .map(move |row| (frame.rows.rings[row], first, row))
            })
    }

    /// Sets the bits that are clear, and clears the others.
    pub fn flip(&mut self) {
        for (offset, bits) in self.tiles.iter_mut().enumerate() {
            let frame = Frame::new(self.sheet, offset);
            for (row, entries) in bits.iter_mut().zip(frame.entries()) {
                *row ^= entries;
            }
        }
    }
}

/// The file of a `part` of `table`. For each plane there is a model, and the bytes of each tile.
pub fn write(table: &Table, part: usize, planes: Vec<(Model, Vec<Vec<u8>>)>) -> Vec<u8> {
    let (models, planes): (_, Vec<_>) = planes.into_iter().unzip();
    let census = (part == 0).then(|| table.census().clone());
    let header = Header {
        id: table.id(),
        part,
        census,
        models,
    };
    let (file, seal) = header.write();
    let tiles: Vec<&[u8]> = (0..planes[0].len())
        .flat_map(|nth| planes.iter().map(move |tiles| &*tiles[nth]))
        .collect();
    append_blocks(file, seal, &tiles)
}

/// Adds the blocks of these `tiles` to a `file` that has only its header so far.
pub(super) fn append_blocks(mut file: Vec<u8>, seal: Seal, tiles: &[&[u8]]) -> Vec<u8> {
    let mut blocks = Vec::new();
    for (number, tiles) in tiles.chunks(block::TILES).enumerate() {
        let start = blocks.len();
        let lengths = tiles.iter().map(|tile| tile.len()).collect::<Vec<_>>();
        block::write(&lengths, &tiles.concat(), &[], &mut blocks);
        block::seal(&mut blocks[start..], seal, number);
        file.extend((blocks.len() as u32).to_le_bytes());
    }
    [file, blocks].concat()
}

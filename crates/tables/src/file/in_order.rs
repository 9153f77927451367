//! Reads many positions of one table in the order of its file.
//!
//! One look-up reads a block, decodes a tile, and keeps both in a cache. Among thousands of
//! look-ups that cache only thrashes. Sorted, they need none: neighbouring blocks come with one
//! read, and each tile is decoded once, side by side with others.

use super::batch::Batch;
use super::reader::Table;
use super::tiling::Address;
use crate::simd::Cpu;
use crate::{Fault, Score};

/// One read passes over up to so many blocks that nobody wants. That costs less than another read.
const WIDEST_GAP: u32 = 2;
/// No read goes beyond a multiple of so many blocks, which bounds its bytes.
const LONGEST_READ: u32 = 64;
/// The tiles that are collected before they are decoded. Their bytes stay in the processor's cache.
const BATCH_TILES: usize = 2048;
/// Fewer look-ups take less time than preparing a table's lanes.
const FEWEST_FOR_LANES: usize = 500;

/// An address, and the place of its answer.
pub(crate) type LookUp = (Address, u32);

impl Table {
    /// The score for each of these `look_ups`, whose places are the numbers from 0.
    pub(crate) fn read_scores(&self, mut look_ups: Vec<LookUp>) -> Result<Vec<Score>, Fault> {
        look_ups.sort_unstable_by_key(|(address, _)| address.tile);
        let share_a_read = |(address, _): &LookUp, (next, _): &LookUp| {
            let block = address.block();
            let next = next.block();
            next - block <= WIDEST_GAP + 1 && next / LONGEST_READ == block / LONGEST_READ
        };

        // That is the score in a blank tile.
        let mut scores = vec![self.score_of(0); look_ups.len()];
        let mut batch = self.batch(look_ups.len() >= FEWEST_FOR_LANES);
        for run in look_ups.chunk_by(share_a_read) {
            self.collect(run, &mut batch)?;
            if batch.len() >= BATCH_TILES {
                self.answer(&mut batch, &mut scores);
            }
        }
        self.answer(&mut batch, &mut scores);
        Ok(scores)
    }

    /// Reads the blocks of a `run` of look-ups at once, and adds their tiles to `batch`.
    fn collect<'a>(&self, run: &'a [LookUp], batch: &mut Batch<&'a [LookUp]>) -> Result<(), Fault> {
        let block_of = |(address, _): &LookUp| address.block() as usize;
        let blocks = self
            .blocks
            .run(block_of(&run[0])..block_of(&run[run.len() - 1]) + 1)?;
        for of_block in run.chunk_by(|one, next| block_of(one) == block_of(next)) {
            let block = blocks.checked(block_of(&of_block[0]))?;
            for of_tile in of_block.chunk_by(|(one, _), (next, _)| one.tile == next.tile) {
                let (address, _) = of_tile[0];
                let bytes = block.tile(address.tile as usize);
                if !bytes.is_empty() {
                    let frame = address.frame(self.order());
                    let rows = of_tile.iter().map(|(address, _)| address.row);
                    let last_row = frame.closed_up(rows.fold(0, u8::max).into());
                    batch.add(bytes, last_row + 1, frame.columns.len(), of_tile);
                }
            }
        }
        Ok(())
    }

    /// Decodes the tiles of `batch`, and notes the `scores` of their look-ups.
    fn answer(&self, batch: &mut Batch<&[LookUp]>, scores: &mut [Score]) {
        batch.decode(Cpu::best(), |of_tile, decoded| {
            for &(address, place) in *of_tile {
                let row = address.frame(self.order()).closed_up(address.row.into());
                scores[place as usize] = self.score_of(decoded.symbol(row, address.column.into()));
            }
        });
    }
}

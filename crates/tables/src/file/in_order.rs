//! Reads many positions of one table in the order of its file.
//!
//! One look-up reads a block, decodes a tile, and keeps both in a cache. Among thousands of
//! look-ups that cache only thrashes. Sorted, they need none: neighbouring blocks come with one
//! read, and each tile is decoded once.

use super::block::TILES;
use super::reader::Table;
use super::tiling::Address;
use crate::{Fault, Score};

/// One read passes over up to so many blocks that nobody wants. That costs less than another read.
const WIDEST_GAP: u32 = 2;
/// No read goes beyond a multiple of so many blocks, which bounds its bytes.
const LONGEST_READ: u32 = 64;

impl Table {
    /// The score at each of these `addresses`.
    pub(crate) fn read_scores(&self, addresses: &[Address]) -> Result<Vec<Score>, Fault> {
        // Each look-up as its tile, and its place among the addresses.
        let mut wanted: Vec<(u32, u32)> = addresses.iter().map(|at| at.tile).zip(0..).collect();
        wanted.sort_unstable();
        let share_a_read = |&(tile, _): &(u32, u32), &(next, _): &(u32, u32)| {
            let block = tile / TILES as u32;
            let next = next / TILES as u32;
            next - block <= WIDEST_GAP + 1 && next / LONGEST_READ == block / LONGEST_READ
        };

        let mut scores = vec![Score::DRAW; addresses.len()];
        for run in wanted.chunk_by(share_a_read) {
            let (first_tile, _) = run[0];
            let (last_tile, _) = run[run.len() - 1];
            let tiles = first_tile as usize..last_tile as usize + 1;
            let mut by_tile = run.chunk_by(|one, next| one.0 == next.0).peekable();
            self.blocks.for_each_tile(tiles, |tile, bytes| {
                let Some(look_ups) = by_tile.next_if(|next| next[0].0 as usize == tile) else {
                    return;
                };
                let places = || look_ups.iter().map(|&(_, place)| place as usize);
                let lowest = places()
                    .map(|place| addresses[place])
                    .max_by_key(|address| address.row)
                    .expect("a chunk is never empty");
                let symbols = self.symbols_through(lowest, bytes);
                for place in places() {
                    let Address { row, column, .. } = addresses[place];
                    scores[place] = self.score_of(symbols[usize::from(row)][usize::from(column)]);
                }
            })?;
        }
        Ok(scores)
    }
}

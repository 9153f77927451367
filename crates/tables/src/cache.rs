//! What look-ups keep for each other: decoded tiles, and the blocks that they came from.
//!
//! Half of the tiles that a search asks for are ones that it has decoded before. Half of the rest
//! lie in a block that it has read. Blocks are kept too, since a read takes as long as decoding.

use crate::file::{Address, Tile};
use crate::shelf::Entry;
use crate::{Fault, Score};
use quick_cache::{Weighter, sync::Cache};
use rustc_hash::FxBuildHasher;
use std::{borrow::Cow, sync::Arc};

/// What an item takes beyond its own bytes: its key, and the bookkeeping of the cache and the
/// allocator.
const OVERHEAD: usize = 140;
/// The sizes of a block in a large table, and of the part of a tile that is decoded, roughly.
const USUAL_BLOCK: usize = 600;
const USUAL_TILE: usize = 160;
/// No set of tables could fill more, and a greater capacity would only reserve memory.
const MOST_BYTES: u64 = 1 << 36;

#[derive(Clone)]
struct BySize;

impl Weighter<u64, Tile> for BySize {
    fn weight(&self, _: &u64, tile: &Tile) -> u64 {
        (tile.bytes() + OVERHEAD) as u64
    }
}

impl Weighter<u64, Arc<[u8]>> for BySize {
    fn weight(&self, _: &u64, block: &Arc<[u8]>) -> u64 {
        (block.len() + OVERHEAD) as u64
    }
}

/// By [`Entry::key`].
type Kept<T> = Cache<u64, T, BySize, FxBuildHasher>;

fn kept<T: Clone>(bytes: u64, usual: usize) -> Kept<T>
where
    BySize: Weighter<u64, T>,
{
    let items = bytes / (usual + OVERHEAD) as u64;
    Cache::with(
        items as usize,
        bytes,
        BySize,
        FxBuildHasher,
        Default::default(),
    )
}

pub struct TileCache {
    tiles: Kept<Tile>,
    blocks: Kept<Arc<[u8]>>,
}

impl TileCache {
    /// A cache of at most so many `bytes`, if they are enough for a tile.
    pub fn new(bytes: usize) -> Option<Self> {
        if bytes < USUAL_BLOCK + OVERHEAD {
            return None;
        }
        let quarter = (bytes as u64).min(MOST_BYTES) / 4;
        Some(Self {
            tiles: kept(3 * quarter, USUAL_TILE),
            blocks: kept(quarter, USUAL_BLOCK),
        })
    }

    /// The score at an `address` of the table of `entry`.
    #[inline]
    pub fn score(&self, entry: &Entry, address: Address) -> Result<Score, Fault> {
        let decode = |whole| {
            let last = if whole {
                address.in_last_row()
            } else {
                address
            };
            self.decode(entry, last)
        };
        self.read(entry.key(address.tile), decode, |tile| {
            entry.table.score(tile, address)
        })
    }

    /// What `read` finds in the tile with this `key`. `decode` gives that tile, whole or as far as
    /// `read` needs it.
    #[inline]
    pub fn read<T>(
        &self,
        key: u64,
        decode: impl FnOnce(bool) -> Result<Tile, Fault>,
        read: impl Fn(&Tile) -> Option<T>,
    ) -> Result<T, Fault> {
        let tile = match self.tiles.get(&key).map(|tile| read(&tile)) {
            Some(Some(found)) => return Ok(found),
            // A tile that is asked for twice is likely to be asked for again, so it is then decoded
            // whole.
            known => decode(known.is_some())?,
        };
        let found = read(&tile).expect("its row has been decoded");
        self.tiles.insert(key, tile);
        Ok(found)
    }

    /// The tile with this `key`, if it has been kept.
    #[inline]
    pub fn tile(&self, key: u64) -> Option<Tile> {
        self.tiles.get(&key)
    }

    /// Keeps a `tile` that has been decoded whole.
    pub fn keep(&self, key: u64, tile: Tile) {
        self.tiles.insert(key, tile);
    }

    fn decode(&self, entry: &Entry, address: Address) -> Result<Tile, Fault> {
        let table = &entry.table;
        let key = entry.key(address.block());
        if let Some(block) = self.blocks.get(&key) {
            return table.decode_through(address, &block);
        }
        let block = table.block_of(address)?;
        let tile = table.decode_through(address, &block)?;
        if let Cow::Owned(read) = block {
            self.blocks.insert(key, read.into());
        }
        Ok(tile)
    }
}

//! A block: 32 tiles under one checksum.
//!
//! It holds its checksum, a mask of the tiles that have any bytes, their lengths, their bytes, and
//! the depths that are too great for a score.

use super::envelope::Seal;
use super::fields::{Fields, require};
use super::tiling::{Address, SIDE};
use crate::{Depth, Fault};
use xxhash_rust::xxh3::xxh3_64_with_seed;

pub const TILES: usize = 32;
/// The longest that a block can be. A score takes at most three bytes and a deep entry. A tile's
/// length and its coder's state take no more than one further row of scores.
pub const MOST_BYTES: usize = 8 + TILES * (3 + size_of::<DeepEntry>()) * (SIDE + 1) * SIDE;
/// A length of this many bytes or more goes on in the next byte.
const LONG: u8 = 255;

/// Its tile within the block, its place in the tile, and its plies.
type DeepEntry = [u8; 4];

impl Address {
    /// The number of its tile's block.
    pub fn block(self) -> u32 {
        self.tile / TILES as u32
    }
}

/// The first two bytes of the [`DeepEntry`] for `address`.
fn deep_key(address: Address) -> [u8; 2] {
    let tile = address.tile as usize % TILES;
    [tile as u8, address.row * SIDE as u8 + address.column]
}

fn checksum(body: &[u8], Seal(seal): Seal, number: usize) -> u32 {
    xxh3_64_with_seed(body, seal.wrapping_add(number as u64)) as u32
}

/// Appends the block whose tiles have these `lengths`, `bytes` and `deep` entries. It still needs
/// its [`seal`].
pub fn write(lengths: &[usize], bytes: &[u8], deep: &[(Address, Depth)], out: &mut Vec<u8>) {
    let mask = lengths
        .iter()
        .rev()
        .fold(0u32, |mask, &len| mask << 1 | u32::from(len > 0));
    out.extend([[0; 4], mask.to_le_bytes()].as_flattened());
    for &len in lengths.iter().filter(|&&len| len > 0) {
        out.extend(std::iter::repeat_n(LONG, len / usize::from(LONG)));
        out.push((len % usize::from(LONG)) as u8);
    }
    out.extend(bytes);
    for &(address, depth) in deep {
        out.extend(deep_key(address));
        out.extend((depth.plies() as u16).to_le_bytes());
    }
}

/// Fills in the checksum of the block with this `number`.
pub fn seal(block: &mut [u8], seal: Seal, number: usize) {
    let (sum, body) = block.split_at_mut(4);
    sum.copy_from_slice(&checksum(body, seal, number).to_le_bytes());
}

/// A block that has passed its checksum.
pub struct Block<'a> {
    bytes: &'a [u8],
    /// Where each tile starts in `bytes`, and where the last one ends.
    starts: [u32; TILES + 1],
}

impl<'a> Block<'a> {
    #[inline]
    pub fn read(block: &'a [u8], seal: Seal, number: usize) -> Result<Self, Fault> {
        let mut fields = Fields(block);
        require(
            fields.u32()? == checksum(fields.0, seal, number),
            "a block fails its checksum",
        )?;
        let mask = fields.u32()?;
        let mut starts = [0; TILES + 1];
        let mut end = 0u32;
        for tile in 0..TILES {
            let mut goes_on = mask >> tile & 1 != 0;
            while goes_on {
                let part = fields.u8()?;
                end = end.saturating_add(part.into());
                goes_on = part == LONG;
            }
            starts[tile + 1] = end;
        }
        let fits = fields
            .0
            .len()
            .checked_sub(end as usize)
            .is_some_and(|rest| rest % size_of::<DeepEntry>() == 0);
        require(fits, "a block has the wrong length")?;
        Ok(Self {
            bytes: fields.0,
            starts,
        })
    }

    /// The bytes of the tile with this number in the table.
    #[inline]
    pub fn tile(&self, tile: usize) -> &'a [u8] {
        &self.bytes[self.starts[tile % TILES] as usize..self.starts[tile % TILES + 1] as usize]
    }

    /// The depth that it lists for `address`.
    pub fn depth(&self, address: Address) -> Option<Depth> {
        let entries: &[DeepEntry] = self.bytes[self.starts[TILES] as usize..].as_chunks().0;
        let nth = entries
            .binary_search_by_key(&deep_key(address), |&[tile, place, ..]| [tile, place])
            .ok()?;
        let [_, _, low, high] = entries[nth];
        Some(Depth::new(u16::from_le_bytes([low, high])))
    }
}

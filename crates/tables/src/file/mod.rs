//! The table file, as `docs/format.md` specifies it.
//!
//! Each sheet is cut into tiles of 16 by 16 positions. A tile is coded on its own, each score predicted from
//! its neighbours, so a probe decodes at most 256 of them. Tiles are checksummed in blocks.

// Half of each part serves the writer, which only `grids` has.
#![cfg_attr(not(feature = "grids"), allow(dead_code))]

pub(crate) mod block;
mod blocks;
#[cfg(feature = "grids")]
mod clock_writer;
mod decoder;
#[cfg(feature = "grids")]
mod encoder;
mod envelope;
#[cfg(feature = "grids")]
mod gather;
mod header;
#[cfg(feature = "grids")]
mod learn;
mod medium;
mod model;
mod order;
mod reader;
mod tiling;
#[cfg(feature = "grids")]
mod whole;
#[cfg(feature = "grids")]
mod writer;

pub use reader::Table;
pub(crate) use {
    blocks::Blocks,
    envelope::{Envelope, Seal},
    header::{read_census, read_id, write_census, write_id},
    medium::Medium,
    reader::Tile,
    tiling::{Address, settle},
};
#[cfg(feature = "grids")]
pub use {
    clock_writer::encode_clock,
    writer::{encode, encode_values},
};

use crate::Fault;

/// Reads little-endian fields off the front of some bytes.
pub(crate) struct Fields<'a>(pub &'a [u8]);

impl<'a> Fields<'a> {
    #[inline]
    pub fn bytes(&mut self, len: usize) -> Result<&'a [u8], Fault> {
        self.0
            .split_off(..len)
            .ok_or(Fault::Damaged("it ends too soon"))
    }

    #[inline]
    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], Fault> {
        let mut array = [0; N];
        array.copy_from_slice(self.bytes(N)?);
        Ok(array)
    }

    #[inline]
    pub fn u8(&mut self) -> Result<u8, Fault> {
        self.array().map(u8::from_le_bytes)
    }

    fn u16(&mut self) -> Result<u16, Fault> {
        self.array().map(u16::from_le_bytes)
    }

    #[inline]
    fn u32(&mut self) -> Result<u32, Fault> {
        self.array().map(u32::from_le_bytes)
    }

    fn u64(&mut self) -> Result<u64, Fault> {
        self.array().map(u64::from_le_bytes)
    }
}

pub(crate) fn require(holds: bool, otherwise: &'static str) -> Result<(), Fault> {
    if holds {
        Ok(())
    } else {
        Err(Fault::Damaged(otherwise))
    }
}

/// `count` numbers below `total`, evenly spread and yet in step with no pattern of the index.
fn spread(count: usize, total: usize) -> impl Iterator<Item = usize> {
    const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;
    let count = count.min(total);
    (0..count).map(move |nth| {
        let start = (nth as u64 * total as u64) / count as u64;
        let end = ((nth as u64 + 1) * total as u64) / count as u64;
        (start + ((nth as u64).wrapping_mul(GOLDEN) >> 32) * (end - start) / (1 << 32)) as usize
    })
}

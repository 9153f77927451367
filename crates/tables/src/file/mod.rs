//! The table file, as `docs/format.md` specifies it.
//!
//! Each sheet is cut into tiles of 16 by 16 positions. A tile is coded on its own, each score
//! predicted from its neighbours, so a probe decodes at most 256 of them. Tiles are checksummed in
//! blocks.

// Much of these modules serves only the writer, which is left out without `grids`.
#![cfg_attr(not(feature = "grids"), allow(dead_code))]

mod batch;
pub(crate) mod block;
mod blocks;
mod decoder;
#[cfg(feature = "grids")]
mod encoder;
mod envelope;
mod fields;
#[cfg(feature = "grids")]
mod fit;
#[cfg(feature = "grids")]
mod gather;
mod header;
mod in_order;
mod lanes;
#[cfg(feature = "grids")]
mod learn;
mod medium;
mod model;
mod order;
mod reader;
#[cfg(feature = "grids")]
mod spread;
#[cfg(feature = "grids")]
mod symbols;
mod tiling;
#[cfg(feature = "grids")]
mod whole;
#[cfg(feature = "grids")]
mod writer;

#[cfg(feature = "files")]
pub use medium::ReadAtFile;
pub use medium::{Bytes, Ranges, Supply};
pub use reader::Table;
#[cfg(feature = "grids")]
pub use writer::{Encoded, encode, encode_clock, encode_values};
pub(crate) use {
    blocks::Blocks,
    envelope::{Envelope, Seal},
    fields::{Fields, require},
    header::{read_census, read_id, write_census, write_id},
    medium::Medium,
    reader::Tile,
    tiling::{Address, settle, settling},
};

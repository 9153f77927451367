//! What a header is wrapped in: the kind of file, its version, and the header's length and
//! checksum.

use super::fields::{Fields, require};
use super::medium::Medium;
use crate::Fault;
use xxhash_rust::xxh3::xxh3_64;

/// After the magic, the version and its complement, the length and the seal.
const BODY_AT: usize = 28;

/// The header's checksum. It also seeds those of the blocks, which ties them to this file.
#[derive(Clone, Copy)]
pub struct Seal(pub u64);

pub struct Envelope {
    pub version: u32,
    pub body: Vec<u8>,
    pub seal: Seal,
    /// Where in the file it ends.
    pub end: usize,
}

impl Envelope {
    /// Wraps a header's `body`. The first 16 bytes are laid out alike in every version. They hold
    /// the version and its complement, so that a flipped bit is not taken for a newer format.
    pub fn write(magic: &[u8; 8], version: u32, body: &[u8]) -> (Vec<u8>, Seal) {
        let numbers = [version, !version, body.len() as u32].map(u32::to_le_bytes);
        let seal = xxh3_64(body);
        let bytes = [magic, numbers.as_flattened(), &seal.to_le_bytes(), body].concat();
        (bytes, Seal(seal))
    }

    /// Reads the one at the start of `file`, in any version up to the `newest`.
    pub fn read(file: &Medium, magic: &[u8; 8], newest: u32) -> Result<Self, Fault> {
        let start = file.read(0..BODY_AT.min(file.len()))?;
        let start = &mut Fields(&start);
        require(
            start.bytes(magic.len())? == magic,
            "it does not begin as a table does",
        )?;
        let version = start.u32()?;
        require(
            start.u32()? == !version && version > 0,
            "its version is garbled",
        )?;
        if version > newest {
            return Err(Fault::Newer(version));
        }
        let end = BODY_AT.saturating_add(start.u32()? as usize);
        let seal = start.u64()?;
        let body = file.read(BODY_AT..end)?.into_owned();
        require(xxh3_64(&body) == seal, "its header fails its checksum")?;
        Ok(Self {
            version,
            body,
            seal: Seal(seal),
            end,
        })
    }
}

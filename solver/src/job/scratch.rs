//! Scratch files: every depth of a table, kept until its last reader has run.
//!
//! Speed matters more than size, so pieces are compressed lightly and written in whatever order threads finish
//! them. Nothing is synced: a file that a crash has cut fails its checksums, and its table is computed again.

use bitvec::prelude::*;
use merels_tables::TableId;
use rayon::prelude::*;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};
use zstd::bulk::{Compressor, Decompressor};

const PIECE: usize = 1 << 20;
/// Negative levels leave out entropy coding.
const LEVEL: i32 = -4;
/// Before each piece: its number, its length, and its checksum.
type Label = [u64; 3];

/// Ties a piece to its place, its table, and the release whose grid it is a part of.
fn checksum(id: TableId, number: u64, packed: &[u8]) -> u64 {
    let name = format!("{} {} {} {number}", env!("CARGO_PKG_VERSION"), id.shared().set.name(), id.material);
    xxh3_64_with_seed(packed, xxh3_64(name.as_bytes()))
}

fn damaged() -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, "the scratch file is damaged; run the solve again")
}

/// Writes `slots` to `path`, and gives the file's length.
pub fn write(path: &Path, id: TableId, slots: &[u8]) -> io::Result<u64> {
    let file = Mutex::new(File::create(path)?);
    let start = || (Compressor::new(LEVEL), Vec::with_capacity(zstd::zstd_safe::compress_bound(PIECE)));
    let pieces = slots.par_chunks(PIECE).enumerate().map_init(start, |(compressor, packed), (number, piece)| {
        compressor.as_mut().map_err(|error| error.kind())?.compress_to_buffer(piece, packed)?;
        let label: Label = [number as u64, packed.len() as u64, checksum(id, number as u64, packed)];
        let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
        file.write_all(bytemuck::bytes_of(&label))?;
        file.write_all(packed)?;
        Ok((size_of::<Label>() + packed.len()) as u64)
    });
    pieces.sum()
}

/// The pieces of a file with `len` slots, each checked, with its number. It is an error if any is missing.
fn pieces(
    path: &Path,
    id: TableId,
    len: usize,
) -> io::Result<impl Iterator<Item = io::Result<(usize, Vec<u8>)>> + Send> {
    let (mut file, mut seen) = (File::open(path)?, bitvec![0; len.div_ceil(PIECE)]);
    Ok((0..seen.len()).map(move |_| {
        let mut label = Label::default();
        file.read_exact(bytemuck::bytes_of_mut(&mut label))?;
        let [number, len, sum] = label;
        if len > 2 * PIECE as u64 || number >= seen.len() as u64 || seen.replace(number as usize, true) {
            return Err(damaged());
        }
        let mut packed = vec![0; len as usize];
        file.read_exact(&mut packed)?;
        if checksum(id, number, &packed) == sum { Ok((number as usize, packed)) } else { Err(damaged()) }
    }))
}

/// Whether `path` holds all `len` slots of the table.
pub fn is_whole(path: &Path, id: TableId, len: usize) -> bool {
    pieces(path, id, len).is_ok_and(|mut pieces| pieces.all(|piece| piece.is_ok()))
}

/// Fills `slots` from `path`.
pub fn read(path: &Path, id: TableId, slots: &mut [u8]) -> io::Result<()> {
    let pieces = pieces(path, id, slots.len())?;
    let mut places: Vec<&mut [u8]> = slots.chunks_mut(PIECE).collect();
    let placed = pieces.map(|piece| piece.map(|(number, packed)| (std::mem::take(&mut places[number]), packed)));
    placed.par_bridge().try_for_each_init(Decompressor::new, |decompressor, piece| {
        let (place, packed) = piece?;
        let len = decompressor.as_mut().map_err(|error| error.kind())?.decompress_to_buffer(&packed, place)?;
        if len == place.len() { Ok(()) } else { Err(damaged()) }
    })
}

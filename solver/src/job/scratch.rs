//! Scratch files: the grid of a table that has had to leave the memory before its last reader.
//!
//! A file is the grid's bytes as they are, a checksum for each piece, the deep slots, and a
//! checksum of those two lists. Compressing the grid would halve the file, but take three times as
//! long as writing it. Nothing is synced: a file that a crash has cut fails its checksums, and its
//! table is worked out again.

use merels_tables::values::{DeepSlot, Values};
use merels_tables::{Depth, ReadAtFile, TableId};
use positioned_io::{ReadAt, Size, WriteAt};
use rayon::prelude::*;
use std::{fs::File, io, path::Path};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// A piece stays in the cache between its checksum and its copy.
const PIECE: usize = 256 << 10;

/// The checksum of a numbered piece. It depends on the number, the table and the release too, so a
/// piece from anywhere else fails it.
fn checksum(id: TableId) -> impl Fn(usize, &[u8]) -> u64 {
    let seed = xxh3_64(format!("{} {}", env!("CARGO_PKG_VERSION"), id.path().display()).as_bytes());
    move |number, piece| xxh3_64_with_seed(piece, seed.wrapping_add(number as u64))
}

pub fn write(path: &Path, id: TableId, values: &Values) -> io::Result<()> {
    let file = positioned_io::RandomAccessFile::try_new(File::create(path)?)?;
    let checksum = checksum(id);
    let write = |(number, piece)| {
        let sum = checksum(number, piece);
        (&file).write_all_at((number * PIECE) as u64, piece)?;
        Ok(sum)
    };
    let pieces = values.bytes().par_chunks(PIECE).enumerate();
    let mut trailer: Vec<u64> = pieces.map(write).collect::<io::Result<_>>()?;
    for &(slot, depth) in values.deep() {
        trailer.push(u64::from(slot) << 16 | depth.plies() as u64);
    }
    trailer.push(checksum(usize::MAX, bytemuck::cast_slice(&trailer)));
    (&file).write_all_at(values.bytes().len() as u64, bytemuck::cast_slice(&trailer))
}

fn damaged() -> io::Error {
    io::Error::new(
        io::ErrorKind::InvalidData,
        "the scratch file is damaged; run the solve again",
    )
}

/// Fills the piece with this number, and checks it.
trait ReadPiece: Fn(usize, &mut [u8]) -> io::Result<()> {}
impl<F: Fn(usize, &mut [u8]) -> io::Result<()>> ReadPiece for F {}

/// Opens the file of a table with `len` slots.
fn open(path: &Path, id: TableId, len: usize) -> io::Result<(impl ReadPiece, Vec<DeepSlot>)> {
    let file = ReadAtFile::open(path)?;
    let checksum = checksum(id);
    let pieces = len.div_ceil(PIECE);
    let trailer_len = file.size()?.unwrap_or(0).saturating_sub(len as u64);
    let mut sums = vec![0u64; (trailer_len / 8) as usize];
    file.read_exact_at(len as u64, bytemuck::cast_slice_mut(&mut sums))?;
    let trailer_sum = sums.pop();
    let is_sound = trailer_sum == Some(checksum(usize::MAX, bytemuck::cast_slice(&sums)));
    if !is_sound || sums.len() < pieces {
        return Err(damaged());
    }
    let deep = sums
        .drain(pieces..)
        .map(|word| ((word >> 16) as u32, Depth::new(word as u16)))
        .collect();
    let read = move |number: usize, piece: &mut [u8]| {
        file.read_exact_at((number * PIECE) as u64, piece)?;
        if checksum(number, piece) == sums[number] {
            Ok(())
        } else {
            Err(damaged())
        }
    };
    Ok((read, deep))
}

/// Whether `path` holds all `len` slots of the table.
pub fn is_whole(path: &Path, id: TableId, len: usize) -> bool {
    let Ok((read, _)) = open(path, id, len) else {
        return false;
    };
    let check = |piece: &mut Vec<u8>, number: usize| {
        read(number, &mut piece[..PIECE.min(len - number * PIECE)])
    };
    (0..len.div_ceil(PIECE))
        .into_par_iter()
        .try_for_each_init(|| vec![0; PIECE], check)
        .is_ok()
}

/// Fills `values` from `path`.
pub fn read(path: &Path, id: TableId, values: &mut Values) -> io::Result<()> {
    let (read, deep) = open(path, id, values.bytes().len())?;
    let (_, slots) = values.parts();
    slots
        .par_chunks_mut(PIECE)
        .enumerate()
        .try_for_each(|(number, piece)| read(number, piece))?;
    values.settle(deep);
    Ok(())
}

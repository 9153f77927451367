//! Scratch files: the grid of a table that has had to leave the memory before its last reader.
//!
//! A file is the grid's bytes as they are, and then a checksum for each piece. Compressing them would halve the file,
//! but take three times as long as writing it. Nothing is synced: a file that a crash has cut fails its checksums,
//! and its table is worked out again.

use merels_tables::TableId;
use positioned_io::{ReadAt, WriteAt};
use rayon::prelude::*;
use std::{fs::File, io, path::Path};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// A piece stays in the cache between its checksum and its copy.
const PIECE: usize = 256 << 10;

/// Ties a piece to its place, its table, and the release whose grid it is a part of.
fn checksum(id: TableId) -> impl Fn(usize, &[u8]) -> u64 {
    let seed = xxh3_64(format!("{} {}", env!("CARGO_PKG_VERSION"), id.path().display()).as_bytes());
    move |number, piece| xxh3_64_with_seed(piece, seed.wrapping_add(number as u64))
}

pub fn write(path: &Path, id: TableId, slots: &[u8]) -> io::Result<()> {
    let (file, checksum) = (positioned_io::RandomAccessFile::try_new(File::create(path)?)?, checksum(id));
    let write = |(number, piece)| {
        let sum = checksum(number, piece);
        (&file).write_all_at((number * PIECE) as u64, piece).map(|()| sum)
    };
    let sums: Vec<u64> = slots.par_chunks(PIECE).enumerate().map(write).collect::<io::Result<_>>()?;
    (&file).write_all_at(slots.len() as u64, bytemuck::cast_slice(&sums))
}

/// Opens the file of a table with `len` slots. Gives what fills a piece with this number, and checks it.
fn open(path: &Path, id: TableId, len: usize) -> io::Result<impl Fn(usize, &mut [u8]) -> io::Result<()>> {
    let (file, checksum, mut sums) = (File::open(path)?, checksum(id), vec![0u64; len.div_ceil(PIECE)]);
    file.read_exact_at(len as u64, bytemuck::cast_slice_mut(&mut sums))?;
    Ok(move |number: usize, piece: &mut [u8]| {
        file.read_exact_at((number * PIECE) as u64, piece)?;
        let damaged = || io::Error::new(io::ErrorKind::InvalidData, "the scratch file is damaged; run the solve again");
        if checksum(number, piece) == sums[number] { Ok(()) } else { Err(damaged()) }
    })
}

/// Whether `path` holds all `len` slots of the table.
pub fn is_whole(path: &Path, id: TableId, len: usize) -> bool {
    let Ok(read) = open(path, id, len) else { return false };
    let check = |piece: &mut Vec<u8>, number: usize| read(number, &mut piece[..PIECE.min(len - number * PIECE)]);
    (0..len.div_ceil(PIECE)).into_par_iter().try_for_each_init(|| vec![0; PIECE], check).is_ok()
}

/// Fills `slots` from `path`.
pub fn read(path: &Path, id: TableId, slots: &mut [u8]) -> io::Result<()> {
    let read = open(path, id, slots.len())?;
    slots.par_chunks_mut(PIECE).enumerate().try_for_each(|(number, piece)| read(number, piece))
}

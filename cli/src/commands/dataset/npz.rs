//! A dataset as NumPy's `.npz`: a zip archive with a `.npy` file for each array.
//!
//! The rows come one by one, but the archive holds one whole array after another, and each array
//! begins with a header that gives its length. So each array is deflated into a scratch file of its
//! own. When the length is known, the header is deflated too, and written in front of it. Two
//! deflate streams may be joined like this if the first ends on a whole byte.

use super::out_file::OutFile;
use super::sink::Sink;
use crate::exit::{Failure, Result};
use crc32fast::Hasher;
use flate2::{Compression, write::DeflateEncoder};
use merels_research::{arrays::Column, sampler::Example};
use merels_rules::Board;
use rawzip::{CompressionMethod, DataDescriptorOutput, ZipArchiveWriter};
use rayon::prelude::*;
use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};

const MAGIC: &[u8] = b"\x93NUMPY\x01\x00";
/// The header of a `.npy` file is padded to a multiple of 64 bytes.
const HEADER_BYTES: usize = 128;

/// An array so far, without its header.
struct Spool {
    column: Column,
    deflated: DeflateEncoder<File>,
    checksum: Hasher,
    len: u64,
}

impl Spool {
    /// Writes the array into `archive`, as a `.npy` file that begins with `header`.
    fn add_to(self, archive: &mut ZipArchiveWriter<impl Write>, header: &[u8]) -> Result<()> {
        let name = format!("{}.npy", self.column.name());
        let (mut entry, _) = archive
            .new_file(&name)
            .compression_method(CompressionMethod::DEFLATE)
            .start()
            .map_err(Failure::other)?;

        let mut front = DeflateEncoder::new(&mut entry, Compression::fast());
        front.write_all(header)?;
        front.flush_finish()?;
        let mut body = self.deflated.finish()?;
        body.rewind()?;
        io::copy(&mut body, &mut entry)?;

        let mut checksum = Hasher::new();
        checksum.update(header);
        checksum.combine(&self.checksum);
        let len = header.len() as u64 + self.len;
        let descriptor = DataDescriptorOutput::new(checksum.finalize(), len);
        entry.finish(descriptor).map_err(Failure::other)?;
        Ok(())
    }
}

pub struct Npz<'a> {
    out: OutFile<'a>,
    board: Board,
    spools: Vec<Spool>,
    rows: usize,
}

fn header(column: Column, board: Board, rows: usize) -> Vec<u8> {
    let width = column
        .width(board)
        .map(|width| format!(" {width}"))
        .unwrap_or_default();
    let fields = format!(
        "{{'descr': '{}', 'fortran_order': False, 'shape': ({rows},{width})}}",
        column.dtype()
    );
    let len = HEADER_BYTES - MAGIC.len() - size_of::<u16>();
    let width = len - 1;
    let padded = format!("{fields:width$}\n");
    [MAGIC, &(len as u16).to_le_bytes(), padded.as_bytes()].concat()
}

impl<'a> Npz<'a> {
    pub fn new(out: OutFile<'a>, board: Board) -> Result<Self> {
        let spool = |column| {
            let deflated = DeflateEncoder::new(out.spool()?, Compression::fast());
            Ok(Spool {
                column,
                deflated,
                checksum: Hasher::new(),
                len: 0,
            })
        };
        let spools = Column::ALL.into_iter().map(spool).collect::<Result<_>>()?;
        Ok(Self {
            out,
            board,
            spools,
            rows: 0,
        })
    }
}

impl Sink for Npz<'_> {
    fn write(&mut self, rows: &[Example]) -> Result<()> {
        self.rows += rows.len();
        self.spools.par_iter_mut().try_for_each(|spool| {
            let bytes = spool.column.bytes(rows);
            spool.checksum.update(&bytes);
            spool.len += bytes.len() as u64;
            Ok(spool.deflated.write_all(&bytes)?)
        })
    }

    fn finish(self) -> Result<()> {
        self.out.publish(|file| {
            let mut archive = ZipArchiveWriter::new(BufWriter::new(file));
            for spool in self.spools {
                let header = header(spool.column, self.board, self.rows);
                spool.add_to(&mut archive, &header)?;
            }
            let mut out = archive.finish().map_err(Failure::other)?;
            Ok(out.flush()?)
        })
    }
}

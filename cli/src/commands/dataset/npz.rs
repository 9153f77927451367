//! A dataset as NumPy's `.npz`: a zip archive with a `.npy` file for each array.
//!
//! The rows come one by one, but the archive holds one whole array after another, and each array
//! begins with a header that gives its length. So each array is deflated into a scratch file of its
//! own. When the length is known, the header is deflated too, and written in front of it. Two
//! deflate streams may be joined like this if the first ends on a whole byte.

use super::sink::Sink;
use crate::exit::{Failure, Result};
use crc32fast::Hasher;
use flate2::{Compression, write::DeflateEncoder};
use merels_research::{arrays::Column, sampler::Example};
use merels_rules::Board;
use rawzip::{CompressionMethod, DataDescriptorOutput, ZipArchiveWriter};
use rayon::prelude::*;
use std::io::{self, Seek, Write};
use std::{fs::File, path::Path};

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

pub struct Npz<W> {
    out: W,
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

impl<W> Npz<W> {
    /// The scratch files go into `folder`, and have no names there.
    pub fn new(out: W, board: Board, folder: &Path) -> io::Result<Self> {
        let spool = |column| {
            let deflated = DeflateEncoder::new(tempfile::tempfile_in(folder)?, Compression::fast());
            Ok(Spool {
                column,
                deflated,
                checksum: Hasher::new(),
                len: 0,
            })
        };
        Ok(Self {
            out,
            board,
            spools: Column::ALL
                .into_iter()
                .map(spool)
                .collect::<io::Result<_>>()?,
            rows: 0,
        })
    }
}

impl<W: Write> Sink for Npz<W> {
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
        let mut archive = ZipArchiveWriter::new(self.out);
        for spool in self.spools {
            let header = header(spool.column, self.board, self.rows);
            spool.add_to(&mut archive, &header)?;
        }
        let mut out = archive.finish().map_err(Failure::other)?;
        Ok(out.flush()?)
    }
}

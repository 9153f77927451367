//! A dataset as NumPy's `.npz`: a zip archive with a `.npy` file for each array.
//!
//! The rows come one by one, but the archive has one array after another, and each begins with its length. So each
//! is deflated into a scratch file. At the end its header is deflated too, and put in front: deflate's blocks may be
//! joined where the first part ends on a whole byte.

use super::Sink;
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
    [
        MAGIC,
        &(len as u16).to_le_bytes(),
        format!("{fields:0$}\n", len - 1).as_bytes(),
    ]
    .concat()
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
        for Spool {
            column,
            deflated,
            checksum,
            len,
        } in self.spools
        {
            let name = format!("{}.npy", column.name());
            let header = header(column, self.board, self.rows);
            let (mut entry, _) = archive
                .new_file(&name)
                .compression_method(CompressionMethod::DEFLATE)
                .start()
                .map_err(Failure::other)?;
            let mut front = DeflateEncoder::new(&mut entry, Compression::fast());
            front.write_all(&header)?;
            front.flush_finish()?;
            let mut body = deflated.finish()?;
            body.rewind()?;
            io::copy(&mut body, &mut entry)?;
            let mut whole = Hasher::new();
            whole.update(&header);
            whole.combine(&checksum);
            entry
                .finish(DataDescriptorOutput::new(
                    whole.finalize(),
                    header.len() as u64 + len,
                ))
                .map_err(Failure::other)?;
        }
        Ok(archive.finish().map_err(Failure::other)?.flush()?)
    }
}

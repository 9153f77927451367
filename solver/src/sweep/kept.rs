//! The transposes that a thread has made of late.
//!
//! A slide between the middle and the inner ring reads the transpose of another sheet, and about four sheets read
//! each. They are swept in a row, so it is made once.

use super::MOST_CHUNKS;
use crate::simd::Chunk;
use wide::u8x32;

/// Enough for all that most families of sheets read.
const CHUNKS: usize = 8 * MOST_CHUNKS;

pub struct Transposes {
    /// Vectors, for their alignment.
    cells: Vec<u8x32>,
    /// The address of each original, and where its transpose begins.
    starts: Vec<(usize, usize)>,
    end: usize,
}

impl Transposes {
    pub fn new() -> Self {
        Self {
            cells: vec![u8x32::ZERO; CHUNKS],
            starts: Vec::new(),
            end: 0,
        }
    }

    /// Forgets them all. That must be done before any original changes.
    pub fn clear(&mut self) {
        self.starts.clear();
        self.end = 0;
    }

    /// The transpose of `original`, which is `len` long. If it is not here, `transpose` writes it.
    pub fn of(
        &mut self,
        original: &[Chunk],
        len: usize,
        transpose: impl FnOnce(&mut [Chunk]),
    ) -> &[Chunk] {
        let address = original.as_ptr().addr();
        let known = self
            .starts
            .iter()
            .find(|&&(known, _)| known == address)
            .map(|&(_, start)| start);
        let start = known.unwrap_or_else(|| {
            if self.end + MOST_CHUNKS > CHUNKS {
                self.clear();
            }
            transpose(bytemuck::cast_slice_mut(&mut self.cells[self.end..]));
            self.starts.push((address, self.end));
            self.end += len;
            self.end - len
        });
        bytemuck::cast_slice(&self.cells[start..start + len])
    }
}

//! The transposes that a thread has made most recently.
//!
//! A slide between the middle and the inner ring reads the transpose of another sheet. About four
//! sheets read the same transpose. They are swept one after another, so it is made only once.

use super::sizes::MOST_CHUNKS;
use crate::simd::Chunk;
use wide::u8x32;

/// Room for all the transposes that a family of sheets reads, in most families.
const CHUNKS: usize = 8 * MOST_CHUNKS;

pub struct Transposes {
    /// These are vectors and not chunks so that they are aligned.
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

//! The memory in which a thread sweeps.

use merels_tables::MOST_LANES;
use merels_tables::simd::Chunk;

/// The patches of the largest sheet.
const MOST_PATCHES: usize = (MOST_LANES / 8).pow(2);

/// The shelf is cleared when it has more chunks than this. That is room for all the transposes that
/// a family of sheets reads, in most families.
const SHELF_CHUNKS: usize = MOST_PATCHES;

/// Room for the cells of any sheet.
#[repr(align(64))]
pub struct Buffer(pub [Chunk; MOST_PATCHES]);

/// Sheets that a thread has made from those of a source.
///
/// A slide between the middle and the inner ring reads the transpose of another sheet. About four
/// sheets read the same transpose. They are swept one after another, so it is made only once.
pub struct Shelf {
    /// The first few bytes are skipped, so that the chunks lie in the lines of the cache.
    bytes: Vec<u8>,
    /// The address of each original, and the byte at which its transpose begins.
    starts: Vec<(usize, usize)>,
    end: usize,
    /// The addresses of some sheets that the thread has read lately, each at a place that it picks.
    recent: [usize; 256],
}

impl Shelf {
    fn new() -> Self {
        // A thread touches only the pages that it needs. No half of a sweep adds more than eight
        // sheets of bytes, or than twice as many of bits.
        let bytes = vec![0; 64 * (1 + SHELF_CHUNKS + 8 * MOST_PATCHES)];
        let mut shelf = Self {
            bytes,
            starts: Vec::new(),
            end: 0,
            recent: [0; _],
        };
        shelf.clear();
        shelf
    }

    /// Forgets them all. That must be done before any original changes.
    pub fn clear(&mut self) {
        self.starts.clear();
        self.end = self.bytes.as_ptr().addr().wrapping_neg() % 64;
    }

    pub fn is_full(&self) -> bool {
        self.end > 64 * SHELF_CHUNKS
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The byte at which the transpose of `original` begins, if it is here.
    pub fn find(&self, original: &[u8]) -> Option<usize> {
        let address = original.as_ptr().addr();
        let known = self.starts.iter().find(|&&(known, _)| known == address);
        known.map(|&(_, start)| start)
    }

    /// Lets `write` add so many chunks, which it may make of the bytes that are here. Gives the
    /// byte at which they begin.
    pub fn add(
        &mut self,
        original: Option<&[u8]>,
        len: usize,
        write: impl FnOnce(&[u8], &mut [Chunk]),
    ) -> usize {
        let start = self.end;
        self.end += 64 * len;
        let (older, new) = self.bytes[..self.end].split_at_mut(start);
        write(older, new.as_chunks_mut().0);
        if let Some(original) = original {
            self.starts.push((original.as_ptr().addr(), start));
        }
        start
    }

    /// Whether `sheet` has not been read lately, and so is in no cache.
    pub fn meets_first(&mut self, sheet: &[u8]) -> bool {
        let address = sheet.as_ptr().addr();
        let hash = (address as u32).wrapping_mul(0x9E37_79B9) >> 24;
        std::mem::replace(&mut self.recent[hash as usize], address) != address
    }
}

pub struct Room {
    pub shelf: Shelf,
    pub buffers: [Box<Buffer>; 2],
}

impl Default for Room {
    fn default() -> Self {
        Self {
            shelf: Shelf::new(),
            buffers: std::array::from_fn(|_| Box::new(Buffer([[0; _]; _]))),
        }
    }
}

//! All that follows a file's header: the list of the blocks' ends, and the blocks.

use super::block::{self, Block};
use super::envelope::Seal;
use super::fields::require;
use super::medium::Medium;
use crate::Fault;
use std::sync::OnceLock;
use std::{borrow::Cow, ops::Range};

/// The list of the blocks' ends is read in pages of so many, each when it is first needed.
const ENDS_PER_PAGE: usize = 256;
const GARBLED: &str = "its list of blocks is garbled";

pub struct Blocks {
    pub file: Medium,
    seal: Seal,
    /// Where the list of the blocks' ends begins, and where the blocks do.
    ends_at: usize,
    blocks_at: usize,
    ends: Box<[OnceLock<Box<[u8]>>]>,
}

/// Blocks that have been read at once.
pub struct Run<'a> {
    blocks: &'a Blocks,
    /// Where in the file the first starts.
    start: usize,
    bytes: Cow<'a, [u8]>,
}

impl Run<'_> {
    /// The block with this `number` in the file, if it passes its checksum.
    #[inline]
    pub fn checked(&self, number: usize) -> Result<Block<'_>, Fault> {
        let start = self.blocks.start_of(number)?.wrapping_sub(self.start);
        let end = self.blocks.start_of(number + 1)?.wrapping_sub(self.start);
        let bytes = self.bytes.get(start..end).ok_or(Fault::Damaged(GARBLED))?;
        self.blocks.checked(bytes, number)
    }
}

impl Blocks {
    /// The blocks of so many `tiles`, in a `file` whose header has this `seal` and reaches to
    /// `ends_at`.
    pub fn new(file: Medium, seal: Seal, ends_at: usize, tiles: usize) -> Result<Self, Fault> {
        let len = tiles.div_ceil(block::TILES);
        let ends = (0..len.div_ceil(ENDS_PER_PAGE))
            .map(|_| OnceLock::new())
            .collect();
        let blocks = Self {
            file,
            seal,
            ends_at,
            blocks_at: ends_at + 4 * len,
            ends,
        };
        // Over a network this would cost a round trip. A block beyond a cut fails when it is read.
        require(
            blocks.file.is_ranged() || blocks.start_of(len)? == blocks.file_len(),
            "it has the wrong length",
        )?;
        Ok(blocks)
    }

    pub fn file_len(&self) -> usize {
        self.file.len()
    }

    /// Where in the file the block with this `number` starts, or the last one ends.
    #[inline]
    fn start_of(&self, number: usize) -> Result<usize, Fault> {
        let Some(before) = number.checked_sub(1) else {
            return Ok(self.blocks_at);
        };
        let page = &self.ends[before / ENDS_PER_PAGE];
        let ends = match page.get() {
            Some(ends) => ends,
            None => {
                let start = self.ends_at + 4 * (before - before % ENDS_PER_PAGE);
                let read = self
                    .file
                    .read(start..self.blocks_at.min(start + 4 * ENDS_PER_PAGE))?;
                page.get_or_init(|| read.into())
            }
        };
        let end = u32::from_le_bytes(ends.as_chunks().0[before % ENDS_PER_PAGE]);
        Ok(self.blocks_at.saturating_add(end as usize))
    }

    /// The bytes of the blocks with these `numbers`, not yet checked.
    #[inline]
    pub fn read(&self, numbers: Range<usize>) -> Result<Cow<'_, [u8]>, Fault> {
        let first = self.start_of(numbers.start)?;
        let last = self.start_of(numbers.end)?;
        require(
            first <= last && last - first <= numbers.len() * block::MOST_BYTES,
            GARBLED,
        )?;
        self.file.read(first..last)
    }

    /// The block with this `number`, if its `bytes` pass their checksum.
    #[inline]
    pub fn checked<'a>(&self, bytes: &'a [u8], number: usize) -> Result<Block<'a>, Fault> {
        Block::read(bytes, self.seal, number)
    }

    /// Reads the blocks with these `numbers` at once.
    #[inline]
    pub fn run(&self, numbers: Range<usize>) -> Result<Run<'_>, Fault> {
        Ok(Run {
            blocks: self,
            start: self.start_of(numbers.start)?,
            bytes: self.read(numbers)?,
        })
    }

    /// Reads the blocks with these `numbers` at once, checks each, and calls `visit` with it and
    /// its number.
    #[inline]
    fn for_each(
        &self,
        numbers: Range<usize>,
        mut visit: impl FnMut(usize, Block),
    ) -> Result<(), Fault> {
        let run = self.run(numbers.clone())?;
        for number in numbers {
            visit(number, run.checked(number)?);
        }
        Ok(())
    }

    /// Calls `visit` with the number and the bytes of each of these `tiles`.
    #[inline]
    pub fn for_each_tile(
        &self,
        tiles: Range<usize>,
        mut visit: impl FnMut(usize, &[u8]),
    ) -> Result<(), Fault> {
        let numbers = tiles.start / block::TILES..tiles.end.div_ceil(block::TILES);
        self.for_each(numbers, |number, block| {
            let first = tiles.start.max(number * block::TILES);
            let end = tiles.end.min((number + 1) * block::TILES);
            for tile in first..end {
                visit(tile, block.tile(tile));
            }
        })
    }

    /// Checks every block's checksum, on all cores.
    #[cfg(feature = "grids")]
    pub fn check(&self) -> Result<(), Fault> {
        /// The blocks that a thread reads at a time.
        const RUN: usize = 256;

        let len = (self.blocks_at - self.ends_at) / 4;
        crate::cores::try_for_each((0..len).step_by(RUN), |first| {
            self.for_each(first..len.min(first + RUN), |_, _| {})
        })
    }
}

//! The operations on vectors that the kernels are written with.

use super::turns::{COLUMNS_OF_BITS, ROWS_OF_BITS};
use crate::Symmetry;
use std::ops::RangeInclusive;

/// A vector in memory.
pub type Chunk = [u8; 64];

/// A reordering of a patch. Row `s` and column `t` take what stands in row `board ∘ s ∘ rows` and
/// column `board ∘ t`, where each lane is read as a symmetry.
#[derive(Clone, Copy)]
pub struct Turn {
    /// Turns the whole board.
    pub board: Symmetry,
    /// Leads from the leader of the rows' orbit to the ring that the first row is to take.
    pub rows: Symmetry,
}

/// Picks words by some of their bits, and changes them.
#[derive(Clone, Copy)]
pub struct Pattern {
    /// A word must pass one of these.
    pub tests: [Test; 3],
    /// The bits to change in those that pass.
    pub flip: u32,
}

/// A test of some bits of a word.
#[derive(Clone, Copy)]
pub struct Test {
    /// The bits that count.
    pub care: u32,
    /// What they must be.
    pub want: u32,
}

/// Calls `visit` with the place of each bit that is set, as [`Simd::pack`] gives them.
#[inline(always)]
pub fn for_each_bit(mut bits: u64, mut visit: impl FnMut(usize)) {
    while bits != 0 {
        visit(bits.trailing_zeros() as usize);
        bits &= bits - 1;
    }
}

/// The operations that the kernels need. A value of such a type proves that the processor has its
/// instructions.
///
/// A vector holds one patch of bytes, or eight patches of bits, each in a *word*.
pub trait Simd: Copy + Send + Sync {
    /// A vector in registers.
    type Vector: Copy;

    /// A chunk as a vector.
    fn load(self, chunk: &Chunk) -> Self::Vector;
    /// A vector as a chunk.
    fn store(self, vector: Self::Vector) -> Chunk;
    /// `byte` in every lane.
    fn splat(self, byte: u8) -> Self::Vector;
    /// `word` in each eight lanes.
    fn splat_word(self, word: u64) -> Self::Vector;
    /// The bits of both.
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// The bits of either.
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// The bits that differ.
    fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Wraps around.
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Wraps around.
    fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// The lesser of each two bytes.
    fn min(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// The greater of each two bytes.
    fn max(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// A mask: 255 where the bytes are equal, and 0 elsewhere.
    fn eq(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `yes` where `mask` is set, and `no` elsewhere.
    fn select(self, mask: Self::Vector, yes: Self::Vector, no: Self::Vector) -> Self::Vector;
    /// Shifts each word up.
    fn shift_up(self, a: Self::Vector, bits: u32) -> Self::Vector;
    /// Shifts each word down.
    fn shift_down(self, a: Self::Vector, bits: u32) -> Self::Vector;
    /// A bit for each byte of a mask.
    fn pack(self, mask: Self::Vector) -> u64;
    /// The inverse of [`Simd::pack`].
    fn unpack(self, bits: u64) -> Self::Vector;
    /// Within each quarter of 16 bytes: those of `table` at these `indices`, which are below 16.
    fn pick(self, table: Self::Vector, indices: Self::Vector) -> Self::Vector;
    /// Of sixteen numbers, takes those that are `present` and match `pattern`, and writes them
    /// flipped to the front of `out`. Gives how many they are.
    fn keep(
        self,
        numbers: Self::Vector,
        present: u16,
        pattern: &Pattern,
        out: &mut [u32; 16],
    ) -> usize;
    /// Reorders a patch of bytes, after transposing it if `transposes` is set.
    fn turn_patch(self, patch: Self::Vector, turn: Turn, transposes: bool) -> Self::Vector;
    /// Word `n` of vector `k` becomes word `k` of vector `n`.
    fn transpose_words(self, vectors: [Self::Vector; 8]) -> [Self::Vector; 8];

    /// Reorders the rows of eight patches of bits, which are their bytes.
    #[inline(always)]
    fn turn_rows(self, patches: Self::Vector, turn: Turn) -> Self::Vector {
        self.pick(
            patches,
            self.load(&ROWS_OF_BITS[turn.board.index()][turn.rows.index()].0),
        )
    }

    /// Reorders their columns: in each byte, bit `t` takes bit `board ∘ t`.
    #[inline(always)]
    fn turn_columns(self, patches: Self::Vector, board: Symmetry) -> Self::Vector {
        let [of_low, of_high] = &COLUMNS_OF_BITS[board.index()];
        self.translate(patches, [self.load(&of_low.0), self.load(&of_high.0)])
    }

    /// Transposes each of eight patches of bits.
    #[inline(always)]
    fn transpose_bits(self, mut patches: Self::Vector) -> Self::Vector {
        // The corners of each square change places, in squares of two, four and eight bits.
        for (distance, corners) in [
            (7, 0x00AA_00AA_00AA_00AA),
            (14, 0x0000_CCCC_0000_CCCC),
            (28, 0x0000_0000_F0F0_F0F0),
        ] {
            let differ = self.and(
                self.xor(patches, self.shift_down(patches, distance)),
                self.splat_word(corners),
            );
            patches = self.xor(patches, self.xor(differ, self.shift_up(differ, distance)));
        }
        patches
    }

    /// Asks for `place` to be brought into the second cache, where that can be done. That can wait
    /// for twice as many lines as the first. `place` may point anywhere.
    #[inline(always)]
    fn prefetch<T>(self, _place: *const T) {}

    /// Prefetches what a loop will need a while after `chunk`, as it runs through a grid. The
    /// processor itself stops at the end of every small page.
    #[inline(always)]
    fn read_on(self, chunk: &Chunk) {
        self.prefetch(chunk.as_ptr().wrapping_add(3 << 10));
    }

    /// For each byte: what the first table has for its low four bits, joined with what the second
    /// has for the others.
    #[inline(always)]
    fn translate(self, a: Self::Vector, [of_low, of_high]: [Self::Vector; 2]) -> Self::Vector {
        let low = self.and(a, self.splat(15));
        let high = self.and(self.shift_down(a, 4), self.splat(15));
        self.or(self.pick(of_low, low), self.pick(of_high, high))
    }

    /// What `table` has for each of the `bytes`.
    #[inline(always)]
    fn look_up(self, table: &[u8; 256], bytes: &Chunk) -> Chunk {
        bytes.map(|byte| table[usize::from(byte)])
    }

    /// A mask of where `a` is at most `b`.
    #[inline(always)]
    fn at_most(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        self.eq(self.min(a, b), a)
    }

    /// A mask of where `a` is in `range`.
    #[inline(always)]
    fn within(self, a: Self::Vector, range: &RangeInclusive<u8>) -> Self::Vector {
        self.at_most(
            self.sub(a, self.splat(*range.start())),
            self.splat(range.end() - range.start()),
        )
    }
}

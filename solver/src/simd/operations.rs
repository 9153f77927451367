//! The operations on vectors that the kernels are written with.

use merels_tables::Symmetry;
use std::ops::RangeInclusive;

/// A vector in memory.
pub type Chunk = [u8; 32];

/// Picks words by some of their bits, and changes them.
#[derive(Clone, Copy)]
pub struct Pattern {
    /// A word must pass one of these.
    pub tests: [Test; 3],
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
pub trait Simd: Copy + Send + Sync {
    /// A vector in a register.
    type Vector: Copy;

    /// Runs `kernel` with the instructions enabled. All that it calls must be inlined to gain from
    /// them.
    fn run<T>(self, kernel: impl FnOnce() -> T) -> T;

    fn load(self, chunk: &Chunk) -> Self::Vector;
    /// Loads the two halves of a vector from different places.
    fn join(self, low: &[u8; 16], high: &[u8; 16]) -> Self::Vector;
    fn store(self, vector: Self::Vector) -> Chunk;
    fn splat(self, byte: u8) -> Self::Vector;

    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Wraps around.
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Wraps around.
    fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn min(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn max(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// A mask: 255 where the bytes are equal, and 0 elsewhere.
    fn eq(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `yes` where `mask` is set, and `no` elsewhere.
    fn select(self, mask: Self::Vector, yes: Self::Vector, no: Self::Vector) -> Self::Vector;
    /// Shifts each pair of bytes up.
    fn shift_up(self, a: Self::Vector, bits: u32) -> Self::Vector;
    /// Shifts each pair of bytes down.
    fn shift_down(self, a: Self::Vector, bits: u32) -> Self::Vector;

    /// A bit for each byte of a mask.
    fn pack(self, mask: Self::Vector) -> u32;
    /// The inverse of [`Simd::pack`].
    fn unpack(self, bits: u32) -> Self::Vector;
    /// Within each half of 16 bytes: the first eight of `a` and `b` in turn, and then the last
    /// eight.
    fn interleave(self, a: Self::Vector, b: Self::Vector) -> [Self::Vector; 2];

    /// Within each half of 16 bytes: those of `table` at these `indices`, which are below 16.
    fn pick(self, table: Self::Vector, indices: Self::Vector) -> Self::Vector;
    /// Of eight `words`, takes those that are `present` and match `pattern`, and writes them
    /// flipped to the front of `out`. Gives their number.
    fn keep(self, words: Self::Vector, present: u8, pattern: &Pattern, out: &mut [u32; 8])
    -> usize;

    /// In each orbit of eight bytes, lane `n` takes the byte of lane `symmetry.move_lane(n)`.
    fn turn_bytes(self, a: Self::Vector, symmetry: Symmetry) -> Self::Vector;
    /// The same for orbits of eight bits.
    fn turn_bits(self, a: Self::Vector, symmetry: Symmetry) -> Self::Vector;

    /// Asks for `place` to be brought into the cache, where that can be done. It may point
    /// anywhere.
    #[inline(always)]
    fn prefetch<T>(self, _place: *const T) {}

    /// For each byte: what the first table has for its low four bits, joined with what the second
    /// has for the others.
    #[inline(always)]
    fn translate(self, a: Self::Vector, [of_low, of_high]: [Self::Vector; 2]) -> Self::Vector {
        let low = self.and(a, self.splat(15));
        let high = self.and(self.shift_down(a, 4), self.splat(15));
        self.or(self.pick(of_low, low), self.pick(of_high, high))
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

//! Vectors of 32 bytes: with AVX2 and BMI2 where the processor has them, with NEON on ARM, and portably everywhere.
//!
//! The kernels are written once, against [`Simd`], and compiled for each.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(all(
    target_arch = "aarch64",
    target_feature = "neon",
    target_endian = "little"
))]
mod neon;
mod portable;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod turns;

#[cfg(target_arch = "x86_64")]
pub use avx2::Avx2;
#[cfg(all(
    target_arch = "aarch64",
    target_feature = "neon",
    target_endian = "little"
))]
pub use neon::Neon;
pub use portable::Portable;

use merels_tables::Symmetry;
use std::ops::RangeInclusive;

/// Evaluates `$work` with the best instructions that the processor has, unless they are to be `$portable`.
macro_rules! with_best {
    ($portable:expr, |$simd:ident| $work:expr) => {
        match $portable {
            #[cfg(target_arch = "x86_64")]
            false if let Some($simd) = $crate::simd::Avx2::detect() => $work,
            #[cfg(all(
                target_arch = "aarch64",
                target_feature = "neon",
                target_endian = "little"
            ))]
            false => {
                let $simd = $crate::simd::Neon;
                $work
            }
            _ => {
                let $simd = $crate::simd::Portable;
                $work
            }
        }
    };
}
pub(crate) use with_best;

/// A vector in memory.
pub type Chunk = [u8; 32];

/// Picks words by some of their bits, and changes them.
#[derive(Clone, Copy)]
pub struct Pattern {
    /// A word must pass one of these.
    pub tests: [Test; 3],
    pub flip: u32,
}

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

/// Proof that some instructions are there, and the operations that the kernels need of them.
pub trait Simd: Copy + Send + Sync {
    /// A vector in a register.
    type Vector: Copy;

    /// Runs `kernel` with the instructions enabled. All that it calls must be inlined to gain from them.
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
    /// Within each half of 16 bytes: the first eight of `a` and `b` in turn, and then the last eight.
    fn interleave(self, a: Self::Vector, b: Self::Vector) -> [Self::Vector; 2];

    /// Within each half of 16 bytes: those of `table` at these `indices`, which are below 16.
    fn pick(self, table: Self::Vector, indices: Self::Vector) -> Self::Vector;
    /// Of eight `words`, takes those that are `present` and match `pattern`, and writes them flipped to the front of
    /// `out`. Gives their number.
    fn keep(self, words: Self::Vector, present: u8, pattern: &Pattern, out: &mut [u32; 8])
    -> usize;

    /// In each orbit of eight bytes, lane `n` takes the byte of lane `symmetry.move_lane(n)`.
    fn turn_bytes(self, a: Self::Vector, symmetry: Symmetry) -> Self::Vector;
    /// The same for orbits of eight bits.
    fn turn_bits(self, a: Self::Vector, symmetry: Symmetry) -> Self::Vector;

    /// Asks for `place` to be brought into the cache, where that can be done. It may point anywhere.
    #[inline(always)]
    fn prefetch<T>(self, _place: *const T) {}

    /// For each byte: what the first table has for its low four bits, joined with what the second has for the others.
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

#[cfg(test)]
mod tests {
    use super::*;
    use std::array::from_fn;

    /// Compares each operation with its definition, byte by byte.
    fn agrees_with_plain_code<S: Simd>(simd: S) {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let a: Chunk = from_fn(|_| random.u8(..));
            let b: Chunk = from_fn(|n| if random.bool() { a[n] } else { random.u8(..) });
            let x = simd.load(&a);
            let y = simd.load(&b);
            let symmetry = Symmetry::new(random.usize(..));
            let each = |vector, plain: &dyn Fn(usize) -> u8| {
                assert_eq!(simd.store(vector), from_fn(plain))
            };
            each(simd.join(&a.as_chunks().0[1], &b.as_chunks().0[0]), &|n| {
                [a, b].as_flattened()[16 + n]
            });
            each(simd.and(x, y), &|n| a[n] & b[n]);
            each(simd.or(x, y), &|n| a[n] | b[n]);
            each(simd.xor(x, y), &|n| a[n] ^ b[n]);
            each(simd.add(x, y), &|n| a[n].wrapping_add(b[n]));
            each(simd.sub(x, y), &|n| a[n].wrapping_sub(b[n]));
            each(simd.min(x, y), &|n| a[n].min(b[n]));
            each(simd.max(x, y), &|n| a[n].max(b[n]));
            each(simd.select(simd.at_most(x, y), simd.splat(7), y), &|n| {
                if a[n] <= b[n] { 7 } else { b[n] }
            });
            let pair = |n: usize| u16::from_le_bytes([a[n & !1], a[n | 1]]);
            each(simd.shift_up(x, 2), &|n| {
                (pair(n) << 2).to_le_bytes()[n % 2]
            });
            each(simd.shift_down(x, 4), &|n| {
                (pair(n) >> 4).to_le_bytes()[n % 2]
            });
            let bits = simd.pack(simd.eq(x, y));
            assert_eq!(
                bits,
                (0..32).map(|n| u32::from(a[n] == b[n]) << n).sum::<u32>()
            );
            each(simd.unpack(bits), &|n| if a[n] == b[n] { 255 } else { 0 });
            for (half, mixed) in simd.interleave(x, y).into_iter().enumerate() {
                each(mixed, &|n| [a, b][n % 2][(n & 16) + 8 * half + n % 16 / 2]);
            }
            each(simd.pick(x, simd.and(y, simd.splat(15))), &|n| {
                a[(n & 16) + usize::from(b[n] & 15)]
            });
            let words = bytemuck::cast::<_, [u32; 8]>(a);
            let present = random.u8(..);
            let mut kept = [0; 8];
            let tests = from_fn(|_| 3 << random.u32(..31)).map(|care| Test {
                care,
                want: random.u32(..) & care,
            });
            let pattern = Pattern {
                tests,
                flip: random.u32(..),
            };
            let passes = |word: u32| tests.iter().any(|test| word & test.care == test.want);
            let len = simd.keep(x, present, &pattern, &mut kept);
            let matching = (0..8).filter(|&n| present >> n & 1 == 1 && passes(words[n]));
            assert!(
                matching
                    .map(|n| words[n] ^ pattern.flip)
                    .eq(kept.into_iter().take(len))
            );
            each(simd.turn_bytes(x, symmetry), &|n| a[symmetry.move_lane(n)]);
            each(simd.turn_bits(x, symmetry), &|n| {
                (0..8)
                    .map(|bit| (a[n] >> symmetry.move_lane(bit) & 1) << bit)
                    .sum()
            });
        }
    }

    #[test]
    fn every_instruction_set_agrees_with_plain_code() {
        agrees_with_plain_code(Portable);
        with_best!(false, |simd| agrees_with_plain_code(simd));
    }
}

//! [`Simd`] with NEON, which every 64-bit ARM processor has.
//!
//! Over the portable path it has a table look-up for each turn, in place of up to eleven shifts, and prefetching.

#![expect(unsafe_code, reason = "intrinsics and the prefetch instruction have no safe form")]

use super::turns::TURNS;
use super::{Chunk, Simd};
use bytemuck::cast;
use merels_tables::Symmetry;
use std::arch::aarch64::*;

#[derive(Clone, Copy)]
pub struct Neon;

type Vector = [uint8x16_t; 2];

const BIT_OF_LANE: [u64; 2] = [0x8040_2010_0804_0201; 2];

/// Calls intrinsics from a method of [`Neon`].
macro_rules! neon {
    ($intrinsics:expr) => {
        // SAFETY: this module is compiled only for targets with NEON. None of these writes memory or faults.
        unsafe { $intrinsics }
    };
}

macro_rules! binary {
    ($($name:ident => $intrinsic:ident),*) => {$(
        #[inline(always)]
        fn $name(self, a: Vector, b: Vector) -> Vector {
            neon!([$intrinsic(a[0], b[0]), $intrinsic(a[1], b[1])])
        }
    )*};
}

impl Neon {
    /// Shifts each pair of bytes up, or down if `bits` is negative.
    #[inline(always)]
    fn shift(self, a: Vector, bits: i16) -> Vector {
        a.map(|half| cast(neon!(vshlq_u16(cast(half), vdupq_n_s16(bits)))))
    }

    /// In each half, the bytes of `table` at these `indices`.
    #[inline(always)]
    fn pick(self, table: Vector, indices: Vector) -> Vector {
        neon!([vqtbl1q_u8(table[0], indices[0]), vqtbl1q_u8(table[1], indices[1])])
    }
}

impl Simd for Neon {
    type Vector = Vector;

    #[inline]
    fn run<T>(self, kernel: impl FnOnce() -> T) -> T {
        kernel()
    }

    #[inline(always)]
    fn load(self, chunk: &Chunk) -> Vector {
        cast(*chunk)
    }

    #[inline(always)]
    fn join(self, low: &[u8; 16], high: &[u8; 16]) -> Vector {
        [cast(*low), cast(*high)]
    }

    #[inline(always)]
    fn store(self, vector: Vector) -> Chunk {
        cast(vector)
    }

    #[inline(always)]
    fn splat(self, byte: u8) -> Vector {
        [neon!(vdupq_n_u8(byte)); 2]
    }

    binary!(and => vandq_u8, or => vorrq_u8, xor => veorq_u8, add => vaddq_u8, sub => vsubq_u8);
    binary!(min => vminq_u8, max => vmaxq_u8, eq => vceqq_u8, at_most => vcleq_u8);

    #[inline(always)]
    fn select(self, mask: Vector, yes: Vector, no: Vector) -> Vector {
        neon!([vbslq_u8(mask[0], yes[0], no[0]), vbslq_u8(mask[1], yes[1], no[1])])
    }

    #[inline(always)]
    fn shift_up(self, a: Vector, bits: u32) -> Vector {
        self.shift(a, bits as i16)
    }

    #[inline(always)]
    fn shift_down(self, a: Vector, bits: u32) -> Vector {
        self.shift(a, -(bits as i16))
    }

    #[inline(always)]
    fn prefetch<T>(self, place: *const T) {
        neon!(std::arch::asm!("prfm pldl1keep, [{}]", in(reg) place, options(nostack, readonly, preserves_flags)));
    }

    #[inline(always)]
    fn pack(self, mask: Vector) -> u32 {
        // Each lane keeps its own bit, and three rounds of adding neighbours gather eight lanes into a byte.
        let [low, high] = self.and(mask, [cast(BIT_OF_LANE); 2]);
        let pairs = neon!(vpaddq_u8(low, high));
        let fours = neon!(vpaddq_u8(pairs, pairs));
        neon!(vgetq_lane_u32::<0>(cast(vpaddq_u8(fours, fours))))
    }

    #[inline(always)]
    fn unpack(self, bits: u32) -> Vector {
        let bytes = self.pick([cast(neon!(vdupq_n_u32(bits))); 2], cast([[0u8; 8], [1; 8], [2; 8], [3; 8]]));
        bytes.map(|half| neon!(vtstq_u8(half, cast(BIT_OF_LANE))))
    }

    #[inline(always)]
    fn interleave(self, a: Vector, b: Vector) -> [Vector; 2] {
        neon!([[vzip1q_u8(a[0], b[0]), vzip1q_u8(a[1], b[1])], [vzip2q_u8(a[0], b[0]), vzip2q_u8(a[1], b[1])]])
    }

    #[inline(always)]
    fn turn_bytes(self, a: Vector, symmetry: Symmetry) -> Vector {
        self.pick(a, self.load(&TURNS[symmetry.index()][0]))
    }

    #[inline(always)]
    fn turn_bits(self, a: Vector, symmetry: Symmetry) -> Vector {
        let [_, of_low, of_high] = &TURNS[symmetry.index()];
        let (low, high) = (self.and(a, self.splat(15)), a.map(|half| neon!(vshrq_n_u8::<4>(half))));
        self.or(self.pick(self.load(of_low), low), self.pick(self.load(of_high), high))
    }
}

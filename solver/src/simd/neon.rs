//! [`Simd`] with NEON, which every 64-bit ARM processor has.
//!
//! It is faster than the portable path in two ways: it can prefetch, and a turn is one table
//! look-up in place of up to eleven shifts.

#![expect(
    unsafe_code,
    reason = "intrinsics and the prefetch instruction have no safe form"
)]

use super::operations::{Chunk, Pattern, Simd};
use super::turns::{PLACES, TURNS};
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
        // SAFETY: this module is compiled only for targets with NEON. None of these writes memory
        // or faults.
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
    binary!(min => vminq_u8, max => vmaxq_u8, pick => vqtbl1q_u8);
    binary!(eq => vceqq_u8, at_most => vcleq_u8);

    #[inline(always)]
    fn select(self, mask: Vector, yes: Vector, no: Vector) -> Vector {
        neon!([
            vbslq_u8(mask[0], yes[0], no[0]),
            vbslq_u8(mask[1], yes[1], no[1])
        ])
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
        neon!(std::arch::asm!(
            "prfm pldl1keep, [{}]",
            in(reg) place,
            options(nostack, readonly, preserves_flags)
        ));
    }

    #[inline(always)]
    fn pack(self, mask: Vector) -> u32 {
        // Each lane keeps its own bit, and three rounds of adding neighbours gather eight lanes
        // into a byte.
        let [low, high] = self.and(mask, [cast(BIT_OF_LANE); 2]);
        let pairs = neon!(vpaddq_u8(low, high));
        let fours = neon!(vpaddq_u8(pairs, pairs));
        neon!(vgetq_lane_u32::<0>(cast(vpaddq_u8(fours, fours))))
    }

    #[inline(always)]
    fn unpack(self, bits: u32) -> Vector {
        let bytes = self.pick(
            [cast(neon!(vdupq_n_u32(bits))); 2],
            cast([[0u8; 8], [1; 8], [2; 8], [3; 8]]),
        );
        bytes.map(|half| neon!(vtstq_u8(half, cast(BIT_OF_LANE))))
    }

    #[inline(always)]
    fn interleave(self, a: Vector, b: Vector) -> [Vector; 2] {
        neon!([
            [vzip1q_u8(a[0], b[0]), vzip1q_u8(a[1], b[1])],
            [vzip2q_u8(a[0], b[0]), vzip2q_u8(a[1], b[1])]
        ])
    }

    #[inline(always)]
    fn keep(self, words: Vector, present: u8, pattern: &Pattern, out: &mut [u32; 8]) -> usize {
        let mut passing = self.splat(0);
        for test in pattern.tests {
            let cared = self.and(words, cast([test.care; 8]));
            passing = self.or(
                passing,
                cared.map(|half| cast(neon!(vceqq_u32(cast(half), cast([test.want; 4]))))),
            );
        }
        let [low, high] = passing;
        let flip = cast([pattern.flip; 8]);
        let bit_of_word = cast([1u16, 2, 4, 8, 16, 32, 64, 128]);
        let kept = present
            & neon!(vaddvq_u16(vandq_u16(
                vuzp1q_u16(cast(low), cast(high)),
                bit_of_word
            ))) as u8;
        let places = neon!(vmovl_u8(cast(PLACES[usize::from(kept)])));
        let [low, high] = self.xor(words, flip);
        // The word at a place has the four bytes from four times that place on.
        let bytes = |places| {
            cast(neon!(vmlaq_n_u32(
                vdupq_n_u32(0x0302_0100),
                places,
                0x0404_0404
            )))
        };
        let halves = neon!([vmovl_u16(vget_low_u16(places)), vmovl_high_u16(places)]);
        *out = cast(halves.map(|places| neon!(vqtbl2q_u8(uint8x16x2_t(low, high), bytes(places)))));
        kept.count_ones() as usize
    }

    #[inline(always)]
    fn turn_bytes(self, a: Vector, symmetry: Symmetry) -> Vector {
        self.pick(a, self.load(&TURNS[symmetry.index()][0]))
    }

    #[inline(always)]
    fn turn_bits(self, a: Vector, symmetry: Symmetry) -> Vector {
        let [_, of_low, of_high] = &TURNS[symmetry.index()];
        self.translate(a, [self.load(of_low), self.load(of_high)])
    }
}

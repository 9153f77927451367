//! [`Simd`] with NEON, which every 64-bit ARM processor has.
//!
//! The portable path is NEON there too. This one can also prefetch, and makes a turn with one table
//! look-up in place of some twenty shifts.

#![expect(
    unsafe_code,
    reason = "intrinsics and the prefetch instruction have no safe form"
)]

use super::operations::{Chunk, Pattern, Simd, Turn};
use super::portable::{Portable, Vector};
use super::turns::PATCHES;
use bytemuck::cast;
use std::arch::aarch64::*;

/// NEON.
#[derive(Clone, Copy)]
pub struct Neon;

/// Calls intrinsics from a method of [`Neon`].
macro_rules! neon {
    ($intrinsics:expr) => {
        // SAFETY: this module is compiled only for targets with NEON. None of these writes memory
        // or faults.
        unsafe { $intrinsics }
    };
}

/// The operations that the portable path has as well as they can be had.
macro_rules! portable {
    ($($name:ident($($argument:ident: $kind:ty),*) -> $result:ty;)*) => {$(
        #[inline(always)]
        fn $name(self, $($argument: $kind),*) -> $result {
            Portable.$name($($argument),*)
        }
    )*};
}

impl Simd for Neon {
    type Vector = Vector;

    portable! {
        load(chunk: &Chunk) -> Vector;
        store(vector: Vector) -> Chunk;
        splat(byte: u8) -> Vector;
        splat_word(word: u64) -> Vector;
        and(a: Vector, b: Vector) -> Vector;
        or(a: Vector, b: Vector) -> Vector;
        xor(a: Vector, b: Vector) -> Vector;
        add(a: Vector, b: Vector) -> Vector;
        sub(a: Vector, b: Vector) -> Vector;
        min(a: Vector, b: Vector) -> Vector;
        max(a: Vector, b: Vector) -> Vector;
        eq(a: Vector, b: Vector) -> Vector;
        select(mask: Vector, yes: Vector, no: Vector) -> Vector;
        shift_up(a: Vector, bits: u32) -> Vector;
        shift_down(a: Vector, bits: u32) -> Vector;
        unpack(bits: u64) -> Vector;
        pick(table: Vector, indices: Vector) -> Vector;
        keep(numbers: Vector, present: u16, pattern: &Pattern, out: &mut [u32; 16]) -> usize;
        transpose_words(vectors: [Vector; 8]) -> [Vector; 8];
    }

    #[inline(always)]
    fn pack(self, mask: Vector) -> u64 {
        // Each lane keeps its own bit, and three rounds of adding neighbours gather eight lanes
        // into a byte.
        let [a, b, c, d]: [uint8x16_t; 4] =
            cast(self.and(mask, self.splat_word(0x8040_2010_0804_0201)));
        let fours = neon!(vpaddq_u8(vpaddq_u8(a, b), vpaddq_u8(c, d)));
        neon!(vgetq_lane_u64::<0>(cast(vpaddq_u8(fours, fours))))
    }

    #[inline(always)]
    fn turn_patch(self, patch: Vector, turn: Turn, transposes: bool) -> Vector {
        let [a, b, c, d]: [uint8x16_t; 4] = cast(patch);
        let picks: [uint8x16_t; 4] =
            cast(PATCHES[usize::from(transposes)][turn.board.index()][turn.rows.index()].0);
        picks.map(|picks| cast(neon!(vqtbl4q_u8(uint8x16x4_t(a, b, c, d), picks))))
    }

    #[inline(always)]
    fn prefetch<T>(self, place: *const T) {
        neon!(
            std::arch::asm!("prfm pldl1keep, [{}]", in(reg) place, options(nostack, readonly, preserves_flags))
        );
    }
}

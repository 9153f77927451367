//! [`Simd`] with AVX-512, in which a vector is one register and any turn of a patch is one
//! instruction. `docs/performance.md` has its gain over AVX2.

#![expect(
    unsafe_code,
    reason = "instructions that are chosen at run time have no safe form"
)]

use super::avx2::Avx2;
use super::operations::{Chunk, Pattern, Simd, Turn};
use super::turns::PATCHES;
use crate::Symmetry;
use bytemuck::cast;
use std::arch::x86_64::*;

/// Exists only on a processor with AVX-512, VBMI2 and GFNI.
#[derive(Clone, Copy, Debug)]
pub struct Avx512(());

impl Avx512 {
    pub(super) fn detect() -> Option<Self> {
        let has_all = Avx2::detect().is_some()
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vbmi")
            && is_x86_feature_detected!("avx512vbmi2")
            && is_x86_feature_detected!("gfni");
        has_all.then_some(Self(()))
    }
}

/// Calls intrinsics from a method of [`Avx512`].
macro_rules! avx512 {
    ($intrinsics:expr) => {
        // SAFETY: `self` came from `detect`, so the instructions exist. None of the intrinsics
        // writes memory or faults.
        unsafe { $intrinsics }
    };
}

macro_rules! binary {
    ($($name:ident => $intrinsic:ident),*) => {$(
        #[inline(always)]
        fn $name(self, a: __m512i, b: __m512i) -> __m512i {
            avx512!($intrinsic(a, b))
        }
    )*};
}

/// By symmetry: its turn of the bits in a byte, as GFNI takes it. Byte `7 - n` picks bit `n`.
const BIT_MATRICES: &[u64; 8] = &{
    let mut matrices = [0; 8];
    let mut n = 0;
    while n < 8 * 8 {
        let symmetry = Symmetry::new(n / 8);
        let bit = n % 8;
        matrices[symmetry.index()] |= 1 << (8 * (7 - bit) + symmetry.move_lane(bit));
        n += 1;
    }
    matrices
};

impl Simd for Avx512 {
    type Vector = __m512i;

    binary!(pick => _mm512_shuffle_epi8);
    binary!(and => _mm512_and_si512, or => _mm512_or_si512, xor => _mm512_xor_si512);
    binary!(add => _mm512_add_epi8, sub => _mm512_sub_epi8);
    binary!(min => _mm512_min_epu8, max => _mm512_max_epu8);

    #[inline(always)]
    fn load(self, chunk: &Chunk) -> __m512i {
        cast(*chunk)
    }

    #[inline(always)]
    fn store(self, vector: __m512i) -> Chunk {
        cast(vector)
    }

    #[inline(always)]
    fn splat(self, byte: u8) -> __m512i {
        avx512!(_mm512_set1_epi8(byte as i8))
    }

    #[inline(always)]
    fn splat_word(self, word: u64) -> __m512i {
        avx512!(_mm512_set1_epi64(word as i64))
    }

    #[inline(always)]
    fn eq(self, a: __m512i, b: __m512i) -> __m512i {
        self.unpack(avx512!(_mm512_cmpeq_epi8_mask(a, b)))
    }

    #[inline(always)]
    fn at_most(self, a: __m512i, b: __m512i) -> __m512i {
        self.unpack(avx512!(_mm512_cmple_epu8_mask(a, b)))
    }

    #[inline(always)]
    fn select(self, mask: __m512i, yes: __m512i, no: __m512i) -> __m512i {
        avx512!(_mm512_mask_blend_epi8(self.pack(mask), no, yes))
    }

    #[inline(always)]
    fn shift_up(self, a: __m512i, bits: u32) -> __m512i {
        avx512!(_mm512_sll_epi64(a, _mm_cvtsi32_si128(bits as i32)))
    }

    #[inline(always)]
    fn shift_down(self, a: __m512i, bits: u32) -> __m512i {
        avx512!(_mm512_srl_epi64(a, _mm_cvtsi32_si128(bits as i32)))
    }

    #[inline(always)]
    fn pack(self, mask: __m512i) -> u64 {
        avx512!(_mm512_movepi8_mask(mask))
    }

    #[inline(always)]
    fn unpack(self, bits: u64) -> __m512i {
        avx512!(_mm512_movm_epi8(bits))
    }

    #[inline(always)]
    fn keep(self, numbers: __m512i, present: u16, pattern: &Pattern, out: &mut [u32; 16]) -> usize {
        let mut passing = 0;
        for test in pattern.tests {
            let cared = self.and(numbers, cast([test.care; 16]));
            passing |= avx512!(_mm512_cmpeq_epi32_mask(cared, cast([test.want; 16])));
        }
        let kept = present & passing;
        let flipped = self.xor(numbers, cast([pattern.flip; 16]));
        *out = cast(avx512!(_mm512_mask_compress_epi32(flipped, kept, flipped)));
        kept.count_ones() as usize
    }

    #[inline(always)]
    fn turn_patch(self, patch: __m512i, turn: Turn, transposes: bool) -> __m512i {
        let picks = &PATCHES[usize::from(transposes)][turn.board.index()][turn.rows.index()];
        avx512!(_mm512_permutexvar_epi8(self.load(&picks.0), patch))
    }

    #[inline(always)]
    fn transpose_words(self, mut vectors: [__m512i; 8]) -> [__m512i; 8] {
        // Three rounds of a perfect shuffle.
        let low = cast([0u64, 8, 1, 9, 2, 10, 3, 11]);
        let high = cast([4u64, 12, 5, 13, 6, 14, 7, 15]);
        for _ in 0..3 {
            let old = vectors;
            for n in 0..4 {
                vectors[2 * n] = avx512!(_mm512_permutex2var_epi64(old[n], low, old[n + 4]));
                vectors[2 * n + 1] = avx512!(_mm512_permutex2var_epi64(old[n], high, old[n + 4]));
            }
        }
        vectors
    }

    #[inline(always)]
    fn turn_columns(self, patches: __m512i, board: Symmetry) -> __m512i {
        let matrix = self.splat_word(BIT_MATRICES[board.index()]);
        avx512!(_mm512_gf2p8affine_epi64_epi8::<0>(patches, matrix))
    }

    #[inline(always)]
    fn transpose_bits(self, patches: __m512i) -> __m512i {
        // The patch is the matrix, which GFNI takes with its rows reversed.
        let reversal = cast([[0x0001_0203_0405_0607u64, 0x0809_0A0B_0C0D_0E0F]; 4]);
        let diagonal = self.splat_word(0x8040_2010_0804_0201);
        avx512!(_mm512_gf2p8affine_epi64_epi8::<0>(
            diagonal,
            self.pick(patches, reversal)
        ))
    }

    #[inline(always)]
    fn prefetch<T>(self, place: *const T) {
        avx512!(_mm_prefetch::<_MM_HINT_T1>(place.cast()));
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 256], bytes: &Chunk) -> Chunk {
        let [first, second, third, fourth]: [__m512i; 4] = cast(*table);
        let bytes = self.load(bytes);
        let low = avx512!(_mm512_permutex2var_epi8(first, bytes, second));
        let high = avx512!(_mm512_permutex2var_epi8(third, bytes, fourth));
        self.store(self.select(bytes, high, low))
    }
}

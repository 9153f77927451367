//! [`Simd`] with AVX2. A solve was measured at 1.5 times the speed of the portable path.

#![expect(
    unsafe_code,
    reason = "instructions that are chosen at run time have no safe form"
)]

use super::operations::{Chunk, Pattern, Simd};
use super::turns::{PLACES, TURNS};
use bytemuck::cast;
use merels_tables::Symmetry;
use std::arch::x86_64::*;

/// Exists only on a processor with AVX2, BMI2 and their forerunners.
#[derive(Clone, Copy)]
pub struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let vectors = is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt");
        (vectors && is_x86_feature_detected!("bmi1") && is_x86_feature_detected!("bmi2"))
            .then_some(Self(()))
    }
}

/// Calls intrinsics from a method of [`Avx2`].
macro_rules! avx2 {
    ($intrinsics:expr) => {
        // SAFETY: `self` came from `detect`, so the instructions exist. None of the intrinsics
        // writes memory or faults.
        unsafe { $intrinsics }
    };
}

macro_rules! binary {
    ($($name:ident => $intrinsic:ident),*) => {$(
        #[inline(always)]
        fn $name(self, a: __m256i, b: __m256i) -> __m256i {
            avx2!($intrinsic(a, b))
        }
    )*};
}

impl Simd for Avx2 {
    type Vector = __m256i;

    #[inline]
    fn run<T>(self, kernel: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn enabled<T>(kernel: impl FnOnce() -> T) -> T {
            kernel()
        }
        // SAFETY: `self` came from `detect`, which found each of these features.
        unsafe { enabled(kernel) }
    }

    #[inline(always)]
    fn load(self, chunk: &Chunk) -> __m256i {
        cast(*chunk)
    }

    #[inline(always)]
    fn join(self, low: &[u8; 16], high: &[u8; 16]) -> __m256i {
        avx2!(_mm256_set_m128i(cast(*high), cast(*low)))
    }

    #[inline(always)]
    fn store(self, vector: __m256i) -> Chunk {
        cast(vector)
    }

    #[inline(always)]
    fn splat(self, byte: u8) -> __m256i {
        avx2!(_mm256_set1_epi8(byte as i8))
    }

    binary!(pick => _mm256_shuffle_epi8);
    binary!(and => _mm256_and_si256, or => _mm256_or_si256, xor => _mm256_xor_si256);
    binary!(add => _mm256_add_epi8, sub => _mm256_sub_epi8);
    binary!(min => _mm256_min_epu8, max => _mm256_max_epu8, eq => _mm256_cmpeq_epi8);

    #[inline(always)]
    fn select(self, mask: __m256i, yes: __m256i, no: __m256i) -> __m256i {
        avx2!(_mm256_blendv_epi8(no, yes, mask))
    }

    #[inline(always)]
    fn shift_up(self, a: __m256i, bits: u32) -> __m256i {
        avx2!(_mm256_sll_epi16(a, _mm_cvtsi32_si128(bits as i32)))
    }

    #[inline(always)]
    fn shift_down(self, a: __m256i, bits: u32) -> __m256i {
        avx2!(_mm256_srl_epi16(a, _mm_cvtsi32_si128(bits as i32)))
    }

    #[inline(always)]
    fn prefetch<T>(self, place: *const T) {
        avx2!(_mm_prefetch::<_MM_HINT_T0>(place.cast()));
    }

    #[inline(always)]
    fn pack(self, mask: __m256i) -> u32 {
        avx2!(_mm256_movemask_epi8(mask)) as u32
    }

    #[inline(always)]
    fn unpack(self, bits: u32) -> __m256i {
        let byte_of_lane = cast([[0u8; 8], [1; 8], [2; 8], [3; 8]]);
        let bit_of_lane = cast([0x8040_2010_0804_0201u64; 4]);
        let bytes = avx2!(_mm256_shuffle_epi8(
            _mm256_set1_epi32(bits as i32),
            byte_of_lane
        ));
        self.eq(self.and(bytes, bit_of_lane), bit_of_lane)
    }

    #[inline(always)]
    fn interleave(self, a: __m256i, b: __m256i) -> [__m256i; 2] {
        avx2!([_mm256_unpacklo_epi8(a, b), _mm256_unpackhi_epi8(a, b)])
    }

    #[inline(always)]
    fn keep(self, words: __m256i, present: u8, pattern: &Pattern, out: &mut [u32; 8]) -> usize {
        let mut passing = self.splat(0);
        for test in pattern.tests {
            let cared = self.and(words, cast([test.care; 8]));
            passing = self.or(
                passing,
                avx2!(_mm256_cmpeq_epi32(cared, cast([test.want; 8]))),
            );
        }
        let kept = present & avx2!(_mm256_movemask_ps(cast(passing))) as u8;
        let flip = cast([pattern.flip; 8]);
        let places = avx2!(_mm256_cvtepu8_epi32(cast([
            PLACES[usize::from(kept)],
            [0; 8]
        ])));
        *out = cast(self.xor(avx2!(_mm256_permutevar8x32_epi32(words, places)), flip));
        kept.count_ones() as usize
    }

    #[inline(always)]
    fn turn_bytes(self, a: __m256i, symmetry: Symmetry) -> __m256i {
        avx2!(_mm256_shuffle_epi8(
            a,
            self.load(&TURNS[symmetry.index()][0])
        ))
    }

    #[inline(always)]
    fn turn_bits(self, a: __m256i, symmetry: Symmetry) -> __m256i {
        let [_, of_low, of_high] = &TURNS[symmetry.index()];
        self.translate(a, [self.load(of_low), self.load(of_high)])
    }
}

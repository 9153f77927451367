//! [`Simd`] with AVX2, in which a vector is two registers. `docs/performance.md` has its gain over
//! the portable path.

#![expect(
    unsafe_code,
    reason = "instructions that are chosen at run time have no safe form"
)]

use super::operations::{Chunk, Pattern, Simd, Turn};
use super::turns::{COLUMNS_OF_BITS, PLACES, ROWS_OF_BITS};
use crate::Symmetry;
use bytemuck::cast;
use std::arch::x86_64::*;

/// Exists only on a processor with AVX2, BMI2 and their forerunners.
#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

type Vector = [__m256i; 2];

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
        fn $name(self, a: Vector, b: Vector) -> Vector {
            avx2!([$intrinsic(a[0], b[0]), $intrinsic(a[1], b[1])])
        }
    )*};
}

/// By the two symmetries of a turn, for each half of a patch: the halves of rows to pick. A turn
/// keeps the first four rows together, and the last four.
const HALF_ROWS: &[[[[u32; 8]; 2]; 8]; 8] = &{
    let mut tables = [[[[0; 8]; 2]; 8]; 8];
    let mut n = 0;
    while n < 8 * 8 * 16 {
        let turn = Turn::numbered(n / 128, n / 16);
        tables[n / 128][n / 16 % 8][n / 8 % 2][n % 8] = (2 * (turn.row(n / 2) % 4) + n % 2) as u32;
        n += 1;
    }
    tables
};

impl Avx2 {
    pub(super) fn detect() -> Option<Self> {
        let has_all = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        has_all.then_some(Self(()))
    }

    /// A chunk whose halves are equal, in one register.
    #[inline(always)]
    fn load_repeating(self, chunk: &Chunk) -> Vector {
        [self.load(chunk)[0]; 2]
    }

    #[inline(always)]
    fn transpose_patch(self, patch: Vector) -> Vector {
        // The rows are interleaved in pairs, in fours, and then all.
        let in_pairs = cast([[0u8, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15]; 4]);
        let [top, bottom] = self.pick(patch, in_pairs);
        let even = avx2!(_mm256_permute2x128_si256::<0x20>(top, bottom));
        let odd = avx2!(_mm256_permute2x128_si256::<0x31>(top, bottom));
        let left = avx2!(_mm256_unpacklo_epi16(even, odd));
        let right = avx2!(_mm256_unpackhi_epi16(even, odd));
        let in_columns = cast([0u32, 4, 1, 5, 2, 6, 3, 7]);
        avx2!([
            _mm256_permutevar8x32_epi32(left, in_columns),
            _mm256_permutevar8x32_epi32(right, in_columns)
        ])
    }

    #[inline(always)]
    fn transpose_four(self, [a, b, c, d]: [__m256i; 4]) -> [__m256i; 4] {
        let even = avx2!([_mm256_unpacklo_epi64(a, b), _mm256_unpacklo_epi64(c, d)]);
        let odd = avx2!([_mm256_unpackhi_epi64(a, b), _mm256_unpackhi_epi64(c, d)]);
        avx2!([
            _mm256_permute2x128_si256::<0x20>(even[0], even[1]),
            _mm256_permute2x128_si256::<0x20>(odd[0], odd[1]),
            _mm256_permute2x128_si256::<0x31>(even[0], even[1]),
            _mm256_permute2x128_si256::<0x31>(odd[0], odd[1])
        ])
    }

    /// [`Simd::keep`] for eight numbers.
    #[inline(always)]
    fn keep_eight(
        self,
        numbers: __m256i,
        present: u8,
        pattern: &Pattern,
        out: &mut [u32],
    ) -> usize {
        let mut passing = avx2!(_mm256_setzero_si256());
        for test in pattern.tests {
            let cared = avx2!(_mm256_and_si256(numbers, cast([test.care; 8])));
            let passes = avx2!(_mm256_cmpeq_epi32(cared, cast([test.want; 8])));
            passing = avx2!(_mm256_or_si256(passing, passes));
        }
        let kept = present & avx2!(_mm256_movemask_ps(cast(passing))) as u8;
        let places = avx2!(_mm256_cvtepu8_epi32(cast([
            PLACES[usize::from(kept)],
            [0; 8]
        ])));
        let flipped = avx2!(_mm256_xor_si256(numbers, cast([pattern.flip; 8])));
        let closed_up: [u32; 8] = cast(avx2!(_mm256_permutevar8x32_epi32(flipped, places)));
        out[..8].copy_from_slice(&closed_up);
        kept.count_ones() as usize
    }
}

impl Simd for Avx2 {
    type Vector = Vector;

    binary!(pick => _mm256_shuffle_epi8);
    binary!(and => _mm256_and_si256, or => _mm256_or_si256, xor => _mm256_xor_si256);
    binary!(add => _mm256_add_epi8, sub => _mm256_sub_epi8);
    binary!(min => _mm256_min_epu8, max => _mm256_max_epu8, eq => _mm256_cmpeq_epi8);

    #[inline(always)]
    fn load(self, chunk: &Chunk) -> Vector {
        cast(*chunk)
    }

    #[inline(always)]
    fn store(self, vector: Vector) -> Chunk {
        cast(vector)
    }

    #[inline(always)]
    fn splat(self, byte: u8) -> Vector {
        [avx2!(_mm256_set1_epi8(byte as i8)); 2]
    }

    #[inline(always)]
    fn splat_word(self, word: u64) -> Vector {
        [avx2!(_mm256_set1_epi64x(word as i64)); 2]
    }

    #[inline(always)]
    fn select(self, mask: Vector, yes: Vector, no: Vector) -> Vector {
        avx2!([
            _mm256_blendv_epi8(no[0], yes[0], mask[0]),
            _mm256_blendv_epi8(no[1], yes[1], mask[1])
        ])
    }

    #[inline(always)]
    fn shift_up(self, [low, high]: Vector, bits: u32) -> Vector {
        let bits = avx2!(_mm_cvtsi32_si128(bits as i32));
        avx2!([_mm256_sll_epi64(low, bits), _mm256_sll_epi64(high, bits)])
    }

    #[inline(always)]
    fn shift_down(self, [low, high]: Vector, bits: u32) -> Vector {
        let bits = avx2!(_mm_cvtsi32_si128(bits as i32));
        avx2!([_mm256_srl_epi64(low, bits), _mm256_srl_epi64(high, bits)])
    }

    #[inline(always)]
    fn pack(self, [low, high]: Vector) -> u64 {
        let low = avx2!(_mm256_movemask_epi8(low)) as u32;
        let high = avx2!(_mm256_movemask_epi8(high)) as u32;
        u64::from(high) << 32 | u64::from(low)
    }

    #[inline(always)]
    fn unpack(self, bits: u64) -> Vector {
        let byte_of_lane = cast([0, 1, 2, 3, 4, 5, 6, 7].map(|byte: u8| [byte; 8]));
        let bit_of_lane = self.splat_word(0x8040_2010_0804_0201);
        let bytes = self.pick(self.splat_word(bits), byte_of_lane);
        self.eq(self.and(bytes, bit_of_lane), bit_of_lane)
    }

    #[inline(always)]
    fn keep(
        self,
        [low, high]: Vector,
        present: u16,
        pattern: &Pattern,
        out: &mut [u32; 16],
    ) -> usize {
        let [in_low, in_high] = present.to_le_bytes();
        let len = self.keep_eight(low, in_low, pattern, out);
        if in_high == 0 {
            return len;
        }
        len + self.keep_eight(high, in_high, pattern, &mut out[len..])
    }

    #[inline(always)]
    fn turn_patch(self, mut patch: Vector, turn: Turn, transposes: bool) -> Vector {
        if transposes {
            patch = self.transpose_patch(patch);
        }
        if turn.board.mirrors() != turn.rows.mirrors() {
            patch.swap(0, 1);
        }
        let [low, high]: Vector = cast(HALF_ROWS[turn.board.index()][turn.rows.index()]);
        let rows = avx2!([
            _mm256_permutevar8x32_epi32(patch[0], low),
            _mm256_permutevar8x32_epi32(patch[1], high)
        ]);
        // The bytes of a row move as the rows of a patch of bits do.
        self.turn_rows(
            rows,
            Turn {
                rows: Symmetry::IDENTITY,
                ..turn
            },
        )
    }

    #[inline(always)]
    fn transpose_words(self, vectors: [Vector; 8]) -> [Vector; 8] {
        let mut turned = vectors;
        for rows in 0..2 {
            for columns in 0..2 {
                let four = &vectors[4 * rows..][..4];
                let quarter = self.transpose_four([
                    four[0][columns],
                    four[1][columns],
                    four[2][columns],
                    four[3][columns],
                ]);
                for n in 0..4 {
                    turned[4 * columns + n][rows] = quarter[n];
                }
            }
        }
        turned
    }

    #[inline(always)]
    fn turn_rows(self, patches: Vector, turn: Turn) -> Vector {
        self.pick(
            patches,
            self.load_repeating(&ROWS_OF_BITS[turn.board.index()][turn.rows.index()].0),
        )
    }

    #[inline(always)]
    fn turn_columns(self, patches: Vector, board: Symmetry) -> Vector {
        let [of_low, of_high] = &COLUMNS_OF_BITS[board.index()];
        self.translate(
            patches,
            [
                self.load_repeating(&of_low.0),
                self.load_repeating(&of_high.0),
            ],
        )
    }

    #[inline(always)]
    fn prefetch<T>(self, place: *const T) {
        avx2!(_mm_prefetch::<_MM_HINT_T1>(place.cast()));
    }
}

//! [`Simd`] with what every processor of its kind has: SSE2 on x86-64, NEON on ARM, and plain code
//! elsewhere.

use super::operations::{Chunk, Pattern, Simd, Turn};
use crate::Symmetry;
use bytemuck::cast;
use wide::{u8x16, u32x4, u64x2};

/// The instructions that every processor of its kind has.
#[derive(Clone, Copy)]
pub struct Portable;

pub(super) type Vector = [u8x16; 4];

macro_rules! binary {
    ($($name:ident => |$a:ident, $b:ident| $quarter:expr),*) => {$(
        #[inline(always)]
        fn $name(self, a: Vector, b: Vector) -> Vector {
            let quarter = |$a: u8x16, $b: u8x16| $quarter;
            [0, 1, 2, 3].map(|n| quarter(a[n], b[n]))
        }
    )*};
}

#[inline(always)]
fn each<T: bytemuck::Pod>(vector: Vector, change: impl Fn(T) -> T) -> Vector {
    vector.map(|quarter| cast(change(cast(quarter))))
}

impl Portable {
    /// Exchanges the bits of `lower` in each word with those `bits` above them.
    #[inline(always)]
    fn exchange(self, a: Vector, lower: u64, bits: u32) -> Vector {
        let lower = self.splat_word(lower);
        self.or(
            self.and(self.shift_down(a, bits), lower),
            self.shift_up(self.and(a, lower), bits),
        )
    }

    /// Reorders each eight cells of so many `bits` as `turn` reorders rows. SSE2 cannot pick bytes,
    /// but a turn only exchanges, reverses and rotates the two halves of an orbit.
    #[inline(always)]
    fn reorder(self, mut a: Vector, turn: Turn, bits: u32) -> Vector {
        // The first `cells` of each run of `run`.
        let first = |cells: u32, run: u32| {
            let ones = |count: u32| !u64::MAX.unbounded_shl(count * bits);
            ones(cells) * (u64::MAX / ones(run))
        };
        let mut starts = [turn.row(0), turn.row(4)].map(|row| row as u32);
        if starts[0] >= 4 {
            a = self.exchange(a, first(4, 8), 4 * bits);
        }
        if turn.board.mirrors() {
            a = self.exchange(self.exchange(a, first(2, 4), 2 * bits), first(1, 2), bits);
            starts = starts.map(|start| !start);
        }
        let mut turned = self.splat(0);
        for (start, half) in starts.into_iter().zip([first(4, 8), !first(4, 8)]) {
            let steps = start % 4;
            let staying = first(4 - steps, 4);
            let down = self.and(
                self.shift_down(a, steps * bits),
                self.splat_word(half & staying),
            );
            let up = self.and(
                self.shift_up(a, (4 - steps) * bits),
                self.splat_word(half & !staying),
            );
            turned = self.or(turned, self.or(down, up));
        }
        turned
    }
}

impl Simd for Portable {
    type Vector = Vector;

    binary!(pick => |table, indices| table.shuffle(indices));
    binary!(and => |a, b| a & b, or => |a, b| a | b, xor => |a, b| a ^ b, sub => |a, b| a - b);
    binary!(add => |a, b| a + b, min => |a, b| a.min(b));
    binary!(max => |a, b| a.max(b), eq => |a, b| a.simd_eq(b));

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
        [u8x16::splat(byte); 4]
    }

    #[inline(always)]
    fn splat_word(self, word: u64) -> Vector {
        cast([word; 8])
    }

    #[inline(always)]
    fn select(self, mask: Vector, yes: Vector, no: Vector) -> Vector {
        self.xor(no, self.and(mask, self.xor(yes, no)))
    }

    #[inline(always)]
    fn shift_up(self, a: Vector, bits: u32) -> Vector {
        each(a, |words: u64x2| words << bits)
    }

    #[inline(always)]
    fn shift_down(self, a: Vector, bits: u32) -> Vector {
        each(a, |words: u64x2| words >> bits)
    }

    #[inline(always)]
    fn pack(self, mask: Vector) -> u64 {
        cast(mask.map(|quarter| quarter.to_bitmask() as u16))
    }

    #[inline(always)]
    fn unpack(self, bits: u64) -> Vector {
        let bytes: u8x16 = cast(u64x2::splat(bits));
        let twice = u8x16::interleave_low(bytes, bytes);
        let low = u8x16::interleave_low(twice, twice);
        let high = u8x16::interleave_high(twice, twice);
        let spread = [
            u8x16::interleave_low(low, low),
            u8x16::interleave_high(low, low),
            u8x16::interleave_low(high, high),
            u8x16::interleave_high(high, high),
        ];
        let bit_of_lane = self.splat_word(0x8040_2010_0804_0201);
        self.eq(self.and(spread, bit_of_lane), bit_of_lane)
    }

    #[inline(always)]
    fn keep(self, numbers: Vector, present: u16, pattern: &Pattern, out: &mut [u32; 16]) -> usize {
        let mut passing = 0;
        for (nth, four) in cast::<_, [u32x4; 4]>(numbers).into_iter().enumerate() {
            let [a, b, c] = pattern
                .tests
                .map(|test| (four & u32x4::splat(test.care)).simd_eq(u32x4::splat(test.want)));
            passing |= (a | b | c).to_bitmask() << (4 * nth);
        }
        let numbers: [u32; 16] = cast(numbers);
        let mut len = 0;
        super::for_each_bit((passing & u32::from(present)).into(), |nth| {
            out[len] = numbers[nth] ^ pattern.flip;
            len += 1;
        });
        len
    }

    #[inline(always)]
    fn turn_patch(self, mut patch: Vector, turn: Turn, transposes: bool) -> Vector {
        // Three rounds of a perfect shuffle transpose it.
        for _ in 0..if transposes { 3 } else { 0 } {
            let [a, b, c, d] = patch;
            patch = [
                u8x16::interleave_low(a, c),
                u8x16::interleave_high(a, c),
                u8x16::interleave_low(b, d),
                u8x16::interleave_high(b, d),
            ];
        }
        let rows: [u64; 8] = cast(patch);
        let rows = cast([0, 1, 2, 3, 4, 5, 6, 7].map(|row| rows[turn.row(row)]));
        if turn.board == Symmetry::IDENTITY {
            return rows;
        }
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
        let words: [[u64; 8]; 8] = cast(vectors);
        std::array::from_fn(|n| cast(words.map(|vector| vector[n])))
    }

    #[inline(always)]
    fn turn_rows(self, patches: Vector, turn: Turn) -> Vector {
        self.reorder(patches, turn, 8)
    }

    #[inline(always)]
    fn turn_columns(self, patches: Vector, board: Symmetry) -> Vector {
        self.reorder(
            patches,
            Turn {
                board,
                rows: Symmetry::IDENTITY,
            },
            1,
        )
    }
}

//! [`Simd`] with what every processor of its kind has: SSE2 on x86-64, NEON on ARM, and plain code
//! elsewhere.

use super::operations::{Chunk, Pattern, Simd};
use bytemuck::cast;
use merels_tables::Symmetry;
use wide::{u8x16, u16x8, u32x4, u64x2};

#[derive(Clone, Copy)]
pub struct Portable;

type Vector = [u8x16; 2];

macro_rules! binary {
    ($($name:ident => |$a:ident, $b:ident| $half:expr),*) => {$(
        #[inline(always)]
        fn $name(self, a: Vector, b: Vector) -> Vector {
            let half = |$a: u8x16, $b: u8x16| $half;
            [half(a[0], b[0]), half(a[1], b[1])]
        }
    )*};
}

#[inline(always)]
fn each<T: bytemuck::Pod>([low, high]: Vector, change: impl Fn(T) -> T) -> Vector {
    [cast(change(cast(low))), cast(change(cast(high)))]
}

/// A turn reverses an orbit if the symmetry mirrors, and then rotates both its halves down by so
/// many lanes.
#[inline(always)]
fn rotation(symmetry: Symmetry) -> u32 {
    if symmetry.mirrors() {
        3 - symmetry.turns()
    } else {
        symmetry.turns()
    }
}

impl Portable {
    /// Exchanges the bits of `lower` in each byte with those `bits` above them.
    #[inline(always)]
    fn exchange(self, a: Vector, lower: u8, bits: u32) -> Vector {
        let lower = self.splat(lower);
        self.or(
            self.and(self.shift_down(a, bits), lower),
            self.shift_up(self.and(a, lower), bits),
        )
    }
}

impl Simd for Portable {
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
        [u8x16::splat(byte); 2]
    }

    binary!(pick => |table, indices| table.shuffle(indices));
    binary!(and => |a, b| a & b, or => |a, b| a | b, xor => |a, b| a ^ b, sub => |a, b| a - b);
    binary!(add => |a, b| a + b, min => |a, b| a.min(b));
    binary!(max => |a, b| a.max(b), eq => |a, b| a.simd_eq(b));

    #[inline(always)]
    fn select(self, mask: Vector, yes: Vector, no: Vector) -> Vector {
        self.xor(no, self.and(mask, self.xor(yes, no)))
    }

    #[inline(always)]
    fn shift_up(self, a: Vector, bits: u32) -> Vector {
        each(a, |pairs: u16x8| pairs << bits)
    }

    #[inline(always)]
    fn shift_down(self, a: Vector, bits: u32) -> Vector {
        each(a, |pairs: u16x8| pairs >> bits)
    }

    #[inline(always)]
    fn pack(self, [low, high]: Vector) -> u32 {
        low.to_bitmask() | high.to_bitmask() << 16
    }

    #[inline(always)]
    fn unpack(self, bits: u32) -> Vector {
        let bytes: u8x16 = cast(u32x4::splat(bits));
        let twice = u8x16::interleave_low(bytes, bytes);
        let four_times = u8x16::interleave_low(twice, twice);
        let spread = [
            u8x16::interleave_low(four_times, four_times),
            u8x16::interleave_high(four_times, four_times),
        ];
        let bit_of_lane = cast([0x8040_2010_0804_0201u64; 4]);
        self.eq(self.and(spread, bit_of_lane), bit_of_lane)
    }

    #[inline(always)]
    fn interleave(self, a: Vector, b: Vector) -> [Vector; 2] {
        let low = u8x16::interleave_low;
        let high = u8x16::interleave_high;
        [
            [low(a[0], b[0]), low(a[1], b[1])],
            [high(a[0], b[0]), high(a[1], b[1])],
        ]
    }

    #[inline(always)]
    fn keep(self, words: Vector, present: u8, pattern: &Pattern, out: &mut [u32; 8]) -> usize {
        let mut len = 0;
        for (nth, word) in cast::<_, [u32; 8]>(words).into_iter().enumerate() {
            out[len % 8] = word ^ pattern.flip;
            let passes = pattern
                .tests
                .iter()
                .fold(false, |any, test| any | (word & test.care == test.want));
            len += usize::from(passes & (present >> nth & 1 == 1));
        }
        len
    }

    #[inline(always)]
    fn turn_bytes(self, mut a: Vector, symmetry: Symmetry) -> Vector {
        if symmetry.mirrors() {
            a = each(a, |orbits: u64x2| orbits << 32 | orbits >> 32);
            a = each(a, |halves: u32x4| halves << 16 | halves >> 16);
            a = each(a, |pairs: u16x8| pairs << 8 | pairs >> 8);
        }
        let bits = 8 * rotation(symmetry);
        each(a, |halves: u32x4| {
            halves >> bits | halves << ((32 - bits) % 32)
        })
    }

    #[inline(always)]
    fn turn_bits(self, mut a: Vector, symmetry: Symmetry) -> Vector {
        if symmetry.mirrors() {
            a = self.exchange(self.exchange(self.exchange(a, 0x0F, 4), 0x33, 2), 0x55, 1);
        }
        let bits = rotation(symmetry);
        self.select(
            self.splat((15 >> bits) * 0x11),
            self.shift_down(a, bits),
            self.shift_up(a, 4 - bits),
        )
    }
}

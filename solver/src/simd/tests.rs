//! Each instruction set against plain code.

use super::{Chunk, Pattern, Portable, Simd, Test};
use merels_tables::Symmetry;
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
        let each =
            |vector, plain: &dyn Fn(usize) -> u8| assert_eq!(simd.store(vector), from_fn(plain));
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

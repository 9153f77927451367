//! Each instruction set against plain code.

use super::{Chunk, Cpu, Pattern, Simd, Test, Turn};
use bytemuck::cast;
use fastrand::Rng;
use std::array::from_fn;

fn assert_each<S: Simd>(simd: S, vector: S::Vector, plain: impl Fn(usize) -> u8) {
    assert_eq!(simd.store(vector), from_fn(plain));
}

fn computes_byte_by_byte<S: Simd>(simd: S, random: &mut Rng) {
    let a: Chunk = from_fn(|_| random.u8(..));
    let b: Chunk = from_fn(|n| if random.bool() { a[n] } else { random.u8(..) });
    let x = simd.load(&a);
    let y = simd.load(&b);
    assert_each(simd, simd.and(x, y), |n| a[n] & b[n]);
    assert_each(simd, simd.or(x, y), |n| a[n] | b[n]);
    assert_each(simd, simd.xor(x, y), |n| a[n] ^ b[n]);
    assert_each(simd, simd.add(x, y), |n| a[n].wrapping_add(b[n]));
    assert_each(simd, simd.sub(x, y), |n| a[n].wrapping_sub(b[n]));
    assert_each(simd, simd.min(x, y), |n| a[n].min(b[n]));
    assert_each(simd, simd.max(x, y), |n| a[n].max(b[n]));
    let chosen = simd.select(simd.at_most(x, y), simd.splat(7), y);
    assert_each(simd, chosen, |n| if a[n] <= b[n] { 7 } else { b[n] });

    let words: [u64; 8] = cast(a);
    assert_eq!(
        cast::<_, [u64; 8]>(simd.store(simd.shift_up(x, 2))),
        words.map(|word| word << 2)
    );
    assert_eq!(
        cast::<_, [u64; 8]>(simd.store(simd.shift_down(x, 9))),
        words.map(|word| word >> 9)
    );
    assert_each(simd, simd.splat_word(words[0]), |n| a[n % 8]);

    let bits = simd.pack(simd.eq(x, y));
    assert_eq!(
        bits,
        (0..64).map(|n| u64::from(a[n] == b[n]) << n).sum::<u64>()
    );
    assert_each(
        simd,
        simd.unpack(bits),
        |n| if a[n] == b[n] { 255 } else { 0 },
    );

    let picked = simd.pick(x, simd.and(y, simd.splat(15)));
    assert_each(simd, picked, |n| a[(n & 48) + usize::from(b[n] & 15)]);
    let table: [u8; 256] = from_fn(|_| random.u8(..));
    assert_eq!(
        simd.look_up(&table, &a),
        a.map(|byte| table[usize::from(byte)])
    );
}

fn picks_numbers<S: Simd>(simd: S, random: &mut Rng) {
    let numbers: [u32; 16] = from_fn(|_| random.u32(..));
    let present = random.u16(..) >> random.u32(..16);
    let tests = from_fn(|_| 3 << random.u32(..31)).map(|care| Test {
        care,
        want: random.u32(..) & care,
    });
    let pattern = Pattern {
        tests,
        flip: random.u32(..),
    };
    let mut kept = [0; 16];
    let len = simd.keep(simd.load(&cast(numbers)), present, &pattern, &mut kept);
    let passes = |number: u32| tests.iter().any(|test| number & test.care == test.want);
    let matching = (0..16).filter(|&n| present >> n & 1 == 1 && passes(numbers[n]));
    assert!(
        matching
            .map(|n| numbers[n] ^ pattern.flip)
            .eq(kept.into_iter().take(len))
    );
}

fn turns_patches<S: Simd>(simd: S, random: &mut Rng) {
    let chunks: [Chunk; 8] = from_fn(|_| from_fn(|_| random.u8(..)));
    let a = chunks[0];
    let x = simd.load(&a);
    let turn = Turn::numbered(random.usize(..), random.usize(..));
    let row = |n: usize| {
        turn.board
            .move_lane(crate::Symmetry::new(n).move_lane(turn.rows.index()))
    };
    let column = |n: usize| turn.board.move_lane(n % 8);
    assert_each(simd, simd.turn_patch(x, turn, false), |n| {
        a[8 * row(n / 8) + column(n)]
    });
    assert_each(simd, simd.turn_patch(x, turn, true), |n| {
        a[8 * column(n) + row(n / 8)]
    });

    let byte = |bit_at: &dyn Fn(usize) -> u8| (0..8).map(|bit| (bit_at(bit) & 1) << bit).sum();
    assert_each(simd, simd.turn_rows(x, turn), |n| a[(n & !7) + row(n)]);
    assert_each(simd, simd.turn_columns(x, turn.board), |n| {
        byte(&|bit| a[n] >> column(bit))
    });
    assert_each(simd, simd.transpose_bits(x), |n| {
        byte(&|bit| a[(n & !7) + bit] >> (n % 8))
    });

    let vectors = simd.transpose_words(chunks.map(|chunk| simd.load(&chunk)));
    for (nth, vector) in vectors.into_iter().enumerate() {
        assert_each(simd, vector, |n| chunks[n / 8][8 * nth + n % 8]);
    }
}

#[test]
fn every_instruction_set_agrees_with_plain_code() {
    let mut random = Rng::with_seed(1);
    for cpu in Cpu::all() {
        for _ in 0..500 {
            crate::kernel!(cpu, |simd| {
                computes_byte_by_byte(simd, &mut random);
                picks_numbers(simd, &mut random);
                turns_patches(simd, &mut random);
            });
        }
    }
}

//! Transposes a sheet of bytes or of bits, picking its rows in any order.
//!
//! The transpose gets a row for each of the `columns`, and each such row ends in zeros after the
//! last picked cell. A transpose of bytes may write up to 15 further rows.

use super::sizes::MOST_LANES;
use crate::simd::{Chunk, Simd};

/// Transposes each half of 16 rows by 16 bytes. Four rounds of a perfect shuffle do that.
#[inline(always)]
fn square<S: Simd>(simd: S, rows: [S::Vector; 16]) -> [S::Vector; 16] {
    #[inline(always)]
    fn shuffle<S: Simd>(simd: S, rows: [S::Vector; 16]) -> [S::Vector; 16] {
        let mut mixed = rows;
        for n in 0..8 {
            [mixed[2 * n], mixed[2 * n + 1]] = simd.interleave(rows[n], rows[n + 8]);
        }
        mixed
    }
    shuffle(simd, shuffle(simd, shuffle(simd, shuffle(simd, rows))))
}

/// Transposes bytes, a band of 32 rows at a time. Rows `n` and `n + 16` share a vector, so each
/// column comes out as one whole chunk.
pub fn bytes<S: Simd>(simd: S, from: &[Chunk], rows: &[u16], columns: usize, to: &mut [Chunk]) {
    static ZEROS: [[u8; 16]; MOST_LANES / 16] = [[0; 16]; _];
    let from = bytemuck::cast_slice::<_, [u8; 16]>(from);
    let halves = columns.div_ceil(16);
    let pitch = halves.next_multiple_of(2);
    let to_pitch = rows.len().div_ceil(32);
    simd.run(
        #[inline(always)]
        || {
            let row = |nth: usize| {
                &rows
                    .get(nth)
                    .map_or(&ZEROS[..], |&row| &from[usize::from(row) * pitch..])[..halves]
            };
            let mut band = [&ZEROS[..halves]; 32];
            for nth in 0..to_pitch {
                band.iter_mut()
                    .enumerate()
                    .for_each(|(n, place)| *place = row(32 * nth + n));
                let next = rows
                    .get(32 * (nth + 1))
                    .map_or(&[][..], |&row| &from[usize::from(row) * pitch..]);
                for half in 0..halves {
                    // This loop walks down the columns, so the processor would not prefetch the
                    // next band by itself.
                    if let Some(lines) = next.get(32 * half..32 * (half + 1)) {
                        (0..8).for_each(|line| simd.prefetch(&lines[4 * line]));
                    }
                    let mut block = [simd.splat(0); 16];
                    for (n, vector) in block.iter_mut().enumerate() {
                        *vector =
                            simd.join(&band[n][..halves][half], &band[n + 16][..halves][half]);
                    }
                    let to = &mut to[16 * half * to_pitch + nth..][..=15 * to_pitch];
                    for (n, column) in square(simd, block).into_iter().enumerate() {
                        to[n * to_pitch] = simd.store(column);
                    }
                }
            }
        },
    );
}

/// Transposes the 8 by 8 bits that each byte has across these rows.
#[inline(always)]
fn orbit<S: Simd>(simd: S, mut rows: [S::Vector; 8]) -> [S::Vector; 8] {
    #[inline(always)]
    fn exchange<S: Simd>(
        simd: S,
        rows: &mut [S::Vector; 8],
        distance: usize,
        lower: u8,
        firsts: [usize; 4],
    ) {
        for first in firsts {
            let a = rows[first];
            let b = rows[first + distance];
            let differ = simd.and(
                simd.xor(simd.shift_down(a, distance as u32), b),
                simd.splat(lower),
            );
            rows[first] = simd.xor(a, simd.shift_up(differ, distance as u32));
            rows[first + distance] = simd.xor(b, differ);
        }
    }
    exchange(simd, &mut rows, 4, 0x0F, [0, 1, 2, 3]);
    exchange(simd, &mut rows, 2, 0x33, [0, 1, 4, 5]);
    exchange(simd, &mut rows, 1, 0x55, [0, 2, 4, 6]);
    rows
}

/// Transposes bits, a band of 256 rows and 128 columns at a time. Orbits `n` and `n + 16` share a
/// vector, as rows do in [`bytes`].
pub fn bits<S: Simd>(simd: S, from: &[Chunk], rows: &[u16], columns: usize, to: &mut [Chunk]) {
    let from = bytemuck::cast_slice::<_, [u8; 16]>(from);
    let halves = columns.div_ceil(128);
    let pitch = halves.next_multiple_of(2);
    let to_pitch = rows.len().div_ceil(256);
    let to = &mut to[..columns * to_pitch];
    simd.run(
        #[inline(always)]
        || {
            let mut planes = [[simd.splat(0); 16]; 8];
            for (band, orbits) in rows.as_chunks::<8>().0.chunks(32).enumerate() {
                for half in 0..halves {
                    let cells = |row: u16| &from[usize::from(row) * pitch + half];
                    for n in 0..16 {
                        let mut block = [simd.splat(0); 8];
                        if let Some(low) = orbits.get(n) {
                            match orbits.get(n + 16) {
                                Some(high) => (0..8).for_each(|k| {
                                    block[k] = simd.join(cells(low[k]), cells(high[k]))
                                }),
                                None => (0..8)
                                    .for_each(|k| block[k] = simd.join(cells(low[k]), &[0; 16])),
                            }
                            block = orbit(simd, block);
                        }
                        for (plane, vector) in planes.iter_mut().zip(block) {
                            plane[n] = vector;
                        }
                    }
                    for (bit, &plane) in planes.iter().enumerate() {
                        let first = (128 * half + bit) * to_pitch + band;
                        for (n, column) in square(simd, plane).into_iter().enumerate() {
                            if let Some(to) = to.get_mut(first + 8 * n * to_pitch) {
                                *to = simd.store(column);
                            }
                        }
                    }
                }
            }
        },
    );
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simd::Portable;

    #[test]
    fn transposes_agree_with_plain_indexing() {
        let mut random = fastrand::Rng::with_seed(2);
        let from: Vec<Chunk> = (0..152 * 2)
            .map(|_| std::array::from_fn(|_| random.u8(..)))
            .collect();
        let mut rows: Vec<u16> = (0..152).collect();
        random.shuffle(&mut rows);
        let mut by_byte = vec![[0; 32]; 64 * 5];
        let mut by_bit = vec![[0; 32]; 512];
        bytes(Portable, &from, &rows, 64, &mut by_byte);
        bits(Portable, &from, &rows, 512, &mut by_bit);
        for (place, &row) in rows.iter().enumerate() {
            let row = &from.as_flattened()[usize::from(row) * 64..][..64];
            for (column, &byte) in row.iter().enumerate() {
                assert_eq!(by_byte.as_flattened()[column * 160 + place], byte);
                for bit in 0..8 {
                    assert_eq!(
                        by_bit[8 * column + bit][place / 8] >> (place % 8) & 1,
                        byte >> bit & 1
                    );
                }
            }
        }
    }
}

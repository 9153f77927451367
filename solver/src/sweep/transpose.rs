//! Transposes a sheet of bytes or of bits, picking its rows in any order.
//!
//! `pitches` are the chunks in a row of the transpose and of the original. The transpose gets a row for every
//! column of the original, padding included, and zeros after the last picked row, up to a multiple of 16 bytes.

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

/// Writes the 32 columns of `rows` to the front of `to`, `step` apart.
#[inline(always)]
fn scatter<S: Simd>(simd: S, rows: [S::Vector; 16], to: &mut [[u8; 16]], step: usize) {
    let (columns, to) = (square(simd, rows), &mut to[..=31 * step]);
    for (n, &column) in columns.iter().enumerate() {
        [to[n * step], to[(n + 16) * step]] = bytemuck::cast(simd.store(column));
    }
}

pub fn bytes<S: Simd>(simd: S, from: &[Chunk], rows: &[u16], [to_pitch, pitch]: [usize; 2], to: &mut [Chunk]) {
    let to: &mut [[u8; 16]] = bytemuck::cast_slice_mut(to);
    simd.run(
        #[inline(always)]
        || {
            for (band, rows) in rows.chunks(16).enumerate() {
                for chunk in 0..pitch {
                    let mut block = [simd.splat(0); 16];
                    for (n, vector) in block.iter_mut().enumerate() {
                        if let Some(&row) = rows.get(n) {
                            *vector = simd.load(&from[usize::from(row) * pitch + chunk]);
                        }
                    }
                    scatter(simd, block, &mut to[64 * chunk * to_pitch + band..], 2 * to_pitch);
                }
            }
        },
    );
}

/// Transposes the 8 by 8 bits that each byte has across these rows.
#[inline(always)]
fn orbit<S: Simd>(simd: S, mut rows: [S::Vector; 8]) -> [S::Vector; 8] {
    #[inline(always)]
    fn exchange<S: Simd>(simd: S, rows: &mut [S::Vector; 8], distance: usize, lower: u8, firsts: [usize; 4]) {
        for first in firsts {
            let (a, b) = (rows[first], rows[first + distance]);
            let differ = simd.and(simd.xor(simd.shift_down(a, distance as u32), b), simd.splat(lower));
            rows[first] = simd.xor(a, simd.shift_up(differ, distance as u32));
            rows[first + distance] = simd.xor(b, differ);
        }
    }
    exchange(simd, &mut rows, 4, 0x0F, [0, 1, 2, 3]);
    exchange(simd, &mut rows, 2, 0x33, [0, 1, 4, 5]);
    exchange(simd, &mut rows, 1, 0x55, [0, 2, 4, 6]);
    rows
}

pub fn bits<S: Simd>(simd: S, from: &[Chunk], rows: &[u16], [to_pitch, pitch]: [usize; 2], to: &mut [Chunk]) {
    let to: &mut [[u8; 16]] = bytemuck::cast_slice_mut(to);
    simd.run(
        #[inline(always)]
        || {
            let mut planes = [[simd.splat(0); 16]; 8];
            for (band, orbits) in rows.as_chunks::<8>().0.chunks(16).enumerate() {
                for chunk in 0..pitch {
                    for n in 0..16 {
                        let mut block = [simd.splat(0); 8];
                        if let Some(rows) = orbits.get(n) {
                            for (vector, &row) in block.iter_mut().zip(rows) {
                                *vector = simd.load(&from[usize::from(row) * pitch + chunk]);
                            }
                            block = orbit(simd, block);
                        }
                        for (plane, vector) in planes.iter_mut().zip(block) {
                            plane[n] = vector;
                        }
                    }
                    for (bit, &plane) in planes.iter().enumerate() {
                        scatter(simd, plane, &mut to[2 * (256 * chunk + bit) * to_pitch + band..], 16 * to_pitch);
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
        let from: Vec<Chunk> = (0..152 * 2).map(|_| std::array::from_fn(|_| random.u8(..))).collect();
        let mut rows: Vec<u16> = (0..152).collect();
        random.shuffle(&mut rows);
        let (mut by_byte, mut by_bit) = (vec![[0; 32]; 64 * 5], vec![[0; 32]; 512]);
        bytes(Portable, &from, &rows, [5, 2], &mut by_byte);
        bits(Portable, &from, &rows, [1, 2], &mut by_bit);
        for (place, &row) in rows.iter().enumerate() {
            let row = &from.as_flattened()[usize::from(row) * 64..][..64];
            for (column, &byte) in row.iter().enumerate() {
                assert_eq!(by_byte.as_flattened()[column * 160 + place], byte);
                for bit in 0..8 {
                    assert_eq!(by_bit[8 * column + bit][place / 8] >> (place % 8) & 1, byte >> bit & 1);
                }
            }
        }
    }
}

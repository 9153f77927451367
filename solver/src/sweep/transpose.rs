//! Transposes a sheet of bits, eight patches by eight at a time.
//!
//! A sheet of bytes needs none of this. Its patches fill a vector each, and are read in any order.

use merels_tables::simd::{Chunk, Cpu, Simd};
use merels_tables::{Sheet, kernel};

/// The chunks of the transpose of `sheet`. Its rows and its columns are padded to whole eights.
pub fn transposed_len(sheet: Sheet) -> usize {
    sheet.width().next_multiple_of(8) * sheet.height().div_ceil(8)
}

/// Writes the transpose of `sheet`, whose rows of patches lie `pitch` patches apart in `flags`. A
/// whole chunk can be loaded from any of them.
pub fn transpose(cpu: Cpu, sheet: Sheet, flags: &[u8], pitch: usize, to: &mut [Chunk]) {
    let height = sheet.height();
    let width = sheet.width();
    kernel!(cpu, |simd| in_eights(
        simd,
        [height, width],
        flags,
        pitch,
        to
    ));
}

#[inline(always)]
fn in_eights<S: Simd>(
    simd: S,
    [height, width]: [usize; 2],
    flags: &[u8],
    pitch: usize,
    to: &mut [Chunk],
) {
    let across = width.div_ceil(8);
    let down = height.div_ceil(8);
    for band in 0..down {
        let mut rows: [&[Chunk]; 8] = [&[]; 8];
        for (n, row) in rows.iter_mut().enumerate() {
            let start = 8 * pitch * (8 * band + n).min(height - 1);
            *row = &flags[start..].as_chunks().0[..across];
        }
        for nth in 0..across {
            let mut square = [simd.splat(0); 8];
            for n in 0..8 {
                square[n] = simd.load(&rows[n][..across][nth]);
            }
            let to = &mut to[8 * nth * down + band..][..=7 * down];
            for (n, patches) in simd.transpose_words(square).into_iter().enumerate() {
                to[n * down] = simd.store(simd.transpose_bits(patches));
            }
        }
    }
}

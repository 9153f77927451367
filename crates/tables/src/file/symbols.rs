//! A tile as the encoder takes it.

use super::model::Contexts;
use super::tiling::{SIDE, Square};
use bytemuck::cast;
use wide::{u8x16, u16x8};

/// A tile's stored rows, closed up. The rest of the square is 0.
#[derive(Clone, Copy, Default)]
pub struct Symbols {
    pub square: Square,
    pub rows: usize,
    pub columns: usize,
}

impl Symbols {
    /// Calls `visit` with each row and its contexts. All symbols are known beforehand, so a row is
    /// done at once.
    #[inline(always)]
    pub fn for_each_row(
        &self,
        contexts: Contexts,
        mut visit: impl FnMut(&[u8; SIDE], &[u16; SIDE]),
    ) {
        let shifted = |row: [u8; SIDE], by: u32| {
            u8x16::from_array((u128::from_le_bytes(row) << (8 * by)).to_le_bytes())
        };
        let square = &self.square;
        let classes = contexts.classes();
        // As `Contexts::inside` and `Contexts::along_edge` number them.
        let number = |near: u8x16, far: u8x16, pattern: u8x16| -> [u16; SIDE] {
            let last_class = u8x16::splat(classes as u8 - 1);
            let near = near.min(last_class);
            let far = far.min(last_class);
            let low = near + near + near + near + pattern;
            let half = |widen: fn(u8x16) -> u16x8| {
                widen(far) * u16x8::splat(4 * classes as u16) + widen(low)
            };
            cast([half(u16x8::from_u8x16_low), half(u16x8::from_u8x16_high)])
        };
        visit(
            &square[0],
            &number(
                shifted(square[0], 1),
                shifted(square[0], 2),
                u8x16::splat(3),
            ),
        );
        for y in 1..self.rows.min(SIDE) {
            let left = shifted(square[y], 1);
            let above = u8x16::from_array(square[y - 1]);
            let corner = shifted(square[y - 1], 1);
            let like_left = corner.simd_eq(left);
            let like_above = corner.simd_eq(above);
            let pattern = (like_left & u8x16::splat(1))
                | ((like_above ^ (like_above & like_left)) & u8x16::splat(2));
            let mut found = number(left, above, pattern);
            found[0] =
                contexts.along_edge([square[y - 1][0], if y > 1 { square[y - 2][0] } else { 0 }]);
            visit(&square[y], &found);
        }
    }
}

/// Four rounds of a perfect shuffle transpose 16 rows of 16 bytes.
#[inline(always)]
pub fn transposed(rows: [u8x16; SIDE]) -> [u8x16; SIDE] {
    #[inline(always)]
    fn shuffle(rows: [u8x16; SIDE]) -> [u8x16; SIDE] {
        let mut mixed = rows;
        for n in 0..SIDE / 2 {
            mixed[2 * n] = u8x16::interleave_low(rows[n], rows[n + SIDE / 2]);
            mixed[2 * n + 1] = u8x16::interleave_high(rows[n], rows[n + SIDE / 2]);
        }
        mixed
    }
    shuffle(shuffle(shuffle(shuffle(rows))))
}

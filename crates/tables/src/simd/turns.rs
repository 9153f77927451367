//! Tables for the instructions that pick bytes or words by their index.
//!
//! They are constants and not statics. In another crate, the compiler takes a static for memory
//! that a loop may change, and loads it again for every vector.

use super::operations::{Chunk, Turn};
use crate::Symmetry;

/// A chunk that lies in one line of the cache.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Aligned(pub Chunk);

const ZEROS: Aligned = Aligned([0; 64]);

impl Turn {
    /// The turn whose two symmetries have these numbers.
    pub(super) const fn numbered(board: usize, rows: usize) -> Self {
        Self {
            board: Symmetry::new(board),
            rows: Symmetry::new(rows),
        }
    }

    /// The row that `row` takes.
    pub const fn row(self, row: usize) -> usize {
        self.board
            .after(Symmetry::new(row).after(self.rows))
            .index()
    }
}

/// By the two symmetries of a turn: the bytes to pick in patches of bits.
pub const ROWS_OF_BITS: &[[Aligned; 8]; 8] = &{
    let mut tables = [[ZEROS; 8]; 8];
    let mut n = 0;
    while n < 8 * 8 * 64 {
        let turn = Turn::numbered(n / 512, n / 64);
        let byte = n % 64;
        tables[n / 512][n / 64 % 8].0[byte] = ((byte & 8) + turn.row(byte)) as u8;
        n += 1;
    }
    tables
};

/// By symmetry: what becomes of the low and of the high four bits of a byte.
pub const COLUMNS_OF_BITS: &[[Aligned; 2]; 8] = &{
    let mut tables = [[ZEROS; 2]; 8];
    let mut n = 0;
    while n < 8 * 64 * 8 {
        let symmetry = Symmetry::new(n / 512);
        let byte = n / 8 % 64;
        let bit = n % 8;
        let [low, high] = &mut tables[symmetry.index()];
        low.0[byte] |= ((byte as u8 % 16) >> symmetry.move_lane(bit) & 1) << bit;
        high.0[byte] |= (((byte as u8 % 16) << 4) >> symmetry.move_lane(bit) & 1) << bit;
        n += 1;
    }
    tables
};

/// By whether a patch of bytes is transposed, and by the two symmetries of a turn: the bytes to
/// pick.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
pub const PATCHES: &[[[Aligned; 8]; 8]; 2] = &{
    let mut tables = [[[ZEROS; 8]; 8]; 2];
    let mut n = 0;
    while n < 8 * 8 * 64 {
        let turn = Turn::numbered(n / 512, n / 64);
        let byte = n % 64;
        let row = turn.row(byte / 8) as u8;
        let column = turn.board.move_lane(byte % 8) as u8;
        tables[0][n / 512][n / 64 % 8].0[byte] = 8 * row + column;
        tables[1][n / 512][n / 64 % 8].0[byte] = 8 * column + row;
        n += 1;
    }
    tables
};

/// By a byte: the places of its bits that are set, and then zeros.
#[cfg(target_arch = "x86_64")]
pub const PLACES: &[[u8; 8]; 256] = &{
    let mut places = [[0; 8]; 256];
    let mut n = 0usize;
    while n < 256 * 8 {
        let bits = n / 8;
        let place = n % 8;
        if bits >> place & 1 == 1 {
            places[bits][(bits & ((1 << place) - 1)).count_ones() as usize] = place as u8;
        }
        n += 1;
    }
    places
};

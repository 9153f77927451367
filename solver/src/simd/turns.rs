//! Tables for the instructions that pick bytes or words by their index.

use super::operations::Chunk;
use merels_tables::Symmetry;

/// By symmetry: the byte shuffle, and what becomes of the low and of the high four bits of a byte.
pub static TURNS: [[Chunk; 3]; 8] = {
    let mut turns = [[[0; 32]; 3]; 8];
    let mut n = 0;
    while n < 8 * 32 * 8 {
        let symmetry = Symmetry::new(n / 256);
        let byte = n / 8 % 32;
        let bit = n % 8;
        let [shuffle, low, high] = &mut turns[symmetry.index()];
        shuffle[byte] = symmetry.move_lane(byte % 16) as u8;
        low[byte] |= ((byte as u8 % 16) >> symmetry.move_lane(bit) & 1) << bit;
        high[byte] |= (((byte as u8 % 16) << 4) >> symmetry.move_lane(bit) & 1) << bit;
        n += 1;
    }
    turns
};

/// By a byte: the places of its bits that are set, and then zeros.
pub static PLACES: [[u8; 8]; 256] = {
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

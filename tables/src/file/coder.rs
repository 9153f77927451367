//! Turns a tile's symbols into bytes, with asymmetric numeral systems (rANS).
//!
//! The state starts at 0, not at its usual lower bound, and is written without leading zeros. That saves three
//! bytes a tile, which is a tenth of a table.

use super::model::{Contexts, ESCAPE, Model, SCALE, SCALE_BITS};
use super::tiling::{SIDE, Square};

/// While there are bytes to read, the state is at least this, and less than 256 times it.
pub const LOW: u32 = 1 << 23;
/// The share of each of the 256 symbols that may follow an escape.
pub const PLAIN: u32 = SCALE / 256;

/// A tile's stored rows, closed up.
pub struct Symbols {
    pub square: Square,
    pub rows: usize,
    pub columns: usize,
}

impl Symbols {
    /// The context of every symbol. All are known beforehand, so this vectorises.
    #[inline]
    pub fn contexts(&self, contexts: Contexts) -> [[u16; SIDE]; SIDE] {
        let square = &self.square;
        let shifted = |row: [u8; SIDE], by: u32| (u128::from_le_bytes(row) << (8 * by)).to_le_bytes();
        let mut found = [[0; SIDE]; SIDE];
        let (last, second_last) = (shifted(square[0], 1), shifted(square[0], 2));
        found[0] = std::array::from_fn(|x| contexts.along_edge([last[x], second_last[x]]));
        for y in 1..self.rows.min(SIDE) {
            let (left, above, corner) = (shifted(square[y], 1), square[y - 1], shifted(square[y - 1], 1));
            found[y] = std::array::from_fn(|x| contexts.inside(left[x], above[x], corner[x]));
            found[y][0] = contexts.along_edge([above[0], if y > 1 { square[y - 2][0] } else { 0 }]);
        }
        found
    }
}

pub struct Encoder {
    contexts: Contexts,
    /// By context and symbol: the start and length of its share. The length is 0 if it has none.
    shares: Vec<[[u16; 2]; 256]>,
}

impl Encoder {
    pub fn new(model: &Model) -> Self {
        let mut shares = vec![[[0; 2]; 256]; model.contexts.len()];
        for (context, shares) in shares.iter_mut().enumerate() {
            model.shares(context).for_each(|share| shares[usize::from(share.symbol)] = [share.start, share.len]);
        }
        Self { contexts: model.contexts, shares }
    }

    /// Appends the tile's bytes to `out`: none if all its symbols are 0, and otherwise at least one.
    #[inline]
    pub fn encode(&self, tile: &Symbols, out: &mut Vec<u8>) {
        if tile.square == [[0; SIDE]; SIDE] {
            return;
        }
        let (contexts, start, mut state) = (tile.contexts(self.contexts), out.len(), 0);
        let mut put = |start: u32, len: u32| {
            while state >= (LOW >> SCALE_BITS << 8) * len {
                out.push(state as u8);
                state >>= 8;
            }
            state += state / len * (SCALE - len) + start;
        };
        // The decoder reads last what is written first.
        for (symbols, contexts) in tile.square.iter().zip(&contexts).take(tile.rows).rev() {
            for (&symbol, &context) in symbols.iter().zip(contexts).take(tile.columns).rev() {
                let shares = &self.shares[usize::from(context)];
                let [mut start, mut len] = shares[usize::from(symbol)];
                if len == 0 || symbol == ESCAPE {
                    put(u32::from(symbol) * PLAIN, PLAIN);
                    [start, len] = shares[usize::from(ESCAPE)];
                }
                put(start.into(), len.into());
            }
        }
        out.extend(&state.to_le_bytes()[..1 + (state | 1).ilog2() as usize / 8]);
        out[start..].reverse();
    }
}

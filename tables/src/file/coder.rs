//! Turns a tile's symbols into bytes and back, with asymmetric numeral systems (rANS).
//!
//! The state starts at 0, not at its usual lower bound, and is written without leading zeros. That saves three
//! bytes a tile, which is a tenth of a table.

use super::model::{Contexts, ESCAPE, Model, SCALE, SCALE_BITS};
use super::tiling::{SIDE, Square};

/// While there are bytes to read, the state is at least this, and less than 256 times it.
const LOW: u32 = 1 << 23;
/// The share of each of the 256 symbols that may follow an escape.
const PLAIN: u32 = SCALE / 256;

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

struct Decoder<'a> {
    model: &'a Model,
    state: u32,
    bytes: std::slice::Iter<'a, u8>,
}

impl Decoder<'_> {
    #[inline]
    fn refill(&mut self) {
        while self.state < LOW
            && let Some(&byte) = self.bytes.next()
        {
            self.state = self.state << 8 | u32::from(byte);
        }
    }

    #[inline]
    fn take(&mut self, start: u32, len: u32) {
        self.state = len * (self.state >> SCALE_BITS) + self.state % SCALE - start;
        self.refill();
    }

    #[inline(always)]
    fn symbol(&mut self, context: u16) -> u8 {
        let share = self.model.share_at(context, (self.state % SCALE) as u16);
        self.take(share.start.into(), share.len.into());
        if share.symbol != ESCAPE {
            return share.symbol;
        }
        let symbol = self.state % SCALE / PLAIN;
        self.take(symbol * PLAIN, PLAIN);
        symbol as u8
    }
}

/// The first `rows` rows of the tile in `bytes`. Any bytes decode to something; checksums tell if it is right.
#[inline]
pub fn decode(model: &Model, bytes: &[u8], rows: usize, columns: usize) -> Square {
    let mut square = [[0; SIDE]; SIDE];
    if bytes.is_empty() {
        return square;
    }
    let (contexts, columns) = (model.contexts, columns.min(SIDE));
    let mut decoder = Decoder { model, state: 0, bytes: bytes.iter() };
    decoder.refill();
    let mut edge = [0; 2];
    for symbol in &mut square[0][..columns] {
        *symbol = decoder.symbol(contexts.along_edge(edge));
        edge = [*symbol, edge[0]];
    }
    edge = [square[0][0], 0];
    for y in 1..rows.min(SIDE) {
        let mut left = decoder.symbol(contexts.along_edge(edge));
        (square[y][0], edge) = (left, [left, edge[0]]);
        for x in 1..columns {
            left = decoder.symbol(contexts.inside(left, square[y - 1][x], square[y - 1][x - 1]));
            square[y][x] = left;
        }
    }
    square
}

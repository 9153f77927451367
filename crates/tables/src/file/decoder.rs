//! Turns a tile's bytes back into its symbols.

use super::model::{ESCAPE, LOW, Model, PLAIN, SCALE, SCALE_BITS};
use super::tiling::{SIDE, Square};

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

/// The first `rows` rows of the tile in `bytes`. Any bytes decode to something; checksums tell if
/// it is right.
#[inline]
pub fn decode(model: &Model, bytes: &[u8], rows: usize, columns: usize) -> Square {
    let mut square = [[0; SIDE]; SIDE];
    if bytes.is_empty() {
        return square;
    }
    let contexts = model.contexts;
    let columns = columns.min(SIDE);
    // Most symbols are a 0 whose three neighbours are 0. Their share is looked up once, here, so
    // that decoding one need not wait for a context to be worked out from the symbol before.
    let likeliest = model.share_at(contexts.inside(0, 0, 0), 0);
    let calm = if likeliest.symbol == 0 {
        u32::from(likeliest.len)
    } else {
        0
    };
    let mut decoder = Decoder {
        model,
        state: 0,
        bytes: bytes.iter(),
    };
    decoder.refill();
    let mut edge = [0; 2];
    for symbol in &mut square[0][..columns] {
        *symbol = decoder.symbol(contexts.along_edge(edge));
        edge = [*symbol, edge[0]];
    }
    edge = [square[0][0], 0];
    for y in 1..rows.min(SIDE) {
        let mut left = decoder.symbol(contexts.along_edge(edge));
        let above = square[y - 1];
        square[y][0] = left;
        edge = [left, edge[0]];
        for x in 1..columns {
            if left | above[x] | above[x - 1] == 0 && decoder.state % SCALE < calm {
                decoder.take(0, calm);
            } else {
                left = decoder.symbol(contexts.inside(left, above[x], above[x - 1]));
                square[y][x] = left;
            }
        }
    }
    square
}

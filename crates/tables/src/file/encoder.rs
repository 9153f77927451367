//! Turns tiles into bytes, with asymmetric numeral systems (rANS).
//!
//! A table is small because a position tends to be worth what its neighbours are. So each symbol is
//! coded in the *context* of three that the decoder has already:
//!
//! ```text
//!       corner  above            the shares of one context, from 0 to 4,096
//!        left   SYMBOL           |---------- 0 ----------|--- 3 ---|- 1 -|5|escape|
//! ```
//!
//! The [model](super::model) gives each symbol a *share* of 4,096 in each context, as large as it
//! is likely there. The coder packs all the symbols so far into one number, the *state*. Think of
//! the whole numbers as cut into runs of 4,096, each divided into those shares. To add a symbol,
//! the state `x` becomes the `x`th number that lies in one of the symbol's shares:
//!
//! ```text
//!       x  ->  (x / len) * 4096  +  start  +  x % len
//! ```
//!
//! That multiplies it by about `4096 / len`: a likely symbol costs a small part of a bit. The
//! decoder sees from `x % 4096` whose share the state is in, and undoes the step. So it gets the
//! symbols back last first, and the encoder goes through a tile backward. Before the state can
//! outgrow a word, its low bytes are moved to the output.
//!
//! The state starts at 0, not at its usual lower bound, and is written without leading zeros. That
//! saves three bytes a tile, which is a tenth of a table.

use super::model::{Contexts, ESCAPE, LOW, Model, PLAIN, SCALE, SCALE_BITS};
use super::tiling::{SIDE, Square};
use bytemuck::cast;
use std::hint::{cold_path, select_unpredictable};
use wide::{i16x8, u8x16, u16x8, u32x4};

/// Each step of a state waits for the one before, so this many tiles take turns.
pub const LANES: usize = 4;
/// A symbol takes two steps if it follows an escape.
const MOST_STEPS: usize = 2 * SIDE * SIDE;
/// A state below 2^31, times the reciprocal of a share and shifted down so far, gives their exact
/// quotient.
const RECIPROCAL_BITS: u32 = 31 + SCALE_BITS + 1;

/// A tile's stored rows, closed up. The rest of the square is 0.
pub struct Symbols {
    pub square: Square,
    pub rows: usize,
    pub columns: usize,
}

impl Symbols {
    /// Whether all symbols are 0. Such a tile has no bytes.
    #[inline]
    pub fn is_blank(&self) -> bool {
        self.square
            .iter()
            .fold(0, |all, &row| all | u128::from_ne_bytes(row))
            == 0
    }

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

/// The start and the length of a share.
type Interval = [u16; 2];

/// The whole range. It leaves the state as it is, so it makes a short tile as long as the others.
const WHOLE_RANGE: Interval = [0, SCALE as u16];

/// Where the shares of these `symbols` are listed, where each symbol has `stride` of them.
#[inline(always)]
fn places(symbols: &[u8; SIDE], contexts: &[u16; SIDE], stride: usize) -> [u32; SIDE] {
    let symbols = u8x16::from_array(*symbols);
    let [left, right] = cast::<_, [i16x8; 2]>(*contexts);
    let factors = cast([[stride as i16, 1]; 4]);
    let half = |symbols: i16x8, contexts| {
        [
            symbols.interleave_low(contexts).dot(factors),
            symbols.interleave_high(contexts).dot(factors),
        ]
    };
    cast([
        half(i16x8::from_u8x16_low(symbols), left),
        half(i16x8::from_u8x16_high(symbols), right),
    ])
}

/// What a thread needs while it codes some tiles.
pub struct Room {
    steps: [[Interval; MOST_STEPS]; LANES],
    /// In the order in which they come, which is the reverse of the file's. No step gives more than
    /// two.
    bytes: [[u8; 2 * MOST_STEPS]; LANES],
}

impl Default for Room {
    fn default() -> Self {
        Self {
            steps: [[WHOLE_RANGE; _]; _],
            bytes: [[0; _]; _],
        }
    }
}

pub struct Encoder {
    contexts: Contexts,
    /// By symbol and context, which keeps those of the common symbols together. The length is 0 if
    /// it has no share.
    shares: Vec<Interval>,
    escapes: Vec<Interval>,
    /// By the length of a share.
    reciprocals: Box<[u64; 2 * SCALE as usize]>,
}

impl Encoder {
    pub fn new(model: &Model) -> Self {
        let contexts = model.contexts;
        let mut shares = vec![[0; 2]; 256 * contexts.len()];
        for context in 0..contexts.len() {
            for share in model.shares(context) {
                shares[usize::from(share.symbol) * contexts.len() + context] =
                    [share.start, share.len];
            }
        }
        // The symbol with the escape's own number follows an escape too.
        let escapes = shares.split_off(usize::from(ESCAPE) * contexts.len());
        shares.resize(256 * contexts.len(), [0; 2]);
        let mut reciprocals = Box::new([0; _]);
        for len in 1..=SCALE {
            reciprocals[len as usize] = (1u64 << RECIPROCAL_BITS).div_ceil(len.into());
        }
        Self {
            contexts,
            shares,
            escapes,
            reciprocals,
        }
    }

    /// Lists the steps of a tile in reading order, and gives their number.
    #[inline]
    fn list_steps(&self, tile: &Symbols, steps: &mut [Interval; MOST_STEPS]) -> usize {
        let shares = &self.shares[..];
        let stride = self.contexts.len();
        let mut len = 0;
        tile.for_each_row(
            self.contexts,
            #[inline(always)]
            |symbols, contexts| {
                let places = places(symbols, contexts, stride);
                let mut row = [WHOLE_RANGE; SIDE];
                (0..SIDE).for_each(|x| row[x] = shares[places[x] as usize]);
                // Nearly every row has a share for each symbol, and is listed without a branch.
                if cast::<_, [u32x4; 4]>(row)
                    .iter()
                    .fold(u32x4::ZERO, |any, row| any | row.simd_eq(u32x4::ZERO))
                    .none()
                {
                    steps[len..len + SIDE].copy_from_slice(&row);
                    len += tile.columns;
                    return;
                }
                for (x, mut step) in row.into_iter().enumerate().take(tile.columns) {
                    if step[1] == 0 {
                        steps[len] = self.escapes[usize::from(contexts[x])];
                        step = [u16::from(symbols[x]) * PLAIN as u16, PLAIN as u16];
                        len += 1;
                    }
                    steps[len] = step;
                    len += 1;
                }
            },
        );
        len
    }

    /// Appends the bytes of up to [`LANES`] tiles to `out`, and gives how many each has. None may
    /// be blank.
    #[inline(never)]
    pub fn encode<'a>(
        &self,
        tiles: impl Iterator<Item = &'a Symbols>,
        room: &mut Room,
        out: &mut Vec<u8>,
    ) -> [usize; LANES] {
        let mut counts = [0; LANES];
        for (lane, tile) in tiles.enumerate() {
            counts[lane] = self.list_steps(tile, &mut room.steps[lane]);
        }
        let longest = counts.into_iter().fold(0, usize::max).min(MOST_STEPS);
        room.steps
            .iter_mut()
            .zip(counts)
            .for_each(|(steps, count)| steps[count..longest].fill(WHOLE_RANGE));

        let mut states = [0u64; LANES];
        let mut lengths = [0; LANES];
        for nth in (0..longest).rev() {
            for lane in 0..LANES {
                let [start, len] = room.steps[lane][nth].map(u64::from);
                let most = u64::from(LOW >> SCALE_BITS << 8) * len;
                let mut state = states[lane];
                let mut shed = |state: u64| {
                    room.bytes[lane][lengths[lane] % (2 * MOST_STEPS)] = state as u8;
                    lengths[lane] += usize::from(state >= most);
                    select_unpredictable(state >= most, state >> 8, state)
                };
                // A byte is always written, but counted only if the state must shed it, since a
                // branch here would be mispredicted. A second byte is rare.
                state = shed(state);
                if state >= most {
                    cold_path();
                    state = shed(state);
                }
                let quotient = (state * self.reciprocals[len as usize % self.reciprocals.len()])
                    >> RECIPROCAL_BITS;
                states[lane] = state + start + quotient * (u64::from(SCALE) - len);
            }
        }
        std::array::from_fn(|lane| {
            let before = out.len();
            if counts[lane] > 0 {
                out.extend(
                    states[lane].to_le_bytes()[..1 + (states[lane] | 1).ilog2() as usize / 8]
                        .iter()
                        .rev(),
                );
                out.extend(room.bytes[lane][..lengths[lane]].iter().rev());
            }
            out.len() - before
        })
    }
}

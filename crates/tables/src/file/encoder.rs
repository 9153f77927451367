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
//!
//! Each step of a state waits for the one before. So sixteen tiles are coded side by side, each in
//! one *lane* of an array, in loops that the compiler turns into vector instructions.

use super::model::{Contexts, ESCAPE, LOW, Model, PLAIN, SCALE, SCALE_BITS};
use super::symbols::{Symbols, transposed};
use super::tiling::SIDE;
use crate::kernel;
use crate::simd::Cpu;

use wide::u8x16;

/// The tiles that are coded together.
pub const LANES: usize = 16;

/// A symbol takes two steps if it follows an escape.
const MOST_STEPS: usize = 2 * SIDE * SIDE;

/// A step sheds at most two bytes, so a word has a bit for each byte of so many steps.
const STEPS_IN_WORD: usize = 16;

/// A number for each tile.
type Lanes = [u32; LANES];

/// The start of a share in the low half, and its length in the high half.
type Interval = u32;

const fn interval(start: u32, len: u32) -> Interval {
    len << 16 | start
}

/// The whole range. It leaves the state as it is, so it makes a small tile as large as the others.
const WHOLE_RANGE: Interval = interval(0, SCALE);

/// What a thread needs while it codes some tiles.
#[repr(align(64))]
pub struct Room {
    /// By step: the states before it. The bytes that it sheds are their lowest.
    states: [Lanes; MOST_STEPS],
    /// Which bytes the steps have shed.
    shed: [Lanes; MOST_STEPS / STEPS_IN_WORD],
    /// By row and column: the symbols of all tiles.
    symbols: [[u8x16; SIDE]; SIDE],
}

impl Default for Room {
    fn default() -> Self {
        Self {
            states: [[0; _]; _],
            shed: [[0; _]; _],
            symbols: [[u8x16::ZERO; _]; _],
        }
    }
}

/// The states of all lanes.
struct Coder {
    states: Lanes,
    steps: usize,
}

/// `state / len`, or one more, for a quotient of at most 2^19. Vectors cannot divide whole numbers.
#[inline(always)]
fn rough_quotient(state: u32, len: u32) -> u32 {
    // Adding 2^23 rounds to a whole number, and leaves that in the low bits.
    const ROUNDING: f32 = (1 << 23) as f32;
    let quotient = state as i32 as f32 * (1.0 / len as i32 as f32);
    (quotient + ROUNDING)
        .to_bits()
        .wrapping_sub(ROUNDING.to_bits())
}

impl Coder {
    /// Adds a share to each state.
    #[inline(always)]
    fn step(&mut self, shares: &Lanes, room: &mut Room) {
        let step = self.steps % MOST_STEPS;
        let shed = &mut room.shed[step / STEPS_IN_WORD];
        for lane in 0..LANES {
            let start = shares[lane] & 0xFFFF;
            let len = shares[lane] >> 16;
            let most = len.wrapping_mul(LOW >> SCALE_BITS << 8);
            let state = self.states[lane];
            room.states[step][lane] = state;
            let sheds_one = state >= most;
            let sheds_two = state >> 8 >= most;
            let bytes = u32::from(sheds_one) | u32::from(sheds_two) << 1;
            shed[lane] |= bytes << (2 * (step % STEPS_IN_WORD));

            let kept = if sheds_one { state >> 8 } else { state };
            let kept = if sheds_two { state >> 16 } else { kept };
            let quotient = rough_quotient(kept, len);
            let rest = kept.wrapping_sub(quotient.wrapping_mul(len));
            let is_one_more = (rest as i32) < 0;
            let correction = if is_one_more {
                len.wrapping_sub(SCALE)
            } else {
                0
            };
            self.states[lane] = (quotient << SCALE_BITS)
                .wrapping_add(start)
                .wrapping_add(rest)
                .wrapping_add(correction);
        }
        self.steps += 1;
    }

    /// Appends the bytes of one lane: its state, and what it has shed, the last first.
    #[inline(always)]
    fn write(&self, lane: usize, room: &Room, out: &mut Vec<u8>) {
        let state = self.states[lane];
        let leading_zeros = (state | 1).leading_zeros() as usize / 8;
        out.extend(&state.to_be_bytes()[leading_zeros..]);
        // Words go in pairs, since the end of each inner loop is hard to foresee.
        let pairs = &room.shed.as_chunks().0[..self.steps.div_ceil(2 * STEPS_IN_WORD)];
        for (pair, [low, high]) in pairs.iter().enumerate().rev() {
            let mut shed = u64::from(high[lane]) << 32 | u64::from(low[lane]);
            out.extend((0..shed.count_ones()).map(|_| {
                let bit = (shed | 1).ilog2() as usize;
                shed ^= 1 << bit;
                let state = room.states[(2 * STEPS_IN_WORD * pair + bit / 2) % MOST_STEPS][lane];
                (state >> (8 * (bit % 2))) as u8
            }));
        }
    }
}

pub struct Encoder {
    contexts: Contexts,
    /// By symbol and context, which keeps those of the common symbols together. It is 0 where the
    /// symbol has no share. Last comes the [`WHOLE_RANGE`].
    shares: Vec<Interval>,
    escapes: Vec<Interval>,
}

impl Encoder {
    pub fn new(model: &Model) -> Self {
        let contexts = model.contexts;
        let mut shares = vec![0; 256 * contexts.len()];
        for context in 0..contexts.len() {
            for share in model.shares(context) {
                shares[usize::from(share.symbol) * contexts.len() + context] =
                    interval(share.start.into(), share.len.into());
            }
        }
        // The symbol with the escape's own number follows an escape too.
        let escapes = shares.split_off(usize::from(ESCAPE) * contexts.len());
        shares.resize(256 * contexts.len(), 0);
        shares.push(WHOLE_RANGE);
        Self {
            contexts,
            shares,
            escapes,
        }
    }

    /// Appends the bytes of up to [`LANES`] tiles to `out`, and gives how many each has. None may
    /// be blank.
    pub fn encode(
        &self,
        cpu: Cpu,
        tiles: &[Symbols],
        room: &mut Room,
        out: &mut Vec<u8>,
    ) -> [usize; LANES] {
        kernel!(cpu, |_simd| self.encode_lanes(tiles, room, out))
    }

    #[inline(always)]
    fn encode_lanes(
        &self,
        tiles: &[Symbols],
        room: &mut Room,
        out: &mut Vec<u8>,
    ) -> [usize; LANES] {
        let mut rows = [0; LANES];
        let mut columns = [0; LANES];
        for (lane, tile) in tiles.iter().enumerate() {
            rows[lane] = tile.rows as u8;
            columns[lane] = tile.columns as u8;
        }
        let most_rows = usize::from(rows.into_iter().fold(0, u8::max));
        for (y, symbols) in room.symbols.iter_mut().enumerate().take(most_rows) {
            let mut by_lane = [u8x16::ZERO; LANES];
            for (row, tile) in by_lane.iter_mut().zip(tiles) {
                *row = u8x16::from_array(tile.square[y]);
            }
            *symbols = transposed(by_lane);
        }

        room.shed = [[0; _]; _];
        let mut coder = Coder {
            states: [0; _],
            steps: 0,
        };
        let mut row = [[0; LANES]; SIDE];
        let mut steps = [[0; LANES]; 2 * SIDE];
        for y in (0..most_rows.min(SIDE)).rev() {
            for (x, places) in row.iter_mut().enumerate() {
                let is_outside = |lens: [u8; LANES], at: usize| {
                    let at = u8x16::splat(at as u8);
                    u8x16::from_array(lens).max(at).simd_eq(at)
                };
                let outside = is_outside(rows, y) | is_outside(columns, x);
                let contexts = self.contexts_at(&room.symbols, y, x);
                *places = self.places_of(widened(room.symbols[y][x]), contexts, widened(outside));
            }
            self.look_up(&mut row);
            let mut len = 0;
            for (x, shares) in row.iter().enumerate().rev() {
                steps[len] = *shares;
                if shares.iter().fold(false, |any, &share| any | (share == 0)) {
                    self.escape(&room.symbols, y, x, &mut steps[len..]);
                    len += 1;
                }
                len += 1;
            }
            for shares in &steps[..len] {
                coder.step(shares, room);
            }
        }

        let mut lengths = [0; LANES];
        for (lane, len) in lengths.iter_mut().enumerate().take(tiles.len()) {
            let before = out.len();
            coder.write(lane, room, out);
            *len = out.len() - before;
        }
        lengths
    }

    /// The contexts at one place of all tiles, as [`Contexts`] numbers them.
    #[inline(always)]
    fn contexts_at(&self, symbols: &[[u8x16; SIDE]; SIDE], y: usize, x: usize) -> Lanes {
        let back = |up: usize, left: usize| match (y.checked_sub(up), x.checked_sub(left)) {
            (Some(y), Some(x)) => symbols[y][x],
            _ => u8x16::ZERO,
        };
        let along_edge = u8x16::splat(3);
        let [near, far, pattern] = match (y, x) {
            (0, _) => [back(0, 1), back(0, 2), along_edge],
            (_, 0) => [back(1, 0), back(2, 0), along_edge],
            _ => {
                let left = back(0, 1);
                let above = back(1, 0);
                let like_left = back(1, 1).simd_eq(left);
                let like_above = back(1, 1).simd_eq(above) & !like_left;
                let pattern = (like_left & u8x16::splat(1)) | (like_above & u8x16::splat(2));
                [left, above, pattern]
            }
        };
        let classes = self.contexts.classes() as u32;
        let last_class = u8x16::splat(classes as u8 - 1);
        let near = near.min(last_class);
        let far = widened(far.min(last_class));
        let mut contexts = widened(near + near + near + near + pattern);
        for lane in 0..LANES {
            contexts[lane] = contexts[lane].wrapping_add(far[lane].wrapping_mul(4 * classes));
        }
        contexts
    }

    /// Where the shares of these `symbols` are listed. The lanes in which `outside` is not 0 get
    /// the last.
    #[inline(always)]
    fn places_of(&self, symbols: Lanes, contexts: Lanes, outside: Lanes) -> Lanes {
        let stride = self.contexts.len() as u32;
        let mut places = [0; LANES];
        for lane in 0..LANES {
            let own = symbols[lane]
                .wrapping_mul(stride)
                .wrapping_add(contexts[lane]);
            places[lane] = (own | outside[lane] << 24).min(256 * stride);
        }
        places
    }

    /// Replaces each of the `places` by its share. It stays outside the kernel, where the compiler
    /// would use instructions that gather, which are slower than plain loads.
    #[inline(never)]
    fn look_up(&self, places: &mut [Lanes; SIDE]) {
        let shares = &self.shares[..];
        for lanes in places {
            for place in lanes {
                *place = shares[*place as usize];
            }
        }
    }

    /// Makes two of the first of `steps`, in which some of the symbols at `y` and `x` have no
    /// share: first those symbols in plain bits, and then their escapes beside the other shares.
    #[cold]
    #[inline(never)]
    fn escape(&self, symbols: &[[u8x16; SIDE]; SIDE], y: usize, x: usize, steps: &mut [Lanes]) {
        let contexts = self.contexts_at(symbols, y, x);
        let symbols = widened(symbols[y][x]);
        steps[1] = std::mem::replace(&mut steps[0], [WHOLE_RANGE; LANES]);
        for lane in 0..LANES {
            if steps[1][lane] == 0 {
                steps[0][lane] = interval(symbols[lane] * PLAIN, PLAIN);
                steps[1][lane] = self.escapes[contexts[lane] as usize];
            }
        }
    }
}

#[inline(always)]
fn widened(bytes: u8x16) -> Lanes {
    let bytes = bytes.to_array();
    let mut lanes = [0; LANES];
    for lane in 0..LANES {
        lanes[lane] = bytes[lane].into();
    }
    lanes
}

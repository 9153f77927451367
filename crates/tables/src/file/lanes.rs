//! Decodes many tiles side by side, each in one *lane* of an array.
//!
//! The [plain decoder](super::decoder) waits for each symbol before it can begin the next, and its
//! branches are hard to guess. Here a step takes one symbol from every tile, with hardly a branch,
//! in loops that the compiler turns into vector instructions.

use super::model::{Contexts, ESCAPE, LOW, Model, PLAIN, SCALE, SCALE_BITS};
use super::tiling::SIDE;
use crate::kernel;
use crate::simd::Cpu;
use std::hint::cold_path;
use std::ops::Range;
use wide::u8x16;

/// The tiles that are decoded together.
pub const LANES: usize = 32;
/// The bytes that a lane reads at a time. So many must follow the last tile's.
pub const WINDOW: usize = 4;
/// The low bits of a point that a [`Guide`] leaves out.
const FINE_BITS: u32 = SCALE_BITS - 8;

/// Something for each tile.
type Lanes<T> = [T; LANES];

/// By row and column: the symbols of all tiles.
pub type Squares = [[Lanes<u8>; SIDE]; SIDE];

/// A tile that is to be decoded.
#[derive(Clone)]
pub struct Coded {
    /// Its place among the bytes of all.
    pub bytes: Range<u32>,
    /// The stored rows that are wanted.
    pub rows: u8,
    pub columns: u8,
}

/// A share in one word. From the top: its last point, its first, and its symbol.
type Packed = u32;

const fn packed(start: u32, len: u32, symbol: u8) -> Packed {
    ((start + len - 1) << SCALE_BITS | start) << 8 | symbol as u32
}

const fn first_point(share: Packed) -> u32 {
    (share >> 8) % SCALE
}

const fn last_point(share: Packed) -> u32 {
    share >> (8 + SCALE_BITS)
}

/// It leaves the state as it is, so it makes a narrow tile as wide as the others.
const WHOLE_RANGE: Packed = packed(0, SCALE, 0);

/// Leads to a context's share for any point, or to one shortly before it.
struct Guide {
    /// The high bits of the last points of its first shares.
    last_points: u8x16,
    /// The place of its first share.
    first: u32,
}

/// A model, laid out for decoding in lanes.
pub struct LaneDecoder {
    contexts: Contexts,
    guides: Vec<Guide>,
    shares: Vec<Packed>,
}

/// The state of every lane's coder.
struct Streams<'a> {
    bytes: &'a [u8],
    states: Lanes<u32>,
    /// The places of the next byte, of the first that the window lacks, and of the tile's end.
    next: Lanes<u32>,
    window_ends: Lanes<u32>,
    ends: Lanes<u32>,
    /// The next bytes, the first highest.
    windows: Lanes<u32>,
}

impl<'a> Streams<'a> {
    #[inline(always)]
    fn new(bytes: &'a [u8], tiles: &[Coded]) -> Self {
        let mut streams = Self {
            bytes,
            states: [0; _],
            next: [0; _],
            window_ends: [0; _],
            ends: [0; _],
            windows: [0; _],
        };
        for (lane, tile) in tiles.iter().enumerate() {
            let mut state = 0;
            let mut next = tile.bytes.start;
            while state < LOW && next < tile.bytes.end {
                state = state << 8 | u32::from(bytes[next as usize]);
                next += 1;
            }
            streams.states[lane] = state;
            streams.next[lane] = next;
            streams.ends[lane] = tile.bytes.end;
        }
        streams.read_windows();
        streams
    }

    #[inline(never)]
    fn read_windows(&mut self) {
        for lane in 0..LANES {
            let window = self.bytes[self.next[lane] as usize..].first_chunk();
            self.windows[lane] = u32::from_be_bytes(*window.expect("the bytes are padded"));
            self.window_ends[lane] = self.next[lane] + WINDOW as u32;
        }
    }

    /// Takes a share from each state, which then needs two new bytes at most.
    #[inline(always)]
    fn take(&mut self, shares: &Lanes<Packed>) {
        let mut runs_low = false;
        for (lane, &share) in shares.iter().enumerate() {
            let start = first_point(share);
            let len = last_point(share).wrapping_sub(start).wrapping_add(1);
            let mut state = len
                .wrapping_mul(self.states[lane] >> SCALE_BITS)
                .wrapping_add(self.states[lane] % SCALE)
                .wrapping_sub(start);
            let mut window = self.windows[lane];
            let mut next = self.next[lane];
            for _ in 0..2 {
                let reads = (state < LOW) & (next != self.ends[lane]);
                state = if reads {
                    state << 8 | window >> 24
                } else {
                    state
                };
                window = if reads { window << 8 } else { window };
                next = next.wrapping_add(reads.into());
            }
            self.states[lane] = state;
            self.windows[lane] = window;
            self.next[lane] = next;
            runs_low |= self.window_ends[lane].wrapping_sub(next) < 2;
        }
        if runs_low {
            self.read_windows();
        }
    }

    /// Reads the plain symbol after each of the `symbols` that is an escape.
    #[inline(always)]
    fn follow_escapes(&mut self, symbols: &mut Lanes<u8>) {
        let mut shares = [WHOLE_RANGE; LANES];
        for lane in 0..LANES {
            if symbols[lane] == ESCAPE {
                let symbol = self.states[lane] % SCALE / PLAIN;
                shares[lane] = packed(symbol * PLAIN, PLAIN, 0);
                symbols[lane] = symbol as u8;
            }
        }
        self.take(&shares);
    }
}

impl LaneDecoder {
    pub fn new(model: &Model) -> Self {
        let contexts = model.contexts;
        let mut guides = Vec::with_capacity(contexts.len());
        let mut shares = Vec::new();
        for context in 0..contexts.len() {
            let first = shares.len();
            for share in model.shares(context) {
                shares.push(packed(share.start.into(), share.len.into(), share.symbol));
            }
            let mut last_points = [u8::MAX; 16];
            for (point, &share) in last_points.iter_mut().zip(&shares[first..]) {
                *point = (last_point(share) >> FINE_BITS) as u8;
            }
            // No point is beyond this one, so a search of the guide always ends.
            last_points[15] = u8::MAX;
            guides.push(Guide {
                last_points: u8x16::from_array(last_points),
                first: first as u32,
            });
        }
        Self {
            contexts,
            guides,
            shares,
        }
    }

    /// Decodes up to [`LANES`] `tiles` into `squares`. What lies outside a tile is meaningless.
    pub fn decode(&self, cpu: Cpu, bytes: &[u8], tiles: &[Coded], squares: &mut Squares) {
        kernel!(cpu, |_simd| self.decode_lanes(bytes, tiles, squares));
    }

    #[inline(always)]
    fn decode_lanes(&self, bytes: &[u8], tiles: &[Coded], squares: &mut Squares) {
        let mut streams = Streams::new(bytes, tiles);
        let mut columns = [0; LANES];
        for (columns, tile) in columns.iter_mut().zip(tiles) {
            *columns = u32::from(tile.columns);
        }
        let rows = tiles.iter().map(|tile| tile.rows).max().unwrap_or(0);
        for y in 0..usize::from(rows).min(SIDE) {
            for x in 0..SIDE {
                let mut shares = self.look_up(&self.contexts_at(squares, y, x), &streams.states);
                let mut symbols = [0; LANES];
                let mut escapes = false;
                for lane in 0..LANES {
                    let is_inside = (x as u32) < columns[lane];
                    shares[lane] = if is_inside { shares[lane] } else { WHOLE_RANGE };
                    symbols[lane] = shares[lane] as u8;
                    escapes |= symbols[lane] == ESCAPE;
                }
                streams.take(&shares);
                if escapes {
                    cold_path();
                    streams.follow_escapes(&mut symbols);
                }
                squares[y][x] = symbols;
            }
        }
    }

    /// The contexts at one place of all tiles.
    #[inline(always)]
    fn contexts_at(&self, squares: &Squares, y: usize, x: usize) -> Lanes<u16> {
        let back = |up: usize, left: usize| match (y.checked_sub(up), x.checked_sub(left)) {
            (Some(y), Some(x)) => &squares[y][x],
            _ => &[0; LANES],
        };
        let mut contexts = [0; LANES];
        if y > 0 && x > 0 {
            let left = back(0, 1);
            let above = back(1, 0);
            let corner = back(1, 1);
            for lane in 0..LANES {
                contexts[lane] = self.contexts.inside(left[lane], above[lane], corner[lane]);
            }
        } else {
            let last = if y == 0 { back(0, 1) } else { back(1, 0) };
            let second_last = if y == 0 { back(0, 2) } else { back(2, 0) };
            for lane in 0..LANES {
                contexts[lane] = self.contexts.along_edge([last[lane], second_last[lane]]);
            }
        }
        contexts
    }

    /// The share that each of the `states` is in. It stays outside the kernel, where the compiler
    /// would use instructions that gather, which are slower than plain loads.
    #[inline(never)]
    fn look_up(&self, contexts: &Lanes<u16>, states: &Lanes<u32>) -> Lanes<Packed> {
        let guides = &self.guides[..];
        let shares = &self.shares[..];
        let mut found = [0; LANES];
        for lane in 0..LANES {
            let guide = &guides[usize::from(contexts[lane])];
            let point = states[lane] % SCALE;
            let rough = u8x16::splat((point >> FINE_BITS) as u8);
            let reaching = guide.last_points.min(rough).simd_eq(rough).to_bitmask();
            let mut place = (guide.first + reaching.trailing_zeros()) as usize;
            while last_point(shares[place]) < point {
                cold_path();
                place += 1;
            }
            found[lane] = shares[place];
        }
        found
    }
}

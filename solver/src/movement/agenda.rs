//! Finds the slots with the next score, without reading the whole table for each.

use crate::simd::{Chunk, Simd, for_each_bit};
use merels_tables::Grid;

/// The slots of a span, which share one entry of an agenda. Every sheet is a multiple of this.
const SPAN: usize = 256;
/// A span is prefetched so many spans before it is read.
const LOOK_AHEAD: usize = 8;

/// For the wins or the losses of a table: when each span of slots must next be looked at.
pub struct Agenda {
    /// Turns a score into its turn, which counts up from the fastest win, or from the fastest loss.
    flip: u8,
    /// For each span: the earliest turn still to come that any of its slots may have.
    turns: Vec<u8>,
}

/// The part of an [`Agenda`] for some sheets.
pub struct Page<'a> {
    flip: u8,
    turns: &'a mut [u8],
}

impl Agenda {
    fn new(grid: &Grid, flip: u8) -> Self {
        Self {
            flip,
            turns: vec![0; grid.bytes().len() / SPAN],
        }
    }

    pub fn of_wins(grid: &Grid) -> Self {
        Self::new(grid, 0)
    }

    pub fn of_losses(grid: &Grid) -> Self {
        Self::new(grid, u8::MAX)
    }

    /// Whether any slot may have `score` already.
    pub fn is_due(&self, score: u8) -> bool {
        self.turns
            .chunks(4096)
            .any(|turns| turns.iter().copied().fold(u8::MAX, u8::min) <= score ^ self.flip)
    }

    /// Notes that `slot` may have any score.
    pub fn touch(&mut self, slot: usize) {
        self.turns[slot / SPAN] = 0;
    }

    /// Cuts the agenda into pages, one for each count of `slots`.
    pub fn pages(&mut self, slots: impl Iterator<Item = usize>) -> Vec<Page<'_>> {
        let flip = self.flip;
        let mut turns = &mut self.turns[..];
        slots
            .map_while(|slots| {
                Some(Page {
                    flip,
                    turns: turns.split_off_mut(..slots / SPAN)?,
                })
            })
            .collect()
    }
}

impl Page<'_> {
    /// Notes that any slot may have been given the score whose turn it is.
    pub fn touch(&mut self) {
        self.turns.fill(0);
    }

    /// Adds the `slots` with `score` to `found`. Scores must be asked for in turn.
    #[inline(always)]
    pub fn take<S: Simd>(&mut self, simd: S, slots: &[u8], score: u8, found: &mut Vec<u32>) {
        let turn = score ^ self.flip;
        let spans: &[[Chunk; SPAN / 32]] = bytemuck::cast_slice(slots);
        let due = due(simd, self.turns, turn);
        let ask_for = |&span: &usize| {
            spans[span]
                .iter()
                .step_by(2)
                .for_each(|line| simd.prefetch(line))
        };
        due.iter().take(LOOK_AHEAD).for_each(ask_for);
        for (nth, &span) in due.iter().enumerate() {
            if let Some(ahead) = due.get(nth + LOOK_AHEAD) {
                ask_for(ahead);
            }
            let (hits, next_turn) = scan(simd, &spans[span], self.flip, turn);
            self.turns[span] = next_turn;
            for (first, hits) in (span * SPAN..).step_by(64).zip(hits) {
                for_each_bit(
                    hits,
                    #[inline(always)]
                    |bit| found.push((first + bit) as u32),
                );
            }
        }
    }
}

/// The spans whose turn has come.
#[inline(always)]
fn due<S: Simd>(simd: S, turns: &[u8], turn: u8) -> Vec<usize> {
    let mut due = Vec::new();
    let (chunks, rest) = turns.as_chunks();
    for (first, chunk) in (0..).step_by(32).zip(chunks) {
        let is_due = simd.at_most(simd.load(chunk), simd.splat(turn));
        for_each_bit(simd.pack(is_due).into(), |bit| due.push(first + bit));
    }
    due.extend((turns.len() - rest.len()..turns.len()).filter(|&span| turns[span] <= turn));
    due
}

/// A bit for each slot of `span` whose turn it is, and the next turn that any has.
#[inline(always)]
fn scan<S: Simd>(simd: S, span: &[Chunk; SPAN / 32], flip: u8, turn: u8) -> ([u64; SPAN / 64], u8) {
    let mut wait = simd.splat(u8::MAX);
    let mut hits = [0u32; SPAN / 32];
    for (chunk, hits) in span.iter().zip(&mut hits) {
        let turns = simd.xor(simd.load(chunk), simd.splat(flip));
        // Turns that have passed wrap around, to waits longer than any real one.
        wait = simd.min(wait, simd.sub(turns, simd.splat(turn + 1)));
        *hits = simd.pack(simd.eq(turns, simd.splat(turn)));
    }
    let hits = std::array::from_fn(|n| u64::from(hits[2 * n]) | u64::from(hits[2 * n + 1]) << 32);
    let least_wait = simd.store(wait).into_iter().fold(u8::MAX, u8::min);
    (hits, least_wait.saturating_add(turn + 1))
}

//! Finds the slots with the next score, without reading the whole table for each.

use crate::simd::{Chunk, Simd};
use merels_tables::{Grid, Men};
use rayon::prelude::*;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// The slots that share an entry. Every sheet is a multiple of this.
const SPAN: usize = 256;
/// The spans that a thread takes at a time.
const REGION: usize = 2048;
/// A span is asked for so many spans before it is read.
const LOOK_AHEAD: usize = 6;

/// The positions with one score, in lists that threads can share out. `None` if they are too many to list.
pub type Frontier = Option<Vec<Vec<Men>>>;

/// How many positions these lists hold.
pub fn count(lists: &[Vec<Men>]) -> usize {
    lists.iter().map(Vec::len).sum()
}

/// For the wins or the losses of a table: when each span of slots must next be looked at.
pub struct Agenda {
    /// Turns a score into its turn, which counts up from the fastest win, or from the fastest loss.
    flip: u8,
    /// No slot of a span has its turn earlier than this.
    turns: Vec<u8>,
}

impl Agenda {
    fn new(grid: &Grid, flip: u8) -> Self {
        Self { flip, turns: vec![0; grid.bytes().len() / SPAN] }
    }

    pub fn of_wins(grid: &Grid) -> Self {
        Self::new(grid, 0)
    }

    pub fn of_losses(grid: &Grid) -> Self {
        Self::new(grid, u8::MAX)
    }

    /// Notes that any slot may have been given the score whose turn it is.
    pub fn touch_all(&mut self) {
        self.turns.fill(0);
    }

    /// The positions of `grid` with `score`, unless there are more than `limit`. Scores must be asked for in turn.
    pub fn take<S: Simd>(&mut self, simd: S, grid: &Grid, score: u8, limit: usize) -> Frontier {
        let (flip, turn, count) = (self.flip, score ^ self.flip, AtomicUsize::new(0));
        let spans: &[[Chunk; SPAN / 32]] = bytemuck::cast_slice(grid.bytes());
        let region = |(region, (turns, spans)): (usize, (&mut [u8], &[[Chunk; SPAN / 32]]))| {
            let (mut slots, mut found) = (Vec::new(), Vec::new());
            simd.run(
                #[inline(always)]
                || {
                    let due = due(simd, turns, turn);
                    for (nth, &span) in due.iter().enumerate() {
                        if let Some(&later) = due.get(nth + LOOK_AHEAD) {
                            spans[later].iter().step_by(2).for_each(|line| simd.prefetch(line));
                        }
                        turns[span] =
                            scan(simd, &spans[span], [flip, turn], (region * REGION + span) * SPAN, &mut slots);
                    }
                    grid.index().for_each_in(slots, |men| found.push(men));
                },
            );
            (count.fetch_add(found.len(), Relaxed) + found.len() <= limit).then_some(found)
        };
        let regions = self.turns.par_chunks_mut(REGION).zip(spans.par_chunks(REGION)).enumerate();
        regions.map(region).filter(|found| found.as_ref().is_none_or(|found| !found.is_empty())).collect()
    }
}

/// The spans whose turn has come.
#[inline(always)]
fn due<S: Simd>(simd: S, turns: &[u8], turn: u8) -> Vec<usize> {
    let (mut due, (chunks, rest)) = (Vec::new(), turns.as_chunks());
    for (first, chunk) in (0..).step_by(32).zip(chunks) {
        push_bits(simd.pack(simd.at_most(simd.load(chunk), simd.splat(turn))).into(), first, &mut due);
    }
    due.extend((turns.len() - rest.len()..turns.len()).filter(|&span| turns[span] <= turn));
    due
}

#[inline(always)]
fn push_bits(mut bits: u64, first: usize, list: &mut Vec<usize>) {
    while bits != 0 {
        list.push(first + bits.trailing_zeros() as usize);
        bits &= bits - 1;
    }
}

/// Lists the slots of `span` whose turn it is, and gives the next turn that any has.
#[inline(always)]
fn scan<S: Simd>(
    simd: S,
    span: &[Chunk; SPAN / 32],
    [flip, turn]: [u8; 2],
    first: usize,
    slots: &mut Vec<usize>,
) -> u8 {
    let (mut wait, mut hits) = (simd.splat(u8::MAX), [0u32; SPAN / 32]);
    for (chunk, hits) in span.iter().zip(&mut hits) {
        let turns = simd.xor(simd.load(chunk), simd.splat(flip));
        // Turns that have passed wrap around, to waits longer than any real one.
        wait = simd.min(wait, simd.sub(turns, simd.splat(turn + 1)));
        *hits = simd.pack(simd.eq(turns, simd.splat(turn)));
    }
    let hits: [u64; SPAN / 64] = bytemuck::cast(hits);
    if hits != [0; SPAN / 64] {
        for (first, hits) in (first..).step_by(64).zip(hits) {
            push_bits(hits, first, slots);
        }
    }
    simd.store(wait).into_iter().fold(u8::MAX, u8::min).saturating_add(turn + 1)
}

//! Finds the slots with the next score, without reading the whole table for each.

use crate::simd::{Chunk, Simd};
use merels_tables::Grid;
use rayon::prelude::*;
use std::sync::atomic::{AtomicU8, AtomicUsize, Ordering::Relaxed};

/// The slots that share an entry. Every sheet is a multiple of this.
const SPAN: usize = 256;
/// The spans that a thread takes at a time.
const REGION: usize = 2048;

/// The slots with one score, in increasing order and in lists that threads can share out.
pub struct Frontier(
    /// `None` if there were too many to be worth listing.
    Option<Vec<Vec<u32>>>,
);

impl Default for Frontier {
    fn default() -> Self {
        Self(Some(Vec::new()))
    }
}

impl Frontier {
    /// The lists, if they hold no more than `limit` slots.
    pub fn at_most(&self, limit: usize) -> Option<&[Vec<u32>]> {
        self.0.as_deref().filter(|lists| lists.iter().map(Vec::len).sum::<usize>() <= limit)
    }

    pub fn is_empty(&self) -> bool {
        self.at_most(0).is_some()
    }
}

/// For the wins or the losses of a table: when each span of slots must next be looked at.
pub struct Agenda {
    /// Turns a score into its turn, which counts up from the fastest win, or from the fastest loss.
    flip: u8,
    /// No slot of a span has its turn earlier than this.
    turns: Vec<AtomicU8>,
}

impl Agenda {
    fn new(grid: &Grid, flip: u8) -> Self {
        Self { flip, turns: (0..grid.bytes().len() / SPAN).map(|_| AtomicU8::new(0)).collect() }
    }

    pub fn of_wins(grid: &Grid) -> Self {
        Self::new(grid, 0)
    }

    pub fn of_losses(grid: &Grid) -> Self {
        Self::new(grid, u8::MAX)
    }

    /// Notes that `slot` has been given the score whose turn it is.
    #[inline]
    pub fn touch(&self, slot: usize) {
        self.turns[slot / SPAN].store(0, Relaxed);
    }

    /// Notes that any slot may have been.
    pub fn touch_all(&mut self) {
        self.turns.iter_mut().for_each(|turn| *turn.get_mut() = 0);
    }

    /// The slots of `grid` with `score`, unless there are more than `limit`. Scores must be asked for in turn.
    pub fn take<S: Simd>(&mut self, simd: S, grid: &Grid, score: u8, limit: usize) -> Frontier {
        let (flip, turn, count) = (self.flip, score ^ self.flip, AtomicUsize::new(0));
        let spans: &[[Chunk; SPAN / 32]] = bytemuck::cast_slice(grid.bytes());
        let region = |(region, (turns, spans)): (usize, (&mut [AtomicU8], &[[Chunk; SPAN / 32]]))| {
            let mut slots = Vec::new();
            simd.run(
                #[inline(always)]
                || {
                    // Listing first keeps the branch out of the loop that waits for memory.
                    let (mut due, mut len) = ([0u16; REGION], 0);
                    if turns.iter_mut().fold(u8::MAX, |first, next| first.min(*next.get_mut())) <= turn {
                        for (span, next) in turns.iter_mut().enumerate() {
                            due[len % REGION] = span as u16;
                            len += usize::from(*next.get_mut() <= turn);
                        }
                    }
                    for span in due[..len].iter().map(|&span| usize::from(span)) {
                        let first = (region * REGION + span) * SPAN;
                        *turns[span].get_mut() = scan(simd, &spans[span], [flip, turn], first as u32, &mut slots);
                    }
                },
            );
            (count.fetch_add(slots.len(), Relaxed) + slots.len() <= limit).then_some(slots)
        };
        let regions = self.turns.par_chunks_mut(REGION).zip(spans.par_chunks(REGION)).enumerate();
        Frontier(regions.map(region).filter(|slots| slots.as_ref().is_none_or(|slots| !slots.is_empty())).collect())
    }
}

/// Lists the slots of `span` whose turn it is, and gives the next turn that any has.
#[inline(always)]
fn scan<S: Simd>(simd: S, span: &[Chunk; SPAN / 32], [flip, turn]: [u8; 2], first: u32, slots: &mut Vec<u32>) -> u8 {
    let (mut wait, mut hits) = (simd.splat(u8::MAX), [0u32; SPAN / 32]);
    for (chunk, hits) in span.iter().zip(&mut hits) {
        let turns = simd.xor(simd.load(chunk), simd.splat(flip));
        // Turns that have passed wrap around, to waits longer than any real one.
        wait = simd.min(wait, simd.sub(turns, simd.splat(turn + 1)));
        *hits = simd.pack(simd.eq(turns, simd.splat(turn)));
    }
    let hits: [u64; SPAN / 64] = bytemuck::cast(hits);
    if hits != [0; SPAN / 64] {
        for (first, mut hits) in (first..).step_by(64).zip(hits) {
            while hits != 0 {
                slots.push(first + hits.trailing_zeros());
                hits &= hits - 1;
            }
        }
    }
    simd.store(wait).into_iter().fold(u8::MAX, u8::min).saturating_add(turn + 1)
}

//! Finds the slots with the next score, without reading the whole table for each.

use super::routes::Batch;
use merels_tables::simd::{Chunk, Simd, for_each_bit};

/// The patches of a span, which share one entry of an agenda. The last span of a batch may have
/// fewer.
const SPAN: usize = 4;
/// A span is prefetched so many spans before it is read.
const LOOK_AHEAD: usize = 16;

/// For the wins or the losses of a table: when each span of slots must next be looked at.
pub struct Agenda {
    /// One for each batch.
    pub pages: Vec<Page>,
}

/// The part of an [`Agenda`] for one batch.
pub struct Page {
    /// The first slot of the batch.
    start: usize,
    /// Turns a score into its turn, which counts up from the fastest win, or from the fastest loss.
    flip: u8,
    /// For each span: the earliest turn still to come that any of its slots may have.
    turns: Vec<u8>,
    /// The least of those.
    next_turn: u8,
}

impl Agenda {
    fn new(batches: &[Batch], flip: u8) -> Self {
        let mut end = 0;
        let page = |batch: &Batch| {
            let start = end;
            end += batch.slots();
            Page {
                start,
                flip,
                turns: vec![0; batch.slots().div_ceil(64 * SPAN)],
                next_turn: 0,
            }
        };
        Self {
            pages: batches.iter().map(page).collect(),
        }
    }

    pub fn of_wins(batches: &[Batch]) -> Self {
        Self::new(batches, 0)
    }

    pub fn of_losses(batches: &[Batch]) -> Self {
        Self::new(batches, u8::MAX)
    }

    /// Whether any slot may have `score` already.
    pub fn is_due(&self, score: u8) -> bool {
        self.pages
            .iter()
            .any(|page| page.next_turn <= score ^ page.flip)
    }

    /// Notes that `slot` may have any score.
    pub fn touch(&mut self, slot: usize) {
        let nth = self.pages.partition_point(|page| page.start <= slot) - 1;
        let page = &mut self.pages[nth];
        page.turns[(slot - page.start) / (64 * SPAN)] = 0;
        page.next_turn = 0;
    }
}

impl Page {
    /// Notes that any slot may have been given the score whose turn it is.
    pub fn touch(&mut self) {
        self.turns.fill(0);
        self.next_turn = 0;
    }

    /// Adds the `slots` with `score` to `found`. Scores must be asked for in turn.
    #[inline(always)]
    pub fn take<S: Simd>(&mut self, simd: S, slots: &[u8], score: u8, found: &mut Vec<u32>) {
        let turn = score ^ self.flip;
        if self.next_turn > turn {
            return;
        }
        let patches: &[Chunk] = slots.as_chunks().0;
        let due = due(simd, &self.turns, turn);
        let ask_for = |&span: &usize| {
            (0..SPAN)
                .for_each(|nth| simd.prefetch(patches.as_ptr().wrapping_add(SPAN * span + nth)))
        };
        due.iter().take(LOOK_AHEAD).for_each(ask_for);
        // The slots are listed afterwards, since a branch on each patch would hold up the next
        // loads.
        let mut hits = vec![(0, 0); SPAN * due.len()];
        let mut len = 0;
        for (nth, &span) in due.iter().enumerate() {
            if let Some(ahead) = due.get(nth + LOOK_AHEAD) {
                ask_for(ahead);
            }
            let mut wait = simd.splat(u8::MAX);
            for number in SPAN * span..SPAN * (span + 1) {
                let Some(patch) = patches.get(number) else {
                    break;
                };
                let turns = simd.xor(simd.load(patch), simd.splat(self.flip));
                // Turns that have passed wrap around, to waits longer than any real one.
                wait = simd.min(wait, simd.sub(turns, simd.splat(turn + 1)));
                let slots = simd.pack(simd.eq(turns, simd.splat(turn)));
                hits[len] = (number, slots);
                len += usize::from(slots != 0);
            }
            let least_wait = simd.store(wait).into_iter().fold(u8::MAX, u8::min);
            self.turns[span] = least_wait.saturating_add(turn + 1);
        }
        for &(number, slots) in &hits[..len] {
            for_each_bit(slots, |bit| found.push((64 * number + bit) as u32));
        }
        self.next_turn = self.turns.iter().copied().fold(u8::MAX, u8::min);
    }
}

/// The spans whose turn has come.
#[inline(always)]
fn due<S: Simd>(simd: S, turns: &[u8], turn: u8) -> Vec<usize> {
    let mut due = Vec::new();
    let (chunks, rest) = turns.as_chunks();
    for (first, chunk) in (0..).step_by(64).zip(chunks) {
        let is_due = simd.at_most(simd.load(chunk), simd.splat(turn));
        for_each_bit(simd.pack(is_due), |bit| due.push(first + bit));
    }
    due.extend((turns.len() - rest.len()..turns.len()).filter(|&span| turns[span] <= turn));
    due
}

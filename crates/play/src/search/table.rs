//! The transposition table: what a search has learnt of the positions that it has met.

use crate::evaluation::Eval;
use merels_rules::Position;
use std::cmp::Ordering;

/// All that tells two positions of one game apart, but for the clock. It is never 0.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Key(u64);

impl Key {
    #[inline]
    pub fn of(position: &Position) -> Self {
        Self(position.key())
    }
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub key: Key,
    pub worth: Eval,
    /// How the true worth compares with `worth`: at most, equal, or at least.
    pub bound: Ordering,
    /// The plies that were searched.
    pub depth: u8,
    /// The best move's place in [`Position::moves`].
    pub best: u16,
}

pub struct Transpositions {
    entries: Vec<Entry>,
    bits: u32,
}

impl Transpositions {
    /// A table for a search of about `nodes` positions, in at most 16 MiB.
    pub fn new(nodes: u64) -> Self {
        let bits = (nodes / 4).clamp(1 << 10, 1 << 20).ilog2();
        let unused = Entry {
            key: Key::default(),
            worth: 0,
            bound: Ordering::Equal,
            depth: 0,
            best: 0,
        };
        Self {
            entries: vec![unused; 1 << bits],
            bits,
        }
    }

    #[inline]
    fn slot(&self, key: Key) -> usize {
        (key.0.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - self.bits)) as usize
    }

    #[inline]
    pub fn get(&self, key: Key) -> Option<Entry> {
        let entry = self.entries[self.slot(key)];
        (entry.key == key).then_some(entry)
    }

    #[inline]
    pub fn put(&mut self, entry: Entry) {
        let slot = self.slot(entry.key);
        self.entries[slot] = entry;
    }
}

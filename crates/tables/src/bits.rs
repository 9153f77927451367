//! A flag for each slot of a grid: bit `n` stands for slot `n`.

use crate::pool::Buffer;
use crate::simd::{Chunk, Cpu, Simd, for_each_bit};
use crate::{cores, kernel};
use std::{ops::RangeInclusive, slice::ChunksMut};

/// The chunks of scores that a thread flags at a time. They fit the second cache.
const RUN: usize = 1 << 12;

/// The flags of one grid.
pub struct Bits(Buffer);

impl Bits {
    /// The spare bytes after the last flag, so that a whole vector can be loaded from any row.
    const SLACK: usize = 64;

    /// The length of the buffer for so many `slots`.
    pub fn buffer_len(slots: usize) -> usize {
        slots / 8 + Self::SLACK
    }

    /// The flags that `buffer` happens to hold.
    pub fn new(buffer: Buffer) -> Self {
        Self(buffer)
    }

    /// Its bytes, and some spare ones after them.
    pub fn with_slack(&self) -> &[u8] {
        &self.0
    }

    /// Its bytes.
    pub fn bytes(&self) -> &[u8] {
        &self.0[..self.0.len() - Self::SLACK]
    }

    /// Its bytes, for writing.
    pub fn bytes_mut(&mut self) -> &mut [u8] {
        let len = self.0.len() - Self::SLACK;
        &mut self.0[..len]
    }

    /// Flags in each of `both` the slots that hold one of the scores in its range, and no others.
    /// That reads the scores only once.
    pub fn flag_both(cpu: Cpu, scores: &[u8], both: [(&mut Self, RangeInclusive<u8>); 2]) {
        let [(first, in_first), (second, in_second)] = both;
        let scores = scores.as_chunks().0.chunks(RUN);
        let runs = first.runs().zip(second.runs()).zip(scores);
        cores::for_each(runs, |((first, second), scores)| {
            flag_run(cpu, scores, in_first.clone(), first);
            flag_run(cpu, scores, in_second.clone(), second);
        });
    }

    fn runs(&mut self) -> ChunksMut<'_, [u8; 8]> {
        self.bytes_mut().as_chunks_mut().0.chunks_mut(RUN)
    }

    /// Flags the slots that hold one of the scores in `range`, and no others.
    pub fn flag(&mut self, cpu: Cpu, scores: &[u8], range: RangeInclusive<u8>) {
        let scores = scores.as_chunks().0.chunks(RUN);
        cores::for_each(self.runs().zip(scores), |(words, scores)| {
            flag_run(cpu, scores, range.clone(), words);
        });
    }
}

fn flag_run(cpu: Cpu, scores: &[Chunk], range: RangeInclusive<u8>, words: &mut [[u8; 8]]) {
    kernel!(cpu, |simd| {
        let range = range.clone();
        for (word, scores) in words.iter_mut().zip(scores) {
            simd.read_on(scores);
            *word = simd
                .pack(simd.within(simd.load(scores), &range))
                .to_le_bytes();
        }
    });
}

/// The flags of a patch in which these `rows` are flagged, and no others.
#[inline(always)]
pub const fn spread(rows: u8) -> u64 {
    const TABLE: &[u64; 256] = &{
        let mut table = [0; 256];
        let mut rows = 1;
        while rows < 256 {
            table[rows] = table[rows / 2] << 8 | (0xFF * (rows as u64 & 1));
            rows += 1;
        }
        table
    };
    TABLE[rows as usize]
}

/// Whether `slot` is flagged among `flags`.
#[inline(always)]
pub fn is_set(flags: &[u8], slot: usize) -> bool {
    flags[slot / 8] >> (slot % 8) & 1 == 1
}

/// Flags `slot`.
#[inline(always)]
pub fn set(flags: &mut [u8], slot: usize) {
    flags[slot / 8] |= 1 << (slot % 8);
}

/// Takes the flag off `slot`.
#[inline(always)]
pub fn clear(flags: &mut [u8], slot: usize) {
    flags[slot / 8] &= !(1 << (slot % 8));
}

/// Calls `visit` with each flagged slot, in order. `flags` are a multiple of eight bytes, as those
/// of any sheet are.
#[inline(always)]
pub fn for_each_set(flags: &[u8], mut visit: impl FnMut(usize)) {
    for (nth, &word) in flags.as_chunks().0.iter().enumerate() {
        for_each_bit(u64::from_le_bytes(word), |bit| visit(64 * nth + bit));
    }
}

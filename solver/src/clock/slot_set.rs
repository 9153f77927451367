//! A set of a grid's slots, which takes little memory if they are few.

use crate::code;
use merels_tables::simd::{Cpu, Simd, for_each_bit};
use merels_tables::{Grid, cores, kernel};
use std::ops::RangeInclusive;

/// The number of a word, and a bit for each of its 64 slots.
pub type Word = (u32, u64);

/// The words that a thread takes at a time.
const RUN: usize = 1 << 13;

/// Only the words that have any slot are kept.
#[derive(Default)]
pub struct SlotSet {
    /// For each 64 words: which of them are kept, and how many are kept before them.
    groups: Vec<(u64, u32)>,
    kept: Vec<u64>,
}

impl SlotSet {
    /// The slots of these `words`, which may come in any order and more than once.
    pub fn of_words(mut words: Vec<Word>) -> Self {
        words.retain(|&(_, slots)| slots != 0);
        words.sort_by_key(|&(number, _)| number);
        let mut set = Self::default();
        for same in words.chunk_by(|a, b| a.0 == b.0) {
            let number = same[0].0 as usize;
            set.groups
                .resize(number / 64 + 1, (0, set.kept.len() as u32));
            set.groups[number / 64].0 |= 1 << (number % 64);
            set.kept
                .push(same.iter().fold(0, |all, &(_, slots)| all | slots));
        }
        set
    }

    /// The slots that are flagged.
    pub fn of_flags(flags: &[u8]) -> Self {
        let words = flags
            .as_chunks()
            .0
            .iter()
            .map(|&word| u64::from_le_bytes(word));
        Self::of_words((0..).zip(words).filter(|&(_, slots)| slots != 0).collect())
    }

    /// The slots of `grid` that hold one of these `scores`, but for draws.
    pub fn of_scores(cpu: Cpu, grid: &Grid, scores: RangeInclusive<u8>) -> Self {
        let runs = grid.bytes().chunks(64 * RUN);
        let parts = cores::map(runs, |bytes| {
            kernel!(cpu, |simd| Self::of_run(simd, bytes, scores.clone()))
        });
        let mut set = Self::default();
        set.kept
            .reserve_exact(parts.iter().map(|part| part.kept.len()).sum());
        for part in parts {
            let before = set.kept.len() as u32;
            set.groups.extend(
                part.groups
                    .iter()
                    .map(|&(present, own)| (present, before + own)),
            );
            set.kept.extend(part.kept);
        }
        set
    }

    /// As [`SlotSet::of_scores`], for some `bytes` of a grid.
    #[inline(always)]
    fn of_run<S: Simd>(simd: S, bytes: &[u8], scores: RangeInclusive<u8>) -> Self {
        let mut set = Self::default();
        for patches in bytes.as_chunks().0.chunks(64) {
            let mut words = [0; 64];
            let mut len = 0;
            let mut present = 0;
            // A branch on each word would often be guessed wrong.
            for (nth, patch) in patches.iter().enumerate() {
                simd.read_on(patch);
                let slots = simd.pack(code::among(simd, simd.load(patch), &scores));
                words[len] = slots;
                len += usize::from(slots != 0);
                present |= u64::from(slots != 0) << nth;
            }
            set.groups.push((present, set.kept.len() as u32));
            set.kept.extend(&words[..len]);
        }
        set
    }

    pub fn is_empty(&self) -> bool {
        self.kept.is_empty()
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.groups[..]) + size_of_val(&self.kept[..])
    }

    #[inline]
    pub fn contains(&self, slot: usize) -> bool {
        let number = slot / 64;
        let Some(&(present, before)) = self.groups.get(number / 64) else {
            return false;
        };
        let own = 1 << (number % 64);
        let place = || before + (present & (own - 1)).count_ones();
        present & own != 0 && self.kept[place() as usize] >> (slot % 64) & 1 == 1
    }

    /// Its words, in order.
    pub fn words(&self) -> Vec<Word> {
        let mut words = Vec::with_capacity(self.kept.len());
        for (nth, &(present, _)) in self.groups.iter().enumerate() {
            for_each_bit(present, |bit| {
                words.push(((64 * nth + bit) as u32, self.kept[words.len()]))
            });
        }
        words
    }

    pub fn for_each(&self, mut visit: impl FnMut(usize)) {
        for (number, slots) in self.words() {
            for_each_bit(slots, |bit| visit(64 * number as usize + bit));
        }
    }

    /// Those of its slots that are `wanted`, which is asked on all threads.
    pub fn filter(&self, wanted: &(dyn Fn(usize) -> bool + Sync)) -> Self {
        let mut words = self.words();
        cores::for_each(words.chunks_mut(256), |words| {
            for (number, slots) in words {
                for_each_bit(*slots, |bit| {
                    *slots ^= u64::from(!wanted(64 * *number as usize + bit)) << bit
                });
            }
        });
        Self::of_words(words)
    }

    pub fn union(&self, other: &Self) -> Self {
        Self::of_words([self.words(), other.words()].concat())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    #[test]
    fn it_holds_what_a_plain_set_holds() {
        let mut random = fastrand::Rng::with_seed(6);
        let slots: Vec<usize> = (0..3000).map(|_| random.usize(..500).pow(2)).collect();
        let word = |&slot: &usize| (slot as u32 / 64, 1 << (slot % 64));
        let set = SlotSet::of_words(slots.iter().map(word).collect()).filter(&|slot| slot % 3 != 0);
        let plain: BTreeSet<usize> = slots.into_iter().filter(|slot| slot % 3 != 0).collect();
        assert!((0..300_000).all(|slot| set.contains(slot) == plain.contains(&slot)));
        let mut listed = Vec::new();
        set.for_each(|slot| listed.push(slot));
        assert!(plain.into_iter().eq(listed));
    }
}

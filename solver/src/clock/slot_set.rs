//! A set of a grid's slots, which takes little memory if they are few.

use crate::code;
use merels_tables::simd::{Cpu, Simd, for_each_bit};
use merels_tables::{Grid, cores, kernel};
use std::num::NonZeroU64;
use std::ops::{Range, RangeInclusive};

/// The number of a word, and a bit for each of its 64 slots.
pub type Word = (u32, u64);

/// The words that a thread takes at a time.
const RUN: usize = 1 << 13;
/// The groups that it takes at a time where each slot is much work.
const GROUPS_IN_RUN: usize = 16;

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
        words.sort_by_key(|&(number, _)| number);
        let united = |same: &[Word]| {
            let slots = same.iter().fold(0, |all, &(_, slots)| all | slots);
            (same[0].0, slots)
        };
        Self::of_rising(words.chunk_by(|a, b| a.0 == b.0).map(united))
    }

    /// The slots of these `words`, whose numbers rise.
    pub fn of_rising(words: impl Iterator<Item = Word>) -> Self {
        let mut set = Self::default();
        for (number, slots) in words.filter(|&(_, slots)| slots != 0) {
            let group = number as usize / 64;
            set.groups.resize(group + 1, (0, set.kept.len() as u32));
            set.groups[group].0 |= 1 << (number % 64);
            set.kept.push(slots);
        }
        set.kept.shrink_to_fit();
        set
    }

    /// The slots that are flagged.
    pub fn of_flags(flags: &[u8]) -> Self {
        let (words, _) = flags.as_chunks();
        Self::of_rising((0..).zip(words.iter().map(|&word| u64::from_le_bytes(word))))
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

    /// Its slots in the word of this `number`.
    #[inline]
    fn word(&self, number: usize) -> u64 {
        let Some(&(present, before)) = self.groups.get(number / 64) else {
            return 0;
        };
        let own = 1 << (number % 64);
        if present & own == 0 {
            return 0;
        }
        self.kept[(before + (present & (own - 1)).count_ones()) as usize]
    }

    #[inline]
    pub fn contains(&self, slot: usize) -> bool {
        self.word(slot / 64) >> (slot % 64) & 1 == 1
    }

    /// The numbers of its words in these `groups`, in order.
    fn numbers_in(&self, groups: Range<usize>) -> impl Iterator<Item = u32> {
        groups.flat_map(|group| numbers(group, self.groups[group].0))
    }

    /// Its words in these `groups`, in order.
    fn words_in(&self, groups: Range<usize>) -> impl Iterator<Item = Word> {
        let first = self.groups.get(groups.start).map_or(0, |group| group.1);
        let kept = self.kept[first as usize..].iter().copied();
        self.numbers_in(groups).zip(kept)
    }

    /// Its words, in order.
    pub fn words(&self) -> impl Iterator<Item = Word> {
        self.words_in(0..self.groups.len())
    }

    /// Its groups, in runs that a thread takes at a time.
    fn runs(&self) -> impl Iterator<Item = Range<usize>> {
        let len = self.groups.len();
        let starts = (0..len).step_by(GROUPS_IN_RUN);
        starts.map(move |start| start..len.min(start + GROUPS_IN_RUN))
    }

    pub fn for_each(&self, mut visit: impl FnMut(usize)) {
        for (number, slots) in self.words() {
            for_each_bit(slots, |bit| visit(64 * number as usize + bit));
        }
    }

    /// As [`SlotSet::for_each`], on all threads.
    pub fn for_each_on_cores(&self, visit: impl Fn(usize) + Sync) {
        cores::for_each(self.runs(), |run| {
            for (number, slots) in self.words_in(run) {
                for_each_bit(slots, |bit| visit(64 * number as usize + bit));
            }
        });
    }

    /// Those of its slots that are `wanted`, which is asked on all threads.
    pub fn filter(&self, wanted: &(dyn Fn(usize) -> bool + Sync)) -> Self {
        let filtered = |(number, mut slots): Word| {
            for_each_bit(slots, |bit| {
                slots ^= u64::from(!wanted(64 * number as usize + bit)) << bit
            });
            slots
        };
        let parts = cores::map(self.runs(), |run| {
            Vec::from_iter(self.words_in(run).map(filtered))
        });
        let numbers = self.numbers_in(0..self.groups.len());
        Self::of_rising(numbers.zip(parts.into_iter().flatten()))
    }

    pub fn union(&self, other: &Self) -> Self {
        let present = |set: &Self, group| set.groups.get(group).map_or(0, |&(words, _)| words);
        let groups = 0..self.groups.len().max(other.groups.len());
        let in_either =
            groups.flat_map(|group| numbers(group, present(self, group) | present(other, group)));
        let united = |number| self.word(number as usize) | other.word(number as usize);
        Self::of_rising(in_either.map(|number| (number, united(number))))
    }
}

/// The numbers of the words that are `present` in a `group`, in order.
fn numbers(group: usize, mut present: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = NonZeroU64::new(present)?.trailing_zeros();
        present &= present - 1;
        Some(64 * group as u32 + bit)
    })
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
        let [one, other] = [&slots[..2000], &slots[1500..]]
            .map(|slots| SlotSet::of_words(slots.iter().map(word).collect()));
        let set = one.union(&other).filter(&|slot| slot % 3 != 0);
        let plain: BTreeSet<usize> = slots.into_iter().filter(|slot| slot % 3 != 0).collect();
        assert!((0..300_000).all(|slot| set.contains(slot) == plain.contains(&slot)));
        let mut listed = Vec::new();
        set.for_each(|slot| listed.push(slot));
        assert!(plain.into_iter().eq(listed));
    }
}

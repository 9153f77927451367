//! What a search has found out about positions: a lower and an upper bound on a number for each.

use crate::rank::{self, Rank, WON};
use merels_rules::{Position, Rules};
use rustc_hash::FxHashMap;

/// The positions that a search remembers, in about 16 MB.
const MOST_REMEMBERED: usize = 900_000;

/// What is known of a position's rank: it is at least `least` and at most `most`.
#[derive(Clone, Copy)]
pub struct Known {
    pub least: Rank,
    pub most: Rank,
}

impl Known {
    const NOTHING: Self = Self {
        least: -WON,
        most: WON,
    };

    pub const fn exactly(worth: Rank) -> Self {
        Self {
            least: worth,
            most: worth,
        }
    }

    /// The bound that tells whether the rank is at least `target`, if there is one.
    pub fn answer(self, target: Rank) -> Option<Rank> {
        if self.least >= target {
            Some(self.least)
        } else if self.most < target {
            Some(self.most)
        } else {
            None
        }
    }
}

/// The transposition table. It starts afresh when it is full, or when the rules change.
#[derive(Default)]
pub struct Memo {
    /// By [`Position::key`], for positions of these `rules`.
    known: FxHashMap<u64, Known>,
    rules: Option<Rules>,
    /// Whether it has ever been given the rank of an unknown depth. Other ranks may follow from
    /// that one.
    pub has_stand_ins: bool,
}

impl Memo {
    #[inline]
    pub fn recall(&self, position: &Position) -> Known {
        match self.known.get(&position.key()) {
            Some(&known) if self.rules == Some(position.rules()) => known,
            _ => Known::NOTHING,
        }
    }

    #[inline]
    pub fn remember(&mut self, position: &Position, known: Known) {
        self.make_room(position.rules(), 1);
        self.has_stand_ins |= rank::is_stand_in(known.least) || rank::is_stand_in(known.most);
        self.known.insert(position.key(), known);
    }

    /// Adds what `other` knows.
    pub fn absorb(&mut self, other: Self) {
        let Some(rules) = other.rules else { return };
        self.make_room(rules, other.known.len());
        self.has_stand_ins |= other.has_stand_ins;
        self.known.reserve(other.known.len());
        for (key, theirs) in other.known {
            let ours = self.known.entry(key).or_insert(Known::NOTHING);
            ours.least = ours.least.max(theirs.least);
            ours.most = ours.most.min(theirs.most);
        }
    }

    /// Forgets everything, unless so many more `positions` fit and have the same `rules`.
    #[inline]
    fn make_room(&mut self, rules: Rules, positions: usize) {
        let rules_change = self.rules != Some(rules);
        if rules_change || self.known.len() + positions > MOST_REMEMBERED {
            self.known.clear();
            self.rules = Some(rules);
        }
    }
}

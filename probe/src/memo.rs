//! What searches have found out about positions: a lower and an upper bound on a number for each.
//!
//! Threads share a memo without a lock. Each bound is one word, which names its position and is
//! true by itself. So a race can lose a bound, but never make a false one.

use crate::rank::{self, Rank, WON};
use merels_rules::{Points, Position, Rules};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

/// Of a [`Position::key`] without a ban, and so of its [`scrambled`] form.
const KEY_BITS: u32 = 58;
/// The low bits of a key, which have a bit for each side on each point.
const MEN_BITS: u32 = 48;
/// The same men as one number in base 3.
const PACKED_MEN_BITS: u32 = 39;
/// A word has the low bits of a scrambled key. The number of its bucket has all the others.
const TAG_BITS: u32 = 48;
const BOUND_BITS: u32 = 64 - TAG_BITS;
const FEWEST_BUCKETS: usize = 1 << (KEY_BITS - TAG_BITS);
/// They hold a million positions, in 16 MB.
const MOST_BUCKETS: usize = 1 << 18;
/// A table grows once a thread has forgotten one position for so many buckets.
const BUCKETS_PER_LOSS: usize = 64;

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

    /// Adds a `bound` that a search for `target` has given.
    #[must_use]
    pub fn with(mut self, bound: Rank, target: Rank) -> Self {
        if bound >= target {
            self.least = bound;
        } else {
            self.most = bound;
        }
        self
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

/// The key of a `position` with a ban, cut down to size. It lacks the highest bit, which every key
/// without a ban has.
#[cold]
fn key_under_ban(position: &Position) -> u64 {
    let digits = |men: Points| -> u64 { men.map(|point| 3u64.pow(point.index() as u32)).sum() };
    let men = digits(position.mover().men) + 2 * digits(position.waiter().men);
    (position.key() >> MEN_BITS) << PACKED_MEN_BITS | men
}

/// Spreads the keys over the buckets. The factor is odd, so no two keys become one.
#[inline]
fn scrambled(position: &Position) -> u64 {
    let key = if position.has_ban() {
        key_under_ban(position)
    } else {
        position.key()
    };
    key.wrapping_mul(0x9E37_79B9_7F4A_7C15 >> (64 - KEY_BITS) | 1) % (1 << KEY_BITS)
}

/// A word for each bound: its tag, and how much narrower it is than [`Known::NOTHING`]. So a word
/// of zeros says nothing.
#[derive(Default)]
struct Slot([AtomicU64; 2]);

impl Slot {
    #[inline]
    fn words(&self) -> [u64; 2] {
        self.0.each_ref().map(|word| word.load(Relaxed))
    }

    #[inline]
    fn set(&self, words: [u64; 2]) {
        self.0[0].store(words[0], Relaxed);
        self.0[1].store(words[1], Relaxed);
    }
}

/// One line of the cache.
#[derive(Default)]
#[repr(align(64))]
struct Bucket([Slot; 4]);

struct Table {
    /// Those of all its positions.
    rules: OnceLock<Rules>,
    /// Shared with the larger tables, since a bound may be copied at any moment.
    has_stand_ins: Arc<AtomicBool>,
    buckets: Box<[Bucket]>,
    /// Takes this table's place when it is crowded.
    larger: OnceLock<Arc<Table>>,
}

impl Default for Table {
    fn default() -> Self {
        Self::new(FEWEST_BUCKETS)
    }
}

impl Table {
    fn new(buckets: usize) -> Self {
        Self {
            rules: OnceLock::new(),
            has_stand_ins: Arc::default(),
            buckets: (0..buckets).map(|_| Bucket::default()).collect(),
            larger: OnceLock::new(),
        }
    }

    /// The bits of a key below the number of its bucket.
    #[inline]
    fn shift(&self) -> u32 {
        KEY_BITS - self.buckets.len().trailing_zeros()
    }

    #[inline]
    fn slots(&self, key: u64) -> &[Slot; 4] {
        &self.buckets[(key >> self.shift()) as usize].0
    }

    #[inline]
    fn get(&self, key: u64) -> Known {
        let untagged = |word: u64| u16::try_from(word ^ key << BOUND_BITS).ok();
        for Slot([least, most]) in self.slots(key) {
            if let Some(raised) = untagged(least.load(Relaxed)) {
                let lowered = untagged(most.load(Relaxed)).unwrap_or(0);
                return Known {
                    least: raised as Rank - WON,
                    most: WON - lowered as Rank,
                };
            }
        }
        Known::NOTHING
    }

    /// Stores the `words` of `key`, and tells whether that took another position's slot.
    #[inline]
    fn put(&self, key: u64, words: [u64; 2]) -> bool {
        let slots = self.slots(key);
        let is_free = |slot: &&Slot| {
            let [word, _] = slot.words();
            word == 0 || (word ^ words[0]) >> BOUND_BITS == 0
        };
        let free = slots.iter().find(is_free);
        free.unwrap_or(&slots[(key >> 24) as usize % slots.len()])
            .set(words);
        free.is_none()
    }

    /// A copy with four times the room.
    fn grown(&self) -> Self {
        let larger = Self {
            rules: self.rules.clone(),
            has_stand_ins: Arc::clone(&self.has_stand_ins),
            ..Self::new(4 * self.buckets.len())
        };
        for (bucket, number) in self.buckets.iter().zip(0u64..) {
            for words in bucket.0.iter().map(Slot::words) {
                let tag = words[0] >> BOUND_BITS;
                if words != [0; 2] && words[1] >> BOUND_BITS == tag {
                    larger.put(number << self.shift() | tag, words);
                }
            }
        }
        larger
    }
}

/// The transposition table. It starts afresh when the rules change.
#[derive(Default)]
pub struct Memo {
    /// Most probers never search, so it is made on first use.
    table: Option<Arc<Table>>,
    /// The positions that this thread has pushed out of its table.
    losses: usize,
}

impl Memo {
    #[inline]
    pub fn recall(&self, position: &Position) -> Known {
        match &self.table {
            Some(table) if table.rules.get() == Some(&position.rules()) => {
                table.get(scrambled(position))
            }
            _ => Known::NOTHING,
        }
    }

    #[inline]
    pub fn remember(&mut self, position: &Position, known: Known) {
        let table = self.table_for(position.rules());
        if rank::is_stand_in(known.least) || rank::is_stand_in(known.most) {
            table.has_stand_ins.store(true, Relaxed);
        }
        let key = scrambled(position);
        let narrower = [known.least + WON, WON - known.most];
        if table.put(key, narrower.map(|by| key << BOUND_BITS | by.max(0) as u64)) {
            self.count_loss();
        }
    }

    /// Whether it has ever been given the rank of an unknown depth. Other ranks may follow from
    /// that one.
    pub fn has_stand_ins(&self) -> bool {
        self.table
            .as_ref()
            .is_some_and(|table| table.has_stand_ins.load(Relaxed))
    }

    /// The same memo, for another thread.
    pub fn share(&mut self) -> Self {
        Self {
            table: Some(Arc::clone(self.table.get_or_insert_default())),
            losses: 0,
        }
    }

    /// Moves on to the latest table that any thread has made.
    #[inline]
    pub fn catch_up(&mut self) {
        while let Some(larger) = self.table.as_ref().and_then(|table| table.larger.get()) {
            self.table = Some(Arc::clone(larger));
            self.losses = 0;
        }
    }

    #[inline]
    fn table_for(&mut self, rules: Rules) -> &Table {
        self.catch_up();
        self.table
            .take_if(|table| *table.rules.get_or_init(|| rules) != rules);
        let table = self.table.get_or_insert_default();
        table.rules.get_or_init(|| rules);
        table
    }

    #[cold]
    fn count_loss(&mut self) {
        self.losses += 1;
        if let Some(table) = &self.table
            && table.buckets.len() < MOST_BUCKETS
            && self.losses > table.buckets.len() / BUCKETS_PER_LOSS
        {
            table.larger.get_or_init(|| Arc::new(table.grown()));
            self.catch_up();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use merels_rules::NamedRules;

    /// Different positions, each with bounds of its own.
    fn cases() -> Vec<(Position, Known)> {
        let mut positions = vec![Position::start(Rules::NINE)];
        for _ in 0..4 {
            let children = |parent: &Position| {
                let moves = parent.moves();
                Vec::from_iter(moves.iter().map(|&legal| parent.after(legal)))
            };
            positions = positions.iter().flat_map(children).collect();
            positions.sort_by_key(Position::key);
            positions.dedup();
        }
        let bounds = (0..).map(|nth: usize| Known {
            least: -((nth % 9001) as Rank),
            most: (nth % 8999) as Rank,
        });
        positions.into_iter().zip(bounds).collect()
    }

    #[test]
    fn threads_that_share_a_memo_keep_most_bounds_and_invent_none() {
        let cases = cases();
        let mut memo = Memo::default();
        std::thread::scope(|scope| {
            for part in cases.chunks(cases.len() / 3) {
                let mut shared = memo.share();
                scope.spawn(move || {
                    for (position, known) in part {
                        shared.remember(position, *known);
                    }
                });
            }
        });
        memo.catch_up();
        let mut kept = 0;
        for (position, known) in &cases {
            let found = memo.recall(position);
            assert!([known.least, -WON].contains(&found.least));
            assert!([known.most, WON].contains(&found.most));
            kept += usize::from(found.least == known.least);
        }
        assert!(kept > cases.len() / 2, "{kept} of {}", cases.len());
    }

    #[test]
    fn each_ban_has_bounds_of_its_own() {
        let rules = "morabaraba".parse::<NamedRules>().unwrap().rules;
        let free = Position::parse("WBB/WW./WBB/WW.BBB/WB./WWB/W.B w 0 0", rules).unwrap();
        let mut positions = vec![free];
        for side in [free.mover(), free.waiter()] {
            for position in positions.clone() {
                let swings = rules.board().swings(side.men);
                positions.extend(swings.filter_map(|swing| position.with_ban(swing).ok()));
            }
        }
        assert!(positions.iter().any(|both| !both.bans().contains(&None)));
        let mut memo = Memo::default();
        for (position, rank) in positions.iter().zip(1..) {
            memo.remember(position, Known::exactly(rank));
        }
        for (position, rank) in positions.iter().zip(1..) {
            assert_eq!(memo.recall(position).answer(rank), Some(rank), "{position}");
        }
    }

    #[test]
    fn other_rules_have_other_bounds() {
        let start = Position::start(Rules::NINE);
        let without_clock = Position::start(Rules::NINE.without_clock());
        let mut memo = Memo::default();
        memo.remember(&start, Known::exactly(7));
        assert_eq!(memo.recall(&start).answer(7), Some(7));
        assert_eq!(memo.recall(&without_clock).answer(7), None);
        memo.remember(&without_clock, Known::exactly(9));
        assert_eq!(memo.recall(&start).answer(7), None);
    }
}

//! Values as numbers, and what a search has found out about them.

use merels_rules::{Position, Rules};
use merels_tables::{Depth, Value};
use rustc_hash::FxHashMap;

/// A value as a number, so that it can be compared and stepped: 0 for a draw, and near [`WON`] for a win.
pub type Rank = i16;

pub const WON: Rank = 10_000;
/// The least rank that is a win.
pub const ANY_WIN: Rank = 1;
/// A search takes an unknown depth for this one, which is far from any that tables hold, and from a draw's rank.
const STAND_IN: usize = 5_000;
/// The positions that a search remembers, in about 16 MB.
const MOST_REMEMBERED: usize = 900_000;

pub fn rank(value: Value) -> Rank {
    match value {
        Value::Win(depth) => WON - depth.plies().min(STAND_IN) as Rank,
        Value::Draw => 0,
        Value::Loss(depth) => depth.plies().min(STAND_IN) as Rank - WON,
    }
}

pub fn value(worth: Rank) -> Value {
    let depth = Depth::new((WON - worth.abs()).unsigned_abs());
    let depth = if depth.plies() < STAND_IN {
        depth
    } else {
        Depth::UNKNOWN
    };
    [Value::Loss(depth), Value::Draw, Value::Win(depth)][(worth.signum() + 1) as usize]
}

/// What a move is worth to its maker by depth to end, if the position after it has the rank `reply`.
pub fn before(reply: Rank) -> Rank {
    reply.signum() - reply
}

/// The greatest rank that the position after a move may have, if the move is to be `worth` so much.
pub fn after(worth: Rank) -> Rank {
    -worth - worth.signum()
}

/// What is known of a position's rank.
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
        } else {
            (self.most < target).then_some(self.most)
        }
    }
}

/// The transposition table. It starts afresh when it is full, or when the rules change.
#[derive(Default)]
pub struct Memo {
    /// By [`Position::key`], for positions of these `rules`.
    known: FxHashMap<u64, Known>,
    rules: Option<Rules>,
    /// Whether an unknown depth has gone into any of it.
    pub has_stand_ins: bool,
}

impl Memo {
    #[inline]
    pub fn recall(&self, position: &Position) -> Known {
        let known = self
            .known
            .get(&position.key())
            .filter(|_| self.rules == Some(position.rules()));
        known.copied().unwrap_or(Known::NOTHING)
    }

    #[inline]
    pub fn remember(&mut self, position: &Position, known: Known) {
        self.make_room(position.rules(), 1);
        self.has_stand_ins |= [known.least, known.most]
            .map(Rank::abs)
            .contains(&(WON - STAND_IN as Rank));
        self.known.insert(position.key(), known);
    }

    /// Adds what `other` knows.
    pub fn absorb(&mut self, other: Self) {
        let Some(rules) = other.rules else { return };
        self.make_room(rules, other.known.len());
        self.has_stand_ins |= other.has_stand_ins;
        self.known.reserve(other.known.len());
        for (key, Known { least, most }) in other.known {
            let known = self.known.entry(key).or_insert(Known::NOTHING);
            *known = Known {
                least: known.least.max(least),
                most: known.most.min(most),
            };
        }
    }

    #[inline]
    fn make_room(&mut self, rules: Rules, positions: usize) {
        if self.rules.replace(rules) != Some(rules)
            || self.known.len() + positions > MOST_REMEMBERED
        {
            self.known.clear();
        }
    }
}

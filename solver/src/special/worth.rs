//! A score together with the result under the clock.
//!
//! A ban is at most two plies old, so only the clocks 0, 1 and 2 matter here.

use crate::clock::{SlotSet, Spoiled, Word};
use crate::induction::Backup;
use merels_tables::{Grid, GridIndex, Score, TableId};

/// The clocks for which a [`Worth`] has a result.
const CLOCKS: usize = 3;
/// A bit for each clock at which the mover does not lose.
const HOLDS: u8 = 0x07;
/// A bit for each clock at which he wins.
const WINS: u8 = 0x70;
/// Both bits of clock 0.
const AT_FIRST: u8 = 0x11;

/// What a position, or some of its moves, are worth to the mover.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Worth {
    pub score: Score,
    results: u8,
}

impl Worth {
    /// That of no move at all, and of a game that is lost.
    pub const LOST: Self = Self {
        score: Score::LOST,
        results: 0,
    };

    /// Stands for no child at all. A move to it is worth nothing.
    pub const WON: Self = Self {
        score: Score(0),
        results: HOLDS | WINS,
    };

    /// That of a `score` which stands at every clock.
    #[inline(always)]
    fn of(score: Score) -> Self {
        let holds = HOLDS * u8::from(score <= Score::DRAW);
        let wins = WINS * u8::from(score < Score::DRAW);
        Self {
            score,
            results: holds | wins,
        }
    }

    /// That of the `score` in `slot`, if each clock spoils these slots. Each set holds the one before.
    #[inline(always)]
    pub fn in_slot(score: Score, slot: usize, spoiled: [&SlotSet; CLOCKS]) -> Self {
        let mut worth = Self::of(score);
        if spoiled[CLOCKS - 1].contains(slot) {
            for clock in (0..CLOCKS).filter(|&clock| spoiled[clock].contains(slot)) {
                let own = AT_FIRST << clock;
                worth.results = (worth.results & !own) | (own & HOLDS);
            }
        }
        worth
    }

    /// Whether the game is drawn at this `clock`, though the score is a win or a loss.
    #[inline(always)]
    pub fn is_spoiled_at(self, clock: usize) -> bool {
        (self.results ^ Self::of(self.score).results) & (AT_FIRST << clock) != 0
    }

    /// Whether both have the same score, and the same result at clock 0.
    #[inline(always)]
    pub fn begins_like(self, other: Self) -> bool {
        self.score == other.score && (self.results ^ other.results) & AT_FIRST == 0
    }

    /// What a choice between the two is worth.
    #[inline(always)]
    pub fn or(self, other: Self) -> Self {
        Self {
            score: self.score.min(other.score),
            results: self.results | other.results,
        }
    }

    /// What the mover of the two is left with, if the other side may choose.
    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        Self {
            score: self.score.max(other.score),
            results: self.results & other.results,
        }
    }

    pub fn to_bits(self) -> u16 {
        u16::from_le_bytes([self.score.0, self.results])
    }

    #[inline(always)]
    pub fn from_bits(bits: u16) -> Self {
        let [score, results] = bits.to_le_bytes();
        Self {
            score: Score(score),
            results,
        }
    }
}

/// What the moves of one table are worth, by what they lead to.
pub struct Backups {
    restarting: [u8; 256],
    sliding: [u8; 256],
}

impl Backups {
    pub fn new(id: TableId) -> Self {
        Self {
            restarting: Backup::new(id, true).of_each_score(),
            sliding: Backup::new(id, false).of_each_score(),
        }
    }

    /// What a move to `child` is worth, if it `restarts_clock` or does not.
    #[inline(always)]
    pub fn before(&self, child: Worth, restarts_clock: bool) -> Worth {
        // One side wins where the other does not hold, and holds where the other does not win.
        let turned = (!child.results).rotate_left(4) & (HOLDS | WINS);
        let (scores, results) = if restarts_clock {
            (&self.restarting, (turned & AT_FIRST) * HOLDS)
        } else {
            // A slide leads to the next clock. The last has none, and nothing reads it.
            let last = AT_FIRST << (CLOCKS - 1);
            (&self.sliding, ((turned & !AT_FIRST) >> 1) | (turned & last))
        };
        Worth {
            score: Score(scores[usize::from(child.score.0)]),
            results,
        }
    }
}

/// Scores, and for each clock the slots that it spoils.
#[derive(Clone, Copy)]
pub struct Timed<'a> {
    pub scores: &'a [u8],
    pub spoiled: [&'a SlotSet; CLOCKS],
}

/// Brings these `slots` of `scores` into the cache. A loop that does nothing else has many on their
/// way at once.
#[inline(always)]
fn prefetch(scores: &[u8], slots: impl Iterator<Item = u32>) {
    std::hint::black_box(slots.fold(0, |all, slot| all ^ scores[slot as usize]));
}

impl Timed<'_> {
    #[inline(always)]
    pub fn prefetch(&self, slots: impl Iterator<Item = u32>) {
        prefetch(self.scores, slots);
    }

    #[inline(always)]
    pub fn at(&self, slot: usize) -> Worth {
        Worth::in_slot(Score(self.scores[slot]), slot, self.spoiled)
    }
}

/// A finished table, with its results under the clock.
#[derive(Clone, Copy)]
pub struct TimedGrid<'a> {
    pub(super) grid: &'a Grid,
    pub(super) index: &'a GridIndex,
    pub(super) slots: Timed<'a>,
}

impl<'a> TimedGrid<'a> {
    pub fn new(grid: &'a Grid, spoiled: [&'a SlotSet; CLOCKS]) -> Self {
        let scores = grid.bytes();
        Self {
            grid,
            index: grid.index(),
            slots: Timed { scores, spoiled },
        }
    }

    /// Gives `work` the positions that any of the clocks spoils.
    pub(super) fn with_spoiled(self, work: impl FnOnce(Spoiled)) {
        work(Spoiled {
            index: self.index,
            slots: self.slots.spoiled[CLOCKS - 1],
            is_loss: &|slot| Score(self.slots.scores[slot]).is_loss(),
        });
    }
}

/// The best of some moves in each position, by a sweep. That knows nothing of the clock.
pub struct Swept {
    pub grid: Grid,
    /// The slots whose score the clock may spoil.
    pub doubtful: SlotSet,
}

impl Swept {
    #[inline(always)]
    pub fn index(&self) -> &GridIndex {
        self.grid.index()
    }

    #[inline(always)]
    pub fn prefetch(&self, slots: impl Iterator<Item = u32>) {
        prefetch(self.grid.bytes(), slots);
    }

    /// The worth in `slot`, unless it is doubtful.
    #[inline(always)]
    pub fn get(&self, slot: usize) -> Option<Worth> {
        let score = Score(self.grid.bytes()[slot]);
        (!self.doubtful.contains(slot)).then(|| Worth::of(score))
    }
}

/// Slots that are gathered for a [`SlotSet`].
#[derive(Default)]
pub struct Gathered(Vec<Word>);

impl Gathered {
    #[inline(always)]
    pub fn add_if(&mut self, is_wanted: bool, slot: usize) {
        if is_wanted {
            self.add(slot);
        }
    }

    pub fn add(&mut self, slot: usize) {
        let number = (slot / 64) as u32;
        let bit = 1 << (slot % 64);
        match self.0.last_mut() {
            Some((last, slots)) if *last == number => *slots |= bit,
            _ => self.0.push((number, bit)),
        }
    }

    pub fn into_set(parts: impl IntoIterator<Item = Self>) -> SlotSet {
        SlotSet::of_words(parts.into_iter().flat_map(|part| part.0).collect())
    }
}

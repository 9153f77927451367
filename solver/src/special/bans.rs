//! The values of one table's positions with a ban, and how they are looked up.

use super::worth::{Timed, Worth};
use crate::clock::SlotSet;
use crate::error::SolveError;
use crate::grids::Memory;
use merels_rules::{Point, Points, Swing};
use merels_tables::bans::{BanIndex, Block};
use merels_tables::pool::Buffer;
use merels_tables::{Men, Score, TableId};
use std::array::from_fn;

/// The bits of a [`Worth`], which follow the number of a position in [`Bans::of_both`].
const WORTH_BITS: u32 = 16;

/// The positions in which one side alone is banned.
pub struct SideBans {
    pub index: BanIndex,
    pub scores: Buffer,
    pub spoiled: SlotSet,
}

/// A table's positions with a ban. It has none, unless the rules have.
#[derive(Default)]
pub struct Bans {
    /// The mover's, and the waiter's.
    pub sides: [Option<SideBans>; 2],
    /// The positions in which both are banned, unless the mover's ban alone gives them the same
    /// worth. They are in order.
    pub of_both: Vec<u64>,
}

impl SideBans {
    /// Room for the bans of `side` in the table `id`, if it has any.
    pub fn blank(
        memory: &dyn Memory,
        id: TableId,
        side: usize,
    ) -> Result<Option<Self>, SolveError> {
        let Some(index) = Self::index(id, side) else {
            return Ok(None);
        };
        Ok(Some(Self {
            index,
            scores: memory.buffer(index.size())?,
            spoiled: SlotSet::default(),
        }))
    }

    fn index(id: TableId, side: usize) -> Option<BanIndex> {
        let men = id.material.men();
        let has_bans = id.set.graph().has_bans(id.material, side);
        has_bans.then(|| BanIndex::new(id.set.rules.board(), men[side], men[1 - side]))
    }

    /// Its slots, of which the clock spoils the `late` ones from 1 on.
    pub(super) fn timed<'a>(&'a self, late: &'a SlotSet) -> Timed<'a> {
        Timed {
            scores: &self.scores,
            spoiled: [&self.spoiled, late, late],
        }
    }

    /// The worth at clock 0, if its side has these `men` and this `ban`.
    #[inline]
    pub(super) fn get(&self, men: Points, ban: Swing, others: Points) -> Worth {
        self.timed(&self.spoiled)
            .at(self.index.block(men, ban).slot(others))
    }
}

impl Bans {
    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        let sides = self.sides.iter().flatten();
        let of_sides: usize = sides
            .map(|side| side.scores.len() + side.spoiled.bytes())
            .sum();
        of_sides + size_of_val(&self.of_both[..])
    }

    /// Those of `side`, which a move has just put under a ban or left there.
    #[inline]
    pub(super) fn side(&self, side: usize) -> &SideBans {
        self.sides[side]
            .as_ref()
            .expect("a move leads only to bans that the game has")
    }

    /// The worth of `men` under the waiter's `ban`.
    pub fn after_swing(&self, men: Men, ban: Swing) -> Worth {
        self.side(1).get(men.waiter, ban, men.mover)
    }

    /// The item of [`Bans::of_both`] for the position with this [`number`](Block::with_both).
    pub(super) fn item(number: u64, worth: Worth) -> u64 {
        number << WORTH_BITS | u64::from(worth.to_bits())
    }

    /// Whether any has a depth too great for a score. Nothing lists those.
    pub fn has_deep_scores(&self) -> bool {
        let is_deep = |Score(score)| {
            (score > Score::LAST_WIN.0) & (score < Score::LAST_LOSS.0) & (score != Score::DRAW.0)
        };
        // A test without branches goes at the speed of the memory.
        let has_deep = |side: &SideBans| {
            side.scores
                .iter()
                .fold(false, |any, &score| any | is_deep(Score(score)))
        };
        let mut of_both = self
            .of_both
            .iter()
            .map(|&item| Worth::from_bits(item as u16).score);
        self.sides.iter().flatten().any(has_deep) || of_both.any(is_deep)
    }
}

/// One block of a table's bans, made ready for many look-ups.
pub struct Slice<'a> {
    block: Block,
    /// By point: its [`Block::bit`], where a man can stand there.
    bits: [u32; 24],
    /// By each four points, and the men on them: their bits together.
    of_nibbles: [[u32; 16]; 6],
    pub slots: Timed<'a>,
    /// Its part of [`Bans::of_both`].
    of_both: &'a [u64],
}

impl<'a> Slice<'a> {
    /// The block of `side` in which `men` are under this `ban`.
    pub fn new(side: &'a SideBans, late: &'a SlotSet, men: Points, ban: Swing) -> Self {
        let block = side.index.block(men, ban);
        let is_free = |point: &Point| !(men | ban.to).contains(*point);
        let bits: [u32; 24] = from_fn(|index| {
            Point::new(index)
                .filter(is_free)
                .map_or(0, |point| block.bit(point))
        });
        let mut of_nibbles = [[0; 16]; 6];
        for (keys, bits) in of_nibbles.iter_mut().zip(bits.chunks(4)) {
            for men in 1..16_usize {
                keys[men] = keys[men & (men - 1)] | bits[men.trailing_zeros() as usize];
            }
        }
        Self {
            block,
            bits,
            of_nibbles,
            slots: side.timed(late),
            of_both: &[],
        }
    }

    /// The block of the mover's bans in which `men` are under this `ban`, at clock 0. It knows of
    /// the waiter's bans too.
    pub fn of_mover(bans: &'a Bans, men: Points, ban: Swing) -> Self {
        let side = bans.side(0);
        let slice = Self::new(side, &side.spoiled, men, ban);
        let first_of = |slot: usize| {
            let slot_of = |item: u64| (item >> (2 * WORTH_BITS)) as usize;
            bans.of_both.partition_point(|&item| slot_of(item) < slot)
        };
        let start = slice.block.start;
        Self {
            of_both: &bans.of_both[first_of(start)..first_of(start + side.index.block_len())],
            ..slice
        }
    }

    #[inline(always)]
    pub fn bit(&self, point: Point) -> u32 {
        self.bits[point.index()]
    }

    /// The key of the other side's men.
    #[inline(always)]
    pub fn key(&self, others: Points) -> u32 {
        let [outer, middle, inner] = others.rings().map(usize::from);
        let of_ring = |first: usize, men: usize| {
            self.of_nibbles[first][men % 16] | self.of_nibbles[first + 1][men / 16]
        };
        of_ring(0, outer) | of_ring(2, middle) | of_ring(4, inner)
    }

    #[inline(always)]
    pub fn slot_of(&self, key: u32) -> usize {
        self.block.slot_of(key)
    }

    #[inline(always)]
    pub fn get(&self, key: u32) -> Worth {
        self.slots.at(self.block.slot_of(key))
    }

    /// The worth of each of its so many slots. That is quicker to look up many times.
    #[inline(always)]
    pub fn worths(&self, len: usize) -> Vec<Worth> {
        let mut worths = vec![Worth::LOST; len];
        for (worth, slot) in worths.iter_mut().zip(self.block.start..) {
            *worth = self.slots.at(slot);
        }
        worths
    }

    /// The place of a `key` among those [worths](Slice::worths).
    #[inline(always)]
    pub fn place_of(&self, key: u32) -> usize {
        self.block.slot_of(key) - self.block.start
    }

    /// As [`Slice::get`], if the other side is under the ban `theirs` too.
    #[inline]
    pub fn get_with(&self, key: u32, theirs: Swing) -> Worth {
        let number = self.block.with_both(self.block.slot_of(key), theirs);
        match self
            .of_both
            .binary_search_by_key(&number, |item| item >> WORTH_BITS)
        {
            Ok(nth) => Worth::from_bits(self.of_both[nth] as u16),
            Err(_) => self.get(key),
        }
    }
}

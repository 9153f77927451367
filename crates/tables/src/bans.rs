//! An index of the positions in which one side is under a ban.
//!
//! No file holds those: a prober finds their values by a search of two plies. But a solve and a
//! proof need all of them, so they keep them beside the grids for as long as they keep those.
//!
//! There is a *block* for each swing of each [formation](crate::formations) of the banned side. It
//! has a slot for each way in which the other side's men can stand on the points that are left:
//! all but the formation's own, and the one that the swing leads to.

use crate::formations::{Formation, Formations, Turn, ways};
use merels_rules::{Board, Point, Points, Swing, Symmetry};

/// Finds the slots of one side's bans in one table.
#[derive(Clone, Copy)]
pub struct BanIndex {
    board: Board,
    formations: &'static Formations,
    block_len: usize,
}

/// The positions with one ban, in which the banned side's men stand in one way.
#[derive(Clone, Copy)]
pub struct Block {
    /// Its first slot.
    pub start: usize,
    /// Takes the board to the formation.
    turn: &'static Turn,
    places: &'static [u8; 24],
    /// Where the swing leads, after that turn.
    gap: u8,
    ranks: &'static [u16],
}

/// A [family](Formations::families) of formations, with the slots of its blocks.
pub struct Family<'a> {
    /// In the order of their blocks.
    pub formations: &'static [Formation],
    /// The number of the first of its slots.
    pub start: usize,
    /// A byte for each.
    pub slots: &'a mut [u8],
}

impl BanIndex {
    /// The index for a side with so many `men` on `board`, against so many `others`.
    ///
    /// # Panics
    /// If a side cannot have so many men.
    pub fn new(board: Board, men: usize, others: usize) -> Self {
        Self {
            board,
            formations: Formations::of(board, men),
            block_len: ways(board.points().len() - men - 1, others),
        }
    }

    /// About how many slots such an index has. This does not list the formations, which takes a
    /// while.
    pub fn rough_size(board: Board, men: usize, others: usize) -> usize {
        let lines = |through: Point, without: Point| {
            let is_apart = |line: &Points| line.contains(through) && !line.contains(without);
            board.mill_lines().filter(is_apart).count()
        };
        let mut pairs_of_lines = 0;
        for from in board.points() {
            for to in board.neighbours(from) {
                pairs_of_lines += lines(from, to) * lines(to, from);
            }
        }
        // Two such lines have six points, and five of the men.
        let points = board.points().len();
        let swings = pairs_of_lines * ways(points - 6, men - 5) / 16;
        swings * ways(points - men - 1, others)
    }

    /// How many slots it has.
    pub fn size(&self) -> usize {
        self.formations.swings() * self.block_len
    }

    /// How many slots a block has. They are in the order of the other side's men.
    pub fn block_len(&self) -> usize {
        self.block_len
    }

    /// The block in which `men` may not make `swing`.
    ///
    /// # Panics
    /// If they have no such swing.
    #[inline]
    pub fn block(&self, men: Points, swing: Swing) -> Block {
        let (formation, symmetry) = self.formations.find(men);
        self.block_by(formation, symmetry, swing)
    }

    #[inline]
    fn block_by(&self, formation: &'static Formation, symmetry: usize, swing: Swing) -> Block {
        let turn = &self.formations.turns[symmetry];
        let [from, to] = [swing.from, swing.to].map(|point| usize::from(turn[point.index()]));
        let is_own = |own: &Swing| own.from.index() == from && own.to.index() == to;
        let nth = formation
            .swings()
            .iter()
            .position(is_own)
            .expect("a ban is of a swing");
        Block {
            start: (formation.swings_before as usize + nth) * self.block_len,
            turn,
            places: &formation.places,
            gap: to as u8,
            ranks: self.formations.ranks,
        }
    }

    /// Calls `visit` with each way to find that block. Where `men` are symmetric there are several,
    /// and a position has a slot for each.
    #[inline]
    pub fn for_each_copy(&self, men: Points, swing: Swing, mut visit: impl FnMut(Block)) {
        let (formation, first) = self.formations.find(men);
        if !formation.is_symmetric {
            return visit(self.block_by(formation, first, swing));
        }
        for symmetry in 0..16 {
            if Symmetry::numbered(symmetry).of_points(self.board, men) == formation.men {
                visit(self.block_by(formation, symmetry, swing));
            }
        }
    }

    /// Cuts `slots`, which are [`BanIndex::size`] long, into their families.
    pub fn split<'a>(&self, mut slots: &'a mut [u8]) -> Vec<Family<'a>> {
        let family = |formations: &'static [Formation]| {
            let blocks: usize = formations
                .iter()
                .map(|formation| formation.swings().len())
                .sum();
            Family {
                formations,
                start: formations[0].swings_before as usize * self.block_len,
                slots: slots
                    .split_off_mut(..blocks * self.block_len)
                    .unwrap_or_default(),
            }
        };
        self.formations.families().map(family).collect()
    }
}

impl Block {
    /// What a man of the other side on `point` adds to a *key*. The point must be one that he can
    /// stand on.
    #[inline]
    pub fn bit(&self, point: Point) -> u32 {
        let point = self.turn[point.index()];
        1 << (self.places[usize::from(point)] - u8::from(point > self.gap))
    }

    /// The slot in which the other side's men have this `key`.
    #[inline]
    pub fn slot_of(&self, key: u32) -> usize {
        self.start + usize::from(self.ranks[key as usize])
    }

    /// The slot in which the other side has the men `others`.
    #[inline]
    pub fn slot(&self, others: Points) -> usize {
        self.slot_of(others.fold(0, |key, man| key | self.bit(man)))
    }

    /// A number for the position in `slot`, if the other side is under the ban `theirs` too. It is
    /// greater for a later slot, and has 48 bits.
    #[inline]
    pub fn with_both(&self, slot: usize, theirs: Swing) -> u64 {
        let [from, to] = [theirs.from, theirs.to].map(|point| u64::from(self.turn[point.index()]));
        (slot as u64) << 16 | from << 8 | to
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formations::choices;

    #[test]
    fn a_block_has_the_other_men_in_order_and_their_images_share_their_slots() {
        let board = Board::Twelve;
        let index = BanIndex::new(board, 5, 2);
        let mut slots = 0..;
        for formation in Formations::of(board, 5).families().flatten() {
            for &swing in formation.swings() {
                for others in choices(board.points() - formation.men - swing.to, 2) {
                    let slot = index.block(formation.men, swing).slot(others);
                    assert_eq!(Some(slot), slots.next());
                    for symmetry in Symmetry::all() {
                        let [men, others] =
                            [formation.men, others].map(|men| symmetry.of_points(board, men));
                        let mut copies = Vec::new();
                        let swing = symmetry.of_swing(board, swing);
                        index.for_each_copy(men, swing, |block| copies.push(block.slot(others)));
                        assert!(copies.contains(&slot));
                    }
                }
            }
        }
        assert_eq!(slots.next(), Some(index.size()));
    }
}

//! All slides or flights of a side as one set of bits, so that going through them mispredicts once.

use merels_rules::{Board, Point, Points};

/// 32 bits for each of four directions, or for each of three flying men: the points that are reached.
#[derive(Clone, Copy)]
pub struct Moves([u64; 2]);

/// Stands in for a point that the bits cannot name, which spares the hot loop a branch.
const NOWHERE: Point = Point::new(0).unwrap();

/// By bit: the point that a slide comes from.
static ORIGINS: [u8; 128] = {
    let (mut origins, mut to) = ([0; 128], 0u8);
    while to < 24 {
        let (ring, bit) = (to & !7, to as usize);
        origins[bit] = ring + (to + 7) % 8;
        origins[32 + bit] = ring + (to + 1) % 8;
        origins[64 + bit] = to.saturating_sub(8);
        origins[96 + bit] = to + 8;
        to += 1;
    }
    origins
};

impl Moves {
    /// The moves of `men` to the `empty` points, mills or not.
    #[inline(always)]
    pub fn new(board: Board, flies: bool, men: Points, empty: Points) -> Self {
        let (count, men, empty) = (men.len(), u64::from(men.bits()), u64::from(empty.bits()));
        let reached = if flies {
            [count > 0, count > 1, count > 2, false].map(|is_there| u64::from(is_there) * empty)
        } else {
            let on_spokes = men & if board == Board::Twelve { 0xFF_FFFF } else { 0xAA_AAAA };
            let clockwise = ((men << 1) & 0xFE_FEFE) | ((men >> 7) & 0x01_0101);
            let anticlockwise = ((men >> 1) & 0x7F_7F7F) | ((men << 7) & 0x80_8080);
            [clockwise & empty, anticlockwise & empty, (on_spokes << 8) & empty, (on_spokes >> 8) & empty]
        };
        Self([reached[0] | reached[1] << 32, reached[2] | reached[3] << 32])
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0[0] | self.0[1] == 0
    }

    /// Takes out a move, of which there must be one, and gives the point that it leaves and the one that it reaches.
    #[inline(always)]
    pub fn pop(&mut self, flies: bool, men: Points) -> (Point, Point) {
        let all = u128::from(self.0[0]) | u128::from(self.0[1]) << 64;
        let (bit, rest) = (all.trailing_zeros() as usize % 128, all & all.wrapping_sub(1));
        self.0 = [rest as u64, (rest >> 64) as u64];
        let point = |index: usize| Point::new(index).unwrap_or(NOWHERE);
        let from = if flies { { men }.nth(bit / 32).unwrap_or(NOWHERE) } else { point(ORIGINS[bit].into()) };
        (from, point(bit % 32))
    }
}

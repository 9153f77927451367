//! The eight symmetries of a square. The ninth to sixteenth of a board also exchange its outer and
//! inner ring.

/// A mirror (add 4), followed by zero to three quarter turns clockwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry(u8);

impl Symmetry {
    /// Changes nothing.
    pub const IDENTITY: Self = Self(0);

    /// The symmetry with the low three bits of `number`.
    #[inline]
    pub const fn new(number: usize) -> Self {
        Self(number as u8 & 7)
    }

    /// Those whose bits are set in `mask`.
    #[inline]
    pub(crate) fn among(mut mask: u8) -> impl Iterator<Item = Self> + Clone {
        std::iter::from_fn(move || {
            let lowest = (mask != 0).then(|| Self::new(mask.trailing_zeros() as usize));
            mask &= mask.wrapping_sub(1);
            lowest
        })
    }

    /// Its number, below 8.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize & 7
    }

    /// Whether it mirrors.
    #[inline]
    pub const fn mirrors(self) -> bool {
        self.0 & 4 != 0
    }

    /// Its quarter turns.
    #[inline]
    pub const fn turns(self) -> u32 {
        self.0 as u32 & 3
    }

    /// The symmetry that does `first`, and then this one.
    #[inline]
    #[must_use]
    pub const fn after(self, first: Self) -> Self {
        let turns = if self.mirrors() {
            self.0.wrapping_sub(first.0)
        } else {
            self.0 + first.0
        };
        Self((turns & 3) | ((self.0 ^ first.0) & 4))
    }

    /// The symmetry that undoes this one.
    #[inline]
    #[must_use]
    pub const fn inverse(self) -> Self {
        if self.mirrors() {
            self
        } else {
            Self(self.0.wrapping_neg() & 3)
        }
    }

    /// The image of the men on one ring. The mirror runs through the ring's first point.
    pub(crate) const fn apply(self, men: u8) -> u8 {
        merels_rules::Symmetry::numbered(self.index()).of_ring(men)
    }

    /// Where the image of the ring at `lane` stands: see [`Ring::lane`](crate::Ring::lane).
    #[inline]
    pub const fn move_lane(self, lane: usize) -> usize {
        lane ^ LANE_CHANGES[self.index()][lane % 8] as usize
    }
}

/// By symmetry and lane within an orbit: the bits of the lane that the symmetry changes.
const LANE_CHANGES: [[u8; 8]; 8] = {
    let mut changes = [[0; 8]; 8];
    let mut nth = 0;
    while nth < 64 {
        let lane = Symmetry::new(nth);
        changes[nth / 8][nth % 8] = lane.0 ^ Symmetry::new(nth / 8).after(lane).0;
        nth += 1;
    }
    changes
};

//! Point sets: one bit for each of the board's 24 points, ring by ring.
//!
//! A ring fills one byte, clockwise from its top left corner, and the outer ring comes first.

use std::ops::{BitAnd, BitOr, BitXor, Sub};

/// A place where a man can stand. Its name depends on the board: see
/// [`Board::name`](crate::Board::name).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point(pub(crate) u8);

impl Point {
    /// The point with this number: eight times its ring, plus its place on the ring.
    #[inline]
    pub const fn new(index: usize) -> Option<Self> {
        if index < 24 {
            Some(Self(index as u8))
        } else {
            None
        }
    }

    /// The point's number, below 24.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A set of points, and an iterator over them. The top eight bits are always clear.
///
/// ```
/// # use merels_rules::Points;
/// assert_eq!(Points::from_bits(0b111).map(Points::len), Some(3));
/// assert_eq!(Points::from_bits(1 << 24), None); // there is no 25th point
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Points(pub(crate) u32);

impl Points {
    /// No points.
    pub const EMPTY: Self = Self(0);

    /// The set with bit `n` for the point numbered `n`.
    #[inline]
    pub const fn from_bits(bits: u32) -> Option<Self> {
        if bits >> 24 == 0 {
            Some(Self(bits))
        } else {
            None
        }
    }

    /// The set with one byte for each ring, from the outside in.
    #[inline]
    pub const fn from_rings([outer, second, third]: [u8; 3]) -> Self {
        Self(u32::from_le_bytes([outer, second, third, 0]))
    }

    /// The inverse of [`Points::from_bits`].
    #[inline]
    pub const fn bits(self) -> u32 {
        self.0
    }

    /// The inverse of [`Points::from_rings`].
    #[inline]
    pub const fn rings(self) -> [u8; 3] {
        let [outer, second, third, _] = self.0.to_le_bytes();
        [outer, second, third]
    }

    /// How many points there are.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there are none.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether `point` is among them.
    #[inline]
    pub const fn contains(self, point: Point) -> bool {
        self.0 >> point.0 & 1 != 0
    }
}

impl From<Point> for Points {
    #[inline]
    fn from(point: Point) -> Self {
        Self(1 << point.0)
    }
}

impl Iterator for Points {
    type Item = Point;

    #[inline]
    fn next(&mut self) -> Option<Point> {
        let lowest = (self.0 != 0).then(|| Point(self.0.trailing_zeros() as u8));
        self.0 &= self.0.wrapping_sub(1);
        lowest
    }
}

impl FromIterator<Point> for Points {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        points
            .into_iter()
            .fold(Self::EMPTY, |set, point| set | point)
    }
}

macro_rules! set_operator {
    ($trait:ident, $method:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl<T: Into<Points>> $trait<T> for Points {
            type Output = Self;

            #[inline]
            fn $method(self, other: T) -> Self {
                let $a = self.0;
                let $b = other.into().0;
                Self($bits)
            }
        }
    };
}

set_operator!(BitOr, bitor, |a, b| a | b);
set_operator!(BitAnd, bitand, |a, b| a & b);
set_operator!(BitXor, bitxor, |a, b| a ^ b);
set_operator!(Sub, sub, |a, b| a & !b);

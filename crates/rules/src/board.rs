//! The three boards: their points, lines and mills.

use crate::{Point, Points};

/// The corners of all three rings.
const CORNERS: u32 = 0x55_5555;
/// The first point of each ring. Multiplying by it copies the outer ring onto the other two.
const EVERY_RING: u32 = 0x01_0101;

/// A board, named by the men that each side has in its usual game.
///
/// ```
/// # use merels_rules::Board;
/// let d2 = Board::Nine.point_named("d2").expect("the board has it");
/// assert_eq!(Board::Nine.neighbours(d2).len(), 4);
/// assert_eq!(Board::Twelve.mill_lines().count(), 20);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Board {
    /// Two rings, with no mills between them.
    Six,
    /// Three rings, joined at the middles of their sides.
    Nine,
    /// Three rings, joined at their corners too.
    Twelve,
}

/// Moves every man one point clockwise along his ring.
#[inline]
const fn clockwise(men: u32) -> u32 {
    ((men << 1) & 0xFE_FEFE) | ((men >> 7) & EVERY_RING)
}

#[inline]
const fn anticlockwise(men: u32) -> u32 {
    ((men >> 1) & 0x7F_7F7F) | ((men << 7) & 0x80_8080)
}

impl Board {
    /// Every board, smallest first.
    pub const ALL: [Self; 3] = [Self::Six, Self::Nine, Self::Twelve];

    /// The board that is named for so many `men`.
    pub fn with_men(men: usize) -> Option<Self> {
        Self::ALL.into_iter().find(|board| board.men() == men)
    }

    /// The men that it is named for. A game's own are [`Rules::men`](crate::Rules::men).
    #[inline]
    pub const fn men(self) -> usize {
        match self {
            Self::Six => 6,
            Self::Nine => 9,
            Self::Twelve => 12,
        }
    }

    /// All its points.
    #[inline]
    pub const fn points(self) -> Points {
        Points(if matches!(self, Self::Six) {
            0xFFFF
        } else {
            0xFF_FFFF
        })
    }

    /// The places on a ring from which a line runs to the next ring.
    #[inline]
    pub const fn spokes(self) -> u32 {
        if matches!(self, Self::Twelve) {
            0xFF
        } else {
            0xAA
        }
    }

    /// Those of `men` that stand in a mill.
    #[inline]
    pub const fn mills(self, Points(men): Points) -> Points {
        let middles = men & clockwise(men) & anticlockwise(men) & !CORNERS;
        let spokes = men & (men >> 8) & (men >> 16) & self.spokes();
        Points(middles | clockwise(middles) | anticlockwise(middles) | (spokes * EVERY_RING))
    }

    /// The points, taken or not, on which one more man would stand in a mill with two of `men`.
    #[inline]
    pub const fn mill_gaps(self, Points(men): Points) -> Points {
        let from_behind = clockwise(men);
        let from_ahead = anticlockwise(men);
        let middles = from_behind & from_ahead & !CORNERS;
        let corners = (clockwise(men & from_behind) | anticlockwise(men & from_ahead)) & CORNERS;
        Points((middles | corners | self.spoke_gaps(men)) & self.points().0)
    }

    /// How many mills one more man on `point` would close with `men`.
    #[inline]
    pub fn mills_closed(self, Points(men): Points, point: Point) -> usize {
        let from_behind = clockwise(men);
        let from_ahead = anticlockwise(men);
        let gaps = [
            from_behind & from_ahead & !CORNERS,
            clockwise(men & from_behind) & CORNERS,
            anticlockwise(men & from_ahead) & CORNERS,
            self.spoke_gaps(men),
        ];
        gaps.into_iter()
            .filter(|&gaps| Points(gaps).contains(point))
            .count()
    }

    /// Those of the [gaps](Self::mill_gaps) that one of `men` can slide to, from outside the line
    /// that he fills.
    #[inline]
    pub const fn gaps_in_reach(self, Points(men): Points) -> Points {
        let from_behind = clockwise(men);
        let from_ahead = anticlockwise(men);
        let on_spokes = men & (self.spokes() * EVERY_RING);
        let from_across = on_spokes << 8 | on_spokes >> 8;
        let middles = from_behind & from_ahead & !CORNERS & from_across;
        let line_ends = clockwise(men & from_behind) & (from_ahead | from_across);
        let line_starts = anticlockwise(men & from_ahead) & (from_behind | from_across);
        let corners = (line_ends | line_starts) & CORNERS;
        let spokes = self.spoke_gaps(men) & (from_behind | from_ahead);
        Points((middles | corners | spokes) & self.points().0)
    }

    /// The points that would complete a line across the rings.
    #[inline]
    const fn spoke_gaps(self, men: u32) -> u32 {
        let outer = men & self.spokes();
        let middle = (men >> 8) & self.spokes();
        let inner = (men >> 16) & self.spokes();
        (middle & inner) | (outer & inner) << 8 | (outer & middle) << 16
    }

    /// Those of `men` that a mill may capture under the usual rule: the ones outside mills, or all
    /// if there are none.
    #[inline]
    pub fn capturable(self, men: Points) -> Points {
        let loose = men - self.mills(men);
        if loose.is_empty() { men } else { loose }
    }

    /// The points one step along a line from any of `points`.
    #[inline]
    pub fn neighbours(self, points: impl Into<Points>) -> Points {
        self.steps_from(points.into())
    }

    /// The [`neighbours`](Self::neighbours) of one point, from a table.
    #[inline]
    pub(crate) fn beside(self, point: Point) -> Points {
        const BESIDE: [[Points; 24]; 3] = {
            let mut table = [[Points::EMPTY; 24]; 3];
            let mut nth = 0;
            while nth < 3 * 24 {
                table[nth / 24][nth % 24] =
                    Board::ALL[nth / 24].steps_from(Points(1 << (nth % 24)));
                nth += 1;
            }
            table
        };
        BESIDE[self as usize][point.index()]
    }

    #[inline]
    const fn steps_from(self, Points(men): Points) -> Points {
        let on_spokes = men & (self.spokes() * EVERY_RING);
        Points(
            (clockwise(men) | anticlockwise(men) | on_spokes << 8 | on_spokes >> 8)
                & self.points().0,
        )
    }

    /// Every line of three points.
    pub fn mill_lines(self) -> impl Iterator<Item = Points> {
        let sides = (self.points() - Points(CORNERS))
            .map(Points::from)
            .map(|Points(middle)| Points(middle | clockwise(middle) | anticlockwise(middle)));
        let spokes = Points(if self == Self::Six { 0 } else { self.spokes() });
        sides.chain(spokes.map(|outer| Points(EVERY_RING << outer.0)))
    }

    /// The files, and the ranks, of the grid that the board is drawn on.
    pub const fn width(self) -> usize {
        if matches!(self, Self::Six) { 5 } else { 7 }
    }

    /// The file and rank of `point`, counted from 0 at `a1`.
    pub const fn coordinates(self, point: Point) -> (usize, usize) {
        const PLACES: [(usize, usize); 8] = [
            (0, 2),
            (1, 2),
            (2, 2),
            (2, 1),
            (2, 0),
            (1, 0),
            (0, 0),
            (0, 1),
        ];
        let ring = point.index() / 8;
        let (across, up) = PLACES[point.index() % 8];
        let step = self.width() / 2 - ring;
        (ring + across * step, ring + up * step)
    }

    /// The point at this file and rank, counted from 0 at `a1`.
    pub fn point_at(self, file: usize, rank: usize) -> Option<Point> {
        self.points()
            .find(|&point| self.coordinates(point) == (file, rank))
    }

    /// The name of `point`, such as `d2`.
    pub fn name(self, point: Point) -> String {
        let (file, rank) = self.coordinates(point);
        format!("{}{}", char::from(b'a' + file as u8), rank + 1)
    }

    /// The point with this name, in either case.
    pub fn point_named(self, name: &str) -> Option<Point> {
        let &[file, rank] = name.as_bytes() else {
            return None;
        };
        let file = file.to_ascii_lowercase().checked_sub(b'a')?;
        let rank = rank.checked_sub(b'1')?;
        self.point_at(file.into(), rank.into())
    }

    /// The points of each rank from the top, left to right: the order of position text.
    pub fn ranks(self) -> &'static [&'static [Point]] {
        macro_rules! ranks {
            ($([$($index:literal),*]),*) => { &[$(&[$(Point($index)),*]),*] };
        }
        if self == Self::Six {
            ranks![
                [0, 1, 2],
                [8, 9, 10],
                [7, 15, 11, 3],
                [14, 13, 12],
                [6, 5, 4]
            ]
        } else {
            ranks![
                [0, 1, 2],
                [8, 9, 10],
                [16, 17, 18],
                [7, 15, 23, 19, 11, 3],
                [22, 21, 20],
                [14, 13, 12],
                [6, 5, 4]
            ]
        }
    }
}

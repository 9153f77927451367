//! The 16 symmetries of a board, for points, moves and positions.

use crate::{Board, Move, Point, Points, Position, Side, Swing};

/// A way to turn, mirror or invert the board that keeps its lines, and so every value.
///
/// ```
/// use merels_rules::{Board, Symmetry};
///
/// let corner = Board::Nine.point_named("a7").unwrap();
/// let images = Symmetry::all().map(|symmetry| symmetry.of_point(Board::Nine, corner));
/// assert_eq!(images.collect::<merels_rules::Points>().len(), 8); // outer and inner corners
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry {
    quarter_turns: u32,
    mirrors: bool,
    /// Whether the outer and the inner ring change places.
    inverts: bool,
}

impl Symmetry {
    /// Changes nothing.
    pub const IDENTITY: Self = Self::numbered(0);

    /// The one with this `number` in the order of [`Symmetry::all`]. The first eight leave each
    /// ring in its place.
    #[inline]
    pub const fn numbered(number: usize) -> Self {
        Self {
            quarter_turns: number as u32 % 4,
            mirrors: number & 4 != 0,
            inverts: number & 8 != 0,
        }
    }

    /// All of them, the identity first.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..16).map(Self::numbered)
    }

    /// The image of the `men` on one ring: first the mirror, which runs through the ring's first
    /// point, and then the turns clockwise.
    #[inline]
    pub const fn of_ring(self, men: u8) -> u8 {
        let men = if self.mirrors {
            men.reverse_bits().rotate_left(1)
        } else {
            men
        };
        men.rotate_left(2 * self.quarter_turns)
    }

    /// The image of `points`.
    #[inline]
    pub fn of_points(self, board: Board, points: Points) -> Points {
        let mut rings = points.rings().map(|men| self.of_ring(men));
        if self.inverts {
            let inner = board.points().len() / 8 - 1;
            rings.swap(0, inner);
        }
        Points::from_rings(rings)
    }

    /// The image of `point`.
    pub fn of_point(self, board: Board, point: Point) -> Point {
        let mut image = self.of_points(board, Points::from_iter([point]));
        image.next().expect("a point has an image")
    }

    /// The image of `play`.
    pub fn of_move(self, play: Move) -> Move {
        let image = |point| self.of_point(play.board, point);
        Move {
            from: play.from.map(image),
            to: image(play.to),
            capture: play.capture.map(image),
            more_captures: play.more_captures.map(|victim| victim.map(image)),
            ..play
        }
    }

    /// The image of `position`, at clock 0.
    pub fn of_position(self, position: &Position) -> Position {
        let image = |side: Side| Side {
            men: self.of_points(position.board(), side.men),
            ..side
        };
        let mover = image(position.mover());
        let waiter = image(position.waiter());
        let mut turned = Position::new(position.rules(), position.turn(), mover, waiter);
        for ban in position.bans().into_iter().flatten() {
            turned =
                turned.and_then(|turned| turned.with_ban(self.of_swing(position.board(), ban)));
        }
        turned.expect("an image has the same counts of men, and the same mills")
    }

    /// The one position that stands for `position` and all its images, at clock 0.
    pub fn least_image(position: &Position) -> Position {
        let images = Self::all().map(|symmetry| symmetry.of_position(position));
        images.min_by_key(Position::key).unwrap_or(*position)
    }

    /// The image of `swing`.
    pub fn of_swing(self, board: Board, swing: Swing) -> Swing {
        Swing {
            from: self.of_point(board, swing.from),
            to: self.of_point(board, swing.to),
        }
    }
}

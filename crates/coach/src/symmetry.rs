//! The 16 symmetries of a board, for positions and moves.

use merels_rules::{Board, Move, Point, Points, Position, Side};

/// Two bits of quarter turns, one for the mirror, and one for the exchange of the outer and inner ring.
#[derive(Clone, Copy)]
pub struct Symmetry(usize);

impl Symmetry {
    /// All of them, the identity first.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..16).map(Self)
    }

    fn of_point(self, board: Board, point: Point) -> Point {
        let ring = point.index() / 8;
        let place = point.index() % 8;
        let ring = if self.0 & 8 == 0 {
            ring
        } else {
            board.points().len() / 8 - 1 - ring
        };
        let place = if self.0 & 4 == 0 { place } else { 8 - place };
        Point::new(8 * ring + (place + 2 * self.0) % 8).expect("the rings are the board's")
    }

    pub fn of_move(self, board: Board, play: Move) -> Move {
        let image = |point| self.of_point(board, point);
        Move {
            from: play.from.map(image),
            to: image(play.to),
            capture: play.capture.map(image),
            ..play
        }
    }

    /// The image of `position`, at clock 0.
    pub fn of_position(self, position: &Position) -> Position {
        let men = |men: Points| {
            men.map(|man| self.of_point(position.board(), man))
                .collect()
        };
        let side = |side: Side| Side {
            men: men(side.men),
            ..side
        };
        Position::new(
            position.rules(),
            position.turn(),
            side(position.mover()),
            side(position.waiter()),
        )
        .expect("an image has the same counts of men")
    }

    /// The first symmetry that takes `position` to the least of its images.
    pub fn to_least(position: &Position) -> Self {
        Self::all()
            .min_by_key(|symmetry| symmetry.of_position(position).key())
            .unwrap_or(Self(0))
    }
}

/// The one position that stands for `position` and all its images.
pub fn least_image(position: &Position) -> Position {
    Symmetry::to_least(position).of_position(position)
}

/// The moves that are the same as `play` but for a symmetry of `position`, itself included. Some may come twice.
pub fn images(position: &Position, play: Move) -> impl Iterator<Item = Move> {
    let own = Symmetry::all()
        .filter(|symmetry| symmetry.of_position(position) == position.without_clock());
    own.map(move |symmetry| symmetry.of_move(position.board(), play))
}

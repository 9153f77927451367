//! Positions and moves that are the same but for a symmetry of the board.

use merels_rules::{Move, Position, Symmetry};

/// The first symmetry that takes `position` to the least of its images.
pub fn to_least(position: &Position) -> Symmetry {
    Symmetry::all()
        .min_by_key(|symmetry| symmetry.of_position(position).key())
        .unwrap_or(Symmetry::IDENTITY)
}

/// The one position that stands for `position` and all its images.
pub fn least_image(position: &Position) -> Position {
    to_least(position).of_position(position)
}

/// The moves that are the same as `play` but for a symmetry of `position`, itself included. Some
/// may come twice.
pub fn images(position: &Position, play: Move) -> impl Iterator<Item = Move> {
    let own = Symmetry::all()
        .filter(|symmetry| symmetry.of_position(position) == position.without_clock());
    own.map(move |symmetry| symmetry.of_move(play))
}

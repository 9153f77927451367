//! Positions and moves that are the same but for a symmetry of the board.

use merels_rules::{Move, Position, Symmetry};

/// The moves that are the same as `play` but for a symmetry of `position`, itself included. Some
/// may come twice.
pub fn images(position: &Position, play: Move) -> impl Iterator<Item = Move> {
    let own = Symmetry::all()
        .filter(|symmetry| symmetry.of_position(position) == position.without_clock());
    own.map(move |symmetry| symmetry.of_move(play))
}

//! What anyone can see on the board, without tables.

use merels_rules::{Board, Colour, Move, Points, Position, Side};

/// With fewer legal moves, a guess would find the only good one.
pub const LEAST_MOVES: usize = 3;

/// The points on which `side` could close a mill and take a man of `other`, if it were to move.
fn mills_of(position: &Position, side: Side, other: Side) -> Points {
    if position.rules().capturable(other.men).is_empty() {
        Points::EMPTY
    } else {
        position.threats(side)
    }
}

/// Where the mover can close a mill and take a man.
pub fn open_mills(position: &Position) -> Points {
    if position.ending().is_some() {
        Points::EMPTY
    } else {
        mills_of(position, position.mover(), position.waiter())
    }
}

/// Where the waiter threatens to close a mill and take a man.
pub fn threats(position: &Position) -> Points {
    mills_of(position, position.waiter(), position.mover())
}

/// The moves after which the other side cannot take a man.
pub fn defences(position: &Position) -> Vec<Move> {
    position
        .moves()
        .iter()
        .copied()
        .filter(|&legal| open_mills(&position.after(legal)).is_empty())
        .collect()
}

/// Those of `men` that have an empty point beside them.
pub fn free_men(position: &Position, men: Points) -> Points {
    men & position.board().neighbours(position.empty())
}

/// How many slides `men` have, or would have with an empty hand.
pub fn room(position: &Position, men: Points) -> usize {
    men.map(|man| (position.board().neighbours(man) & position.empty()).len())
        .sum()
}

/// Whether a legal move slides a man out of one mill and into another, and takes a man.
pub fn swings(position: &Position, legal: Move) -> bool {
    let board = position.board();
    let men = position.mover().men;
    let leaves_mill =
        |from| board.mills(men).contains(from) && board.neighbours(from).contains(legal.to);
    legal.capture.is_some() && legal.from.is_some_and(leaves_mill)
}

/// The same men with the other side to move, if that is a legal position.
pub fn passed(position: &Position) -> Option<Position> {
    Position::new(
        position.rules(),
        !position.turn(),
        position.waiter(),
        position.mover(),
    )
    .ok()
}

/// The position after legal `moves`.
pub fn after_all(position: &Position, moves: &[Move]) -> Position {
    moves
        .iter()
        .fold(*position, |position, &legal| position.after(legal))
}

/// The points from which a man can go four ways.
pub fn crossings(board: Board) -> Points {
    let points = board.points();
    points
        .filter(|&point| board.neighbours(point).len() >= 4)
        .collect()
}

/// Whether neither side has lost a man.
pub fn is_before_first_capture(position: &Position) -> bool {
    position.lost(Colour::White) + position.lost(Colour::Black) == 0
}

/// The lines that one more man on any of `gaps` would make a mill of `men`.
pub fn lines_through(board: Board, men: Points, gaps: Points) -> Vec<Points> {
    let is_one_short =
        |&line: &Points| (line - men).len() == 1 && !((line - men) & gaps).is_empty();
    board.mill_lines().filter(is_one_short).collect()
}

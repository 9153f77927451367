//! Writes Sanmill's FEN.

use super::point_order::FEN_ORDER;
use super::snapshot::Snapshot;
use crate::{Board, Colour, Point, Points};

impl Snapshot {
    /// The FEN that every Sanmill since mid 2024 reads. The six-men board has none.
    pub fn to_fen(&self) -> Option<String> {
        self.fen("0 0 0 0", "1")
    }

    /// The FEN as today's Sanmill engine prints it, at this move number. The six-men board has
    /// none.
    pub fn to_engine_fen(&self, move_number: usize) -> Option<String> {
        self.fen("-1 -1 -1 -1", &format!("{move_number} ids:nodes"))
    }

    /// The FEN with these fields for the last mills, and with `tail` after its clock.
    fn fen(&self, last_mills: &str, tail: &str) -> Option<String> {
        let position = self.position;
        if position.board() == Board::Six {
            return None;
        }
        let white = self.side(Colour::White);
        let black = self.side(Colour::Black);
        let board = board_field(white.men, black.men);
        let turn = match position.turn() {
            Colour::White => 'w',
            Colour::Black => 'b',
        };
        let phase = if position.is_placing() { 'p' } else { 'm' };
        let action = match self.mill {
            Some(_) => 'r',
            None if position.is_placing() => 'p',
            None => 's',
        };
        let men = format!(
            "{} {} {} {}",
            white.men.len(),
            white.hand,
            black.men.len(),
            black.hand
        );
        let removals = match self.mill {
            Some(_) if position.turn() == Colour::White => "1 0",
            Some(_) => "0 1",
            None => "0 0",
        };
        let clock = match self.mill {
            Some(mill) => position.after(mill).clock(),
            None => position.clock(),
        };
        Some(format!(
            "{board} {turn} {phase} {action} {men} {removals} {last_mills} 0 {clock} {tail}"
        ))
    }
}

/// The three rings, with a slash between them.
fn board_field(white: Points, black: Points) -> String {
    let cell = |&index: &usize| match Point::new(index) {
        Some(point) if white.contains(point) => 'O',
        Some(point) if black.contains(point) => '@',
        _ => '*',
    };
    let rings: Vec<String> = FEN_ORDER
        .chunks(8)
        .map(|ring| ring.iter().map(cell).collect())
        .collect();
    rings.join("/")
}

//! Writes Sanmill's FEN.

use super::point_order::{FEN_ORDER, FIRST_OLD_POINT};
use super::snapshot::Snapshot;
use crate::{Board, Colour, Point, Points, SwingBack};

impl Snapshot {
    /// The FEN that every Sanmill since mid 2024 reads. The six-men board has none.
    pub fn to_fen(&self) -> Option<String> {
        self.fen(&self.last_mills(FIRST_OLD_POINT, "0"), "1")
    }

    /// The FEN as today's Sanmill engine prints it, at this move number. The six-men board has
    /// none.
    pub fn to_engine_fen(&self, move_number: usize) -> Option<String> {
        self.fen(
            &self.last_mills(0, "-1"),
            &format!("{move_number} ids:nodes"),
        )
    }

    /// The fields for White's and Black's last mills, with the points counted from `first`. Only a mill
    /// that brings a ban is written, and any other field is `none`.
    fn last_mills(&self, first: usize, none: &str) -> String {
        let number = |point: Point| {
            let nth = FEN_ORDER
                .iter()
                .take_while(|&&index| index != point.index())
                .count();
            first + nth
        };
        // A ban comes with the first capture, whichever man that takes.
        let position = match self.mill {
            Some(mill) if self.position.rules().swing_back() == SwingBack::Banned => {
                let whole = self.position.completions(mill);
                whole
                    .first()
                    .map_or(self.position, |&whole| self.position.after(whole))
            }
            _ => self.position,
        };
        let fields = [Colour::White, Colour::Black].map(|colour| {
            let source = if colour == self.position.turn() {
                position
            } else {
                self.position
            };
            match source.ban(colour) {
                Some(ban) => format!("{} {}", number(ban.to), number(ban.from)),
                None => format!("{none} {none}"),
            }
        });
        fields.join(" ")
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
        let owed = self.captures_owed();
        let removals = match position.turn() {
            Colour::White => format!("{owed} 0"),
            Colour::Black => format!("0 {owed}"),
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

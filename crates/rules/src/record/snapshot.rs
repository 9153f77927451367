//! A position as programs hold it that make a capture a move of its own.

use crate::{Colour, Move, MoveError, Position, Side};

/// A position, or the moment between a mill and its capture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Snapshot {
    /// The position before the current ply.
    pub position: Position,
    /// The move that has closed a mill, and still lacks its capture.
    ///
    /// A FEN does not say which move that was. It is then one that fits, and the captures are the
    /// same for all.
    pub mill: Option<Move>,
}

impl From<Position> for Snapshot {
    fn from(position: Position) -> Self {
        Self {
            position,
            mill: None,
        }
    }
}

impl Snapshot {
    /// Plays a move, with or without its capture, or a capture alone, such as `xb4`.
    ///
    /// Gives the ply if it is now complete, and `None` if its capture is still owed.
    ///
    /// # Errors
    /// If the text is malformed or illegal. Nothing has then changed.
    pub fn play(&mut self, text: &str) -> Result<Option<Move>, MoveError> {
        let board = self.position.board();
        let wanted = match (self.mill, text.strip_prefix(['x', 'X'])) {
            (Some(mill), Some(_)) => Move::parse(&(mill.text(board) + text), board)?,
            (Some(mill), None) => mill,
            (None, Some(_)) => return Err(MoveError::NoMill),
            (None, None) => self.position.parse_move(text)?,
        };
        match self.position.play(wanted) {
            Err(MoveError::CaptureOwed(_)) if self.mill.is_none() => self.mill = Some(wanted),
            played => *self = played?.into(),
        }
        Ok(self.mill.is_none().then_some(wanted))
    }

    /// The side of this colour as it stands on the board, the man that closed the mill included.
    pub(super) fn side(&self, colour: Colour) -> Side {
        self.mill
            .map_or(self.position, |mill| self.position.after(mill))
            .side(colour)
    }
}

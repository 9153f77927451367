//! Some programs make a capture a move of its own. So their positions include the moment between a
//! mill and its capture, which ours do not.

use crate::{Colour, Move, MoveError, Position, Side};

/// A position, or the moment between a mill and its capture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Snapshot {
    /// The position before the current ply.
    pub position: Position,
    /// The move that has closed a mill, and still lacks a capture.
    ///
    /// A FEN may not say which move that was. Any move that fits is then taken, since all of them
    /// allow the same captures.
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
    /// Gives the ply if it is now complete, and `None` if a capture is still owed.
    ///
    /// # Errors
    /// If the text is malformed or illegal. Nothing has then changed.
    pub fn play(&mut self, text: &str) -> Result<Option<Move>, MoveError> {
        let board = self.position.board();
        let is_capture = text.starts_with(['x', 'X']);
        let wanted = match self.mill {
            Some(mill) if is_capture => Move::parse(&(mill.text(board) + text), board)?,
            // Playing the mill without a capture gives the error that lists the possible captures.
            Some(mill) => mill,
            None if is_capture => return Err(MoveError::NoMill),
            None => self.position.parse_move(text)?,
        };
        match self.position.play(wanted) {
            Ok(position) => {
                *self = position.into();
                Ok(Some(wanted))
            }
            Err(MoveError::CaptureOwed(_)) if self.mill.is_none() || is_capture => {
                self.mill = Some(wanted);
                Ok(None)
            }
            Err(error) => Err(error),
        }
    }

    /// How many captures the side to move owes.
    pub fn captures_owed(&self) -> usize {
        self.mill
            .map_or(0, |mill| self.position.captures_owed(mill))
    }

    /// The side of this colour as it stands on the board, the man that closed the mill included.
    pub(super) fn side(&self, colour: Colour) -> Side {
        match self.mill {
            Some(mill) => self.position.after(mill).side(colour),
            None => self.position.side(colour),
        }
    }
}

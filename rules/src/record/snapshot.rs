//! A position as programs hold it that make a capture a move of its own.

use super::{Cause, fen, malom, words};
use crate::{Board, Colour, Move, MoveError, Point, Points, Position, PositionError, RuleOptions, Rules, Side};

/// A position, or the moment between a mill and its capture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Snapshot {
    /// The position before the current ply.
    pub position: Position,
    /// The move that has closed a mill, and still lacks its capture.
    ///
    /// A FEN does not say which move that was. It is then one that fits, and the captures are the same for all.
    pub mill: Option<Move>,
}

impl From<Position> for Snapshot {
    fn from(position: Position) -> Self {
        Self { position, mill: None }
    }
}

impl Snapshot {
    /// Reads `startpos`, our own text, Sanmill's FEN of any age, or a line of Malom's clipboard.
    ///
    /// # Errors
    /// If the text is malformed, or the position is impossible or of another variant.
    pub fn parse(text: &str, rules: impl Into<RuleOptions>) -> Result<Self, Cause> {
        let rules = rules.into();
        match words::first(text) {
            "startpos" => Ok(Position::start(rules.resolve(None).map_err(PositionError::from)?).into()),
            board if words::is_fen_board(board) => fen::parse(text, rules),
            _ if malom::is_malom(text) => malom::parse(text, rules),
            _ => Ok(Position::parse(text, rules)?.into()),
        }
    }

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
            (None, None) => Move::parse(text, board)?,
        };
        match self.position.play(wanted) {
            Err(MoveError::CaptureOwed(_)) if self.mill.is_none() => self.mill = Some(wanted),
            played => *self = played?.into(),
        }
        Ok(self.mill.is_none().then_some(wanted))
    }

    /// The side of this colour as it stands on the board, the man that closed the mill included.
    pub(super) fn side(&self, colour: Colour) -> Side {
        self.mill.map_or(self.position, |mill| self.position.after(mill)).side(colour)
    }
}

/// The facts that every foreign form of a position gives.
pub(super) struct Diagram {
    /// White's, then Black's.
    pub sides: [Side; 2],
    pub turn: Colour,
    pub capture_owed: bool,
    pub clock: usize,
}

impl Diagram {
    /// The men of both colours, from the colour on each point of the large board.
    pub fn men(cells: impl IntoIterator<Item = (usize, Option<Colour>)>) -> [Points; 2] {
        let mut men = [Points::EMPTY; 2];
        for (index, colour) in cells {
            if let (Some(point), Some(colour)) = (Point::new(index), colour) {
                men[colour as usize] = men[colour as usize] | point;
            }
        }
        men
    }

    pub fn rules(choice: RuleOptions, most_men: usize) -> Result<Rules, PositionError> {
        let rules = choice.resolve((most_men > 9).then_some(Board::Twelve))?;
        match rules.board() {
            Board::Six => Err(PositionError::PointCount { found: 24, expected: 16, men: 6 }),
            _ => Ok(rules),
        }
    }

    pub fn snapshot(&self, rules: Rules) -> Result<Snapshot, Cause> {
        let (mover, waiter) = (self.sides[self.turn as usize], self.sides[!self.turn as usize]);
        if !self.capture_owed {
            let position = Position::new(rules, self.turn, mover, waiter)?;
            return Ok(position.with_clock(if position.is_placing() { 0 } else { self.clock })?.into());
        }
        let mut refusal = Cause::other_variant("a capture is owed, but no move can have closed a mill");
        let origins = (rules.board().points() - mover.men - waiter.men).map(Some).chain([None]);
        for (from, to) in origins.flat_map(|from| rules.board().mills(mover.men).map(move |to| (from, to))) {
            let before = match from {
                Some(from) => Side { men: (mover.men - to) | from, ..mover },
                None => Side { men: mover.men - to, hand: mover.hand + 1 },
            };
            let mill = Move { from, to, capture: None };
            match Position::new(rules, self.turn, before, waiter) {
                Ok(position) if matches!(position.play(mill), Err(MoveError::CaptureOwed(_))) => {
                    return Ok(Snapshot { position, mill: Some(mill) });
                }
                Err(error) if from.is_none() && waiter.hand + mover.hand > 0 => refusal = error.into(),
                _ => {}
            }
        }
        Err(refusal)
    }
}

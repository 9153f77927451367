//! From what a foreign form says of a position to the position.

use super::Cause;
use super::snapshot::Snapshot;
use crate::{
    Board, Colour, Move, MoveError, Point, Points, Position, PositionError, RuleOptions, Rules,
    Side,
};

/// The facts that every foreign form of a position gives.
pub struct Diagram {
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
            Board::Six => Err(PositionError::PointCount {
                found: 24,
                expected: 16,
                men: 6,
            }),
            _ => Ok(rules),
        }
    }

    pub fn snapshot(&self, rules: Rules) -> Result<Snapshot, Cause> {
        let mover = self.sides[self.turn as usize];
        let waiter = self.sides[!self.turn as usize];
        if !self.capture_owed {
            let position = Position::new(rules, self.turn, mover, waiter)?;
            return match position.with_clock(self.clock) {
                // Other programs need not keep their clock at 0 while nobody can slide.
                Err(PositionError::ClockWhilePlacing) => Ok(position.into()),
                timed => Ok(timed?.into()),
            };
        }
        let mut refusal =
            Cause::other_variant("a capture is owed, but no move can have closed a mill");
        let origins = (rules.board().points() - mover.men - waiter.men)
            .map(Some)
            .chain([None]);
        for (from, to) in
            origins.flat_map(|from| rules.board().mills(mover.men).map(move |to| (from, to)))
        {
            let before = match from {
                Some(from) => Side {
                    men: (mover.men - to) | from,
                    ..mover
                },
                None => Side {
                    men: mover.men - to,
                    hand: mover.hand + 1,
                },
            };
            let mill = Move {
                from,
                to,
                capture: None,
                board: rules.board(),
            };
            match Position::new(rules, self.turn, before, waiter) {
                Ok(position) if matches!(position.play(mill), Err(MoveError::CaptureOwed(_))) => {
                    return Ok(Snapshot {
                        position,
                        mill: Some(mill),
                    });
                }
                Err(error) if from.is_none() && waiter.hand + mover.hand > 0 => {
                    refusal = error.into()
                }
                _ => {}
            }
        }
        Err(refusal)
    }
}

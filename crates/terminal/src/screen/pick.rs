//! A move that is put together point by point.

use merels_rules::{Move, MoveError, Point, Points, Position};

/// How far the move has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pick {
    #[default]
    Nothing,
    /// This man is to move.
    Man(Point),
    /// This move closes a mill, and lacks only its capture.
    Mill(Move),
}

impl Pick {
    /// Whether `play` goes on from here.
    pub fn leads_to(self, play: Move) -> bool {
        match self {
            Self::Nothing => true,
            Self::Man(man) => play.from == Some(man),
            Self::Mill(mill) => (play.from, play.to) == (mill.from, mill.to),
        }
    }

    /// The point that has to be picked next on the way to `play`.
    pub fn next_point(self, play: Move) -> Option<Point> {
        if !self.leads_to(play) {
            return None;
        }
        match self {
            Self::Nothing => Some(play.from.unwrap_or(play.to)),
            Self::Man(_) => Some(play.to),
            Self::Mill(_) => play.capture,
        }
    }

    /// The points that can be picked next.
    pub fn options(self, position: &Position) -> Points {
        position
            .moves()
            .iter()
            .filter_map(|&legal| self.next_point(legal))
            .collect()
    }

    /// Picks `point`. Gives the move if that completes one, which may yet be illegal.
    pub fn add(&mut self, point: Point, position: &Position) -> Result<Option<Move>, MoveError> {
        let is_own = position.mover().men.contains(point);
        match *self {
            Self::Mill(mill) if point == mill.to => *self = Self::Nothing,
            Self::Mill(mill) => {
                return Ok(Some(Move {
                    capture: Some(point),
                    ..mill
                }));
            }
            Self::Man(man) if man == point => *self = Self::Nothing,
            _ if is_own && position.can_slide() => *self = Self::Man(point),
            Self::Man(man) => {
                return Ok(Some(Move {
                    from: Some(man),
                    to: point,
                    capture: None,
                    board: position.board(),
                }));
            }
            Self::Nothing if position.is_placing() => {
                return Ok(Some(Move {
                    from: None,
                    to: point,
                    capture: None,
                    board: position.board(),
                }));
            }
            Self::Nothing => {
                return Err(MoveError::NoMan(
                    position.turn(),
                    position.board().name(point),
                ));
            }
        }
        Ok(None)
    }
}

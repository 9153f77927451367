//! A move that is put together point by point.

use merels_rules::{Move, MoveError, Point, Points, Position};

/// How far the move has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pick {
    #[default]
    Nothing,
    /// This man is to move.
    Man(Point),
    /// This move closes a mill, and lacks only a capture.
    Mill(Move),
}

impl Pick {
    /// Whether `play` goes on from here.
    pub fn leads_to(self, play: Move) -> bool {
        match self {
            Self::Nothing => true,
            Self::Man(man) => play.from == Some(man),
            Self::Mill(mill) => {
                play.without_captures() == mill.without_captures()
                    && (mill.taken() - play.taken()).is_empty()
            }
        }
    }

    /// The points that can be picked next on the way to `play`.
    pub fn next_points(self, play: Move, position: &Position) -> Points {
        match self {
            _ if !self.leads_to(play) => Points::EMPTY,
            Self::Nothing => play.from.unwrap_or(play.to).into(),
            Self::Man(_) => play.to.into(),
            Self::Mill(mill) => play.taken() & position.victims(mill),
        }
    }

    /// The points that can be picked next.
    pub fn options(self, position: &Position) -> Points {
        let moves = position.moves();
        moves
            .iter()
            .flat_map(|&legal| self.next_points(legal, position))
            .collect()
    }

    /// Picks `point`. Gives the move if that completes one, which may yet be illegal.
    pub fn add(&mut self, point: Point, position: &Position) -> Result<Option<Move>, MoveError> {
        let is_own = position.mover().men.contains(point);
        match *self {
            Self::Mill(mill) if point == mill.to => *self = Self::Nothing,
            Self::Mill(mill) => return Ok(Some(mill.taking(point))),
            Self::Man(man) if man == point => *self = Self::Nothing,
            _ if is_own && position.can_slide() => *self = Self::Man(point),
            Self::Man(man) => return Ok(Some(Move::new(position.board(), Some(man), point))),
            Self::Nothing if position.is_placing() => {
                return Ok(Some(Move::new(position.board(), None, point)));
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

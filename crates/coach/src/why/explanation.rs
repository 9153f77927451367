//! What the coach has found out about a move.

use super::idea::{Idea, Sighting};
use super::remedy::{Danger, Remedy};
use crate::facts::after_all;
use crate::named::named;
use merels_probe::Verdict;
use merels_rules::{Ending, Move, Points, Position};

named! {
    /// How a game is lost.
    Finish {
        TwoMen = "two-men",
        Blockade = "blockade",
    }
}

impl Finish {
    pub fn of(ending: Ending) -> Option<Self> {
        match ending {
            Ending::TwoMen { .. } => Some(Self::TwoMen),
            Ending::Blockade { .. } => Some(Self::Blockade),
            _ => None,
        }
    }
}

/// A move that keeps the result which a mistake gives away.
#[derive(Clone, Debug)]
pub struct Better {
    pub play: Move,
    pub verdict: Verdict,
    /// The move, and for a win of known depth, best play to the end.
    pub line: Vec<Move>,
    pub(super) is_only: bool,
    pub(super) remedy: Option<Remedy>,
    /// How it meets the reply that punishes the mistake.
    pub(super) answer: Option<Move>,
}

#[derive(Clone, Debug)]
pub struct Explanation {
    /// The position before the move.
    pub position: Position,
    pub play: Move,
    /// What the position and the move are worth to the mover.
    pub before: Verdict,
    pub after: Verdict,
    /// The move and best play after it, to the end if it loses and the depth is known. Otherwise
    /// it goes as far as shows the point.
    pub line: Vec<Move>,
    /// How the line ends, if it is played out.
    pub finish: Option<Finish>,
    /// The place in the line of a loss, from 1, of the other side's first capture.
    pub first_capture: Option<usize>,
    /// Its moves begin at `position`.
    pub idea: Option<Sighting>,
    /// There is one if the move is a mistake.
    pub better: Option<Better>,
    /// How many replies keep what the move has given the other side.
    pub(super) answers: usize,
}

impl Explanation {
    /// Whether the idea is one that the mover had, and not one that he allowed.
    pub fn is_missed(&self) -> bool {
        self.idea
            .as_ref()
            .is_some_and(|seen| seen.moves.first().is_some_and(|&first| first != self.play))
    }

    pub fn has(&self, idea: Idea) -> bool {
        self.idea.as_ref().is_some_and(|seen| seen.idea == idea)
    }

    /// The moves that lead to the most telling position, and the points to look at there. That is
    /// where the idea shows, or else just before the first capture.
    pub fn turning_point(&self) -> (&[Move], Points) {
        match (&self.idea, self.first_capture) {
            (Some(seen), _) => (&seen.moves, seen.points),
            (None, Some(ply)) => (&self.line[..ply - 1], self.line[ply - 1].to.into()),
            (None, None) => (&self.line, Points::EMPTY),
        }
    }

    /// The longest line that passes through the turning point.
    pub fn shown_line(&self) -> &[Move] {
        let way = self.turning_point().0;
        let better = self.better.as_ref().map_or(&[][..], |better| &better.line);
        let lines = if way.is_empty() {
            [better, &self.line]
        } else {
            [&self.line, better]
        };
        lines
            .into_iter()
            .find(|line| !line.is_empty() && line.starts_with(way))
            .unwrap_or(way)
    }

    pub fn turning_position(&self) -> Position {
        after_all(&self.position, self.turning_point().0)
    }

    /// What the move allows the other side, and so what a better move should prevent.
    pub(super) fn danger(&self) -> Danger {
        let seen = if self.is_missed() {
            None
        } else {
            self.idea.as_ref()
        };
        let way = match seen {
            Some(seen) => &seen.moves,
            None => &self.line[..self.line.len().min(2)],
        };
        // Only the winner's next few moves can be forestalled in any plain sense.
        let landings: Points = way
            .iter()
            .skip(1)
            .step_by(2)
            .take(2)
            .map(|reply| reply.to)
            .collect();
        let is_lack_of_room =
            seen.is_some_and(|seen| matches!(seen.idea, Idea::PennedIn | Idea::Zugzwang));
        let mills = match seen {
            Some(seen) if !is_lack_of_room && seen.moves.len() <= 4 => seen.points,
            _ => Points::EMPTY,
        };
        Danger {
            points: landings | mills,
            is_lack_of_room: is_lack_of_room || self.finish == Some(Finish::Blockade),
        }
    }
}

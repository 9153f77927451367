//! What the coach has found out about a move.

use super::idea::{Idea, Sighting};
use super::remedy::{Danger, Remedy};
use crate::facts::{after_all, lines_through};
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
    /// The move and the play that the text speaks of. A win of known depth goes to the end.
    pub line: Vec<Move>,
    pub(super) is_only: bool,
    pub(super) remedy: Option<Remedy>,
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
    /// The move and the play that the text speaks of. That is `line`, unless the idea shows better
    /// in another way to win.
    pub shown: Vec<Move>,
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

    /// Whether the turning point lies on the line of the better move.
    pub fn turns_on_better(&self) -> bool {
        self.is_missed() || self.has(Idea::MissedMill)
    }

    /// The line that passes through the turning point.
    pub fn turning_line(&self) -> &[Move] {
        match &self.better {
            Some(better) if self.turns_on_better() => &better.line,
            _ => &self.shown,
        }
    }

    /// The move, and the moves that show what it allows.
    pub(super) fn way(&self) -> Vec<Move> {
        match &self.idea {
            Some(seen) if !self.turns_on_better() && seen.line().len() > 1 => seen.line(),
            _ => self.line[..self.line.len().min(2)].to_vec(),
        }
    }

    pub fn turning_position(&self) -> Position {
        after_all(&self.position, self.turning_point().0)
    }

    /// What the move allows the other side, and so what a better move should prevent.
    pub(super) fn danger(&self) -> Danger {
        let mut danger = Danger {
            is_lack_of_room: self.finish == Some(Finish::Blockade),
            ..Danger::default()
        };
        let Some(seen) = &self.idea else {
            return danger;
        };
        match seen.idea {
            Idea::PennedIn | Idea::Zugzwang | Idea::Room => danger.is_lack_of_room = true,
            Idea::Crossings => danger.is_about_crossings = true,
            Idea::TwoThreats | Idea::UnstoppableMill => {
                let men = self.turning_position().waiter().men;
                danger.lines = lines_through(self.position.board(), men, seen.points);
            }
            _ => {}
        }
        danger
    }
}

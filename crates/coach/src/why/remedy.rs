//! What a better move does that the mistake does not.

use super::phrases::{count, points_text};
use crate::facts::{open_mills, room, threats};
use merels_rules::{Move, Points, Position};
use std::cmp::Reverse;

/// The least gain in slides that is worth speaking of.
const MORE_ROOM: usize = 2;

/// What a better move does. The more telling remedies come first in the order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Remedy {
    Blocks(Points),
    /// It takes a man that the mill at these points needs.
    Breaks(Points),
    /// It leaves a man on a point that the other side needs.
    Guards(Points),
    Captures,
    /// It lands where the other side's punishment would.
    Forestalls(Points),
    /// The slides that it leaves, and those that the mistake leaves. It counts only against a lack
    /// of room.
    Frees(Reverse<usize>, usize),
    Threatens(Points),
}

/// What the mistake allows.
pub struct Danger {
    /// The points that the winner needs.
    pub points: Points,
    pub is_lack_of_room: bool,
}

impl Remedy {
    pub fn of(position: &Position, mistake: Move, better: Move, danger: &Danger) -> Option<Self> {
        let bad = position.after(mistake);
        let good = position.after(better);
        let stopped = open_mills(&bad) - open_mills(&good);
        let made = threats(&good) - threats(&bad);
        let landing = Points::from(better.to);
        let less = room(&bad, bad.waiter().men);
        let more = room(&good, good.waiter().men);
        let without_capture = position.after(better.without_captures());
        let broken = stopped & open_mills(&without_capture);
        let left = mistake.from.map_or(Points::EMPTY, Points::from);
        let guarded = (stopped | danger.points) & left & good.waiter().men;
        if stopped.contains(better.to) {
            Some(Self::Blocks(landing))
        } else if !broken.is_empty() {
            Some(Self::Breaks(broken))
        } else if !guarded.is_empty() {
            Some(Self::Guards(guarded))
        } else if better.capture.is_some() && mistake.capture.is_none() {
            Some(Self::Captures)
        } else if made.len() > 1 && better.capture.is_none() {
            Some(Self::Threatens(made))
        } else if danger.points.contains(better.to) && better.to != mistake.to {
            Some(Self::Forestalls(landing))
        } else if danger.is_lack_of_room && more >= less + MORE_ROOM {
            Some(Self::Frees(Reverse(more), less))
        } else if !made.is_empty() && good.ending().is_none() {
            Some(Self::Threatens(made))
        } else {
            None
        }
    }

    /// What follows "it", for a move from `position`.
    pub fn text(self, position: &Position) -> String {
        let own = position.turn();
        let other = !position.turn();
        let at = |points| points_text(position.board(), points);
        match self {
            Self::Blocks(point) => format!("blocks the mill at {}", at(point)),
            Self::Breaks(points) => {
                format!("takes a man that {other}'s mill at {} needs", at(points))
            }
            Self::Guards(point) => {
                format!("keeps the man on {}, a point that {other} needs", at(point))
            }
            Self::Forestalls(point) => format!("gets to {} before {other} does", at(point)),
            Self::Captures => "takes a man at once".to_owned(),
            Self::Frees(more, less) => {
                format!(
                    "gives {own}'s men more room, with {} to make and not {less}",
                    count(more.0, "step")
                )
            }
            Self::Threatens(points) if points.len() > 1 => {
                format!("threatens mills at {}", at(points))
            }
            Self::Threatens(point) => format!("threatens a mill at {}", at(point)),
        }
    }
}

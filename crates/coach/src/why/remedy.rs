//! What a better move does that the mistake does not.

use super::strategy::is_onto_crossing;
use crate::facts::{open_mills, room, threats};
use crate::words::all_of;
use merels_language::{Message, message};
use merels_rules::{Move, Points, Position};

/// The least gain in slides that is worth speaking of.
const MORE_ROOM: usize = 2;

/// What a better move does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remedy {
    Blocks(Points),
    /// It takes a man that the mill at these points needs.
    Breaks(Points),
    /// It leaves a man on a point that the other side needs.
    Guards(Points),
    Captures,
    /// It brings the first of its side's men into a line that the other side needs.
    Spoils(Points),
    TakesCrossing,
    /// The slides that it leaves, and those that the mistake leaves.
    Frees(usize, usize),
    Threatens(Points),
}

/// What the mistake allows.
#[derive(Default)]
pub struct Danger {
    /// The lines on which the winner comes to threaten mills.
    pub lines: Vec<Points>,
    pub is_about_crossings: bool,
    pub is_lack_of_room: bool,
}

impl Remedy {
    /// The most telling thing that `better` does, and the `mistake` does not.
    pub fn of(position: &Position, mistake: Move, better: Move, danger: &Danger) -> Option<Self> {
        let bad = position.after(mistake);
        let good = position.after(better);
        let stopped = open_mills(&bad) - open_mills(&good);
        let made = threats(&good) - threats(&bad);
        let less = room(&bad, bad.waiter().men);
        let more = room(&good, good.waiter().men);
        let without_capture = position.after(better.without_captures());
        let broken = stopped & open_mills(&without_capture);
        let left = mistake.from.map_or(Points::EMPTY, Points::from);
        let needed = danger.lines.iter().fold(stopped, |all, &line| all | line);
        let guarded = needed & left & good.waiter().men;
        let is_spoiled =
            |line: &&Points| line.contains(better.to) && (**line & bad.waiter().men).is_empty();
        if stopped.contains(better.to) {
            Some(Self::Blocks(better.to.into()))
        } else if !broken.is_empty() {
            Some(Self::Breaks(broken))
        } else if !guarded.is_empty() {
            Some(Self::Guards(guarded))
        } else if better.capture.is_some() && mistake.capture.is_none() {
            Some(Self::Captures)
        } else if made.len() > 1 && better.capture.is_none() {
            Some(Self::Threatens(made))
        } else if let Some(&line) = danger.lines.iter().find(is_spoiled) {
            Some(Self::Spoils(line))
        } else if danger.is_about_crossings {
            Some(Self::TakesCrossing)
        } else if danger.is_lack_of_room && more >= less + MORE_ROOM {
            Some(Self::Frees(more, less))
        } else if !made.is_empty() && good.ending().is_none() {
            Some(Self::Threatens(made))
        } else if is_onto_crossing(better) && !is_onto_crossing(mistake) {
            Some(Self::TakesCrossing)
        } else {
            None
        }
    }

    /// The sentence on the better move from `position`, which has yet to be told of that move.
    pub fn entry(self, position: &Position) -> Message {
        let at = |points| all_of(position.board(), points);
        match self {
            Self::Blocks(point) => message!("better-blocks", points = at(point)),
            Self::Breaks(points) => message!("better-breaks", points = at(points)),
            Self::Guards(point) => message!("better-guards", points = at(point)),
            Self::Spoils(line) => message!("better-spoils", points = at(line)),
            Self::TakesCrossing => message!("better-crossing"),
            Self::Captures => message!("better-captures"),
            Self::Frees(more, less) => message!("better-frees", more = more, less = less),
            Self::Threatens(points) => {
                message!(
                    "better-threatens",
                    points = at(points),
                    count = points.len()
                )
            }
        }
    }
}

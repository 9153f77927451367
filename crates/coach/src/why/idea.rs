//! The ideas that the coach can name.

use crate::Named;
use crate::named::named;
use merels_language::Message;
use merels_rules::{Move, Points};

named! {
    /// `docs/coach.md` defines each.
    Idea {
        OpenMill = "open-mill",
        TwoThreats = "two-threats",
        UnstoppableMill = "unstoppable-mill",
        RunningMill = "running-mill",
        PennedIn = "penned-in",
        Zugzwang = "zugzwang",
        WrongMan = "wrong-man",
        FlyingTooSoon = "flying-too-soon",
        MissedMill = "missed-mill",
        WhichMill = "which-mill",
        EarlyMill = "early-mill",
        Crossings = "crossings",
        Room = "room",
    }
}

impl Idea {
    pub fn title(self) -> Message {
        Message::of_family("theme", self.name())
    }
}

/// An idea, at the place in a line where it shows.
#[derive(Clone, Debug)]
pub struct Sighting {
    pub idea: Idea,
    /// The moves that lead there.
    pub moves: Vec<Move>,
    /// The moves after those that carry out what the `fact` says.
    pub sequel: Vec<Move>,
    /// The points to look at.
    pub points: Points,
    /// What is to be seen there, as a sentence that has yet to be told where that is.
    pub fact: Message,
}

impl Sighting {
    /// One whose fact names no later move.
    pub(super) fn new(idea: Idea, moves: &[Move], points: Points, fact: Message) -> Self {
        Self {
            idea,
            moves: moves.to_vec(),
            sequel: Vec::new(),
            points,
            fact,
        }
    }

    /// The same, seen from before the move `first`.
    pub(super) fn after(mut self, first: Move) -> Self {
        self.moves.insert(0, first);
        self
    }

    /// All the moves that it speaks of.
    pub(super) fn line(&self) -> Vec<Move> {
        [&self.moves[..], &self.sequel].concat()
    }
}

//! The ideas that the coach can name.

use crate::named::named;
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
    pub fn title(self) -> &'static str {
        match self {
            Self::OpenMill => "A mill left open",
            Self::TwoThreats => "Two threats at once",
            Self::UnstoppableMill => "A mill that cannot be stopped",
            Self::RunningMill => "A running mill",
            Self::PennedIn => "Men penned in",
            Self::Zugzwang => "Having to move",
            Self::WrongMan => "The wrong man taken",
            Self::FlyingTooSoon => "Letting the opponent fly too soon",
            Self::MissedMill => "A mill not closed",
            Self::WhichMill => "Which mill to allow",
            Self::EarlyMill => "A mill too early",
            Self::Crossings => "The crossings",
            Self::Room => "Room to move",
        }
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
    /// What is to be seen there, as a clause.
    pub fact: String,
}

impl Sighting {
    /// One whose fact names no later move.
    pub(super) fn new(idea: Idea, moves: &[Move], points: Points, fact: String) -> Self {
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

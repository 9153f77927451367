//! What a puzzle is about.

use crate::facts::{after_all, open_mills, threats};
use crate::why::{Explanation, Idea};
use crate::{Coach, Goal, Named};
use merels_probe::TableError;
use merels_rules::{Game, Move, Position, Side};
use serde::{Deserialize, Serialize, de};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Theme {
    /// A win uses it, or a defence prevents it.
    Idea(Idea),
    /// The first move neither takes a man, nor threatens a mill, nor blocks one.
    QuietMove,
    /// A move of the solution lets the other side take a man, though another would not.
    Sacrifice,
    /// The solution begins with two threats or more in a row.
    Combination,
    OnlyWin,
    OnlyDefence,
}

/// The ideas of whether and what to take.
const OF_CAPTURES: [Idea; 3] = [Idea::WrongMan, Idea::MissedMill, Idea::FlyingTooSoon];
const OTHERS: [Theme; 5] = [
    Theme::QuietMove,
    Theme::Sacrifice,
    Theme::Combination,
    Theme::OnlyWin,
    Theme::OnlyDefence,
];

impl Named for Theme {
    const ALL: &[Self] = &{
        let mut all = [Self::QuietMove; Idea::ALL.len() + OTHERS.len()];
        let mut nth = 0;
        while nth < all.len() {
            all[nth] = if nth < Idea::ALL.len() {
                Self::Idea(Idea::ALL[nth])
            } else {
                OTHERS[nth - Idea::ALL.len()]
            };
            nth += 1;
        }
        all
    };

    fn name(self) -> &'static str {
        match self {
            Self::Idea(idea) => idea.name(),
            Self::QuietMove => "quiet-move",
            Self::Sacrifice => "sacrifice",
            Self::Combination => "combination",
            Self::OnlyWin => "only-win",
            Self::OnlyDefence => "only-defence",
        }
    }
}

impl Serialize for Theme {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for Theme {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::named(&String::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

impl Theme {
    /// Whether a position is worth trying for it. A glance at the board spares most of the search for a rare theme.
    pub(super) fn may_suit(self, position: &Position) -> bool {
        let can_take = !open_mills(position).is_empty();
        let has_mill = |side: Side| !position.board().mills(side.men).is_empty();
        match self {
            Self::Idea(Idea::FlyingTooSoon) => can_take && position.waiter().total() == 4,
            Self::Idea(Idea::RunningMill) => {
                has_mill(position.mover()) || has_mill(position.waiter())
            }
            _ => can_take || !self.begins_with_capture(),
        }
    }

    pub(super) fn begins_with_capture(self) -> bool {
        matches!(self, Self::Idea(Idea::WrongMan | Idea::MissedMill))
    }
}

impl Coach<'_> {
    /// The themes of a puzzle, the most telling first.
    pub(super) fn themes(
        &mut self,
        position: &Position,
        goal: Goal,
        solution: &[Move],
    ) -> Result<Vec<Theme>, TableError> {
        // A search knows to beware of flying men, so such a capture tempts only people.
        let lets_fly = |&other: &Move| other.capture.is_some() && position.after(other).is_flying();
        let declines = solution[0].capture.is_none() && position.moves().iter().any(lets_fly);
        let mut ideas = Vec::from_iter(declines.then_some(Idea::FlyingTooSoon));
        if goal == Goal::Win {
            ideas.extend(self.tactic(position, solution)?.map(|seen| seen.idea));
        }
        if let Some(tempting) = self
            .by_appeal(position)
            .into_iter()
            .find(|&other| other != solution[0])
        {
            let why = self.why_if_covered(&Game::new(*position), tempting)?;
            // In a won position, what the other side would do after a slip is beside the point.
            let is_own = |why: &Explanation| {
                why.is_missed() || OF_CAPTURES.into_iter().any(|idea| why.has(idea))
            };
            let seen = why
                .filter(|why| goal == Goal::Draw || is_own(why))
                .and_then(|why| why.idea);
            ideas.extend(
                seen.map(|seen| seen.idea)
                    .filter(|idea| !ideas.contains(idea)),
            );
        }

        let steps = || {
            (0..solution.len())
                .step_by(2)
                .map(|ply| (after_all(position, &solution[..ply]), solution[ply]))
        };
        let threatens = |(at, play): &(Position, Move)| {
            play.capture.is_none() && !threats(&at.after(*play)).is_empty()
        };
        let gives_man = |at: &Position, play: Move| !open_mills(&at.after(play)).is_empty();
        let sacrifices = |(at, play): (Position, Move)| {
            play.capture.is_none()
                && gives_man(&at, play)
                && at.moves().iter().any(|&other| !gives_man(&at, other))
        };
        let first = solution[0];
        let is_quiet = first.capture.is_none()
            && !threatens(&(*position, first))
            && !threats(position).contains(first.to);
        let others = [
            is_quiet,
            steps().any(sacrifices),
            steps().take_while(threatens).count() > 1,
            goal == Goal::Win,
            goal == Goal::Draw,
        ];
        let others = OTHERS
            .into_iter()
            .zip(others)
            .filter_map(|(theme, holds)| holds.then_some(theme));
        Ok(ideas.into_iter().map(Theme::Idea).chain(others).collect())
    }
}

//! What a puzzle is about.

use crate::facts::{after_all, crossings, is_before_first_capture, open_mills, threats};
use crate::why::Idea;
use crate::{Coach, Goal, Named};
use merels_language::Message;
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

/// The ideas that are about whether to take a man, or which.
const OF_CAPTURES: [Idea; 3] = [Idea::WrongMan, Idea::MissedMill, Idea::FlyingTooSoon];
/// The themes that are not ideas.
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
    pub fn title(self) -> Message {
        Message::of_family("theme", self.name())
    }

    /// Whether a position is worth trying for it. A glance at the board spares most of the search
    /// for a rare theme.
    pub(super) fn may_suit(self, position: &Position) -> bool {
        let can_take = !open_mills(position).is_empty();
        let has_mill = |side: Side| !position.board().mills(side.men).is_empty();
        match self {
            Self::Idea(Idea::FlyingTooSoon) => can_take && position.waiter().total() == 4,
            Self::Idea(Idea::WhichMill) => threats(position).len() > 1,
            Self::Idea(Idea::EarlyMill) => {
                position.is_placing() && is_before_first_capture(position)
            }
            Self::Idea(Idea::Crossings) => {
                position.is_placing()
                    && !(crossings(position.board()) & position.empty()).is_empty()
            }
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

/// Whether `play` takes no man, but threatens to.
fn threatens(position: &Position, play: Move) -> bool {
    play.capture.is_none() && !threats(&position.after(play)).is_empty()
}

/// Whether `play` lets the other side take a man, though another move would not.
fn sacrifices(position: &Position, play: Move) -> bool {
    let gives_man = |play| !open_mills(&position.after(play)).is_empty();
    play.capture.is_none()
        && gives_man(play)
        && position.moves().iter().any(|&other| !gives_man(other))
}

impl Coach<'_> {
    /// The themes of a puzzle, the most telling first.
    pub(super) fn themes(
        &mut self,
        position: &Position,
        goal: Goal,
        solution: &[Move],
    ) -> Result<Vec<Theme>, TableError> {
        let ideas = self.ideas(position, goal, solution)?;
        let mut themes: Vec<_> = ideas.into_iter().map(Theme::Idea).collect();

        let first = solution[0];
        let blocks = threats(position).contains(first.to);
        if first.capture.is_none() && !threatens(position, first) && !blocks {
            themes.push(Theme::QuietMove);
        }
        // The solver's own moves, each with the position before it.
        let steps: Vec<_> = (0..solution.len())
            .step_by(2)
            .map(|ply| (after_all(position, &solution[..ply]), solution[ply]))
            .collect();
        if steps.iter().any(|(at, play)| sacrifices(at, *play)) {
            themes.push(Theme::Sacrifice);
        }
        let first_threats = steps.iter().take_while(|(at, play)| threatens(at, *play));
        if first_threats.count() > 1 {
            themes.push(Theme::Combination);
        }
        themes.push(match goal {
            Goal::Win => Theme::OnlyWin,
            Goal::Draw => Theme::OnlyDefence,
        });
        Ok(themes)
    }

    /// The ideas of the solution, and the one that refutes the most tempting other move.
    fn ideas(
        &mut self,
        position: &Position,
        goal: Goal,
        solution: &[Move],
    ) -> Result<Vec<Idea>, TableError> {
        let first = solution[0];
        let mut ideas = Vec::new();
        // A capture that lets the other side fly tempts people, but not the search that picks the
        // tempting move below. So it is looked for here.
        let lets_fly = |&other: &Move| other.capture.is_some() && position.after(other).is_flying();
        if first.capture.is_none() && position.moves().iter().any(lets_fly) {
            ideas.push(Idea::FlyingTooSoon);
        }
        if goal == Goal::Win
            && let Some(seen) = self.tactic(position, solution)?
        {
            ideas.push(seen.idea);
        }

        let tempting = self
            .by_appeal(position)
            .into_iter()
            .find(|&other| other != first);
        if let Some(tempting) = tempting
            && let Some(why) = self.why_if_covered(&Game::new(*position), tempting)?
            && let Some(seen) = &why.idea
        {
            // In a won position, what the other side would do after a slip is beside the point.
            let is_own = why.is_missed() || OF_CAPTURES.contains(&seen.idea);
            if (goal == Goal::Draw || is_own) && !ideas.contains(&seen.idea) {
                ideas.push(seen.idea);
            }
        }
        Ok(ideas)
    }
}

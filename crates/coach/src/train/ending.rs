//! Endings to win or to hold.

use crate::facts::{open_mills, threats};
use crate::puzzle::pick;
use crate::{Coach, CoachError, Goal};
use fastrand::Rng;
use merels_probe::{Metric, TableError, Value};
use merels_rules::{Colour, Game, Point, Position, Rules, Side, excerpt};
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;
use std::{fmt, str::FromStr};

/// The endings that come up when none is named.
const USUAL: [Men; 10] = [
    Men(3, 3),
    Men(4, 3),
    Men(3, 4),
    Men(4, 4),
    Men(5, 4),
    Men(4, 5),
    Men(6, 4),
    Men(4, 6),
    Men(7, 4),
    Men(7, 3),
];
/// The positions that are tried for one goal.
const TRIES: usize = 20_000;
/// A shorter win is a puzzle, and a longer one a chore.
const WIN_PLIES: RangeInclusive<usize> = 5..=41;

/// The player's men and the computer's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Men(usize, usize);

impl Men {
    pub(super) fn of(position: &Position) -> Self {
        Self(position.mover().total(), position.waiter().total())
    }

    /// The player's colour, if a game under `rules` can come to these men.
    fn colour(self, rules: Rules) -> Option<Colour> {
        [Colour::White, Colour::Black]
            .into_iter()
            .find(|&own| self.0 <= rules.men(own) && self.1 <= rules.men(!own))
    }

    fn scattered(self, rules: Rules, dice: &mut Rng) -> Option<Position> {
        let mut points: Vec<Point> = rules.board().points().collect();
        points.sort_by_cached_key(|_| dice.u32(..));
        let side = |men: &[Point]| Side {
            men: men.iter().copied().collect(),
            hand: 0,
        };
        Position::new(
            rules,
            self.colour(rules)?,
            side(&points[..self.0]),
            side(&points[self.0..][..self.1]),
        )
        .ok()
    }
}

impl fmt::Display for Men {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}v{}", self.0, self.1)
    }
}

impl FromStr for Men {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let count = |men: &str| men.trim().parse().ok().filter(|men| (3..=12).contains(men));
        let men = text
            .split_once(['v', 'V'])
            .and_then(|(own, other)| Some(Self(count(own)?, count(other)?)));
        men.ok_or_else(|| {
            format!(
                "{:?} is no ending; give your men and the computer's, 3 to 12, as in 6v4",
                excerpt(text)
            )
        })
    }
}

impl TryFrom<String> for Men {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Men> for String {
    fn from(men: Men) -> Self {
        men.to_string()
    }
}

impl Coach<'_> {
    /// Whether `position` has `goal`, with no mill about to close, and enough ways to go wrong.
    fn is_drill(&mut self, position: &Position, goal: Goal) -> Result<bool, TableError> {
        let is_quiet =
            position.ending().is_none() && (open_mills(position) | threats(position)).is_empty();
        if !is_quiet || self.outcome(position)? != goal.outcome() {
            return Ok(false);
        }
        let moves = position.moves().len();
        let sound = self.keepers(position, goal, usize::MAX)?.len();
        if goal == Goal::Draw {
            return Ok(3 * sound <= 2 * moves);
        }
        let verdict = self.judge.certain_verdict(&Game::new(*position))?;
        let is_apt = verdict
            .value_in(Metric::ToEnd)
            .and_then(Value::depth)
            .is_none_or(|depth| WIN_PLIES.contains(&depth.plies()));
        Ok(sound < moves && is_apt)
    }

    /// A position with these `men`, or with any of the usual endings that the tables have.
    pub(super) fn ending(
        &mut self,
        rules: Rules,
        men: Option<Men>,
        goal: Option<Goal>,
        dice: &mut Rng,
        mut proceed: impl FnMut() -> bool,
    ) -> Result<(Position, Goal), CoachError> {
        let mut endings = men.map_or(USUAL.to_vec(), |men| vec![men]);
        endings.retain(|men| men.colour(rules).is_some());
        let mut missing = None;
        while !endings.is_empty() {
            let men = pick(dice, &endings);
            endings.retain(|&other| other != men);
            let natural = if men.0 >= men.1 {
                [Goal::Win, Goal::Draw]
            } else {
                [Goal::Draw, Goal::Win]
            };
            'goals: for goal in natural
                .into_iter()
                .filter(|&each| goal.is_none_or(|wanted| wanted == each))
            {
                for position in (0..TRIES).filter_map(|_| men.scattered(rules, dice)) {
                    match self.is_drill(&position, goal) {
                        Ok(true) => return Ok((position, goal)),
                        Ok(false) if proceed() => {}
                        Ok(false) => return Err(CoachError::Stopped),
                        Err(error) if error.is_missing() => {
                            missing = Some(error);
                            break 'goals;
                        }
                        Err(error) => return Err(error.into()),
                    }
                }
            }
        }
        let men = men.map(|men| format!(" of {men}")).unwrap_or_default();
        let goal = goal.map_or("to win or hold", |goal| {
            if goal == Goal::Win {
                "to win"
            } else {
                "to hold"
            }
        });
        let lack = format!("no ending{men} {goal} was found in {rules}; try another");
        Err(missing.map_or(CoachError::NotFound(lack), CoachError::Table))
    }
}

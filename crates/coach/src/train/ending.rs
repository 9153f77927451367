//! Endings to win or to hold.

use super::men::Men;
use crate::dice::pick;
use crate::error::go_on;
use crate::facts::{open_mills, threats};
use crate::{Coach, CoachError, Goal, Named, words};
use fastrand::Rng;
use merels_language::message;
use merels_probe::{Metric, TableError, Value};
use merels_rules::{Game, Position, Rules};
use std::ops::RangeInclusive;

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
/// In nine men, four against four has no draw that is hard to hold, and a win to drill only about
/// once in `TRIES` positions.
const TRIES_FOR_A_RARE_WIN: usize = 15 * TRIES;
/// A shorter win is a puzzle, and a longer one a chore.
const WIN_PLIES: RangeInclusive<usize> = 5..=41;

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
            match self.ending_of(men, rules, goal, dice, &mut proceed) {
                Ok(Some(found)) => return Ok(found),
                Ok(None) => {}
                Err(CoachError::Table(error)) if error.is_missing() => missing = Some(error),
                Err(error) => return Err(error),
            }
        }
        if let Some(error) = missing {
            return Err(error.into());
        }
        Err(CoachError::NotFound(message!(
            "lack-ending",
            chosen = men.is_some(),
            men = men.map(String::from).unwrap_or_default(),
            goal = goal.map_or("any", Goal::name),
            rules = words::rules(rules),
        )))
    }

    /// Scatters `men` until they make a drill. The stronger side first tries for a win, and the
    /// weaker for a draw.
    fn ending_of(
        &mut self,
        men: Men,
        rules: Rules,
        wanted: Option<Goal>,
        dice: &mut Rng,
        proceed: &mut impl FnMut() -> bool,
    ) -> Result<Option<(Position, Goal)>, CoachError> {
        let goals = match wanted {
            Some(goal) => vec![goal],
            None if men.0 >= men.1 => vec![Goal::Win, Goal::Draw],
            None => vec![Goal::Draw, Goal::Win],
        };
        for goal in goals {
            let is_rare = men == Men(4, 4) && goal == Goal::Win;
            let tries = if is_rare { TRIES_FOR_A_RARE_WIN } else { TRIES };
            for _ in 0..tries {
                let Some(position) = men.scattered(rules, dice) else {
                    continue;
                };
                if self.is_drill(&position, goal)? {
                    return Ok(Some((position, goal)));
                }
                go_on(proceed)?;
            }
        }
        Ok(None)
    }
}

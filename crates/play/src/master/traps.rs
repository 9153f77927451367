//! Among drawing moves, finds the one after which a fallible opponent most likely goes wrong.
//!
//! The search follows Master's drawing moves and the opponent's likely replies, and asks the tables
//! which replies lose. Its effort is counted and not timed, so it gives the same answer on every
//! machine.

use crate::draws::{CERTAIN, Chance, Forecaster, prospects};
use crate::effort::Halt;
use crate::evaluation::TUNED;
use crate::limits::Budget;
use fastrand::Rng;
use merels_probe::{Judge, JudgedMove};
use merels_rules::{Game, Position};
use std::cmp::Reverse;

/// The effort for one move, in nodes of search.
const EFFORT: u64 = 400_000;
/// In placement nearly every look-up reads another block, which a site has to fetch.
const EFFORT_IN_PLACEMENT: u64 = 200_000;
/// The most turns of each side that are looked at.
const MOST_TURNS: usize = 6;
/// How many drawing moves are followed at Master's later turns.
const BREADTH: usize = 3;
/// With this many plies left on the clock, a trap has all the time that it needs.
const AMPLE_PLIES: usize = 40;
/// A line that is less likely than this is not followed.
const UNLIKELY: Chance = CERTAIN / 12;

/// One of Master's drawing moves.
struct Rated {
    judged: JudgedMove,
    /// A little chance, which decides between moves that are almost as dangerous, so that games
    /// differ.
    noise: Chance,
    /// The chance that the opponent goes wrong after the move, with the noise.
    danger: Chance,
}

struct Traps<'a, 't> {
    forecaster: Forecaster<'a, 't>,
    game: &'a Game,
    /// The positions since the game's last one.
    path: Vec<Position>,
}

/// Sorts drawing `moves`, the most dangerous first. Returns the plies that it looked ahead, and the
/// nodes that it visited.
pub fn sort(
    judge: &mut Judge,
    game: &Game,
    moves: &mut [JudgedMove],
    mut budget: Budget,
    dice: &mut Rng,
) -> (usize, u64) {
    let root = game.position();
    let effort = if root.is_placing() {
        EFFORT_IN_PLACEMENT
    } else {
        EFFORT
    };
    budget.most_nodes = budget.most_nodes.min(effort);
    let most_turns = (budget.most_plies / 2).clamp(1, MOST_TURNS);
    let mut traps = Traps {
        forecaster: Forecaster::new(judge, game, budget, EFFORT / 4),
        game,
        path: Vec::new(),
    };
    let mut rated = Vec::new();
    for &judged in moves.iter() {
        rated.push(Rated {
            judged,
            noise: dice.u64(..CERTAIN / 64),
            danger: 0,
        });
    }
    rated.sort_by_key(|each| TUNED.evaluate(&root.after(each.judged.play)));
    let mut depth = 1;
    for turns in 1..=most_turns {
        let mut done = 0;
        for each in &mut rated {
            let after = root.after(each.judged.play);
            let Ok(chance) = traps.after_move(&after, turns, CERTAIN) else {
                break;
            };
            each.danger = chance + each.noise;
            done += 1;
        }
        // If the effort ran out, only the moves that were searched this deep can be compared.
        rated[..done].sort_by_key(|each| Reverse(each.danger));
        if done < rated.len() {
            break;
        }
        depth = 2 * turns;
    }
    for (slot, each) in moves.iter_mut().zip(rated) {
        *slot = each.judged;
    }
    (depth, traps.forecaster.nodes())
}

impl Traps<'_, '_> {
    /// The share of its chances that a position keeps. It is less if the position has been seen
    /// before, or if the clock runs low.
    fn freshness(&self, position: &Position) -> Chance {
        let on_path = self
            .path
            .iter()
            .filter(|past| past.without_clock() == position.without_clock())
            .count();
        let ample = position
            .clock_limit()
            .plies()
            .map_or(AMPLE_PLIES, |limit| limit.min(AMPLE_PLIES));
        let plies_left = position.plies_left().map_or(ample, |left| left.min(ample));
        let seen = self.game.occurrences(position) + on_path;
        if seen >= 2 || position.ending().is_some() {
            return 0;
        }
        let by_clock = CERTAIN * plies_left as Chance / ample as Chance;
        if seen == 1 { by_clock / 2 } else { by_clock }
    }

    /// The chance of a win from a drawn position with the opponent to move. `reach` is the chance
    /// of getting there.
    fn after_move(
        &mut self,
        position: &Position,
        turns: usize,
        reach: Chance,
    ) -> Result<Chance, Halt> {
        let freshness = self.freshness(position);
        if freshness == 0 {
            return Ok(0);
        }
        let forecast = self.forecaster.forecast(position)?;
        let mut total = forecast.blunder;
        self.path.push(*position);
        for &(reply, chance) in &forecast.sound {
            let after = position.after(reply);
            let reach = reach * chance / CERTAIN;
            let follows = turns > 1 && reach >= UNLIKELY;
            let later = if follows {
                self.after_reply(&after, turns - 1, reach)?
            } else {
                prospects(forecast.view.worth)
            };
            // A trap now is worth more than one later, which the model foresees less well.
            total += chance * later / CERTAIN * 15 / 16;
        }
        self.path.pop();
        Ok(total * freshness / CERTAIN)
    }

    /// As [`Traps::after_move`], with Master to move. It tries the few drawing moves that look
    /// best, and takes the most dangerous.
    fn after_reply(
        &mut self,
        position: &Position,
        turns: usize,
        reach: Chance,
    ) -> Result<Chance, Halt> {
        if self.freshness(position) == 0 {
            return Ok(0);
        }
        let mut children: Vec<_> = position
            .moves()
            .iter()
            .map(|&legal| position.after(legal))
            .collect();
        children.sort_by_cached_key(|child| TUNED.evaluate(child));
        let mut best = 0;
        let mut followed = 0;
        self.path.push(*position);
        for child in &children {
            if self.forecaster.is_after_blunder(child)? {
                continue;
            }
            best = best.max(self.after_move(child, turns, reach)?);
            followed += 1;
            if followed == BREADTH {
                break;
            }
        }
        self.path.pop();
        Ok(best)
    }
}

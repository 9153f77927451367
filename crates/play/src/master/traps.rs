//! Among drawing moves, finds the one after which a fallible opponent most likely goes wrong.
//!
//! The search follows Master's drawing moves and the opponent's likely replies, and asks the tables
//! which replies lose. Its effort is counted and not timed, so it gives the same answer on every
//! machine.

use super::effort::{Halt, pay_for};
use super::opponent::{self, CERTAIN, Chance};
use crate::evaluation::{Eval, MAN, TUNED};
use crate::limits::Budget;
use crate::search::AlphaBeta;
use fastrand::Rng;
use merels_probe::{JudgedMove, Prober};
use merels_rules::{Game, Move, Position};
use rustc_hash::FxHashMap;
use std::{cmp::Reverse, rc::Rc};

/// The effort for one move, in nodes of search.
const EFFORT: u64 = 400_000;
/// The most turns of each side that are looked at.
const MOST_TURNS: usize = 6;
/// How many drawing moves are followed at Master's later turns.
const BREADTH: usize = 3;
/// With this many plies left on the clock, a trap has all the time that it needs.
const AMPLE_PLIES: usize = 40;
/// A line that is less likely than this is not followed.
const UNLIKELY: Chance = CERTAIN / 12;

/// What the opponent will do in a drawn position.
struct Forecast {
    /// The chance that he loses at once.
    blunder: Chance,
    /// The replies that hold the draw, with their chances.
    sound: Vec<(Move, Chance)>,
    /// The chance that he loses later, judged by how the position looks.
    later: Chance,
}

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
    prober: &'a mut Prober<'t>,
    search: AlphaBeta<'a>,
    game: &'a Game,
    /// The positions since the game's last one.
    path: Vec<Position>,
    forecasts: FxHashMap<Position, Rc<Forecast>>,
}

/// Sorts drawing `moves`, the most dangerous first. Returns the plies that it looked ahead, and the
/// nodes that it visited.
pub fn sort(
    prober: &mut Prober,
    game: &Game,
    moves: &mut [JudgedMove],
    mut budget: Budget,
    dice: &mut Rng,
) -> (usize, u64) {
    budget.most_nodes = budget.most_nodes.min(EFFORT);
    let most_turns = (budget.most_plies / 2).clamp(1, MOST_TURNS);
    let search = AlphaBeta::new(game, &TUNED, budget, EFFORT / 4);
    let mut traps = Traps {
        prober,
        search,
        game,
        path: Vec::new(),
        forecasts: FxHashMap::default(),
    };
    let root = game.position();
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
    (depth, traps.search.budget.nodes)
}

/// The chance of a mistake beyond the horizon, for an opponent who puts his position at `worth`.
fn prospects(worth: Eval) -> Chance {
    let pressure = i64::from(-worth).clamp(-4 * i64::from(MAN), 4 * i64::from(MAN));
    let base = CERTAIN as i64 / 3;
    let span = i64::from(MAN) + pressure.abs();
    (base + base * pressure / span) as Chance
}

impl Traps<'_, '_> {
    /// Pays for asking whether `position` is won.
    fn pay_for(&mut self, position: &Position) -> Result<(), Halt> {
        // Where men slide, the tables hold only losses, and a win is found among the moves.
        let look_ups = if position.can_slide() { 6 } else { 1 };
        pay_for(&mut self.search.budget, self.prober, position, look_ups)
    }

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

    fn forecast(&mut self, position: &Position) -> Result<Rc<Forecast>, Halt> {
        if let Some(known) = self.forecasts.get(&position.without_clock()) {
            return Ok(Rc::clone(known));
        }
        let view = opponent::view(&mut self.search, position)?;
        let mut forecast = Forecast {
            blunder: 0,
            sound: Vec::new(),
            later: prospects(view.worth),
        };
        for (reply, chance) in view.replies {
            let after = position.after(reply);
            self.pay_for(&after)?;
            if self.prober.is_won(&after)? {
                forecast.blunder += chance;
            } else {
                forecast.sound.push((reply, chance));
            }
        }
        let forecast = Rc::new(forecast);
        self.forecasts
            .insert(position.without_clock(), Rc::clone(&forecast));
        Ok(forecast)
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
        let forecast = self.forecast(position)?;
        let mut total = forecast.blunder;
        self.path.push(*position);
        for &(reply, chance) in &forecast.sound {
            let after = position.after(reply);
            let reach = reach * chance / CERTAIN;
            let follows = turns > 1 && reach >= UNLIKELY;
            let later = if follows {
                self.after_reply(&after, turns - 1, reach)?
            } else {
                forecast.later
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
            if !self.forecasts.contains_key(&child.without_clock()) {
                self.pay_for(child)?;
                if self.prober.is_won(child)? {
                    continue;
                }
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

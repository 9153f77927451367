//! Among drawing moves, finds the one after which a fallible opponent most likely goes wrong.
//!
//! The search follows Master's drawing moves and the opponent's likely replies, and asks the tables which replies
//! lose. Its effort is counted and not timed, so it gives the same answer on every machine.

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

struct Traps<'a, 't> {
    prober: &'a mut Prober<'t>,
    search: AlphaBeta<'a>,
    game: &'a Game,
    /// The positions since the game's last one.
    path: Vec<Position>,
    forecasts: FxHashMap<Position, Rc<Forecast>>,
}

/// Sorts drawing `moves`, the most dangerous first. Gives the plies that it looked ahead, and its nodes.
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
    // Chance tells apart moves that are almost as dangerous, so that games differ.
    let mut rated: Vec<_> = moves
        .iter()
        .map(|&judged| (judged, dice.u64(..CERTAIN / 64), 0))
        .collect();
    rated.sort_by_key(|(judged, ..)| TUNED.evaluate(&root.after(judged.play)));
    let mut depth = 1;
    for turns in 1..=most_turns {
        let mut done = 0;
        for (judged, noise, danger) in &mut rated {
            let Ok(chance) = traps.after_move(&root.after(judged.play), turns, CERTAIN) else {
                break;
            };
            *danger = chance + *noise;
            done = done + 1;
        }
        rated[..done].sort_by_key(|&(.., danger)| Reverse(danger));
        if done < rated.len() {
            break;
        }
        depth = 2 * turns;
    }
    moves
        .iter_mut()
        .zip(rated)
        .for_each(|(slot, (judged, ..))| *slot = judged);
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
        pay_for(
            &mut self.search.budget,
            self.prober,
            position,
            if position.can_slide() { 6 } else { 1 },
        )
    }

    /// How much of its chances a position keeps: fewer if it has been seen before or the clock runs low.
    fn freshness(&self, position: &Position) -> Chance {
        let on_path = self
            .path
            .iter()
            .filter(|past| past.without_clock() == position.without_clock())
            .count();
        let ample = position
            .rules()
            .clock_limit()
            .plies()
            .map_or(AMPLE_PLIES, |limit| limit.min(AMPLE_PLIES));
        let plies_left = position.plies_left().map_or(ample, |left| left.min(ample));
        match self.game.occurrences(position) + on_path {
            _ if position.ending().is_some() => 0,
            seen @ (0 | 1) => (CERTAIN * plies_left as Chance / ample as Chance) >> seen,
            _ => 0,
        }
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
        Ok(Rc::clone(
            self.forecasts
                .entry(position.without_clock())
                .or_insert(Rc::new(forecast)),
        ))
    }

    /// The chance of a win from a drawn position with the opponent to move. `reach` is the chance of getting there.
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

    /// As [`Traps::after_move`], with Master to move: the best of the drawing moves that look best.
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

//! The plies to the next capture or placement, among cycles.
//!
//! A clock table says which positions are lost, but gives the depth only of those that are far from a capture. For the
//! near ones, a search finds it. That search is small, because the tables strike out every move that gives the win away,
//! and because most moves of the loser's allow a capture at once.

use crate::memo::{Known, Rank};
use crate::ordering::promise;
use crate::search::{Descent, ended, hopeful_moves};
use merels_rules::Position;
use merels_tables::{Countdown, Depth, Outcome, TableError, Value};

/// The most plies that `countdown` may stand for, if it is a loss.
fn plies_to_lose(countdown: Countdown) -> Option<usize> {
    match countdown.value {
        Value::Loss(depth) => Some(depth.plies()),
        _ => None,
    }
}

impl Descent<'_> {
    fn countdown(&self, position: &Position, enough: usize) -> Result<Countdown, TableError> {
        match ended(position) {
            Some(value) => Ok(Countdown::exact(value)),
            None => self.tables.countdown(position, enough),
        }
    }

    /// The value of `position` by depth to capture, at clock 0.
    pub fn value_to_capture(&mut self, position: &Position) -> Result<Value, TableError> {
        let own = self.countdown(position, 0)?;
        let is_lost = own.value.outcome() == Outcome::Loss;
        let Countdown { value, is_rough } = if is_lost {
            own
        } else {
            self.fastest_win(position)?
        };
        let Some(most) = value.depth().filter(|_| is_rough) else {
            return Ok(value);
        };
        for plies in 1..most.plies() {
            let depth = Depth::new(plies as u16);
            if is_lost && self.loses_within(position, plies)? {
                return Ok(Value::Loss(depth));
            } else if !is_lost && self.wins_within(position, plies)? {
                return Ok(Value::Win(depth));
            }
        }
        Ok(value)
    }

    /// The best that the moves of a position which is not lost are worth, by the tables alone.
    fn fastest_win(&mut self, position: &Position) -> Result<Countdown, TableError> {
        if self.wins_by_restart(position)? {
            return Ok(Countdown::exact(Value::Win(Depth::new(1))));
        }
        let set = self.set(position);
        let mut best = Countdown::exact(Value::Draw);
        for legal in hopeful_moves(position)
            .into_iter()
            .filter(|legal| !legal.restarts_clock())
        {
            let reply = self.countdown(&position.after(legal), 0)?;
            best.value = best.value.max(set.before_move(reply.value, false));
            best.is_rough |= reply.is_rough;
        }
        Ok(best)
    }

    /// Whether a capture or placement wins.
    fn wins_by_restart(&self, position: &Position) -> Result<bool, TableError> {
        let mut restarts = Vec::new();
        position.for_each_move(|legal| {
            restarts.extend(legal.restarts_clock().then(|| position.after(legal)))
        });
        restarts.sort_by_cached_key(|after| -promise(after));
        for after in restarts {
            if plies_to_lose(self.countdown(&after, usize::MAX)?).is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the mover loses, and cannot put off the next capture, placement or blockade beyond so many `plies`.
    pub fn loses_within(&mut self, position: &Position, plies: usize) -> Result<bool, TableError> {
        let countdown = self.countdown(position, plies)?;
        match plies_to_lose(countdown) {
            Some(most) if most <= plies => Ok(true),
            Some(_) if countdown.is_rough => self.near_loss_within(position, plies),
            _ => Ok(false),
        }
    }

    /// As [`Descent::loses_within`], for a position that is known to be lost, but not to be over.
    fn near_loss_within(&mut self, position: &Position, plies: usize) -> Result<bool, TableError> {
        self.remembered(position, plies, |search| {
            let mut slides = Vec::new();
            position.for_each_move(|legal| {
                slides.extend((!legal.restarts_clock()).then(|| position.after(legal)))
            });
            slides.sort_by_cached_key(|after| -promise(after));
            for after in slides {
                if !search.wins_within(&after, plies - 1)? {
                    return Ok(false);
                }
            }
            Ok(true)
        })
    }

    /// Whether the mover wins, and can force a capture, placement or blockade within so many `plies`.
    ///
    /// He must not be lost, as the memo does not tell a loser's plies from a winner's.
    pub fn wins_within(&mut self, position: &Position, plies: usize) -> Result<bool, TableError> {
        self.remembered(position, plies, |search| {
            if search.wins_by_restart(position)? {
                return Ok(true);
            }
            let slides = hopeful_moves(position)
                .into_iter()
                .filter(|legal| !legal.restarts_clock());
            let mut slides: Vec<Position> = slides.map(|legal| position.after(legal)).collect();
            slides.retain(|after| may_lose_within(after, plies - 1));
            slides.sort_by_cached_key(|after| -promise(after));
            for after in slides {
                if search.loses_within(&after, plies - 1)? {
                    return Ok(true);
                }
            }
            Ok(false)
        })
    }

    /// The answer of `search` to whether `position` is within so many `plies` of a restart, unless the memo has it.
    fn remembered(
        &mut self,
        position: &Position,
        plies: usize,
        search: impl FnOnce(&mut Self) -> Result<bool, TableError>,
    ) -> Result<bool, TableError> {
        if plies == 0 {
            return Ok(false);
        }
        let plies = plies as Rank;
        if let Some(bound) = self.countdowns.recall(position).answer(plies + 1) {
            return Ok(bound <= plies);
        }
        let is_within = search(self)?;
        let known = self.countdowns.recall(position);
        let known = if is_within {
            Known {
                most: plies,
                ..known
            }
        } else {
            Known {
                least: plies + 1,
                ..known
            }
        };
        self.countdowns.remember(position, known);
        Ok(is_within)
    }
}

/// Whether the rules alone leave it open that the mover loses within so many `plies`. That spares most look-ups.
fn may_lose_within(position: &Position, plies: usize) -> bool {
    if plies > 2 {
        return true;
    }
    let mut has_way_out = false;
    position.for_each_move(|legal| {
        has_way_out = has_way_out
            || match plies {
                0 => true,
                _ if legal.restarts_clock() => false,
                1 => true,
                _ => !may_restart_or_end(&position.after(legal)),
            }
    });
    !has_way_out
}

/// Whether the mover has a capture, a placement or a blockade at hand.
fn may_restart_or_end(position: &Position) -> bool {
    let mut has_one = false;
    position.for_each_move(|legal| {
        has_one = has_one || legal.restarts_clock() || position.after(legal).ending().is_some();
    });
    has_one
}

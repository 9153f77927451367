//! The plies to the next capture or placement, among cycles.
//!
//! A clock table says which positions are lost, but gives the depth only of those that are far from
//! a capture. For the near ones, a search finds it. That search is small, because the tables strike
//! out every move that gives the win away, and because most moves of the loser's allow a capture at
//! once. A pocket gives only a band of depths for the far ones, and the same search goes on to the
//! band's lower end.
//!
//! A *restart* is a capture or a placement, which restarts the clock. A *rough* depth is only an
//! upper bound.

use crate::ending::value_if_over;
use crate::ordering::promise;
use crate::rank::Rank;
use crate::search::{Descent, hopeful_moves};
use merels_rules::Position;
use merels_tables::{Countdown, Depth, Outcome, TableError, Value};

/// Whether a position is lost within some number of plies, as far as the tables tell.
enum Within {
    Known(bool),
    /// It is a near loss, which a search must time.
    IfNear,
    /// That number lies in its band.
    IfEarlyInBand,
}

impl Descent<'_> {
    /// What the tables say of `position`, or the end of the game. A depth of up to `enough` plies
    /// may be rough.
    pub fn countdown(
        &mut self,
        position: &Position,
        enough: usize,
    ) -> Result<Countdown, TableError> {
        match value_if_over(position) {
            Some(value) => Ok(Countdown::exact(value)),
            None if position.has_ban() => {
                self.countdown_under_ban(&position.without_clock(), enough)
            }
            None => self.tables.countdown(position, enough),
        }
    }

    /// The value of `position` by depth to capture, at clock 0.
    pub fn value_to_capture(&mut self, position: &Position) -> Result<Value, TableError> {
        let own = self.countdown(position, 0)?;
        let is_lost = own.value.outcome() == Outcome::Loss;
        let Countdown {
            value, is_rough, ..
        } = if is_lost {
            own
        } else {
            self.fastest_win(position)?
        };
        if is_rough && let Some(most) = value.depth() {
            // The true depth may be less, so try each lesser one.
            for plies in 1..most.plies() {
                let depth = Depth::new(plies as u16);
                if is_lost && self.loses_within(position, plies)? {
                    return Ok(Value::Loss(depth));
                }
                if !is_lost && self.wins_within(position, plies)? {
                    return Ok(Value::Win(depth));
                }
            }
        }
        Ok(value)
    }

    /// The worth of the best move by the tables alone, in a position that is not lost.
    pub fn fastest_win(&mut self, position: &Position) -> Result<Countdown, TableError> {
        if self.wins_by_restart(position)? {
            return Ok(Countdown::exact(Value::Win(Depth::new(1))));
        }
        let set = self.set(position);
        let mut best = Countdown::exact(Value::Draw);
        for legal in hopeful_moves(position) {
            if legal.restarts_clock() {
                continue;
            }
            let reply = self.countdown(&position.after(legal), 0)?;
            best.value =
                best.value
                    .max(set.before_move(reply.value, false, position.clock_limit()));
            best.is_rough |= reply.is_rough;
        }
        Ok(best)
    }

    /// Whether a capture or placement wins.
    fn wins_by_restart(&mut self, position: &Position) -> Result<bool, TableError> {
        let mut restarts = Vec::new();
        position.for_each_move(|legal| {
            if legal.restarts_clock() {
                restarts.push(position.after(legal));
            }
        });
        sort_by_promise(&mut restarts);
        for after in restarts {
            let reply = self.countdown(&after, usize::MAX)?;
            if reply.value.outcome() == Outcome::Loss {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the mover loses, and cannot put off the next capture, placement or blockade beyond
    /// so many `plies`.
    pub fn loses_within(&mut self, position: &Position, plies: usize) -> Result<bool, TableError> {
        match self.loss_in_tables(position, plies)? {
            Within::Known(is_within) => Ok(is_within),
            Within::IfNear => self.rough_loss_within(position, plies),
            Within::IfEarlyInBand => self.rough_loss_within(position, plies - plies % 2),
        }
    }

    /// What the tables alone say to [`Descent::loses_within`].
    fn loss_in_tables(&mut self, position: &Position, plies: usize) -> Result<Within, TableError> {
        let countdown = self.countdown(position, plies)?;
        let Value::Loss(depth) = countdown.value else {
            return Ok(Within::Known(false));
        };
        Ok(match countdown.band_start {
            _ if depth.plies() <= plies => Within::Known(true),
            Some(start) if start <= plies => Within::IfEarlyInBand,
            None if countdown.is_rough => Within::IfNear,
            _ => Within::Known(false),
        })
    }

    /// As [`Descent::loses_within`], for a position that is known to be lost, and in which the game
    /// is not over.
    fn rough_loss_within(&mut self, position: &Position, plies: usize) -> Result<bool, TableError> {
        self.recall_or_search(position, plies, |search| {
            let mut slides = Vec::new();
            position.for_each_move(|legal| {
                if !legal.restarts_clock() {
                    slides.push(position.after(legal));
                }
            });
            sort_by_promise(&mut slides);
            for after in slides {
                if !search.wins_within(&after, plies - 1)? {
                    return Ok(false);
                }
            }
            Ok(true)
        })
    }

    /// Whether the mover wins, and can force a capture, placement or blockade within so many
    /// `plies`.
    ///
    /// The position must not be lost. The memo keeps one count of plies for a position, and would
    /// take a loser's count for a winner's.
    pub fn wins_within(&mut self, position: &Position, plies: usize) -> Result<bool, TableError> {
        self.recall_or_search(position, plies, |search| {
            if search.wins_by_restart(position)? {
                return Ok(true);
            }
            let mut slides = Vec::new();
            for legal in hopeful_moves(position) {
                if !legal.restarts_clock() {
                    slides.push(position.after(legal));
                }
            }
            slides.retain(|after| may_lose_within(after, plies - 1));
            sort_by_promise(&mut slides);
            // A search within a band is long, so those wait until no other move has done.
            let mut in_band = Vec::new();
            for after in slides {
                match search.loss_in_tables(&after, plies - 1)? {
                    Within::Known(true) => return Ok(true),
                    Within::IfNear if search.rough_loss_within(&after, plies - 1)? => {
                        return Ok(true);
                    }
                    Within::IfEarlyInBand => in_band.push(after),
                    Within::Known(false) | Within::IfNear => {}
                }
            }
            for after in in_band {
                if search.loses_within(&after, plies - 1)? {
                    return Ok(true);
                }
            }
            Ok(false)
        })
    }

    /// Whether `position` is within so many `plies` of a restart. If the memo cannot tell, `search`
    /// is asked, and its answer is remembered.
    fn recall_or_search(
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
        // Recall it again, because the search may have come back to this position.
        let mut known = self.countdowns.recall(position);
        if is_within {
            known.most = plies;
        } else {
            known.least = plies + 1;
        }
        self.countdowns.remember(position, known);
        Ok(is_within)
    }
}

/// Puts first the positions that look best for the side that has just moved, but those with a ban
/// last, since each takes a search.
fn sort_by_promise(positions: &mut [Position]) {
    positions.sort_by_cached_key(|after| (after.has_ban(), -promise(after)));
}

/// Whether the mover may lose within so many `plies`, judging by the rules alone. Most often he has
/// a move that plainly lasts longer, and that spares a look-up.
fn may_lose_within(position: &Position, plies: usize) -> bool {
    if plies > 2 {
        return true;
    }
    let mut can_last = false;
    position.for_each_move(|legal| {
        if can_last {
            return;
        }
        can_last = match plies {
            0 => true,
            1 => !legal.restarts_clock(),
            _ => !legal.restarts_clock() && !may_restart_or_end(&position.after(legal)),
        };
    });
    !can_last
}

/// Whether the mover has a capture, a placement or a blockade at hand.
fn may_restart_or_end(position: &Position) -> bool {
    let mut has_one = false;
    position.for_each_move(|legal| {
        has_one = has_one || legal.restarts_clock() || position.after(legal).ending().is_some();
    });
    has_one
}

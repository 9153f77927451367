//! Positions with a ban, by depth to capture.

use crate::memo::Known;
use crate::ordering::promise;
use crate::rank::{self, ANY_WIN, DRAWN};
use crate::search::{Descent, hopeful_moves};
use merels_rules::Position;
use merels_tables::{Countdown, Depth, Outcome, TableError, Value};

const NOT_LOST: Countdown = Countdown::exact(Value::Draw);

impl Descent<'_> {
    /// What a table would say of a `position` with a ban, at clock 0. A depth of up to `enough`
    /// plies may be rough.
    pub fn countdown_under_ban(
        &mut self,
        position: &Position,
        enough: usize,
    ) -> Result<Countdown, TableError> {
        // A move into a rough loss must win in time, as a move into a near one does.
        let enough = match position.plies_left() {
            Some(limit) => enough.min(limit - 1),
            None => enough,
        };
        let mut known = self.memo.recall(position);
        if known.least >= DRAWN {
            return Ok(NOT_LOST);
        }
        if let loss @ Value::Loss(depth) = rank::to_value(known.most)
            && depth.plies() <= enough
        {
            return Ok(Countdown::rough(loss));
        }
        let countdown = self.slowest_loss(position, enough)?;
        match countdown.value {
            Value::Draw => known.least = DRAWN,
            loss => known = Known::exactly(rank::of(loss)),
        }
        self.memo.remember(position, known);
        Ok(countdown)
    }

    /// As [`Descent::countdown_under_ban`], from the moves.
    fn slowest_loss(
        &mut self,
        position: &Position,
        enough: usize,
    ) -> Result<Countdown, TableError> {
        if position.bans()[0].is_none() {
            let without_ban = self
                .tables
                .countdown(&position.without_bans(), usize::MAX)?;
            if without_ban.value.outcome() != Outcome::Loss {
                return Ok(NOT_LOST);
            }
        }
        let mut moves = position.moves();
        moves.sort_by_cached_key(|&legal| -promise(&position.after(legal)));
        let set = self.set(position);
        let mut loss = Countdown::exact(Value::Loss(Depth::new(1)));
        for &legal in moves.iter() {
            let child = position.after(legal).without_clock();
            if legal.restarts_clock() {
                if self.bound(&child, ANY_WIN)? < ANY_WIN {
                    return Ok(NOT_LOST);
                }
                continue;
            }
            let reply = self.win_after_slide(&child, enough.saturating_sub(1))?;
            let worth = set.before_move(reply.value, false, position.clock_limit());
            if worth == Value::Draw {
                return Ok(NOT_LOST);
            }
            loss.value = loss.value.max(worth);
            loss.is_rough |= reply.is_rough;
        }
        Ok(loss)
    }

    /// The win of `position`, or else a draw. Its depth is rough only where the clock leaves time
    /// for the two slides before it.
    fn win_after_slide(
        &mut self,
        position: &Position,
        enough: usize,
    ) -> Result<Countdown, TableError> {
        if let Some(win) = self.win_without_swing(position, enough)? {
            return Ok(Countdown::rough(win));
        }
        let win = self.fastest_win(position)?;
        let is_close = |depth: Depth| !position.has_time_for(depth.plies() + 2);
        if win.is_rough && win.value.depth().is_some_and(is_close) {
            return Ok(Countdown::exact(self.value_to_capture(position)?));
        }
        Ok(win)
    }

    /// Some win within `enough` plies, if a look-up shows one.
    fn win_without_swing(
        &mut self,
        position: &Position,
        enough: usize,
    ) -> Result<Option<Value>, TableError> {
        if enough == 0 {
            return Ok(None);
        }
        let mut moves = hopeful_moves(position);
        moves.retain(|&legal| !position.after(legal).has_ban());
        moves.sort_by_cached_key(|&legal| -promise(&position.after(legal)));
        let set = self.set(position);
        for legal in moves {
            let restarts = legal.restarts_clock();
            let plies_left = if restarts { usize::MAX } else { enough - 1 };
            let reply = self.countdown(&position.after(legal), plies_left)?;
            let worth = set.before_move(reply.value, restarts, position.clock_limit());
            if matches!(worth, Value::Win(depth) if depth.plies() <= enough) {
                return Ok(Some(worth));
            }
        }
        Ok(None)
    }
}

//! Positions with a ban, by depth to end. No table holds them.
//!
//! A ban ends with its side's next turn, so a search of two plies comes to the tables, or to the
//! bans of another capture. A ban can only help the other side. So most of those captures are ruled
//! out by one look-up, as if they brought no ban.

use crate::ending::value_if_over;
use crate::search::hopeful_moves;
use crate::tablebase::Tablebase;
use merels_rules::Position;
use merels_tables::{Depth, Metric, TableError, Value};

impl Tablebase {
    /// The loss of a `position` with a ban, or else a draw that stands for any other value.
    pub(crate) fn loss_under_ban(&self, position: &Position) -> Result<Value, TableError> {
        self.loss_before(position, Depth::UNKNOWN)
    }

    /// As [`Tablebase::loss_under_ban`], but a loss that is known to take `limit` plies or more
    /// counts as none.
    fn loss_before(&self, position: &Position, limit: Depth) -> Result<Value, TableError> {
        if let Some(value) = value_if_over(position) {
            return Ok(value);
        }
        let depth_of = |value| match value {
            Value::Loss(depth) if depth < limit || depth == Depth::UNKNOWN => Some(depth),
            _ => None,
        };
        let is_free = position.bans()[0].is_none();
        let mut best = Value::Loss(Depth::new(0));
        if is_free {
            best = self.stored(&position.without_bans())?;
        }
        for &legal in position.moves().iter() {
            let Some(so_far) = depth_of(best) else { break };
            let child = position.after(legal);
            // The entry has counted the moves that lift the ban.
            if !is_free || child.bans()[0].is_some() {
                let reply = self.win_before(&child, so_far)?;
                best = best.max(reply.before_move(Metric::ToEnd, false));
            }
        }
        Ok(depth_of(best).map_or(Value::Draw, Value::Loss))
    }

    /// The fastest win of `position`, or else a draw. Any win in fewer plies than `enough` will do.
    fn win_before(&self, position: &Position, enough: Depth) -> Result<Value, TableError> {
        let mut moves = hopeful_moves(position);
        moves.sort_by_cached_key(|&legal| {
            (position.after(legal).has_ban(), legal.capture.is_none())
        });
        let mut best = Value::Draw;
        for legal in moves {
            let to_beat = match best {
                Value::Win(depth) if depth < enough || depth == Depth::UNKNOWN => break,
                Value::Win(depth) => Depth::new(depth.plies() as u16 - 1),
                _ => Depth::UNKNOWN,
            };
            let child = position.after(legal);
            let reply = match value_if_over(&child) {
                Some(value) => value,
                None if child.has_ban() => self.loss_before(&child, to_beat)?,
                None => self.stored(&child)?,
            };
            best = best.or(reply.before_move(Metric::ToEnd, false));
        }
        Ok(best)
    }
}

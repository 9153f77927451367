//! Positions with a ban, by depth to end.

use crate::memo::Known;
use crate::rank::{self, ANY_WIN, DRAWN, Rank, WON};
use crate::search::Descent;
use merels_rules::Position;
use merels_tables::{Outcome, TableError, Value};

impl Descent<'_> {
    /// The value of a position among cycles that has a ban, or a move that brings one.
    pub fn value_with_bans(&mut self, position: &Position) -> Result<Value, TableError> {
        // To show that a depth is too short takes few look-ups, so the shortest is tried first.
        let (outcome, fastest) = if self.bound(position, DRAWN)? < DRAWN {
            (Outcome::Loss, -WON)
        } else if self.bound(position, ANY_WIN)? >= ANY_WIN {
            (Outcome::Win, WON)
        } else {
            return Ok(Value::Draw);
        };
        let found = self.exact_rank(position, fastest)?;
        Ok(found.map_or(Value::without_depth(outcome), rank::to_value))
    }

    /// Adds to what is `known` of a `position` with a ban, until that tells whether the mover holds
    /// out for `target`, which is a draw or less.
    pub fn narrow_under_ban(
        &mut self,
        position: &Position,
        target: Rank,
        mut known: Known,
    ) -> Result<Known, TableError> {
        let [is_banned, is_waiter_banned] = position.bans().map(|ban| ban.is_some());
        let mut moves = position.moves().to_vec();
        let mut best = -WON;
        if !is_banned {
            best = self.rank_without_bans(position)?;
            known.least = known.least.max(best);
            if best >= target {
                return Ok(known);
            }
            // The entry has counted the moves that lift the ban.
            moves.retain(|&legal| position.after(legal).bans()[0].is_some());
        } else if !is_waiter_banned {
            let without_ban = self.rank_without_bans(position)?;
            if without_ban < target {
                known.most = without_ban;
                return Ok(known);
            }
        }
        best = best.max(self.try_children(position, moves, target)?);
        Ok(known.with(best, target))
    }

    /// The rank of the entry for the same men. A draw stands for any value but a loss.
    fn rank_without_bans(&mut self, position: &Position) -> Result<Rank, TableError> {
        let free = position.without_bans();
        let entry = self.tables.stored(&free)?;
        self.note_unknown_depth(&free, entry);
        Ok(rank::of(entry))
    }
}

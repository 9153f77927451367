//! From any position down to the tables.
//!
//! Tables with cycles store only losses, and only some placement plies are stored at all. Everything else is found
//! by asking "is this position worth at least so much?", which most leaves can answer with a single look-up.
//! Look-ups are nearly all of the cost, so it pays to think about every move before making one.

use crate::memo::{ANY_WIN, Known, Memo, Rank, WON, after, before, rank, value};
use crate::ordering::{History, promise};
use crate::tablebase::Handle;
use merels_rules::{Ending, Move, Position};
use merels_tables::{Depth, Material, Metric, TableError, TableSet, Value};
use std::cmp::Reverse;

pub struct Descent<'a> {
    pub tables: Handle<'a>,
    pub metric: Metric,
    pub memo: Memo,
    /// The plies to the next capture that [`crate::countdown`] has found.
    pub countdowns: Memo,
    history: History,
}

/// The value of a finished game for the side to move, which is never the winner.
pub fn final_value(ending: Ending) -> Value {
    if ending.winner().is_some() {
        Value::Loss(Depth::new(0))
    } else {
        Value::Draw
    }
}

/// The value of a position in which the game is over.
pub fn ended(position: &Position) -> Option<Value> {
    position.ending().map(final_value)
}

/// The moves that do not let the other side end the game with a capture. Most of a flying side's moves do.
pub fn hopeful_moves(position: &Position) -> Vec<Move> {
    let is_fatal = |after: Position| {
        let taker = after.mover();
        let victims = after.waiter();
        taker.total() >= 3
            && !after.threats(taker).is_empty()
            && !after.rules().capturable(victims.men).is_empty()
    };
    let mut moves = Vec::with_capacity(16);
    let has_men_to_spare = position.mover().total() > 3;
    position.for_each_move(|legal| {
        moves.extend((has_men_to_spare || !is_fatal(position.after(legal))).then_some(legal))
    });
    moves
}

impl<'a> Descent<'a> {
    pub fn new(tables: Handle<'a>, metric: Metric) -> Self {
        Self {
            tables,
            metric,
            memo: Memo::default(),
            countdowns: Memo::default(),
            history: History::default(),
        }
    }

    /// The tables for `position`.
    pub fn set(&self, position: &Position) -> TableSet {
        TableSet {
            rules: position.rules(),
            metric: self.metric,
        }
    }

    /// What the position's own table, or the end of the game, says. Unless the mover loses, it may be too low.
    ///
    /// By depth to capture, only the outcome is sure to be right.
    fn stored(&self, position: &Position) -> Result<Value, TableError> {
        match (ended(position), self.metric) {
            (Some(value), _) => Ok(value),
            (None, Metric::ToEnd) => self.tables.stored(position),
            (None, Metric::ToCapture) => Ok(self.tables.countdown(position, usize::MAX)?.value),
        }
    }

    /// The value of a position among cycles, by depth to end.
    pub fn movement_value(&self, position: &Position) -> Result<Value, TableError> {
        let mut best = self.stored(position)?;
        if best != Value::Draw {
            return Ok(best);
        }
        let moves = hopeful_moves(position);
        let captures_first = [true, false]
            .into_iter()
            .flat_map(|c| moves.iter().filter(move |m| m.capture.is_some() == c));
        for &legal in captures_first {
            let reply = self.stored(&position.after(legal))?;
            best = best.or(reply.before_move(Metric::ToEnd, false));
            // After a win of unknown depth, the other moves could hardly ever tell the depth.
            if rank(best) >= WON - 1 || best.lacks_depth() {
                break;
            }
        }
        Ok(best)
    }

    /// A bound on the rank of `position` at clock 0: from below if it is at least `target`, else from above.
    ///
    /// By depth to capture, only its sign counts.
    pub fn bound(&mut self, position: &Position, target: Rank) -> Result<Rank, TableError> {
        let mut known = self.memo.recall(position);
        if let Some(bound) = known.answer(target) {
            return Ok(bound);
        }
        let graph = self.set(position).graph();
        let material = Material::of(position);
        if let Some(value) = ended(position) {
            known = Known::exactly(rank(value));
        } else if graph.has_cycles(material) {
            known = self.narrow_movement(position, target, known)?;
        } else if graph.is_stored(material) {
            known = Known::exactly(rank(self.stored(position)?));
        } else {
            let best = self.try_moves(
                position,
                &position.moves(),
                target,
                after(target) + 1,
                |_, reply| before(reply),
            )?;
            known = if best >= target {
                Known {
                    least: best,
                    ..known
                }
            } else {
                Known {
                    most: best,
                    ..known
                }
            };
        }
        self.memo.remember(position, known);
        Ok(known.answer(target).unwrap_or(known.most))
    }

    /// Adds to what is `known` of a position among cycles, until it answers to `target`. A loss is known exactly.
    fn narrow_movement(
        &mut self,
        position: &Position,
        target: Rank,
        mut known: Known,
    ) -> Result<Known, TableError> {
        // A loss spares looking up the moves, but one is seldom found where the mover looks better.
        if known.least < 0 && (target <= 0 || promise(position) >= 0) {
            known.least = rank(self.stored(position)?);
            if known.least < 0 {
                return Ok(Known::exactly(known.least));
            }
        }
        if known.least >= target {
            return Ok(known);
        }
        let set = self.set(position);
        let worth =
            |legal: Move, reply| rank(set.before_move(value(reply), legal.restarts_clock()));
        let win = self.try_moves(position, &hopeful_moves(position), target, 0, worth)?;
        Ok(match win {
            _ if win >= target => Known {
                least: win,
                ..known
            },
            ANY_WIN.. => Known::exactly(win),
            _ => Known { most: 0, ..known },
        })
    }

    /// Tries `moves` until one reaches `target`, and gives the most that any was found to be worth.
    ///
    /// Each position after a move is bounded against `asked`, and `worth` turns that bound into the move's.
    fn try_moves(
        &mut self,
        position: &Position,
        moves: &[Move],
        target: Rank,
        asked: Rank,
        worth: impl Fn(Move, Rank) -> Rank,
    ) -> Result<Rank, TableError> {
        let mut best = -WON;
        let mut open = Vec::with_capacity(moves.len());
        for &legal in moves {
            match self.memo.recall(&position.after(legal)).answer(asked) {
                Some(reply) => best = best.max(worth(legal, reply)),
                None => open.push((0, legal)),
            }
            if best >= target {
                return Ok(best);
            }
        }
        for (hope, legal) in &mut open {
            *hope = promise(&position.after(*legal)) + self.history.merit(position, *legal);
        }
        open.sort_by_key(|&(hope, _)| Reverse(hope));
        for (nth, &(_, legal)) in open.iter().enumerate() {
            best = best.max(worth(legal, self.bound(&position.after(legal), asked)?));
            if best >= target {
                self.history.note(
                    position,
                    legal,
                    open[..nth].iter().map(|&(_, failed)| failed),
                );
                break;
            }
        }
        Ok(best)
    }

    /// As [`Descent::bound`], for the rank of a move to its maker.
    pub fn bound_after(
        &mut self,
        position: &Position,
        legal: Move,
        target: Rank,
    ) -> Result<Rank, TableError> {
        Ok(before(
            self.bound(&position.after(legal), after(target) + 1)?,
        ))
    }

    /// A move that keeps `worth`, which is the rank of `position` by depth to end, unless the game is over.
    ///
    /// Which one it is does not depend on what has been searched before.
    pub fn keeping(
        &mut self,
        position: &Position,
        worth: Rank,
    ) -> Result<Option<Move>, TableError> {
        let mut moves = position.moves();
        moves.sort_by_cached_key(|&legal| Reverse(promise(&position.after(legal))));
        let Some((&last, others)) = moves.split_last() else {
            return Ok(None);
        };
        for &legal in others {
            let child = position.after(legal);
            // No move is worth more than its position.
            let known = self.memo.recall(&child);
            self.memo.remember(
                &child,
                Known {
                    least: known.least.max(after(worth)),
                    ..known
                },
            );
            if self.bound_after(position, legal, worth)? >= worth {
                return Ok(Some(legal));
            }
        }
        Ok(Some(last))
    }

    /// The rank of a position above the cycles, which `guess` may be near to, unless it rests on pocket tables.
    pub fn exact(&mut self, position: &Position, guess: Rank) -> Result<Option<Rank>, TableError> {
        let mut least = -WON;
        let mut most = WON;
        let mut target = guess;
        while !self.memo.has_stand_ins
            || self.has_depths(self.set(position), Material::of(position))
        {
            if least >= most {
                return Ok(Some(least));
            }
            target = target.clamp(least + 1, most);
            let bound = self.bound(position, target)?;
            (least, most, target) = if bound >= target {
                (bound, most, bound + 1)
            } else {
                (least, bound, bound)
            };
        }
        Ok(None)
    }

    /// Whether every table that a search from `material` may read has its depths.
    fn has_depths(&self, set: TableSet, material: Material) -> bool {
        let graph = set.graph();
        let is_full = |material| self.tables.has_depths(set.table(material));
        if graph.is_stored(material) {
            is_full(material)
                && (!graph.has_cycles(material) || graph.successors(material).all(is_full))
        } else {
            graph
                .successors(material)
                .all(|next| self.has_depths(set, next))
        }
    }
}

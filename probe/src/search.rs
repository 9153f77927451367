//! From any position down to the tables.
//!
//! Tables with cycles store only losses, and only some placement plies are stored at all.
//! Everything else is found by asking "is this position worth at least so much?", which most leaves
//! can answer with a single look-up. Look-ups are nearly all of the cost, so it pays to think about
//! every move before making one.

use crate::ending::value_if_over;
use crate::memo::{Known, Memo};
use crate::ordering::{History, promise};
use crate::rank::{self, ANY_WIN, DRAWN, Rank, WON};
use crate::tablebase::Handle;
use merels_rules::{Move, Position};
use merels_tables::{Material, Metric, TableError, TableSet, Value};
use std::cmp::Reverse;

/// Few positions have more.
const USUAL_MOVES: usize = 24;
/// Where a move succeeds only by a guess, so many more are tried for each that has failed. A
/// position without a good move then takes few [passes](crate::remote).
const SPARES_PER_FAILURE: usize = 2;
/// Puts a move that brings a ban behind all others, which need only a look-up.
const SWING_HANDICAP: i32 = 100_000;

/// The search in the tables of one metric, with all that it remembers.
pub struct Descent<'a> {
    pub tables: Handle<'a>,
    pub metric: Metric,
    /// Bounds on the ranks of positions.
    pub memo: Memo,
    /// Bounds on the plies to the next capture, which the module `countdown` finds.
    pub countdowns: Memo,
    history: History,
}

/// The moves that do not let the other side end the game with a capture at once.
///
/// Most moves of a flying side do allow that, and leaving them out saves their look-ups.
pub fn hopeful_moves(position: &Position) -> Vec<Move> {
    let has_men_to_spare = position.mover().total() > 3;
    let mut moves = Vec::with_capacity(USUAL_MOVES);
    position.for_each_move(|legal| {
        if has_men_to_spare || !can_capture(&position.after(legal)) {
            moves.push(legal);
        }
    });
    moves
}

/// Whether the mover has not lost, can close a mill, and then has a man to take.
#[inline]
fn can_capture(position: &Position) -> bool {
    let taker = position.mover();
    let victims = position.waiter().men;
    taker.total() >= 3
        && !position.threats(taker).is_empty()
        && !position.rules().capturable(victims).is_empty()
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

    /// What the position's own table says, or the end of the game. A win may be given as a draw,
    /// because tables with cycles store only losses.
    ///
    /// By depth to capture, the depth may be too high. Only in that metric may there be a ban.
    fn stored(&mut self, position: &Position) -> Result<Value, TableError> {
        if let Some(value) = value_if_over(position) {
            return Ok(value);
        }
        match self.metric {
            Metric::ToEnd => self.tables.stored(position),
            Metric::ToCapture => Ok(self.countdown(position, usize::MAX)?.value),
        }
    }

    /// The value of a position among cycles, by depth to end.
    pub fn movement_value(&mut self, position: &Position) -> Result<Value, TableError> {
        let mut meets_ban = self.needs_search(position);
        if !meets_ban && let decided @ (Value::Loss(_) | Value::Win(_)) = self.stored(position)? {
            return Ok(decided);
        }
        let mut best = Value::Draw;
        let moves = hopeful_moves(position);
        let captures = moves.iter().filter(|legal| legal.capture.is_some());
        let others = moves.iter().filter(|legal| legal.capture.is_none());
        for &legal in captures.chain(others) {
            let child = position.after(legal);
            if self.needs_search(&child) {
                meets_ban = true;
                continue;
            }
            let reply = self.stored(&child)?;
            best = best.or(reply.before_move(Metric::ToEnd, false));
            let wins_at_once = rank::of(best) >= WON - 1;
            // A win of unknown depth may be the fastest, so the other moves would hardly ever
            // settle the depth.
            if wins_at_once || best.lacks_depth() {
                return Ok(best);
            }
        }
        if meets_ban {
            self.value_with_bans(position)
        } else {
            Ok(best)
        }
    }

    /// Whether a position among cycles has no [entry](Descent::stored).
    #[inline]
    fn needs_search(&self, position: &Position) -> bool {
        position.has_ban() && self.metric == Metric::ToEnd && value_if_over(position).is_none()
    }

    /// The memo must hear of an `entry` of unknown depth, which may hide a faster win than the best.
    pub fn note_unknown_depth(&mut self, position: &Position, entry: Value) {
        if entry.lacks_depth() {
            self.memo
                .remember(position, Known::exactly(rank::of(entry)));
        }
    }

    /// Tells whether the rank of `position` at clock 0 is at least `target`.
    ///
    /// If it is, the result is a lower bound on the rank, and at least `target`. If not, the result
    /// is an upper bound, and less than `target`. By depth to capture, only its sign counts.
    pub fn bound(&mut self, position: &Position, target: Rank) -> Result<Rank, TableError> {
        let mut known = self.memo.recall(position);
        if let Some(bound) = known.answer(target) {
            return Ok(bound);
        }
        let graph = self.set(position).graph();
        let material = Material::of(position);
        if let Some(value) = value_if_over(position) {
            known = Known::exactly(rank::of(value));
        } else if graph.has_cycles(material) {
            known = self.narrow_movement(position, target, known)?;
        } else if graph.is_stored(material) && !position.has_ban() {
            known = Known::exactly(rank::of(self.stored(position)?));
        } else {
            let best = self.try_placements(position, target)?;
            known = known.with(best, target);
        }
        self.memo.remember(position, known);
        Ok(known.answer(target).unwrap_or(known.most))
    }

    /// Adds to what is `known` of a position among cycles, until that tells whether its rank is at
    /// least `target`.
    fn narrow_movement(
        &mut self,
        position: &Position,
        target: Rank,
        mut known: Known,
    ) -> Result<Known, TableError> {
        // If the position's own entry is a loss, no move need be looked up. But where the mover
        // looks better it seldom is one, so a question about a win skips that look-up.
        let may_be_lost = known.least < DRAWN;
        if self.needs_search(position) {
            if target <= DRAWN {
                return self.narrow_under_ban(position, target, known);
            }
        } else if may_be_lost && (target <= DRAWN || promise(position) >= 0) {
            known.least = rank::of(self.stored(position)?);
            if known.least < DRAWN {
                return Ok(Known::exactly(known.least));
            }
        }
        if known.least >= target {
            return Ok(known);
        }
        // A move wins if it leads to a loss, and the tables give the depth of every loss. Few of
        // those children are met twice, so most stay out of the memo.
        let set = self.set(position);
        let moves = hopeful_moves(position);
        let mut has_only_bounds = false;
        let best = self.try_moves(position, moves, target, |search, legal| {
            let child = position.after(legal);
            if search.needs_search(&child) {
                has_only_bounds = true;
                return search.bound_of_move(position, legal, target);
            }
            let reply = search.stored(&child)?;
            search.note_unknown_depth(&child, reply);
            Ok(rank::of(set.before_move(
                reply,
                legal.restarts_clock(),
                position.clock_limit(),
            )))
        })?;
        if best >= target {
            known.least = best;
        } else if best >= ANY_WIN && !has_only_bounds {
            // Every move has been tried, so this is the fastest win.
            known = Known::exactly(best);
        } else {
            known.most = best.max(DRAWN);
        }
        Ok(known)
    }

    /// As [`Descent::try_moves`], for a position whose table is not stored.
    fn try_placements(&mut self, position: &Position, target: Rank) -> Result<Rank, TableError> {
        let reply_target = rank::after_move(target) + 1;
        // Ask the memo about every move first, since that costs no look-up.
        let mut best = -WON;
        let mut open = Vec::with_capacity(USUAL_MOVES);
        position.for_each_move(|legal| {
            if best < target {
                let known = self.memo.recall(&position.after(legal));
                match known.answer(reply_target) {
                    Some(reply) => best = best.max(rank::before_move(reply)),
                    None => open.push(legal),
                }
            }
        });
        if best >= target {
            return Ok(best);
        }
        Ok(best.max(self.try_children(position, open, target)?))
    }

    /// As [`Descent::try_moves`], with a search after each move.
    pub fn try_children(
        &mut self,
        position: &Position,
        moves: Vec<Move>,
        target: Rank,
    ) -> Result<Rank, TableError> {
        self.try_moves(position, moves, target, |search, legal| {
            search.bound_of_move(position, legal, target)
        })
    }

    /// Tries `moves`, the most hopeful first, until the `worth` of one reaches `target`. Gives the
    /// most that any was found to be worth.
    fn try_moves(
        &mut self,
        position: &Position,
        moves: Vec<Move>,
        target: Rank,
        mut worth: impl FnMut(&mut Self, Move) -> Result<Rank, TableError>,
    ) -> Result<Rank, TableError> {
        let hope = |legal| {
            let child = position.after(legal);
            let is_swing = child.has_ban() && child.bans()[1].is_some();
            let handicap = if is_swing && target > DRAWN {
                SWING_HANDICAP
            } else {
                0
            };
            promise(&child) + self.history.merit(position, legal) - handicap
        };
        let mut moves: Vec<_> = moves
            .into_iter()
            .map(|legal| (hope(legal), legal))
            .collect();
        let mut best = -WON;
        let mut last = usize::MAX;
        for nth in 0..moves.len() {
            // The first move often settles it, so they are not sorted beforehand.
            let most_hopeful = (nth..moves.len()).min_by_key(|&other| Reverse(moves[other].0));
            moves.swap(nth, most_hopeful.unwrap_or(nth));
            let (_, legal) = moves[nth];
            let guesses_before = self.tables.guesses.count();
            let found = worth(self, legal)?;
            best = best.max(found);
            if found >= target {
                // What one pass learnt would reorder the moves of the next, which would then want
                // other blocks.
                if !self.tables.guesses.have_begun() {
                    let failed = moves[..nth].iter().map(|&(_, failed)| failed);
                    self.history.note(position, legal, failed);
                }
                let has_guessed = self.tables.guesses.count() != guesses_before;
                let spares = if has_guessed {
                    SPARES_PER_FAILURE * nth
                } else {
                    0
                };
                last = last.min(nth + spares);
            }
            if nth == last {
                break;
            }
        }
        Ok(best)
    }

    /// As [`Descent::bound`], for the rank of a move to its maker.
    pub fn bound_of_move(
        &mut self,
        position: &Position,
        legal: Move,
        target: Rank,
    ) -> Result<Rank, TableError> {
        let reply = self.bound(&position.after(legal), rank::after_move(target) + 1)?;
        Ok(rank::before_move(reply))
    }

    /// A move that keeps `worth`, which is the rank of `position` by depth to end, unless the game
    /// is over.
    ///
    /// The choice does not depend on what has been searched before.
    pub fn move_that_keeps(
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
            // No move is worth more than its position, which gives the child a lower bound.
            let child = position.after(legal);
            let mut known = self.memo.recall(&child);
            known.least = known.least.max(rank::after_move(worth));
            self.memo.remember(&child, known);
            if self.bound_of_move(position, legal, worth)? >= worth {
                return Ok(Some(legal));
            }
        }
        // Some move keeps the rank, so the last one needs no search.
        Ok(Some(last))
    }
}

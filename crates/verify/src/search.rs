//! A search from a position down to the next tables that are stored. It shares no code with that of
//! the prober.

use crate::goal::Goal;
use crate::inventory::{Inventory, entry};
use crate::memo::{Memo, Question};
use crate::plan::Plan;
use merels_rules::{Move, MoveList, Position};
use merels_tables::{
    Countdown, Depth, Form, Material, Men, Metric, Store, TableError, TableSet, Value,
};
use std::cmp::Reverse;

pub struct Prover<'a> {
    plan: &'a Plan,
    set: TableSet,
    form: Form,
    store: Store,
    memo: Memo,
}

impl<'a> Prover<'a> {
    /// A search that takes about so many `bytes` of memory.
    pub fn new(inventory: &Inventory, plan: &'a Plan, bytes: usize) -> Self {
        let store = Store::new(Some(inventory.folder.clone()), bytes / 2);
        Self {
            plan,
            set: inventory.set,
            form: inventory.form,
            store,
            memo: Memo::new(bytes / 2),
        }
    }

    /// The result of a finished game, or else the position's entry: in movement a loss, or a draw
    /// for anything else.
    pub fn stored(&self, position: &Position) -> Result<Value, TableError> {
        match position.ending() {
            Some(ending) => Ok(ending
                .winner()
                .map_or(Value::Draw, |_| Value::Loss(Depth::new(0)))),
            None if position.has_ban() => self.loss_under_ban(position),
            None => entry(
                &self.store,
                self.set.table(Material::of(position)),
                self.form,
                Men::of(position),
            ),
        }
    }

    /// The entry that a `position` with a ban would have in movement. By depth to capture, only its
    /// outcome is right, and that is the one at the position's clock.
    fn loss_under_ban(&self, position: &Position) -> Result<Value, TableError> {
        if self.set.metric == Metric::ToCapture {
            let is_lost = self.loses_in_time(position)?;
            return Ok(if is_lost {
                Value::Loss(Depth::new(1))
            } else {
                Value::Draw
            });
        }
        if self.reaches(position, Goal::DRAW)? {
            return Ok(Value::Draw);
        }
        let mut loss = Value::Loss(Depth::new(0));
        while let [_, slower] = Goal::around(loss, Metric::ToEnd)
            && self.reaches(position, slower)?
        {
            loss = loss
                .before_move(Metric::ToEnd, false)
                .before_move(Metric::ToEnd, false);
        }
        Ok(loss)
    }

    /// Whether the mover loses at the clock of `position`, by depth to capture.
    fn loses_in_time(&self, position: &Position) -> Result<bool, TableError> {
        if let Some(ending) = position.ending() {
            return Ok(ending.winner().is_some());
        }
        if !position.has_time_for(1) {
            return Ok(false);
        }
        if !self.has_cycles(position) {
            return Ok(!self.reaches(position, Goal::DRAW)?);
        }
        // A ban on the waiter cannot make the mover lose.
        if position.bans()[0].is_none() {
            let id = self.set.table(Material::of(position));
            let Countdown {
                value, is_rough, ..
            } = self.store.countdown(id, Men::of(position), 0)?;
            let Value::Loss(depth) = value else {
                return Ok(false);
            };
            let is_in_time = position.has_time_for(depth.plies());
            if !position.has_ban() && (is_in_time || !is_rough) {
                return Ok(is_in_time);
            }
        }
        for &legal in likeliest_first(position).iter() {
            if !self.wins_in_time(&position.after(legal))? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn wins_in_time(&self, position: &Position) -> Result<bool, TableError> {
        if !position.has_time_for(1) {
            return Ok(false);
        }
        for &legal in likeliest_first(position).iter() {
            if self.loses_in_time(&position.after(legal))? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub fn has_cycles(&self, position: &Position) -> bool {
        self.set.graph().has_cycles(Material::of(position))
    }

    /// What a move is worth, if it leads to a position of the value `reply`.
    fn worth(&self, position: &Position, legal: Move, reply: Value) -> Value {
        self.set
            .before_move(reply, legal.restarts_clock(), position.clock_limit())
    }

    /// The best that the moves of a position are worth, where `value_of` judges what they lead to.
    fn best_of(
        &self,
        position: &Position,
        value_of: impl Fn(&Position) -> Result<Value, TableError>,
    ) -> Result<Value, TableError> {
        let mut best = Value::Loss(Depth::new(0));
        for &legal in position.moves().iter() {
            let reply = value_of(&position.after(legal))?;
            best = best.max(self.worth(position, legal, reply));
        }
        Ok(best)
    }

    /// The value that the moves of `position` give it, whatever its own entry is. `claim` is tried
    /// first.
    pub fn value_by_moves(&self, position: &Position, claim: Value) -> Result<Value, TableError> {
        if position.ending().is_some() {
            return self.stored(position);
        }
        if self.has_cycles(position) {
            // The table stores only losses. A child that is not lost is won if it has a move to a
            // loss.
            return self.best_of(position, |child| match self.stored(child)? {
                Value::Draw => Ok(self
                    .best_of(child, |grandchild| self.stored(grandchild))?
                    .max(Value::Draw)),
                loss => Ok(loss),
            });
        }
        // To a capture, goals tell only outcomes apart. A slide here is answered by a placement,
        // whose depth is 1.
        if self.set.metric == Metric::ToCapture && !position.is_placing() {
            return self.best_of(position, |child| self.value_by_moves(child, Value::Draw));
        }
        let reaches = |goal| Ok(self.move_that_reaches(position, goal)?.is_some());
        let values = Goal::placement_values(self.set.metric);
        let [reached, missed] = Goal::around(claim, self.set.metric);
        if values.contains(&claim) && reaches(reached)? && !reaches(missed)? {
            return Ok(claim);
        }
        // The claim is wrong, so the value is found by bisection.
        let mut candidates = &values[..];
        while candidates.len() > 1 {
            let (worse, better) = candidates.split_at(candidates.len() / 2);
            let [goal, _] = Goal::around(better[0], self.set.metric);
            candidates = if reaches(goal)? { better } else { worse };
        }
        Ok(candidates[0])
    }

    /// A move that reaches `goal`, if there is one.
    pub fn move_that_reaches(
        &self,
        position: &Position,
        goal: Goal,
    ) -> Result<Option<Move>, TableError> {
        let moves = likeliest_first(position);
        let reply = goal.of_reply();
        let known = |&&legal: &&Move| {
            self.memo.get(Question::new(&position.after(legal), reply)) == Some(false)
        };
        if let Some(&known) = moves.iter().find(known) {
            return Ok(Some(known));
        }
        for &legal in moves.iter() {
            if !self.reaches(&position.after(legal), reply)? {
                return Ok(Some(legal));
            }
        }
        Ok(None)
    }

    fn reaches(&self, position: &Position, goal: Goal) -> Result<bool, TableError> {
        if goal == Goal::ANYTHING || goal == Goal::NOTHING {
            return Ok(goal == Goal::ANYTHING);
        }
        let question = Question::new(position, goal);
        if let Some(answer) = self.memo.get(question) {
            return Ok(answer);
        }
        let answer = if self.has_cycles(position) {
            self.reaches_in_movement(position, goal)?
        } else if position.ending().is_some()
            || (self.plan.is_stored(Material::of(position)) && !position.has_ban())
        {
            goal.is_met_by(self.stored(position)?)
        } else {
            self.move_that_reaches(position, goal)?.is_some()
        };
        self.memo.insert(question, answer);
        Ok(answer)
    }

    /// A table tells whether a position is lost. Only a goal of winning needs a look at the
    /// children.
    fn reaches_in_movement(&self, position: &Position, goal: Goal) -> Result<bool, TableError> {
        let is_to_end = self.set.metric == Metric::ToEnd;
        if is_to_end && position.has_ban() && position.ending().is_none() {
            // A ban on the waiter cannot harm the mover.
            let is_free = position.bans()[0].is_none();
            return Ok((is_free && self.reaches(&position.without_bans(), goal)?)
                || self.move_that_reaches(position, goal)?.is_some());
        }
        let stored = self.stored(position)?;
        if stored != Value::Draw || goal.is_met_by(stored) {
            return Ok(goal.is_met_by(stored));
        }
        for &legal in likeliest_first(position).iter() {
            let child = position.after(legal);
            let is_met = if is_to_end && child.has_ban() {
                !self.reaches(&child, goal.of_reply())?
            } else {
                goal.is_met_by(self.worth(position, legal, self.stored(&child)?))
            };
            if is_met {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// The moves of `position`: captures, then those that stop a mill, then those that threaten one or
/// gain room.
///
/// The order is a fixed one, so that different lines of play meet in the same positions.
pub fn likeliest_first(position: &Position) -> MoveList {
    let board = position.board();
    let ours = position.mover().men;
    let theirs = position.waiter().men;
    let mut moves = position.moves();
    moves.sort_by_cached_key(|&legal @ Move { to, capture, .. }| {
        let empty = position.empty() - to;
        let their_threats =
            board.mill_gaps(capture.map_or(theirs, |victim| theirs - victim)) & empty;
        let our_threats = board.mill_gaps(ours | to) & empty;
        (
            // What a swing leads to takes a search.
            capture.is_some() && position.after(legal).bans()[1].is_some(),
            capture.is_none(),
            their_threats.len(),
            Reverse(our_threats.len()),
            Reverse((board.neighbours(to) & empty).len()),
        )
    });
    moves
}

/// The memory that a search is given. Six men has few positions, and is verified too quickly to
/// clear much.
pub fn memory_for(set: TableSet, most: usize) -> usize {
    if set.rules.board() == merels_rules::Board::Six {
        most.min(16 << 20)
    } else {
        most
    }
}

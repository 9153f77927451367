//! Values, ranked moves and best lines, for one thread.

use crate::Tablebase;
use crate::memo::{self, ANY_WIN, Rank};
use crate::search::{self, Descent};
use crate::tablebase::Handle;
use merels_rules::{Move, Position};
use merels_tables::{Depth, Material, Metric, Outcome, TableError, Value};
use std::{cmp::Reverse, iter::successors, sync::Arc};

/// The plies of a line that has no end to lead to.
const SHORT_LINE: usize = 8;

/// A legal move, and its value for the side that makes it, the move itself counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RankedMove {
    /// The move.
    pub play: Move,
    /// What it is worth.
    pub value: Value,
}

/// Answers from the tables of one metric alone, so by depth to end it ignores the clock: a [`Judge`](crate::Judge)
/// does not. It remembers its searches of the placement phase, in at most 32 MB.
///
/// Every method fails with a [`TableError`] if a table that it needs is missing or damaged.
///
/// ```
/// use merels_probe::{Metric, Position, Prober, Rules, Tablebase};
/// use std::sync::Arc;
///
/// let tables = Arc::new(Tablebase::open("data")); // three against three, beside this crate's source
/// let position = Position::parse(".B./.../.../W....W/.../.../WBB b 0 0", Rules::NINE)?;
/// assert_eq!(tables.prober(Metric::ToEnd).line(&position)?.len(), 25);
///
/// // This one borrows nothing, so it can go into a struct or to another thread.
/// let mut prober = Prober::owned(tables, Metric::ToEnd);
/// assert!(std::thread::spawn(move || prober.is_won(&position)).join().expect("probing does not panic")?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Prober<'a> {
    pub(crate) search: Descent<'a>,
    /// The rank of the last position that was searched. Its siblings often have the same.
    guess: Rank,
}

impl Prober<'static> {
    /// A prober that keeps its `tables` alive. [`Tablebase::prober`] gives one that borrows them.
    pub fn owned(tables: Arc<Tablebase>, metric: Metric) -> Self {
        Self::new(Handle::Shared(tables), metric)
    }
}

impl<'a> Prober<'a> {
    pub(crate) fn new(tables: Handle<'a>, metric: Metric) -> Self {
        Self {
            search: Descent::new(tables, metric),
            guess: 0,
        }
    }

    /// What its depths count.
    pub fn metric(&self) -> Metric {
        self.search.metric
    }

    /// The tables that it reads.
    pub fn tables(&self) -> &Tablebase {
        &self.search.tables
    }

    /// The value of `position` for the side to move.
    pub fn value(&mut self, position: &Position) -> Result<Value, TableError> {
        let value = match search::ended(position) {
            Some(value) => value,
            None if self.has_cycles(position) => match self.metric() {
                Metric::ToEnd => self.search.movement_value(position)?,
                Metric::ToCapture => self.search.value_to_capture(position)?,
            },
            None if self.metric() == Metric::ToEnd => {
                match self.search.exact(position, self.guess)? {
                    Some(rank) => {
                        self.guess = rank;
                        memo::value(rank)
                    }
                    None => Value::without_depth(self.outcome(position)?),
                }
            }
            // The other side will answer a slide with a placement, so this goes no deeper.
            None if !position.is_placing() => self.moves(&position.without_clock())?[0].value,
            None => {
                let next = Depth::new(1);
                [Value::Loss(next), Value::Draw, Value::Win(next)]
                    [self.outcome(&position.without_clock())? as usize]
            }
        };
        Ok(self.at_clock(position, value))
    }

    pub(crate) fn has_cycles(&self, position: &Position) -> bool {
        self.search
            .set(position)
            .graph()
            .has_cycles(Material::of(position))
    }

    /// What the clock of `position` leaves of its `value` at clock 0.
    fn at_clock(&self, position: &Position, value: Value) -> Value {
        value.before_limit(
            self.metric(),
            position.clock(),
            position.rules().clock_limit(),
        )
    }

    /// The plies that the clock has left, if the value of `position` may differ from that at clock 0.
    fn plies_left(&self, position: &Position) -> Option<usize> {
        if self.metric() == Metric::ToCapture && position.clock() > 0 {
            position.plies_left()
        } else {
            None
        }
    }

    /// Whether the side to move loses. This is the cheapest question: in movement, it is one look-up.
    pub fn is_lost(&mut self, position: &Position) -> Result<bool, TableError> {
        match self.plies_left(position) {
            None => Ok(self.search.bound(position, 0)? < 0),
            Some(left) if self.has_cycles(position) => self.search.loses_within(position, left),
            Some(_) => Ok(self.value(position)?.outcome() == Outcome::Loss),
        }
    }

    /// How many plies a search from `position` must look ahead to find tables.
    #[doc(hidden)]
    pub fn plies_to_table(&self, position: &Position) -> usize {
        let graph = self.search.set(position).graph();
        let ahead = successors(Some(Material::of(position)), |&material| {
            graph.successors(material).next()
        });
        ahead
            .take_while(|&material| !graph.is_stored(material))
            .count()
    }

    /// Whether the side to move wins.
    pub fn is_won(&mut self, position: &Position) -> Result<bool, TableError> {
        let is_won_at_zero = self.search.bound(position, ANY_WIN)? >= ANY_WIN;
        match self.plies_left(position) {
            Some(left) if is_won_at_zero && self.has_cycles(position) => {
                self.search.wins_within(position, left)
            }
            Some(_) if is_won_at_zero => Ok(self.value(position)?.outcome() == Outcome::Win),
            _ => Ok(is_won_at_zero),
        }
    }

    /// Whether the side to move has this `outcome`, a win or a loss, by depth to end. If so, it takes at most the plies
    /// that are given. This is as cheap as [`Prober::is_won`].
    pub(crate) fn at_most(
        &mut self,
        position: &Position,
        outcome: Outcome,
    ) -> Result<Option<usize>, TableError> {
        let target = if outcome == Outcome::Win { ANY_WIN } else { 0 };
        Ok(
            match (outcome, memo::value(self.search.bound(position, target)?)) {
                (Outcome::Win, Value::Win(depth)) | (Outcome::Loss, Value::Loss(depth)) => {
                    Some(depth.plies())
                }
                _ => None,
            },
        )
    }

    /// The depth of some win in at most `plies`, not always the fastest. It looks only among cycles, by depth to end.
    pub(crate) fn wins_within(
        &mut self,
        position: &Position,
        plies: usize,
    ) -> Result<Option<usize>, TableError> {
        if self.metric() != Metric::ToEnd || !self.has_cycles(position) {
            return Ok(None);
        }
        let target = memo::rank(Value::Win(Depth::new(plies as u16)));
        let found = self.search.bound(position, target)?;
        Ok(memo::value(found)
            .depth()
            .map(Depth::plies)
            .filter(|_| found >= target))
    }

    /// Win, draw or loss for the side to move. In placement this is much faster than finding the depth too.
    pub fn outcome(&mut self, position: &Position) -> Result<Outcome, TableError> {
        Ok(match self.is_lost(position)? {
            true => Outcome::Loss,
            false if self.is_won(position)? => Outcome::Win,
            false => Outcome::Draw,
        })
    }

    /// What a legal move is worth to the side that makes it.
    pub fn value_of_move(&mut self, position: &Position, legal: Move) -> Result<Value, TableError> {
        let reply = self.value(&position.after(legal))?;
        Ok(reply.before_move(self.metric(), legal.restarts_clock()))
    }

    /// Every legal move with its value, best first. Equal moves keep the order of [`Position::moves`].
    /// A win or loss of unknown depth counts as the slowest.
    pub fn moves(&mut self, position: &Position) -> Result<Vec<RankedMove>, TableError> {
        let ranked = |&play| {
            Ok(RankedMove {
                play,
                value: self.value_of_move(position, play)?,
            })
        };
        let mut moves = position
            .moves()
            .iter()
            .map(ranked)
            .collect::<Result<Vec<_>, TableError>>()?;
        moves.sort_by_key(|ranked| Reverse(ranked.value));
        Ok(moves)
    }

    /// Whether a legal move is worth at least `value` to the side that makes it.
    fn reaches(
        &mut self,
        position: &Position,
        legal: Move,
        value: Value,
    ) -> Result<bool, TableError> {
        if self.metric() == Metric::ToCapture {
            return Ok(self.value_of_move(position, legal)? >= value);
        }
        Ok(self
            .search
            .bound_after(position, legal, memo::rank(value))?
            >= memo::rank(value))
    }

    /// The first move that keeps the value of `position`, unless the game is over.
    pub fn best_move(&mut self, position: &Position) -> Result<Option<Move>, TableError> {
        let value = self.value(position)?;
        for &legal in position.moves().iter().filter(|_| !value.lacks_depth()) {
            if self.reaches(position, legal, value)? {
                return Ok(Some(legal));
            }
        }
        // Without depths, here or after the moves, none can be shown to keep the depth.
        Ok(self.moves(position)?.first().map(|best| best.play))
    }

    /// Best play for both sides. A win or loss whose depth to end is known is played out, whatever the clock says.
    /// Any other line is at least eight plies long, unless the game ends first.
    pub fn line(&mut self, position: &Position) -> Result<Vec<Move>, TableError> {
        let value = self.value(position)?;
        let plies = value.depth().map_or(0, Depth::plies).max(SHORT_LINE);
        let mut line = Vec::new();
        let mut position = *position;
        let mut worth = memo::rank(value);
        while line.len() < plies {
            let is_ranked = self.metric() == Metric::ToEnd && !value.lacks_depth();
            let best = match is_ranked
                .then(|| self.search.keeping(&position, worth))
                .transpose()?
            {
                // A rank is no guide among unknown depths, but a draw has none.
                Some(kept) if worth == 0 || !self.search.memo.has_stand_ins => kept,
                _ => self.best_move(&position)?,
            };
            let Some(best) = best else { break };
            line.push(best);
            position = position.after(best);
            worth = memo::after(worth);
        }
        Ok(line)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use merels_rules::Rules;
    use merels_tables::{Grid, Material, Score, TableSet, encode};

    #[test]
    fn placements_do_not_count_against_the_clock() {
        let set = TableSet {
            rules: Rules::NINE,
            metric: Metric::ToCapture,
        };
        let material = Material::movement(3, 3);
        let mut just_in_time = Grid::new(set.rules.board(), material.men()).unwrap();
        just_in_time.parts().1.fill(
            Score::of(Value::Loss(Depth::new(100)), set.metric)
                .unwrap()
                .0,
        );
        let tables =
            Tablebase::from_bytes([encode(set.table(material), &just_in_time).concat()]).unwrap();
        // Neither side can close a mill with its last man, so White is to move in that table.
        let position = Position::parse("W../.W./..B/B...../.../.../... w 1 1", set.rules).unwrap();
        assert_eq!(
            tables.value(&position, set.metric).unwrap(),
            Value::Loss(Depth::new(1))
        );
    }
}

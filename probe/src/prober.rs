//! Values, ranked moves and best lines, for one thread.

use crate::Tablebase;
use crate::search::{self, ANY_WIN, Search};
use merels_rules::{Move, Position};
use merels_tables::{Depth, Metric, Outcome, TableError, Value};
use std::cmp::Reverse;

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

/// Answers questions in one metric, and remembers its searches of the placement phase, in at most 32 MB.
///
/// Every method fails with a [`TableError`] if a table that it needs is missing or damaged.
pub struct Prober<'a> {
    pub(crate) search: Search<'a>,
    /// The worth of the last position that was searched. Its siblings are often worth the same.
    guess: search::Worth,
}

impl<'a> Prober<'a> {
    pub(crate) fn new(tables: &'a Tablebase, metric: Metric) -> Self {
        Self { search: Search::new(tables, metric), guess: 0 }
    }

    /// What its depths count.
    pub fn metric(&self) -> Metric {
        self.search.metric
    }

    /// The tables that it reads.
    pub fn tables(&self) -> &Tablebase {
        self.search.tables
    }

    /// The value of `position` for the side to move.
    pub fn value(&mut self, position: &Position) -> Result<Value, TableError> {
        let metric = self.search.metric;
        if let Some(value) = search::ended(position) {
            Ok(value)
        } else if !position.is_placing() {
            Ok(self.search.movement_value(position)?.at_clock(metric, position.clock()))
        } else if metric == Metric::ToCapture {
            let next = Depth::new(1);
            Ok([Value::Loss(next), Value::Draw, Value::Win(next)][self.outcome(position)? as usize])
        } else {
            self.guess = self.search.exact(position, self.guess)?;
            Ok(search::value(self.guess))
        }
    }

    /// Whether the side to move loses. This is the cheapest question: in movement, it is one look-up.
    pub fn is_lost(&mut self, position: &Position) -> Result<bool, TableError> {
        let bound = search::value(self.search.bound(position, 0)?);
        // The search counts the placements that are to come, but each of them restarts the clock.
        let bound = if position.is_placing() { bound } else { bound.at_clock(self.search.metric, position.clock()) };
        Ok(bound.outcome() == Outcome::Loss)
    }

    /// Whether the side to move wins.
    pub fn is_won(&mut self, position: &Position) -> Result<bool, TableError> {
        if self.search.metric == Metric::ToCapture && position.clock() > 0 {
            return Ok(self.value(position)?.outcome() == Outcome::Win);
        }
        Ok(self.search.bound(position, ANY_WIN)? >= ANY_WIN)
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
        let after = position.after(legal);
        Ok(self.value(&after)?.before_move(self.search.metric, after.clock() == 0))
    }

    /// Every legal move with its value, best first. Equal moves keep the order of [`Position::moves`].
    pub fn moves(&mut self, position: &Position) -> Result<Vec<RankedMove>, TableError> {
        let rank = |&play| Ok(RankedMove { play, value: self.value_of_move(position, play)? });
        let mut moves = position.moves().iter().map(rank).collect::<Result<Vec<_>, TableError>>()?;
        moves.sort_by_key(|ranked| Reverse(ranked.value));
        Ok(moves)
    }

    /// Whether a legal move is worth at least `value` to the side that makes it.
    fn reaches(&mut self, position: &Position, legal: Move, value: Value) -> Result<bool, TableError> {
        if self.search.metric == Metric::ToCapture {
            return Ok(self.value_of_move(position, legal)? >= value);
        }
        Ok(self.search.bound_after(position, legal, search::worth(value))? >= search::worth(value))
    }

    /// The first move that keeps the value of `position`, unless the game is over.
    pub fn best_move(&mut self, position: &Position) -> Result<Option<Move>, TableError> {
        let value = self.value(position)?;
        for &legal in position.moves().iter() {
            if self.reaches(position, legal, value)? {
                return Ok(Some(legal));
            }
        }
        Ok(None)
    }

    /// Best play for both sides. A win or loss by depth to end is played out, whatever the clock says.
    /// Any other line is at least eight plies long, unless the game ends first.
    pub fn line(&mut self, position: &Position) -> Result<Vec<Move>, TableError> {
        let plies = self.value(position)?.depth().map_or(0, Depth::plies).max(SHORT_LINE);
        let (mut line, mut position) = (Vec::new(), *position);
        while line.len() < plies
            && let Some(best) = self.best_move(&position)?
        {
            line.push(best);
            position = position.after(best);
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
        let (set, material) = (TableSet { rules: Rules::NINE, metric: Metric::ToCapture }, Material::movement(3, 3));
        let mut just_in_time = Grid::new(set.rules.board(), material.men()).unwrap();
        just_in_time.parts().1.fill(Score::of(Value::Loss(Depth::new(100)), set.metric).unwrap().0);
        let tables = Tablebase::from_bytes([encode(set.table(material), &just_in_time).concat()]).unwrap();
        // Neither side can close a mill with its last man, so White is to move in that table.
        let position = Position::parse("W../.W./..B/B...../.../.../... w 1 1", set.rules).unwrap();
        assert_eq!(tables.value(&position, set.metric).unwrap(), Value::Loss(Depth::new(1)));
    }
}

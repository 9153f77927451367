//! The result of a position that has a clock, but no history.
//!
//! These are the questions that are asked in bulk, so each has a short way: nearly every win by
//! depth to end is over before the clock could matter.

use super::barred::{Barred, plies};
use super::judge::Judge;
use crate::if_covered;
use crate::prober::RankedMove;
use crate::tablebase::Tablebase;
use merels_rules::{Game, Move, Position};
use merels_tables::{Metric, Outcome, TableError, Value};
use std::cmp::Reverse;

/// Whether a win or loss that is over within so many `plies` stands as it is.
pub(super) fn is_in_time(position: &Position, plies: usize, metric: Metric) -> bool {
    // With no position barred, it does not matter who is named as the winner.
    Barred::default().lets_stand(position, position.turn(), plies, metric)
}

impl Judge<'_> {
    /// The result of `position` for the side to move, with the depth that the tables of its metric
    /// give it.
    ///
    /// # Errors
    /// If a table is damaged, or those at hand cannot tell.
    pub fn value(&mut self, position: &Position) -> Result<Value, TableError> {
        if let Some(&value) = self.read_results.get(position) {
            return Ok(value);
        }
        let metric = self.metric();
        if let Some(value) = if_covered(self.prober(metric).value(position))?
            && (value == Value::Draw || is_in_time(position, plies(value), metric))
        {
            return Ok(value);
        }
        self.game_value(&Game::new(*position))
    }

    /// What a legal move comes to for the side that makes it, with the move itself counted.
    ///
    /// # Errors
    /// As [`Judge::value`].
    pub fn value_of_move(&mut self, position: &Position, legal: Move) -> Result<Value, TableError> {
        let reply = self.value(&position.after(legal))?;
        if reply.lacks_depth() {
            return Ok(-reply);
        }
        Ok(reply.before_move(self.metric(), legal.restarts_clock()))
    }

    /// Every legal move with [its value](Judge::value_of_move), best first; none if the game is
    /// over.
    ///
    /// # Errors
    /// As [`Judge::value`].
    pub fn ranked_moves(&mut self, position: &Position) -> Result<Vec<RankedMove>, TableError> {
        let mut moves = Vec::new();
        if position.has_time_for(1) {
            for &play in position.moves().iter() {
                let value = self.value_of_move(position, play)?;
                moves.push(RankedMove { play, value });
            }
        }
        moves.sort_by_key(|ranked| Reverse(ranked.value));
        Ok(moves)
    }

    /// Whether the side to move has this `outcome`, a win or a loss. It needs no depth.
    fn has(&mut self, position: &Position, outcome: Outcome) -> Result<bool, TableError> {
        if let Some(value) = self.read_results.get(position) {
            return Ok(value.outcome() == outcome);
        }
        if self.metric() == Metric::ToEnd
            && let Some(most) =
                if_covered(self.prober(Metric::ToEnd).most_plies_to(position, outcome))?
        {
            let Some(most) = most else {
                // The clock only adds draws, so it cannot bring this outcome about.
                return Ok(false);
            };
            if is_in_time(position, most, Metric::ToEnd) {
                return Ok(true);
            }
        }
        if position.rules().has_clock() {
            let prober = self.prober(Metric::ToCapture);
            let answer = if outcome == Outcome::Win {
                prober.is_won(position)
            } else {
                prober.is_lost(position)
            };
            if let Some(answer) = if_covered(answer)? {
                return Ok(answer);
            }
        }
        Ok(self.value(position)?.outcome() == outcome)
    }

    /// Whether the side to move loses. This is the cheapest question: in movement, it is most often
    /// one look-up.
    ///
    /// # Errors
    /// As [`Judge::value`].
    pub fn is_lost(&mut self, position: &Position) -> Result<bool, TableError> {
        self.has(position, Outcome::Loss)
    }

    /// Whether the side to move wins.
    ///
    /// # Errors
    /// As [`Judge::value`].
    pub fn is_won(&mut self, position: &Position) -> Result<bool, TableError> {
        self.has(position, Outcome::Win)
    }

    /// Win, draw or loss for the side to move. In placement this is much faster than finding the
    /// depth too.
    ///
    /// # Errors
    /// As [`Judge::value`].
    pub fn outcome(&mut self, position: &Position) -> Result<Outcome, TableError> {
        if self.is_lost(position)? {
            Ok(Outcome::Loss)
        } else if self.is_won(position)? {
            Ok(Outcome::Win)
        } else {
            Ok(Outcome::Draw)
        }
    }

    /// Whether the move into `after` gives its maker at least this `outcome`.
    ///
    /// # Errors
    /// As [`Judge::value`].
    pub fn keeps(&mut self, after: &Position, outcome: Outcome) -> Result<bool, TableError> {
        match outcome {
            Outcome::Win => self.is_lost(after),
            Outcome::Draw => Ok(!self.is_won(after)?),
            Outcome::Loss => Ok(true),
        }
    }
}

impl Tablebase {
    /// The result of `position` for the side to move, under all the rules, with its depth to the
    /// end.
    ///
    /// ```
    /// use merels_probe::{Position, Tablebase, Value};
    ///
    /// let tables = Tablebase::open("data");
    /// let position: Position = "WW./.../.../B.W.../.B./.../..B w 0 0".parse()?;
    /// assert_eq!(tables.result(&position)?.to_string(), "win in 1 ply");
    /// assert_eq!(tables.result(&position.with_clock(100)?)?, Value::Draw);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a table is damaged, or those at hand cannot tell. The error names the command that mends
    /// it.
    pub fn result(&self, position: &Position) -> Result<Value, TableError> {
        self.judge(Metric::ToEnd).value(position)
    }
}

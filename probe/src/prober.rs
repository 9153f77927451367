//! Values, ranked moves and best lines from the tables of one metric, for one thread.

use crate::ending::value_if_over;
use crate::rank::{self, ANY_WIN, DRAWN, Rank};
use crate::search::Descent;
use crate::tablebase::{Handle, Tablebase};
use merels_rules::{Move, Position};
use merels_tables::{Depth, Material, Metric, Outcome, TableError, Value};
use std::cmp::Reverse;
use std::sync::Arc;

/// The plies of a line that has no known end: that of a draw, or of a win from pocket tables.
pub const SHORT_LINE: usize = 8;

/// A legal move, and its value for the side that makes it, the move itself counted.
///
/// ```
/// use merels_probe::{Metric, Position, Tablebase};
///
/// let position: Position = ".BB/.W./.WW/....../.../.../B.. w 0 0".parse()?;
/// let best = Tablebase::open("data").moves(&position, Metric::ToEnd)?[0];
/// assert!(best.play.capture.is_some());
/// assert_eq!(best.value.to_string(), "win in 1 ply");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RankedMove {
    /// The move.
    pub play: Move,
    /// What it is worth.
    pub value: Value,
}

/// Answers from the tables of one metric alone. By depth to end it therefore ignores the clock,
/// which a [`Judge`](crate::Judge) heeds. It remembers its searches of the placement phase, in at
/// most 20 MB.
///
/// Every method fails with a [`TableError`] if a table that it needs is missing or damaged.
///
/// ```
/// use merels_probe::{Metric, Position, Prober, Tablebase};
/// use std::sync::Arc;
///
/// let tables = Arc::new(Tablebase::open("data")); // three against three
/// let position: Position = ".B./.../.../W....W/.../.../WBB b 0 0".parse()?;
/// assert_eq!(tables.prober(Metric::ToEnd).line(&position)?.len(), 25);
///
/// // This one borrows nothing, so it can go into a struct or to another thread.
/// let mut prober = Prober::owned(tables, Metric::ToEnd);
/// let thread = std::thread::spawn(move || prober.is_won(&position));
/// assert!(thread.join().expect("probing does not panic")?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Prober<'a> {
    pub(crate) search: Descent<'a>,
    /// The rank of the last position that was searched. Its siblings often have the same.
    guess: Rank,
}

impl Tablebase {
    /// The value of `position` in the tables of one `metric`. Depth to end ignores the clock:
    /// [`Tablebase::result`] heeds it.
    ///
    /// # Errors
    /// If a table that it needs is missing or damaged.
    pub fn value(&self, position: &Position, metric: Metric) -> Result<Value, TableError> {
        self.prober(metric).value(position)
    }

    /// Every legal move with its [value](Tablebase::value) in one `metric`, best first.
    ///
    /// # Errors
    /// As [`Tablebase::value`].
    pub fn moves(
        &self,
        position: &Position,
        metric: Metric,
    ) -> Result<Vec<RankedMove>, TableError> {
        self.prober(metric).moves(position)
    }

    /// A prober for one thread. It is faster for related positions, and answers more questions.
    pub fn prober(&self, metric: Metric) -> Prober<'_> {
        Prober::new(Handle::Borrowed(self), metric)
    }
}

impl Prober<'static> {
    /// A prober that keeps its `tables` alive. [`Tablebase::prober`] gives one that borrows them.
    pub fn owned(tables: Arc<Tablebase>, metric: Metric) -> Self {
        Self::new(Handle::Shared(tables), metric)
    }
}

impl<'a> Prober<'a> {
    fn new(tables: Handle<'a>, metric: Metric) -> Self {
        Self {
            search: Descent::new(tables, metric),
            guess: DRAWN,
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
        let value = self.value_at_clock_zero(position)?;
        let limit = position.clock_limit();
        Ok(value.before_limit(self.metric(), position.clock(), limit))
    }

    fn value_at_clock_zero(&mut self, position: &Position) -> Result<Value, TableError> {
        if let Some(value) = value_if_over(position) {
            return Ok(value);
        }
        if self.has_cycles(position) {
            match self.metric() {
                Metric::ToEnd => self.search.movement_value(position),
                Metric::ToCapture => self.search.value_to_capture(position),
            }
        } else {
            match self.metric() {
                Metric::ToEnd => self.placement_value_to_end(position),
                Metric::ToCapture => self.placement_value_to_capture(&position.without_clock()),
            }
        }
    }

    fn placement_value_to_end(&mut self, position: &Position) -> Result<Value, TableError> {
        let Some(found) = self.search.exact_rank(position, self.guess)? else {
            return Ok(Value::without_depth(self.outcome(position)?));
        };
        // Where tables come in passes, each search must begin as it did in the one before.
        if !self.tables().guesses.have_begun() {
            self.guess = found;
        }
        Ok(rank::to_value(found))
    }

    fn placement_value_to_capture(&mut self, position: &Position) -> Result<Value, TableError> {
        if !position.is_placing() {
            // The other side will answer a slide with a placement, so this recurses only once.
            return Ok(self.moves(position)?[0].value);
        }
        // The move is a placement, so the depth is 1.
        Ok(match self.outcome(position)? {
            Outcome::Loss => Value::Loss(Depth::new(1)),
            Outcome::Draw => Value::Draw,
            Outcome::Win => Value::Win(Depth::new(1)),
        })
    }

    /// Whether both sides can slide, so that play may come back to `position`.
    pub(crate) fn has_cycles(&self, position: &Position) -> bool {
        let graph = self.search.set(position).graph();
        graph.has_cycles(Material::of(position))
    }

    /// The plies that the clock has left, if the value of `position` may differ from that at clock
    /// 0.
    fn plies_left(&self, position: &Position) -> Option<usize> {
        if self.metric() == Metric::ToCapture && position.clock() > 0 {
            position.plies_left()
        } else {
            None
        }
    }

    /// Whether the side to move loses. This is the cheapest question: in movement, it is one
    /// look-up.
    pub fn is_lost(&mut self, position: &Position) -> Result<bool, TableError> {
        let Some(left) = self.plies_left(position) else {
            return Ok(self.search.bound(position, DRAWN)? < DRAWN);
        };
        if self.has_cycles(position) {
            self.search.loses_within(position, left)
        } else {
            Ok(self.value(position)?.outcome() == Outcome::Loss)
        }
    }

    /// Whether the side to move wins.
    pub fn is_won(&mut self, position: &Position) -> Result<bool, TableError> {
        let is_won_at_clock_zero = self.search.bound(position, ANY_WIN)? >= ANY_WIN;
        if !is_won_at_clock_zero {
            return Ok(false);
        }
        let Some(left) = self.plies_left(position) else {
            return Ok(true);
        };
        if self.has_cycles(position) {
            self.search.wins_within(position, left)
        } else {
            Ok(self.value(position)?.outcome() == Outcome::Win)
        }
    }

    /// Win, draw or loss for the side to move. In placement this is much faster than finding the
    /// depth too.
    pub fn outcome(&mut self, position: &Position) -> Result<Outcome, TableError> {
        if self.is_lost(position)? {
            Ok(Outcome::Loss)
        } else if self.is_won(position)? {
            Ok(Outcome::Win)
        } else {
            Ok(Outcome::Draw)
        }
    }

    /// How many plies a search from `position` must look ahead to reach a table that is stored.
    ///
    /// It is 0 in movement. In placement, the cost of a question grows severalfold with each such
    /// ply, so a caller can use this to share out its time.
    pub fn plies_to_table(&self, position: &Position) -> usize {
        let graph = self.search.set(position).graph();
        let mut plies = 0;
        let mut ahead = Some(Material::of(position));
        while let Some(material) = ahead
            && !graph.is_stored(material)
        {
            plies += 1;
            ahead = graph.successors(material).next();
        }
        plies
    }

    /// An upper bound on the depth to end, if the side to move has this `outcome`, which is a win
    /// or a loss. This is as cheap as [`Prober::is_won`].
    pub(crate) fn most_plies_to(
        &mut self,
        position: &Position,
        outcome: Outcome,
    ) -> Result<Option<usize>, TableError> {
        let target = if outcome == Outcome::Win {
            ANY_WIN
        } else {
            DRAWN
        };
        let bound = rank::to_value(self.search.bound(position, target)?);
        Ok(match bound {
            Value::Win(depth) if outcome == Outcome::Win => Some(depth.plies()),
            Value::Loss(depth) if outcome == Outcome::Loss => Some(depth.plies()),
            _ => None,
        })
    }

    /// The depth of some win in at most `plies`, not always the fastest. It finds one only among
    /// cycles, and only by depth to end.
    pub(crate) fn some_win_within(
        &mut self,
        position: &Position,
        plies: usize,
    ) -> Result<Option<usize>, TableError> {
        if self.metric() != Metric::ToEnd || !self.has_cycles(position) {
            return Ok(None);
        }
        let target = rank::of(Value::Win(Depth::new(plies as u16)));
        let found = self.search.bound(position, target)?;
        if found < target {
            return Ok(None);
        }
        Ok(rank::to_value(found).depth().map(Depth::plies))
    }

    /// What a legal move is worth to the side that makes it.
    pub fn value_of_move(&mut self, position: &Position, legal: Move) -> Result<Value, TableError> {
        let reply = self.value(&position.after(legal))?;
        Ok(reply.before_move(self.metric(), legal.restarts_clock()))
    }

    /// Every legal move with its value, best first. Equal moves keep the order of
    /// [`Position::moves`]. A win or loss of unknown depth counts as the slowest.
    pub fn moves(&mut self, position: &Position) -> Result<Vec<RankedMove>, TableError> {
        let mut moves = Vec::new();
        for &play in position.moves().iter() {
            let value = self.value_of_move(position, play)?;
            moves.push(RankedMove { play, value });
        }
        moves.sort_by_key(|ranked| Reverse(ranked.value));
        Ok(moves)
    }

    /// Whether a legal move is worth at least `value` to the side that makes it.
    pub(crate) fn reaches(
        &mut self,
        position: &Position,
        legal: Move,
        value: Value,
    ) -> Result<bool, TableError> {
        if self.metric() == Metric::ToCapture {
            return self.reaches_by_capture(position, legal, value);
        }
        let target = rank::of(value);
        Ok(self.search.bound_of_move(position, legal, target)? >= target)
    }

    fn reaches_by_capture(
        &mut self,
        position: &Position,
        legal: Move,
        value: Value,
    ) -> Result<bool, TableError> {
        let after = position.after(legal);
        let is_slide_in_time =
            |depth: Depth| !legal.restarts_clock() && position.has_time_for(depth.plies());
        match value {
            // Showing that a slide is too slow is far cheaper than finding how slow.
            Value::Win(depth) if is_slide_in_time(depth) && self.has_cycles(&after) => self
                .search
                .loses_within(&after, depth.plies().saturating_sub(1)),
            _ => Ok(self.value_of_move(position, legal)? >= value),
        }
    }

    /// The first move that keeps the value of `position`, unless the game is over.
    pub fn best_move(&mut self, position: &Position) -> Result<Option<Move>, TableError> {
        let value = self.value(position)?;
        if !value.lacks_depth() {
            for &legal in position.moves().iter() {
                if self.reaches(position, legal, value)? {
                    return Ok(Some(legal));
                }
            }
        }
        // If the position or its moves lack depths, no move can be shown to keep the depth. So rank
        // them all.
        let moves = self.moves(position)?;
        Ok(moves.first().map(|best| best.play))
    }

    /// Best play for both sides. A win or loss whose depth to end is known is played out, whatever
    /// the clock says. Any other line is at least eight plies long, unless the game ends first.
    pub fn line(&mut self, position: &Position) -> Result<Vec<Move>, TableError> {
        let value = self.value(position)?;
        let plies = value.depth().map_or(0, Depth::plies).max(SHORT_LINE);
        let follows_ranks = self.metric() == Metric::ToEnd && !value.lacks_depth();
        let mut line = Vec::new();
        let mut position = *position;
        let mut worth = rank::of(value);
        while line.len() < plies {
            let best = if follows_ranks {
                self.best_move_by_rank(&position, worth)?
            } else {
                self.best_move(&position)?
            };
            let Some(best) = best else { break };
            line.push(best);
            position = position.after(best);
            worth = rank::after_move(worth);
        }
        Ok(line)
    }

    /// A best move, found faster because the position's rank is known to be `worth`.
    fn best_move_by_rank(
        &mut self,
        position: &Position,
        worth: Rank,
    ) -> Result<Option<Move>, TableError> {
        let kept = self.search.move_that_keeps(position, worth)?;
        // Once the search has met an unknown depth, its ranks of wins and losses may have the wrong
        // depth. The rank of a draw is still right, because a draw has no depth.
        if worth == DRAWN || !self.search.memo.has_stand_ins() {
            Ok(kept)
        } else {
            self.best_move(position)
        }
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
        let Score(loss) = Score::of(Value::Loss(Depth::new(100)), set.metric).unwrap();
        let (_, scores) = just_in_time.parts();
        scores.fill(loss);
        let file = encode(set.table(material), &just_in_time).concat();
        let tables = Tablebase::from_bytes([file]).unwrap();
        // Neither side can close a mill with its last man, so White is to move in that table.
        let position = Position::parse("W../.W./..B/B...../.../.../... w 1 1", set.rules).unwrap();
        assert_eq!(
            tables.value(&position, set.metric).unwrap(),
            Value::Loss(Depth::new(1))
        );
    }
}

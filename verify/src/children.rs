//! What the moves of a position lead to, looked up in decoded tables. Most of a verification's time is spent here.

use crate::lookup::Lookup;
use merels_rules::{Move, Position};
use merels_tables::{Grid, Men, Metric, Score, Value};

/// A win and a loss that are too slow to have a score. No table or census holds these bytes, so either fails a check.
const SLOWER_WIN: Score = Score(Score::LAST_WIN.0 + 1);
const SLOWER_LOSS: Score = Score(Score::LAST_LOSS.0 - 1);
/// Stands for a kind of move that a position does not have. It is below every score.
const NO_MOVE: Score = Score(0);

/// The positions that one kind of move leads to.
struct Targets<'a> {
    /// There is none where such a move ends the game.
    table: Option<Lookup<'a>>,
    at_end: Score,
    /// By a child's score: what the move to it is worth.
    worth: [Score; 256],
}

impl<'a> Targets<'a> {
    fn new(grid: Option<&'a Grid>, at_end: Score, metric: Metric, resets: bool) -> Self {
        let worth = |child: Score| match child.value(metric).before_move(metric, resets).at_clock(metric, 0) {
            _ if child == NO_MOVE => Score::LOST,
            value @ Value::Win(_) => Score::of(value, metric).unwrap_or(SLOWER_WIN),
            value => Score::of(value, metric).unwrap_or(SLOWER_LOSS),
        };
        Self { table: grid.map(Lookup::new), at_end, worth: std::array::from_fn(|child| worth(Score(child as u8))) }
    }

    #[inline(always)]
    fn score(&self, position: &Position, legal: Move) -> Score {
        match &self.table {
            Some(table) => table.get(Men::of(&position.after(legal))),
            None => self.at_end,
        }
    }

    #[inline]
    fn worth(&self, Score(child): Score) -> Score {
        self.worth[usize::from(child)]
    }
}

/// The tables that the moves of one material lead to.
pub struct Children<'a> {
    quiet: Targets<'a>,
    captures: Targets<'a>,
}

impl<'a> Children<'a> {
    /// Without a `quiet` grid such moves fill the board, and without one for `captures` they leave two men.
    pub fn new(quiet: Option<&'a Grid>, captures: Option<&'a Grid>, metric: Metric, placing: bool) -> Self {
        Self {
            quiet: Targets::new(quiet, Score::DRAW, metric, placing),
            captures: Targets::new(captures, Score::LOST, metric, true),
        }
    }

    /// The score that the best move gives `position`. Without a move, it is lost.
    ///
    /// Nothing branches on a look-up, so their cache misses overlap.
    #[inline]
    pub fn best(&self, position: &Position) -> Score {
        let (mut quiet, mut capture) = (NO_MOVE, NO_MOVE);
        position.for_each_move(
            #[inline(always)]
            |legal| match legal.capture {
                None => quiet = quiet.max(self.quiet.score(position, legal)),
                Some(_) => capture = capture.max(self.captures.score(position, legal)),
            },
        );
        self.quiet.worth(quiet).min(self.captures.worth(capture))
    }

    /// Whether some move does not lose. It looks no further than the first.
    #[inline]
    pub fn holds(&self, position: &Position) -> bool {
        let mut held = false;
        position.for_each_move(
            #[inline(always)]
            |legal| {
                let targets = if legal.capture.is_some() { &self.captures } else { &self.quiet };
                held = held || !targets.worth(targets.score(position, legal)).is_loss();
            },
        );
        held
    }
}

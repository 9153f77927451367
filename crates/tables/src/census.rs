//! How many positions of a table have each value.

use crate::{Depth, Men, Metric, Outcome, Score, Value};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// The values of one table, counting every position, with no symmetry removed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Census {
    pub(crate) metric: Metric,
    pub(crate) by_score: Box<[u64; 256]>,
    /// The depths that have no score, in order, with their positions.
    pub(crate) deep: Vec<(Depth, u64)>,
    /// A position with the longest win, and one with the longest loss.
    pub(crate) deepest: [Option<Men>; 2],
}

impl Census {
    /// The census with these `counts` of positions by value. `example` gives a position that has a
    /// value, and is asked for the longest win and the longest loss.
    pub fn new(
        metric: Metric,
        counts: &BTreeMap<Value, u64>,
        example: impl Fn(Value) -> Option<Men>,
    ) -> Self {
        let mut census = Self {
            metric,
            by_score: Box::new([0; 256]),
            deep: Vec::new(),
            deepest: [None; 2],
        };
        for (&value, &count) in counts.iter().filter(|&(_, &count)| count > 0) {
            if let Some(Score(score)) = Score::of(value, metric) {
                census.by_score[usize::from(score)] = count;
            } else if let Some(depth) = value.depth() {
                census.deep.push((depth, count));
            }
        }
        census.deep.sort_unstable();
        let longest_win = census.longest(Outcome::Win).map(Value::Win);
        let longest_loss = census.longest(Outcome::Loss).map(Value::Loss);
        census.deepest = [longest_win, longest_loss].map(|value| example(value?));
        census
    }

    /// Each value that occurs, best first, with its number of positions.
    pub fn values(&self) -> impl Iterator<Item = (Value, u64)> {
        let mut values = Vec::new();
        for (score, &count) in (0..=u8::MAX).zip(self.by_score.iter()) {
            if count > 0 {
                values.push((Score(score).value(self.metric), count));
            }
        }
        for &(depth, count) in &self.deep {
            values.push((depth.to_end(), count));
        }
        values.sort_by_key(|&(value, _)| Reverse(value));
        values.into_iter()
    }

    /// How many positions have this outcome for the mover.
    pub fn count(&self, outcome: Outcome) -> u64 {
        self.values()
            .filter(|(value, _)| value.outcome() == outcome)
            .map(|(_, count)| count)
            .sum()
    }

    /// The greatest depth of a win or of a loss.
    pub fn longest(&self, outcome: Outcome) -> Option<Depth> {
        self.values()
            .filter(|(value, _)| value.outcome() == outcome)
            .filter_map(|(value, _)| value.depth())
            .max()
    }

    /// A position with the [`longest`](Self::longest) win or loss.
    pub fn deepest(&self, outcome: Outcome) -> Option<Men> {
        match outcome {
            Outcome::Win => self.deepest[0],
            Outcome::Draw => None,
            Outcome::Loss => self.deepest[1],
        }
    }

    /// The depths of all wins and losses, added up.
    pub fn sum_of_plies(&self) -> u64 {
        self.values()
            .filter_map(|(value, count)| Some(value.depth()?.plies() as u64 * count))
            .sum()
    }
}

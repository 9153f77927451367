//! Evens out the wins, draws and losses of a dataset.

use crate::sampler::Example;
use merels_probe::Outcome;
use std::collections::VecDeque;

/// No more rows of one outcome wait for the others, so that memory does not grow.
const MOST_WAITING: usize = 256;

/// The rows that wait, by outcome.
#[derive(Default)]
pub struct Balance([VecDeque<Example>; 3]);

impl Balance {
    /// Takes in `rows`, and gives those that can now go out: a win, a draw and a loss at a time.
    pub fn pass(&mut self, rows: Vec<Example>) -> Vec<Example> {
        let mut even = Vec::new();
        for row in rows {
            let [wins, draws, losses] = &mut self.0;
            let waiting = match row.value.outcome() {
                Outcome::Win => wins,
                Outcome::Draw => draws,
                Outcome::Loss => losses,
            };
            if waiting.len() < MOST_WAITING {
                waiting.push_back(row);
            }
            if self.0.iter().all(|waiting| !waiting.is_empty()) {
                even.extend(self.0.iter_mut().filter_map(VecDeque::pop_front));
            }
        }
        even
    }
}

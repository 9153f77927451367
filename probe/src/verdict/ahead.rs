//! The results of many positions at once, read from the tables in order.
//!
//! A movement position takes two rounds of look-ups: its own entry, and unless that is a loss, the
//! entries of its children. Here each round is made for all positions together.

use super::barred::plies;
use super::judge::Judge;
use super::positions::is_in_time;
use crate::ending::value_if_over;
use crate::search::hopeful_moves;
use crate::tablebase::Tablebase;
use merels_rules::{Position, Rules};
use merels_tables::{Material, Men, Metric, TableSet, Value};
use rustc_hash::FxHashMap;

impl Judge<'_> {
    /// Finds the results of these `positions` now, and forgets those of the call before. Questions
    /// about them are then answered at once.
    ///
    /// With thousands of movement positions, that is several times as fast as asking for each in
    /// turn. It changes no answer: whatever takes a search, or meets a fault, is left for later.
    pub fn read_ahead(&mut self, positions: &[Position]) {
        self.read_results.clear();
        if self.metric() != Metric::ToEnd {
            return;
        }
        let prober = self.prober(Metric::ToEnd);
        // Reading in order stops at the first block that has not come, and asks for its neighbours.
        if prober.tables().guesses.have_begun() {
            return;
        }
        let is_among_cycles = |position: &&Position| prober.has_cycles(position);
        let positions: Vec<_> = positions.iter().filter(is_among_cycles).copied().collect();
        let values = movement_values(prober.tables(), &positions);
        for (position, value) in positions.into_iter().zip(values) {
            if let Some(value) = value
                && (value == Value::Draw || is_in_time(&position, plies(value), Metric::ToEnd))
            {
                self.read_results.insert(position, value);
            }
        }
    }
}

/// The value of each position by depth to end, unless some table that it needs has failed.
fn movement_values(tables: &Tablebase, positions: &[Position]) -> Vec<Option<Value>> {
    let mut values = vec![None; positions.len()];
    let mut own = Round::default();
    for (nth, position) in positions.iter().enumerate() {
        own.ask(position, nth);
    }
    own.answer(tables, |nth, entry| values[nth] = entry);

    let mut children = Round::default();
    for (nth, position) in positions.iter().enumerate() {
        if values[nth] == Some(Value::Draw) {
            for legal in hopeful_moves(position) {
                children.ask(&position.after(legal), nth);
            }
        }
    }
    children.answer(tables, |parent, reply| {
        values[parent] = match (values[parent], reply) {
            (Some(best), Some(reply)) => Some(best.or(reply.before_move(Metric::ToEnd, false))),
            _ => None,
        };
    });
    values
}

/// Positions whose entries are wanted, each with the number of its asker.
#[derive(Default)]
struct Round {
    by_table: FxHashMap<(Rules, Material), Wanted>,
    /// Those in which the game is over, and those with a ban, which take a search.
    without_entry: Vec<(usize, Option<Value>)>,
}

/// The positions of one table.
#[derive(Default)]
struct Wanted {
    men: Vec<Men>,
    askers: Vec<usize>,
}

impl Round {
    fn ask(&mut self, position: &Position, asker: usize) {
        if let Some(value) = value_if_over(position) {
            self.without_entry.push((asker, Some(value)));
        } else if position.has_ban() {
            self.without_entry.push((asker, None));
        } else {
            let table = (position.rules(), Material::of(position));
            let wanted = self.by_table.entry(table).or_default();
            wanted.men.push(Men::of(position));
            wanted.askers.push(asker);
        }
    }

    /// Calls `tell` with each asker and his entry, which is `None` if no table gives it.
    fn answer(self, tables: &Tablebase, mut tell: impl FnMut(usize, Option<Value>)) {
        for (asker, value) in self.without_entry {
            tell(asker, value);
        }
        for ((rules, material), Wanted { men, askers }) in self.by_table {
            let set = TableSet {
                rules,
                metric: Metric::ToEnd,
            };
            let entries = tables.stored_in_order(set.table(material), &men).ok();
            for (nth, asker) in askers.into_iter().enumerate() {
                tell(asker, entries.as_ref().map(|entries| entries[nth]));
            }
        }
    }
}

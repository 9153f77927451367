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
use merels_rules::Position;
use merels_tables::{Material, Metric, Value};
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
    let mut values = entries(tables, positions);
    let mut children = Vec::new();
    let mut parents = Vec::new();
    for (nth, position) in positions.iter().enumerate() {
        if values[nth] == Some(Value::Draw) {
            for legal in hopeful_moves(position) {
                children.push(position.after(legal));
                parents.push(nth);
            }
        }
    }
    for (parent, reply) in parents.into_iter().zip(entries(tables, &children)) {
        values[parent] = match (values[parent], reply) {
            (Some(best), Some(reply)) => Some(best.or(reply.before_move(Metric::ToEnd, false))),
            _ => None,
        };
    }
    values
}

/// What each position's own table says, or the end of the game.
fn entries(tables: &Tablebase, positions: &[Position]) -> Vec<Option<Value>> {
    let mut entries: Vec<_> = positions.iter().map(value_if_over).collect();
    let table_of = |&nth: &usize| (positions[nth].rules(), Material::of(&positions[nth]));
    let mut by_table = FxHashMap::<_, Vec<usize>>::default();
    for nth in (0..positions.len()).filter(|&nth| entries[nth].is_none()) {
        by_table.entry(table_of(&nth)).or_default().push(nth);
    }
    for places in by_table.into_values() {
        let of_table: Vec<_> = places.iter().map(|&nth| positions[nth]).collect();
        if let Ok(values) = tables.stored_in_order(&of_table) {
            for (nth, value) in places.into_iter().zip(values) {
                entries[nth] = Some(value);
            }
        }
    }
    entries
}

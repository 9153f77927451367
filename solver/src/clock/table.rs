//! Makes the clock table of a solved table.

use super::depths::Depths;
use super::exits::{LOSSES, WINS};
use super::spoilage::Spoilage;
use crate::error::SolveError;
use crate::grids::Memory;
use crate::movement::Batch;
use crate::solved::Solved;
use merels_tables::simd::Cpu;
use merels_tables::{
    Census, ClockNotes, Depth, Metric, Outcome, Score, TableId, Value, cores, encode_clock,
};
use std::{collections::BTreeMap, sync::Arc};

const LOST: Value = Value::Loss(Depth::new(0));

/// All that goes into a clock table. It does not need the table's grid any more.
pub struct ClockTable {
    id: TableId,
    by_rules: Census,
    by_capture: Census,
    spoilage: Arc<Spoilage>,
    depths: Depths,
}

/// The `census` of `table`, with its spoiled positions as draws.
fn census_by_rules(table: &Solved, census: &Census) -> Census {
    let values = &table.values;
    let spoiled = &table.spoilage.spoiled;
    let mut counts: BTreeMap<Value, u64> = census.values().collect();
    spoiled.for_each(|slot| {
        let positions = values.index().positions_in(slot);
        *counts
            .entry(values.value_in(slot, Metric::ToEnd))
            .or_default() -= positions;
        *counts.entry(Value::Draw).or_default() += positions;
    });
    Census::new(Metric::ToEnd, &counts, |value| {
        values.find_value(value, Metric::ToEnd, |slot| !spoiled.contains(slot))
    })
}

/// The depths of a `table` in which every move is a placement, and so ends the count.
fn one_ply_off(table: &Solved, by_rules: &Census, lost: u64) -> Depths {
    let one = Depth::new(1);
    let kinds = [
        (Value::Win(one), WINS, by_rules.count(Outcome::Win)),
        (
            Value::Loss(one),
            LOSSES,
            by_rules.count(Outcome::Loss) - lost,
        ),
    ];
    let mut depths = Depths::default();
    for (value, scores, positions) in kinds {
        if positions > 0
            && let Some(men) = table
                .values
                .find(scores, |slot| !table.spoilage.spoiled.contains(slot))
        {
            depths.tally.insert(value, (positions, men));
        }
    }
    depths
}

impl ClockTable {
    /// That of `table`, which has this `census`. It has `depths` if its mover may slide.
    pub fn new(id: TableId, table: &Solved, census: &Census, depths: Option<Depths>) -> Self {
        let by_rules = census_by_rules(table, census);
        let lost = census
            .values()
            .find(|&(value, _)| value == LOST)
            .map_or(0, |(_, positions)| positions);
        let depths = depths.unwrap_or_else(|| one_ply_off(table, &by_rules, lost));

        let mut counts =
            BTreeMap::from([(LOST, lost), (Value::Draw, by_rules.count(Outcome::Draw))]);
        counts.extend(
            depths
                .tally
                .iter()
                .map(|(&value, &(positions, _))| (value, positions)),
        );
        let by_capture = Census::new(Metric::ToCapture, &counts, |value| {
            match depths.tally.get(&value) {
                Some(&(_, men)) => Some(men),
                None => table.values.find_value(LOST, Metric::ToEnd, |_| true),
            }
        });
        Self {
            id,
            by_rules,
            by_capture,
            spoilage: Arc::clone(&table.spoilage),
            depths,
        }
    }

    /// Its file, in parts.
    pub fn encode(self, cpu: Cpu, memory: &dyn Memory) -> Result<Vec<Vec<u8>>, SolveError> {
        let Self { id, depths, .. } = self;
        let mut stored = memory.uniform(id.set.rules.board(), id.material.men(), Score::DRAW)?;
        let (_, slots) = stored.parts();
        self.spoilage
            .spoiled
            .for_each(|slot| slots[slot] = Score::SPOILED.0);
        let batches = Batch::split(&depths.batches, slots).into_iter().enumerate();
        cores::for_each(batches, |(nth, (batch, slots))| {
            for (Score(score), listed) in &depths.far_losses {
                batch.for_each(&listed[nth], |index, rings| index.set(slots, rings, *score));
            }
        });
        drop(depths);
        let notes = ClockNotes {
            near: id.near(),
            census: self.by_rules,
        };
        Ok(encode_clock(cpu, id, &stored, self.by_capture, notes))
    }
}

//! Checks the depths of more than 250 plies, which the walk's scores cannot tell apart.
//!
//! The walk has shown which positions are so deep. Each of them is now compared with its moves
//! again, at full depth.

use crate::VerifyError;
use crate::inventory::Inventory;
use merels_rules::{Move, Position};
use merels_tables::values::Values;
use merels_tables::{Depth, Material, Men, Metric, Score, TableSet, Value, cores};

/// The value that the moves of `position` give it. The walk has shown that where no table is
/// `at_hand`, the game ends.
fn by_moves<'a>(position: &Position, at_hand: impl Fn(Material) -> Option<&'a Values>) -> Value {
    let lost = Value::Loss(Depth::new(0));
    let worth = |&legal: &Move| {
        let child = position.after(legal);
        let reply = match at_hand(Material::of(&child)) {
            Some(table) => table.value(Men::of(&child), Metric::ToEnd),
            None => child
                .ending()
                .and_then(|ending| ending.winner())
                .map_or(Value::Draw, |_| lost),
        };
        reply.before_move(Metric::ToEnd, false)
    };
    position.moves().iter().map(worth).fold(lost, Value::max)
}

/// The slots of `unit[nth]` that hold the deep `score`, with their positions and what their moves
/// give them.
fn valued<'a>(
    set: TableSet,
    unit: &'a [(Material, Values)],
    nth: usize,
    score: Score,
    below: &(impl Fn(Material) -> Option<&'a Values> + Sync),
) -> Vec<(u32, Position, Value)> {
    let at_hand = |table| match unit.iter().find(|(member, _)| *member == table) {
        Some((_, values)) => Some(values),
        None => below(table),
    };
    let (material, values) = &unit[nth];
    let value = |(slot, men)| {
        let position = material
            .position(set.rules, men)
            .expect("a table has only valid positions");
        (slot, position, by_moves(&position, at_hand))
    };
    cores::map(values.slots_with(score.0..=score.0), value)
}

/// Finds the depths of the deep wins that the tables of `unit` leave out, and checks those that
/// they store.
pub fn check<'a>(
    inventory: &Inventory,
    unit: &mut [(Material, Values)],
    below: impl Fn(Material) -> Option<&'a Values> + Sync,
) -> Result<(), VerifyError> {
    let set = inventory.set;
    let mut stored_scores = vec![Score::DEEP_LOSS];
    if set.graph().has_cycles(unit[0].0) {
        for nth in 0..unit.len() {
            let wins = valued(set, unit, nth, Score::DEEP_WIN, &|table| below(table));
            let depths = wins
                .into_iter()
                .filter_map(|(slot, _, value)| Some((slot, value.depth()?)));
            unit[nth].1.settle(depths);
        }
    } else {
        stored_scores.push(Score::DEEP_WIN);
    }
    for (nth, (_, values)) in unit.iter().enumerate() {
        if values.deep().is_empty() {
            continue;
        }
        for &score in &stored_scores {
            for (slot, position, expected) in valued(set, unit, nth, score, &|table| below(table)) {
                let stored = values.value_in(slot as usize, set.metric);
                if stored != expected {
                    return Err(inventory.wrong_entry(position, stored, expected));
                }
            }
        }
    }
    Ok(())
}

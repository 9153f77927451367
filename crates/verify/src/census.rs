//! Counts a table's values again, and compares them with the census in its header.

use crate::entries::{self, Entries};
use crate::inventory::Inventory;
use crate::{VerifyError, plan};
use merels_tables::values::Values;
use merels_tables::{Census, Depth, Material, Outcome, Score, TableId, Value};
use rayon::prelude::*;
use std::collections::BTreeMap;

/// Positions by score.
type Tally = [u64; 256];

fn tally_sheet(mut tally: Box<Tally>, (entries, slots): (Entries, &[u8])) -> Box<Tally> {
    for row in &entries.rows {
        let weight = entries.weight(row);
        entries
            .scores(row, slots)
            .for_each(|Score(score)| tally[usize::from(score)] += weight);
    }
    tally
}

/// The number of positions with each value that occurs.
fn count(id: TableId, grid: &Values) -> BTreeMap<Value, u64> {
    let tallies: Vec<_> = entries::sheets(grid)
        .fold(|| Box::new([0; 256]), tally_sheet)
        .collect();
    let total = |score: u8| tallies.iter().map(|tally| tally[usize::from(score)]).sum();
    let scores = (0..=u8::MAX).filter(|&score| !Score(score).is_deep());
    let counts = scores.map(|score| (Score(score).value(id.set.metric), total(score)));
    let mut counts: BTreeMap<Value, u64> = counts.filter(|&(_, count)| count > 0).collect();
    if !grid.deep().is_empty() {
        let deep: Vec<_> = entries::sheets(grid)
            .flat_map_iter(|(entries, _)| entries.deep(grid))
            .collect();
        for (value, weight) in deep {
            *counts.entry(value).or_default() += weight;
        }
    }
    counts
}

fn first_difference(id: TableId, census: &Census, grid: &Values) -> Option<String> {
    let stated: BTreeMap<Value, u64> = census.values().collect();
    let counted = count(id, grid);
    // This would show a position that the index has no entry for.
    let found = counted.values().sum::<u64>();
    let expected = plan::positions(id.material, id.set.rules.board());
    if found != expected {
        return Some(format!(
            "its entries stand for {found} positions, but there are {expected}"
        ));
    }
    if let Some(value) = stated
        .keys()
        .chain(counted.keys())
        .find(|value| stated.get(value) != counted.get(value))
    {
        let stated = stated.get(value).unwrap_or(&0);
        let counted = counted.get(value).unwrap_or(&0);
        return Some(format!(
            "it has a {value} for {stated} positions, but they are {counted}"
        ));
    }
    for outcome in [Outcome::Win, Outcome::Loss] {
        if depth_of_example(id, census, grid, outcome) != census.longest(outcome) {
            return Some(format!("its example of the longest {outcome} is none"));
        }
    }
    None
}

/// The depth of the census's example of the longest `outcome`, if that is a position of the table
/// and has this outcome.
fn depth_of_example(
    id: TableId,
    census: &Census,
    grid: &Values,
    outcome: Outcome,
) -> Option<Depth> {
    let men = census.deepest(outcome)?;
    let position = id.material.position(id.set.rules, men).ok()?;
    if Material::of(&position) != id.material {
        return None;
    }
    let value = grid.value(men, id.set.metric);
    if value.outcome() == outcome {
        value.depth()
    } else {
        None
    }
}

/// Checks the census of `material`, whose values `grid` holds, wins included.
pub fn check(inventory: &Inventory, material: Material, grid: &Values) -> Result<(), VerifyError> {
    compare(
        inventory,
        inventory.set.table(material),
        &inventory.census(material)?,
        grid,
    )
}

/// Checks a `census` from a file of the `inventory` against the values of `table` in `grid`.
pub fn compare(
    inventory: &Inventory,
    table: TableId,
    census: &Census,
    grid: &Values,
) -> Result<(), VerifyError> {
    match first_difference(table, census, grid) {
        Some(difference) => Err(VerifyError::WrongCensus {
            table,
            file: inventory.file(table.material),
            difference,
        }),
        None => Ok(()),
    }
}

//! Counts a table's values again, and compares them with the census in its header.

use crate::entries::{self, Entries};
use crate::inventory::Inventory;
use crate::{VerifyError, plan};
use merels_tables::values::Values;
use merels_tables::{Census, Depth, Material, Outcome, Score, TableId, Value};
use std::collections::BTreeMap;

/// The positions of a sheet, by score.
type Tally = [u32; 256];

fn tally_sheet(entries: &Entries, slots: &[u8]) -> Box<Tally> {
    // Neighbours are often equal, so they go to different counters and need not wait in turn.
    let mut tallies = [[0u32; 256]; 4];
    for row in &entries.rows {
        let weight = entries.weight(row) as u32;
        for (nth, Score(score)) in entries.scores(row, slots).enumerate() {
            tallies[nth % 4][usize::from(score)] += weight;
        }
    }
    Box::new(std::array::from_fn(|score| {
        tallies.iter().map(|tally| tally[score]).sum()
    }))
}

/// The number of positions with each value that occurs.
fn count(id: TableId, grid: &Values) -> BTreeMap<Value, u64> {
    let tallies = entries::map_sheets(grid, tally_sheet);
    let total = |score: u8| {
        tallies
            .iter()
            .map(|tally| u64::from(tally[usize::from(score)]))
            .sum()
    };
    let scores = (0..=u8::MAX).filter(|&score| !Score(score).is_deep());
    let counts = scores.map(|score| (Score(score).value(id.set.metric), total(score)));
    let mut counts: BTreeMap<Value, u64> = counts.filter(|&(_, count)| count > 0).collect();
    if !grid.deep().is_empty() {
        for (value, weight) in entries::map_sheets(grid, |entries, _| entries.deep(grid)).concat() {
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

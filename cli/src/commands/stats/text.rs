//! The census for people to read.

use super::entry::{Classes, Entry};
use crate::exit::printable;
use crate::units;
use merels_tables::{Outcome, Store, TableSet};
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write};

const BAR_WIDTH: f64 = 40.0;
const DEEPEST_SHOWN: usize = 3;

pub fn write(
    out: &mut impl Write,
    set: TableSet,
    entries: &[Entry],
    store: &Store,
) -> io::Result<()> {
    write_totals(out, set, entries, store)?;
    let (movement, placement): (Vec<_>, Vec<_>) =
        entries.iter().partition(|entry| entry.is_movement());
    if entries.iter().any(|entry| entry.classes.is_some()) {
        write_classes(out, &movement, &placement)?;
    }
    if movement.is_empty() {
        return Ok(());
    }
    write_grid(out, &movement)?;
    write_histogram(out, &movement)?;
    writeln!(out, "\nDeepest wins")?;
    write_deepest(out, set, entries, Outcome::Win)?;
    writeln!(out, "\nDeepest losses")?;
    write_deepest(out, set, entries, Outcome::Loss)
}

fn write_totals(
    out: &mut impl Write,
    set: TableSet,
    entries: &[Entry],
    store: &Store,
) -> io::Result<()> {
    let place = match store.folder() {
        Some(folder) => printable(folder.display()),
        None => "memory".to_owned(),
    };
    writeln!(out, "Tables of {set}, in {place}")?;
    let found = entries.len();
    let all = set.stored().count();
    let positions = units::count(entries.iter().map(Entry::positions).sum());
    let size = units::size(entries.iter().map(|entry| entry.bytes).sum());
    writeln!(
        out,
        "{found} of {all} tables, {positions} positions, {size}"
    )
}

/// A line for each movement table, and then the sums of movement and of placement.
fn write_classes(
    out: &mut impl Write,
    movement: &[&Entry],
    placement: &[&Entry],
) -> io::Result<()> {
    writeln!(
        out,
        "\nSymmetry classes{:>11}{:>16}{:>16}{:>16}",
        "wins", "draws", "losses", "all"
    )?;
    for &entry in movement {
        write_class_sum(out, &entry.material.to_string(), &[entry])?;
    }
    if !movement.is_empty() {
        write_class_sum(out, "movement", movement)?;
    }
    if !placement.is_empty() {
        write_class_sum(out, "placement", placement)?;
    }
    Ok(())
}

/// One line, with the classes of all `entries` together.
fn write_class_sum(out: &mut impl Write, name: &str, entries: &[&Entry]) -> io::Result<()> {
    let mut sum = Classes::default();
    for classes in entries.iter().filter_map(|entry| entry.classes) {
        sum.wins += classes.wins;
        sum.draws += classes.draws;
        sum.losses += classes.losses;
    }
    let all = sum.wins + sum.draws + sum.losses;
    write!(out, "  {name:9}")?;
    for count in [sum.wins, sum.draws, sum.losses, all] {
        write!(out, "{:>16}", units::count(count))?;
    }
    writeln!(out)
}

fn write_grid(out: &mut impl Write, movement: &[&Entry]) -> io::Result<()> {
    let men = movement.iter().flat_map(|entry| entry.material.board);
    let most_men = men.max().unwrap_or(3);
    writeln!(
        out,
        "\nMovement: the mover's wins/draws/losses in percent. \
         His men down, the other side's across"
    )?;
    write!(out, "  ")?;
    for waiters in 3..=most_men {
        write!(out, "{waiters:>10}")?;
    }
    writeln!(out)?;
    for movers in 3..=most_men {
        write!(out, "{movers:2}")?;
        for waiters in 3..=most_men {
            let entry = movement
                .iter()
                .find(|entry| entry.material.board == [movers, waiters]);
            let cell = entry.map_or("-".to_owned(), |entry| percentages(entry));
            write!(out, "{cell:>10}")?;
        }
        writeln!(out)?;
    }
    Ok(())
}

/// The shares of wins, draws and losses, as in `83/<1/17`.
fn percentages(entry: &Entry) -> String {
    let counts = entry.outcome_counts();
    let all = counts.iter().sum();
    counts.map(|count| units::percent(count, all)).join("/")
}

fn write_histogram(out: &mut impl Write, movement: &[&Entry]) -> io::Result<()> {
    // A bin holds ten depths, and its key is the first of them.
    let mut bins = BTreeMap::<usize, u64>::new();
    for (value, count) in movement.iter().flat_map(|entry| entry.census.values()) {
        if let Some(depth) = value.depth() {
            *bins.entry(depth.plies() / 10 * 10).or_default() += count;
        }
    }
    let logarithm = |count: u64| (count as f64).ln_1p();
    let most = logarithm(bins.values().copied().max().unwrap_or(1));
    writeln!(
        out,
        "\nMovement: wins and losses by their depth in plies, on a logarithmic scale"
    )?;
    for (first, count) in bins {
        let depths = format!("{first}-{}", first + 9);
        let length = (BAR_WIDTH * logarithm(count) / most).ceil();
        let bar = "#".repeat(length as usize);
        writeln!(out, "  {depths:>7}  {:>15}  {bar}", units::count(count))?;
    }
    Ok(())
}

/// The deepest positions with `outcome`, each as a command that analyses it.
fn write_deepest(
    out: &mut impl Write,
    set: TableSet,
    entries: &[Entry],
    outcome: Outcome,
) -> io::Result<()> {
    let mut deepest = Vec::new();
    for entry in entries {
        if let Some(position) = entry.deepest(set, outcome) {
            deepest.push((entry.longest(outcome), position));
        }
    }
    deepest.sort_by_key(|&(plies, _)| Reverse(plies));
    let options = set.options();
    for (plies, position) in deepest.iter().take(DEEPEST_SHOWN) {
        writeln!(
            out,
            "  {plies:3} plies  merels analyze{options} \"{position}\""
        )?;
    }
    Ok(())
}

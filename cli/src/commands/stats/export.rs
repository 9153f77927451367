//! The census for programs: TSV and JSON.

use super::entry::{Classes, Entry};
use merels_api::names::metric_name;
use merels_api::report::RulesReport;
use merels_tables::{Material, Outcome, TableSet};
use serde_json::json;
use std::io::{self, Write};

const COLUMNS: &str = "movers\twaiters\tmover_hand\twaiter_hand\twins\tdraws\tlosses\t\
                       longest_win\tlongest_loss\tsum_of_plies";
const CLASS_COLUMNS: &str = "\twin_classes\tdraw_classes\tloss_classes";

pub fn write_tsv(out: &mut impl Write, entries: &[Entry], has_classes: bool) -> io::Result<()> {
    let class_columns = if has_classes { CLASS_COLUMNS } else { "" };
    writeln!(out, "{COLUMNS}{class_columns}")?;
    for entry in entries {
        let [movers, waiters] = entry.material.board;
        let [mover_hand, waiter_hand] = entry.material.hand;
        write!(out, "{movers}\t{waiters}\t{mover_hand}\t{waiter_hand}")?;
        let [wins, draws, losses] = entry.outcome_counts();
        write!(out, "\t{wins}\t{draws}\t{losses}")?;
        let longest_win = entry.longest(Outcome::Win);
        let longest_loss = entry.longest(Outcome::Loss);
        let sum_of_plies = entry.census.sum_of_plies();
        write!(out, "\t{longest_win}\t{longest_loss}\t{sum_of_plies}")?;
        if let Some(Classes {
            wins,
            draws,
            losses,
        }) = entry.classes
        {
            write!(out, "\t{wins}\t{draws}\t{losses}")?;
        }
        writeln!(out)?;
    }
    Ok(())
}

pub fn to_json(set: TableSet, entries: &[Entry]) -> serde_json::Value {
    let tables: Vec<_> = entries.iter().map(|entry| table_json(set, entry)).collect();
    json!({
        "rules": RulesReport::from(set.rules),
        "metric": metric_name(set.metric),
        "tables": tables,
    })
}

fn table_json(set: TableSet, entry: &Entry) -> serde_json::Value {
    let Material { board, hand } = entry.material;
    let [wins, draws, losses] = entry.outcome_counts();
    let mut depths = Vec::new();
    for (value, positions) in entry.census.values() {
        if let Some(depth) = value.depth() {
            depths.push(json!({
                "value": value.outcome().to_string(),
                "plies": depth.plies(),
                "positions": positions,
            }));
        }
    }
    let mut table = json!({
        "movers": board[0],
        "waiters": board[1],
        "mover_hand": hand[0],
        "waiter_hand": hand[1],
        "bytes": entry.bytes,
        "wins": wins,
        "draws": draws,
        "losses": losses,
        "longest_win": entry.longest(Outcome::Win),
        "longest_loss": entry.longest(Outcome::Loss),
        "deepest_win": entry.deepest(set, Outcome::Win),
        "deepest_loss": entry.deepest(set, Outcome::Loss),
        "sum_of_plies": entry.census.sum_of_plies(),
        "depths": depths,
    });
    if let Some(Classes {
        wins,
        draws,
        losses,
    }) = entry.classes
    {
        table["classes"] = json!({"wins": wins, "draws": draws, "losses": losses});
    }
    table
}

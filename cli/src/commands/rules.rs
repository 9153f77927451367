//! `merels rules`

use crate::context::Context;
use crate::exit::{Result, Status, printable};
use crate::units;
use merels_api::report::{RulesReport, metric_name};
use merels_local::solve::job;
use merels_local::solve::whole_cost;
use merels_rules::NamedRules;
use merels_solver::{Forecast, SolveError};
use merels_tables::TableSet;
use serde_json::json;
use std::io::{self, Write};

#[derive(clap::Args)]
pub struct Args {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// A known game, and how its tables stand.
struct KnownGame {
    named: NamedRules,
    set: TableSet,
    /// The tables that have a file. Only `verify` and `solve` look into them.
    built: usize,
    cost: Forecast,
}

impl KnownGame {
    fn new(named: NamedRules, context: &Context) -> Result<Self, SolveError> {
        let set = TableSet {
            rules: named.rules,
            metric: context.metric,
        };
        let clock_tables = set
            .stored()
            .filter(|&table| set.has_clock_tables() && context.folder.has_clock_table(table));
        let built = set
            .stored()
            .filter(|&table| context.folder.has(table))
            .count()
            + clock_tables.count();
        Ok(Self {
            named,
            set,
            built,
            cost: whole_cost(job(set), &context.folder)?,
        })
    }

    fn state(&self) -> String {
        match self.built {
            built if built == self.cost.tables => "built".into(),
            _ if job(self.set).is_quick() => "not needed".into(),
            0 => "missing".into(),
            built => format!("{built} of {}", self.cost.tables),
        }
    }

    fn cells(&self) -> [String; 5] {
        let time = units::time(self.cost.time);
        let disk = units::size(self.cost.disk);
        [
            self.named.name.into(),
            self.named.difference.into(),
            self.state(),
            time,
            disk,
        ]
    }

    fn to_json(&self) -> serde_json::Value {
        let Self {
            named,
            set,
            built,
            cost,
        } = self;
        let in_memory = job(self.set).is_quick();
        json!({
            "name": named.name, "title": named.title, "difference": named.difference,
            "rules": RulesReport::from(set.rules), "metric": metric_name(set.metric),
            "tables": cost.tables, "built": built, "solved_in_memory": in_memory,
            "seconds": cost.time.as_secs_f64().ceil() as u64, "peak_bytes": cost.disk, "bytes": cost.size,
        })
    }
}

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    let rows = NamedRules::ALL
        .iter()
        .map(|&named| KnownGame::new(named, context))
        .collect::<Result<Vec<_>, _>>()?;
    let mut out = io::stdout().lock();
    if args.json {
        writeln!(
            out,
            "{}",
            json!(rows.iter().map(KnownGame::to_json).collect::<Vec<_>>())
        )?;
        return Ok(Status::Done);
    }
    let heading = [
        "name",
        "what differs from nine men",
        "tables",
        "time",
        "disk",
    ]
    .map(String::from);
    let lines: Vec<_> = [heading]
        .into_iter()
        .chain(rows.iter().map(KnownGame::cells))
        .collect();
    let [a, b, c, d, e] = std::array::from_fn(|column| {
        lines
            .iter()
            .map(|line| line[column].len())
            .max()
            .unwrap_or(0)
    });
    for [name, difference, state, time, disk] in lines {
        writeln!(
            out,
            "{name:a$}  {difference:b$}  {state:c$}  {time:>d$}  {disk:>e$}"
        )?;
    }
    let folder = printable(context.folder.display());
    let threads = units::threads(context.threads());
    writeln!(out, "\nThe tables are in {folder}.")?;
    writeln!(
        out,
        "`merels solve --rules NAME` builds a game's tables. The time and the peak of"
    )?;
    writeln!(
        out,
        "disk are estimates for all of them, on {threads}. Games share tables, so"
    )?;
    writeln!(
        out,
        "less may be left: add `--plan` to see. Every game can be played without them."
    )?;
    Ok(Status::Done)
}

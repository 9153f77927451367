//! `merels rules`

use crate::context::Context;
use crate::exit::{Result, Status, printable};
use crate::units;
use merels_api::names::metric_name;
use merels_api::report::{RulesReport, typed};
use merels_local::solve::{job, whole_cost};
use merels_rules::{Choice, Input, NamedRules, RuleOption, Rules};
use merels_solver::{Forecast, SolveError};
use merels_tables::TableSet;
use serde_json::json;
use std::io::{self, Write};

#[derive(clap::Args)]
pub struct Args {
    /// Print JSON, with what each rule option means and takes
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
        let mut built = 0;
        for table in set.stored() {
            if context.folder.has(table) {
                built += 1;
            }
            if set.has_clock_tables() && context.folder.has_clock_table(table) {
                built += 1;
            }
        }
        Ok(Self {
            named,
            set,
            built,
            cost: whole_cost(job(set), &context.folder)?,
        })
    }

    fn state(&self) -> String {
        if self.built == self.cost.tables {
            "built".into()
        } else if job(self.set).is_quick() {
            "not needed".into()
        } else if self.built == 0 {
            "missing".into()
        } else {
            format!("{} of {}", self.built, self.cost.tables)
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
        let options = RuleOption::ALL
            .iter()
            .map(|option| describe(option, set.rules));
        json!({
            "name": named.name,
            "title": named.title,
            "difference": named.difference,
            "rules": RulesReport::from(set.rules),
            "options": Vec::from_iter(options),
            "metric": metric_name(set.metric),
            "tables": cost.tables,
            "built": built,
            "solved_in_memory": in_memory,
            "seconds": cost.time.as_secs_f64().ceil() as u64,
            "peak_bytes": cost.disk,
            "bytes": cost.size,
        })
    }
}

/// What `option` means and takes, and its value under `rules`.
fn describe(option: &RuleOption, rules: Rules) -> serde_json::Value {
    let about = option.about;
    let (form, values) = match about.input {
        Input::Switch | Input::SwitchWithOpposite(_) => (None, vec![false.into(), true.into()]),
        Input::OneOf(form) | Input::Text(form) => {
            let values = about.choices.iter().map(|choice| choice.value);
            (
                Some(form),
                values
                    .filter(|&value| value != Choice::ANY_NUMBER)
                    .map(typed)
                    .collect(),
            )
        }
    };
    json!({
        "name": option.name,
        "flag": format!("--{}", option.flag()),
        "help": about.help,
        "form": form,
        "values": values,
        "value": typed(&option.value_in(rules)),
        "sanmill": about.sanmill.map(|(switch, _)| switch),
    })
}

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    let mut games = Vec::new();
    for &named in NamedRules::ALL.iter() {
        games.push(KnownGame::new(named, context)?);
    }
    let mut out = io::stdout().lock();
    if args.json {
        let list: Vec<_> = games.iter().map(KnownGame::to_json).collect();
        writeln!(out, "{}", json!(list))?;
    } else {
        write_table(&mut out, &games)?;
        write_footnote(&mut out, context)?;
    }
    Ok(Status::Done)
}

fn write_table(out: &mut impl Write, games: &[KnownGame]) -> io::Result<()> {
    let heading = [
        "name",
        "what differs from nine men",
        "tables",
        "time",
        "disk",
    ]
    .map(String::from);
    let mut lines = vec![heading];
    lines.extend(games.iter().map(KnownGame::cells));
    let width = |column: usize| {
        let lengths = lines.iter().map(|line| line[column].len());
        lengths.max().unwrap_or(0)
    };
    for [name, difference, state, time, disk] in &lines {
        write!(out, "{name:0$}  ", width(0))?;
        write!(out, "{difference:0$}  ", width(1))?;
        write!(out, "{state:0$}  ", width(2))?;
        write!(out, "{time:>0$}  ", width(3))?;
        writeln!(out, "{disk:>0$}", width(4))?;
    }
    Ok(())
}

fn write_footnote(out: &mut impl Write, context: &Context) -> io::Result<()> {
    let folder = printable(context.folder.display());
    let threads = units::threads(context.threads());
    writeln!(
        out,
        "\nThe tables are in {folder}.\n\
         `merels solve --rules NAME` builds a game's tables. The time and the peak of\n\
         disk are estimates for all of them, on {threads}. Games share tables, so\n\
         less may be left: add `--plan` to see. Every game can be played without them."
    )
}

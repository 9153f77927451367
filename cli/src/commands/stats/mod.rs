//! `merels stats`

mod entry;
mod export;
mod text;

use crate::advice;
use crate::context::Context;
use crate::exit::{Result, Status, warn};
use crate::progress::Bar;
use entry::{Classes, Entry};
use merels_local::solve::job;
use merels_research::query::{Conditions, Query, Source};
use merels_tables::{Outcome, Store, TableError, TableSet};
use std::io::{self, Write};

#[derive(clap::Args)]
pub struct Args {
    /// Print one row for each table, with tabs between the fields
    #[arg(long, conflicts_with = "json")]
    tsv: bool,
    /// Print everything as JSON, each table's depths and deepest positions included
    #[arg(long)]
    json: bool,
    /// Also count the symmetry classes of each value. That reads every table whole
    #[arg(long)]
    classes: bool,
}

/// What the headers of a set's tables say.
struct Survey {
    entries: Vec<Entry>,
    /// The last table that was found to be missing.
    missing: Option<TableError>,
    status: Status,
}

/// Reads the header of each table, and reports the tables that are damaged.
fn survey(set: TableSet, store: &Store) -> Survey {
    let mut entries = Vec::new();
    let mut missing = None;
    let mut status = Status::Done;
    for id in set.stored() {
        match store.census_by_rules(id) {
            Ok((census, bytes)) => entries.push(Entry {
                material: id.material,
                census,
                bytes: bytes as u64,
                classes: None,
            }),
            Err(error) if error.is_missing() => missing = Some(error),
            Err(error) => {
                warn(error);
                status = Status::Failed;
            }
        }
    }
    Survey {
        entries,
        missing,
        status,
    }
}

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    let set = context.set();
    let store = context.folder.store(set)?;
    let Survey {
        mut entries,
        missing,
        status,
    } = survey(set, &store);
    if args.classes {
        let source = Source {
            set,
            job: job(set),
            store: &store,
            tables: &context.tables.of(set.rules),
        };
        count_classes(&mut entries, source)?;
    }

    let mut out = io::BufWriter::new(io::stdout());
    if args.tsv {
        export::write_tsv(&mut out, &entries, args.classes)?;
    } else if args.json {
        writeln!(out, "{}", export::to_json(set, &entries))?;
    } else {
        text::write(&mut out, set, &entries, &store)?;
    }
    out.flush()?;

    // A person is always told how to build the missing tables. A program is told only if it got no
    // rows, or if a table is on disk and still has no row.
    let is_for_person = !args.tsv && !args.json;
    let is_on_disk = |&id: &_| context.folder.has(id) || context.folder.has_pocket(id);
    let lacks_row = set.stored().filter(is_on_disk).count() > entries.len();
    if let Some(missing) = missing
        && (is_for_person || entries.is_empty() || lacks_row)
    {
        advice::name_cure(&missing);
    }
    Ok(status)
}

fn count_classes(entries: &mut [Entry], source: Source) -> Result<()> {
    let bar = Bar::new();
    let all = entries.iter().map(Entry::positions).sum::<u64>() as f64;
    let mut done = 0.0;
    for entry in entries {
        let name = entry.material.to_string();
        let share = entry.positions() as f64 / all;
        let query = Query::new(source, entry.material, Conditions::default())?;
        let show = |part| bar.show_part("counting classes", &name, done + part * share);
        let by_outcome = query.count(&show)?.classes;
        entry.classes = Some(Classes {
            wins: by_outcome[Outcome::Win as usize],
            draws: by_outcome[Outcome::Draw as usize],
            losses: by_outcome[Outcome::Loss as usize],
        });
        done += share;
    }
    Ok(())
}

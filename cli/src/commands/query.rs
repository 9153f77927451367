//! `merels query`

use crate::context::Context;
use crate::exit::{Result, Status};
use crate::filter::{ValueArgs, parse_range};
use crate::progress::Bar;
use merels_api::report::ValueReport;
use merels_local::solve::job;
use merels_research::query::{self, Class, Conditions, Query, Source};
use merels_tables::Outcome;
use rayon::prelude::*;
use std::io::{self, Write};
use std::ops::RangeInclusive;

/// How many classes are turned into text, side by side, before that text is written.
const RUN: usize = 4096;

#[derive(clap::Args)]
pub struct Args {
    /// The table, by the mover's men against the other side's: 7v6, or with men in hand 4+5v4+5
    #[arg(value_name = "MEN")]
    material: String,
    #[command(flatten)]
    value: ValueArgs,
    /// Only where so many moves keep the value: 1 for an only move. Each capture is a move of its
    /// own
    #[arg(long, value_name = "RANGE", value_parser = parse_range)]
    keeping: Option<RangeInclusive<usize>>,
    /// Only where the mover has so many closed mills
    #[arg(long, value_name = "RANGE", value_parser = parse_range)]
    mills: Option<RangeInclusive<usize>>,
    /// Only where the other side has so many closed mills
    #[arg(long, value_name = "RANGE", value_parser = parse_range)]
    other_mills: Option<RangeInclusive<usize>>,
    /// Only where the mover would have this value if he could pass, so that the other side is to
    /// move
    #[arg(long, value_name = "win|draw|loss")]
    pass: Option<Outcome>,
    /// Take one position of each symmetry class, and not all its images
    #[arg(long)]
    classes: bool,
    /// Print how many there are, and not the positions
    #[arg(long)]
    count: bool,
}

/// The lines of a class, in the form of `probe`.
fn lines(query: &Query, &Class { men, value, .. }: &Class, has_images: bool) -> String {
    let valued = ValueReport::from(Some(value));
    let images = if has_images {
        merels_research::images(query.position(men).board(), men)
    } else {
        vec![men]
    };
    let fields = format!("\t{}\t{}\n", valued.value, valued.plies_cell());
    images
        .into_iter()
        .map(|men| query.position(men).to_string() + &fields)
        .collect()
}

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    let set = context.set();
    let material = query::material(&args.material, set)?;
    let conditions = Conditions {
        value: args.value.filter(),
        mills: [args.mills.clone(), args.other_mills.clone()],
        pass: args.pass,
        keeping: args.keeping.clone(),
    };
    let store = &context.folder.store(set)?;
    let tables = &context.tables.of(set.rules);
    let source = Source {
        set,
        job: job(set),
        store,
        tables,
    };
    let query = Query::new(source, material, conditions)?;
    if args.count {
        let bar = Bar::new();
        let tally = query.count(&|done| bar.show("counting", done))?;
        drop(bar);
        let by_outcome = if args.classes {
            tally.classes
        } else {
            tally.positions
        };
        let total: u64 = by_outcome.iter().sum();
        writeln!(io::stdout(), "{total}")?;
        return Ok(Status::Done);
    }
    for classes in query.matches() {
        for run in classes?.chunks(RUN) {
            let text: String = run
                .par_iter()
                .map(|class| lines(&query, class, !args.classes))
                .collect();
            io::stdout().write_all(text.as_bytes())?;
        }
    }
    Ok(Status::Done)
}

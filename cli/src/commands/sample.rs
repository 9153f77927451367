//! `merels sample`

use crate::context::Context;
use crate::exit::{Result, Status, warn};
use crate::filter::ValueArgs;
use merels_api::report::ValueReport;
use merels_local::solve::job;
use merels_research::query::{self, Sample, Source};
use std::io::{self, Write};

#[derive(clap::Args)]
pub struct Args {
    /// The mover's men against the other side's: 7v6, or with men in hand 4+5v3+5 [default: any
    /// movement table]
    #[arg(value_name = "MEN")]
    material: Option<String>,
    #[command(flatten)]
    value: ValueArgs,
    /// How many positions to print. All are different
    #[arg(
        long,
        short = 'n',
        default_value_t = 10,
        value_parser = clap::value_parser!(u32).range(1..=1_000_000)
    )]
    count: u32,
    /// The same seed and tables give the same positions [default: a new one, stated on standard
    /// error]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    let set = context.set();
    let filter = args.value.filter();
    let source = Source {
        set,
        job: job(set),
        store: &context.folder.store(set)?,
        tables: &context.tables.of(set.rules),
    };
    let material = args
        .material
        .as_ref()
        .map(|name| query::material(name, set));
    let seed = args.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
    let Sample {
        positions,
        is_counted,
    } = source.sample(material.transpose()?, &filter, args.count as usize, seed)?;
    let mut out = io::BufWriter::new(io::stdout());
    for &(position, value) in &positions {
        let valued = ValueReport::from(Some(value));
        writeln!(out, "{position}\t{}\t{}", valued.value, valued.plies_cell())?;
    }
    out.flush()?;
    if positions.len() < args.count as usize {
        let how = if is_counted {
            "the tables have"
        } else {
            "a search at random found"
        };
        warn(format_args!(
            "{how} only {} such positions, without their mirror images",
            positions.len()
        ));
    } else if args.seed.is_none() {
        warn(format_args!("`--seed {seed}` gives these again"));
    }
    Ok(Status::Done)
}

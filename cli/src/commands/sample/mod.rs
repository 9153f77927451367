//! `merels sample`

mod draw;

use crate::context::Context;
use crate::exit::{Result, Status, warn};
use crate::filter::{self, ValueArgs};
use draw::Urn;
use merels_api::report::ValueReport;
use merels_local::solve::job;
use merels_research::query::{Filter, QueryError, Source};
use merels_tables::Material;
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

/// The tables to draw from: the one that is named, or else each movement table that is there.
fn urns(args: &Args, source: Source, filter: &Filter) -> Result<Vec<Urn>> {
    let Source { set, store, .. } = source;
    let graph = set.graph();
    let mut urns = Vec::new();
    let mut missing = None;
    let materials: Vec<Material> = match &args.material {
        Some(name) => vec![filter::material(name, set)?],
        None => set
            .stored()
            .map(|id| id.material)
            .filter(|material| material.hand == [0, 0])
            .collect(),
    };
    for material in materials {
        if filter.plies.is_some() && source.lacks_depths(material, filter.admits_wins_or_draws()) {
            return Err(QueryError::NoDepths(material).into());
        }
        if !graph.is_stored(material) {
            urns.push(Urn::new(material, None, filter));
            continue;
        }
        match store.census_by_rules(set.table(material)) {
            Ok((census, _)) => urns.push(Urn::new(material, Some(&census), filter)),
            Err(error) if error.is_missing() => missing = Some(error),
            Err(error) => return Err(error.into()),
        }
    }
    if urns.is_empty()
        && let Some(error) = missing
    {
        return Err(error.into());
    }
    Ok(urns)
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
    let urns = urns(args, source, &filter)?;
    let seed = args.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
    let positions = draw::positions(source, &urns, &filter, args.count as usize, seed)?;
    let mut out = io::BufWriter::new(io::stdout());
    for &(position, value) in &positions {
        let valued = ValueReport::from(Some(value));
        writeln!(out, "{position}\t{}\t{}", valued.value, valued.plies_cell())?;
    }
    out.flush()?;
    if positions.len() < args.count as usize {
        let how = if urns.iter().all(Urn::is_counted) {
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

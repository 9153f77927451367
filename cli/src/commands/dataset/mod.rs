//! `merels dataset`

mod npz;
mod out_file;
mod sink;
mod tsv;

use crate::context::Context;
use crate::exit::{BadInput, Result, Status, warn};
use crate::progress::Bar;
use crate::{advice, units};
use merels_play::Level;
use merels_probe::TableError;
use merels_research::sampler::{MOST_ROWS, Recipe, Sampler};
use npz::Npz;
use out_file::OutFile;
use sink::Sink;
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};
use tsv::{Tsv, TsvFile};

#[derive(clap::Args)]
pub struct Args {
    /// Write to this file: NumPy's arrays if it ends in .npz, and a table if in .tsv [default: the
    /// table, to standard output]
    #[arg(long, short, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    out: Option<PathBuf>,
    /// How many positions to write
    #[arg(
        long,
        short = 'n',
        default_value_t = 1000,
        value_parser = clap::value_parser!(u32).range(1..=i64::from(MOST_ROWS))
    )]
    count: u32,
    /// Who plays both sides: beginner, easy, strong, hard or master
    #[arg(long, default_value = "easy")]
    level: Level,
    /// The share of the moves that are chosen at random instead, from 0 to 1
    #[arg(long, value_name = "SHARE", default_value_t = 0.1, value_parser = parse_share)]
    random: f64,
    /// Only positions in which a mistake is possible. None of those is lost, so they suit a policy,
    /// and not a value net
    #[arg(long)]
    critical: bool,
    /// As many wins, draws and losses, for a value net
    #[arg(long, conflicts_with = "critical")]
    balanced: bool,
    /// Each position only once, up to symmetry
    #[arg(long)]
    unique: bool,
    /// After each mill, add a row for the choice of the capture, which is an action of its own
    #[arg(long)]
    captures: bool,
    /// The same seed and options give the same positions [default: a new one, stated on standard
    /// error]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

fn parse_share(text: &str) -> Result<f64, &'static str> {
    match text.parse() {
        Ok(share) if (0.0..=1.0).contains(&share) => Ok(share),
        _ => Err("write a share from 0 to 1, such as 0.25"),
    }
}

/// Writes up to `count` rows, and says how many.
fn fill(mut sink: impl Sink, recipe: Recipe, count: usize, context: &Context) -> Result<usize> {
    let tables = context.tables.of(recipe.set.rules);
    let mut sampler = Sampler::new(recipe, count);
    let mut written = 0;
    let bar = Bar::new();
    while let Some(rows) = sampler.next_round(&tables)? {
        bar.aside(|| sink.write(&rows))?;
        written += rows.len();
        bar.show("labelling", written as f64 / count as f64);
    }
    sink.finish()?;
    Ok(written)
}

/// As [`fill`], into a file that gets its name only when it is whole.
fn fill_file(path: &Path, recipe: Recipe, count: usize, context: &Context) -> Result<usize> {
    let ends_in = |ending| {
        path.extension()
            .is_some_and(|own| own.eq_ignore_ascii_case(ending))
    };
    if !(ends_in("npz") || ends_in("tsv")) || path.is_dir() {
        return Err(BadInput(format!(
            "--out is {}, but must be a file that ends in .npz or .tsv",
            path.display()
        ))
        .into());
    }
    let out = OutFile::new(path)?;
    if ends_in("npz") {
        let npz = Npz::new(out, recipe.set.rules.board())?;
        fill(npz, recipe, count, context)
    } else {
        fill(TsvFile::new(out)?, recipe, count, context)
    }
}

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    let &Args {
        level,
        random,
        critical,
        balanced,
        unique,
        captures,
        ..
    } = args;
    let seed = args.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
    let count = args.count as usize;
    let recipe = Recipe {
        set: context.set(),
        level,
        random,
        seed,
        critical,
        balanced,
        unique,
        captures,
    };
    let written = match &args.out {
        Some(path) if path.as_os_str() != "-" => fill_file(path, recipe, count, context),
        _ => {
            let tsv = Tsv::new(BufWriter::new(io::stdout()))?;
            fill(tsv, recipe, count, context)
        }
    };
    if let Err(failure) = &written
        && let Some(missing) = failure.error.downcast_ref::<TableError>()
        && missing.is_missing()
    {
        advice::explain(missing, context);
        return Ok(Status::Uncovered);
    }
    let written = written?;
    if written < count {
        let found = units::count(written as u64);
        warn(format_args!(
            "after {found} positions, the games brought hardly any more; \
             a greater --random share may help"
        ));
    }
    if args.seed.is_none() {
        warn(format_args!("`--seed {seed}` gives these again"));
    }
    Ok(Status::Done)
}

//! `merels pack`

use crate::context::Context;
use crate::exit::{BadInput, Doing, Result, Status, printable, warn};
use crate::progress::Bar;
use crate::{advice, units};
use merels_solver::pack::{PackError, Packed, USUAL_DEPTHS};
use merels_tables::{Metric, quoted};
use std::io::{self, Write};
use std::{path::PathBuf, time::Instant};

#[derive(clap::Args)]
pub struct Args {
    /// The folder to write. It may hold any number of rule sets, and sound files in it are kept
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Keep the depths of the endings whose tables take at most this, up to 24M [default: 2M]
    #[arg(long, value_name = "SIZE", value_parser = units::parse_size_or_zero)]
    depths: Option<u64>,
}

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    let set = context.set();
    let began = Instant::now();
    if set.metric == Metric::ToCapture {
        let fault = "a pocket is packed from the tables of a plain solve, \
                     and heeds the clock as they do; leave out --clock";
        return Err(BadInput(fault.into()).into());
    }
    let store = context.folder.store(set)?;
    let bar = Bar::new();
    let progress = |table: &str, done| bar.show_part("packing", table, done);
    let depths = args.depths.unwrap_or(USUAL_DEPTHS);
    let waiting = || {
        let folder = args.out.display();
        warn(format_args!(
            "another pack is at work in {folder}; waiting for it"
        ));
    };
    let packed = merels_solver::pack::pack(&store, set, depths, &args.out, &waiting, &progress);
    drop(bar);
    let packed = match packed {
        Err(PackError::Table(error)) => return Err(error.into()),
        other => other.doing("packing stopped, and the same command goes on from here")?,
    };
    let Packed {
        tables,
        with_depths,
        files,
        written,
        bytes,
        others,
        missing,
    } = packed;
    let mut out = io::stdout();
    let folder = printable(quoted(&args.out));
    if written == 0 {
        writeln!(out, "All {files} files are packed and sound.")?;
    } else {
        let time = units::time(began.elapsed());
        writeln!(out, "Wrote {written} of {files} files in {time}.")?;
    }
    let all = set.stored().count();
    let size = units::size(bytes);
    writeln!(
        out,
        "The pocket of {} has {tables} of {all} tables in {size}; \
         {with_depths} keep their depths.",
        set.rules
    )?;
    if !others.is_empty() {
        let files = match others.len() {
            1 => "1 other file".to_owned(),
            many => format!("{many} other files"),
        };
        let size = units::size(others.iter().sum());
        writeln!(
            out,
            "The folder also keeps {files} of this game in {size}, \
             which may not be this pocket's own."
        )?;
    }
    writeln!(
        out,
        "Use it with `--tables {folder}`. `merels verify{} --pocket {folder}` proves it.",
        set.options()
    )?;
    if let Some(missing) = &missing {
        advice::name_cure(missing);
    }
    Ok(Status::Done)
}

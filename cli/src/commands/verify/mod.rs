//! `merels verify`

mod findings;
mod pocket;
mod statement;

use crate::context::Context;
use crate::exit::{Result, Status, warn};
use crate::progress::Bar;
use merels_tables::Store;
use merels_verify::{Effort, Observer, VerifyError};
use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// Check only the checksums and a sample of values
    #[arg(long)]
    quick: bool,
    /// Print the hash of each table's values, and check only the checksums
    #[arg(long, conflicts_with = "quick")]
    fingerprints: bool,
    /// Prove the pocket tables in this folder against the tables, and check nothing else
    #[arg(long, value_name = "DIR", conflicts_with = "fingerprints")]
    pocket: Option<PathBuf>,
}

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    if args.fingerprints {
        return print_fingerprints(context);
    }
    let set = context.set();
    let folder = &context.folder;
    let effort = if args.quick {
        Effort::Quick
    } else {
        Effort::Full
    };
    if let Some(pocket) = &args.pocket {
        return verify_pocket(pocket, &folder.store(set)?, effort, context);
    }
    let has_pocket = set.stored().any(|table| folder.has_pocket(table));
    let status = verify_tables(effort, has_pocket, context)?;
    if !has_pocket {
        return Ok(status);
    }
    let source = Store::new(Some(folder.to_path_buf()), 0);
    let pocket_status = verify_pocket(folder, &source, effort, context)?;
    Ok(status.and(pocket_status))
}

fn print_fingerprints(context: &Context) -> Result<Status> {
    let set = context.set();
    let result = with_bar(|observer| merels_verify::fingerprints(&context.folder, set, observer));
    let fingerprints = match result {
        Ok(fingerprints) => fingerprints,
        Err(error) => return Ok(fail(&error, context)),
    };
    for (name, fingerprint) in fingerprints {
        writeln!(io::stdout(), "{name}\t{fingerprint}")?;
    }
    Ok(Status::Done)
}

/// Checks the full tables. A folder that has a pocket is meant to lack some or all of them.
fn verify_tables(effort: Effort, has_pocket: bool, context: &Context) -> Result<Status> {
    let set = context.set();
    let result = with_bar(|observer| merels_verify::verify(&context.folder, set, effort, observer));
    let report = match result {
        Ok(report) => report,
        Err(VerifyError::NoTables(_)) if has_pocket => return Ok(Status::Done),
        Err(error) => return Ok(fail(&error, context)),
    };
    statement::write(&mut io::stdout(), set, effort, &report)?;
    if !has_pocket && let Some(lost) = report.lost {
        return Err(lost.into());
    }
    Ok(Status::Done)
}

/// Checks the pocket tables in `folder` against their `source`, as far as that is at hand.
fn verify_pocket(
    folder: &Path,
    source: &Store,
    effort: Effort,
    context: &Context,
) -> Result<Status> {
    let set = context.set();
    let result =
        with_bar(|observer| merels_verify::verify_pocket(folder, source, set, effort, observer));
    let report = match result {
        Ok(report) => report,
        Err(error) => return Ok(fail(&error, context)),
    };
    if report.tables + report.compared == 0 && report.no_source.is_none() {
        warn(format_args!(
            "there is nothing to verify: {} has no pocket of {}",
            folder.display(),
            set.rules
        ));
        return Ok(Status::Uncovered);
    }
    pocket::write(&mut io::stdout(), set, effort, &report)?;
    if let Some(lost) = report.lost {
        return Err(lost.into());
    }
    // A pocket in the folder of the tables may stand alone. One that is elsewhere needs its source.
    if folder != &*context.folder
        && let Some(missing) = report.no_source
    {
        return Err(missing.into());
    }
    Ok(Status::Done)
}

/// Shows the progress of `work`, and clears it before anything else is printed.
fn with_bar<T>(work: impl FnOnce(&Observer) -> T) -> T {
    let bar = Bar::new();
    work(&|progress| bar.show(progress.stage.name(), progress.share))
}

/// The folders that hold the tables and clock tables of the chosen set, in order.
fn table_folders(context: &Context) -> Vec<String> {
    let set = context.set();
    let mut paths = Vec::new();
    for id in set.stored() {
        paths.push(id.path());
        if set.has_clock_tables() {
            paths.push(id.clock_path());
        }
    }
    let mut folders = BTreeSet::new();
    for parent in paths.iter().filter_map(|path| path.parent()) {
        folders.insert(context.folder.join(parent).display().to_string());
    }
    folders.into_iter().collect()
}

/// Says what is wrong, and what to do about it.
fn fail(error: &VerifyError, context: &Context) -> Status {
    error.to_string().lines().for_each(warn);
    match error {
        VerifyError::NoTables(_) => return Status::Uncovered,
        VerifyError::Unusable(_) | VerifyError::Memory(_) => {}
        VerifyError::IncompletePocket { .. } => warn(format_args!(
            "`merels pack{}` with the same --out adds what is missing",
            context.set().options()
        )),
        VerifyError::WrongPocket { .. } => {
            warn(
                "its checksums hold, so it was packed wrong: delete it and run `merels pack` again",
            );
        }
        // These tables must be deleted: `solve` keeps any whose checksums hold, and other tables
        // may have been built from them.
        _ => warn(format_args!(
            "the checksums hold, so these tables were built wrong: \
             delete {} and run `merels solve{}` again; \
             if the fault comes back, please report it",
            table_folders(context).join(" and "),
            context.set().options(),
        )),
    }
    Status::Failed
}

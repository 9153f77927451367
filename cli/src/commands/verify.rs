//! `merels verify`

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
    let set = context.set();
    let folder = &context.folder;
    let out = &mut io::stdout();
    if args.fingerprints {
        let fingerprints =
            match with_bar(|observer| merels_verify::fingerprints(folder, set, observer)) {
                Ok(fingerprints) => fingerprints,
                Err(error) => return Ok(fail(&error, context)),
            };
        for (name, fingerprint) in fingerprints {
            writeln!(out, "{name}\t{fingerprint}")?;
        }
        return Ok(Status::Done);
    }
    let effort = if args.quick {
        Effort::Quick
    } else {
        Effort::Full
    };
    if let Some(pocket) = &args.pocket {
        return verify_pocket(pocket, &context.folder.store(set)?, effort, context);
    }
    let has_pocket = set.stored().any(|table| context.folder.has_pocket(table));
    let mut status = Status::Done;
    match with_bar(|observer| merels_verify::verify(folder, set, effort, observer)) {
        Ok(report) => {
            statement::write(out, set, effort, &report)?;
            // A pocket lacks tables by design.
            report.lost.filter(|_| !has_pocket).map_or(Ok(()), Err)?;
        }
        Err(VerifyError::NoTables(_)) if has_pocket => {}
        Err(error) => status = fail(&error, context),
    }
    if has_pocket {
        status = status.and(verify_pocket(
            folder,
            &Store::new(Some(folder.to_path_buf()), 0),
            effort,
            context,
        )?);
    }
    Ok(status)
}

/// Checks the pocket tables in `folder` against their `source`, as far as that is at hand.
fn verify_pocket(
    folder: &Path,
    source: &Store,
    effort: Effort,
    context: &Context,
) -> Result<Status> {
    let set = context.set();
    let report = match with_bar(|observer| {
        merels_verify::verify_pocket(folder, source, set, effort, observer)
    }) {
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
    report
        .no_source
        .filter(|_| folder != &*context.folder)
        .map_or(Ok(Status::Done), |missing| Err(missing.into()))
}

/// Shows the progress of `work`, and clears it before anything else is printed.
fn with_bar<T>(work: impl FnOnce(&Observer) -> T) -> T {
    let bar = Bar::new();
    work(&|progress| bar.show(progress.stage.name(), progress.share))
}

/// Says what is wrong, and what to do about it.
fn fail(error: &VerifyError, context: &Context) -> Status {
    let set = context.set();
    let paths = set
        .stored()
        .flat_map(|id| {
            [
                Some(id.path()),
                set.has_clock_tables().then(|| id.clock_path()),
            ]
        })
        .flatten();
    let folders: BTreeSet<_> = paths
        .filter_map(|path| Some(context.folder.join(path.parent()?).display().to_string()))
        .collect();
    let folders = Vec::from_iter(folders);
    error.to_string().lines().for_each(warn);
    match error {
        VerifyError::NoTables(_) => return Status::Uncovered,
        VerifyError::Unusable(_) | VerifyError::Memory(_) => {}
        VerifyError::WrongPocket { .. } => {
            warn(
                "its checksums hold, so it was packed wrong: delete it and run `merels pack` again",
            );
        }
        // `solve` would keep such tables, and others may have been built on them.
        _ => warn(format_args!(
            "the checksums hold, so these tables were built wrong: delete {} and run `merels solve{}` again; \
             if the fault comes back, please report it",
            folders.join(" and "),
            set.options(),
        )),
    }
    Status::Failed
}

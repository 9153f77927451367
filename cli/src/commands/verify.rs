//! `merels verify`

mod statement;

use crate::context::Context;
use crate::exit::{Status, warn};
use crate::progress::Bar;
use merels_verify::{Effort, Observer, VerifyError};
use std::io::{self, Write};

#[derive(clap::Args)]
pub struct Args {
    /// Check only the checksums and a sample of values
    #[arg(long)]
    quick: bool,
    /// Print the hash of each table's values, and check only the checksums
    #[arg(long, conflicts_with = "quick")]
    fingerprints: bool,
}

pub fn run(args: &Args, context: &Context) -> anyhow::Result<Status> {
    let (set, folder, out) = (context.set(), &context.folder, &mut io::stdout());
    if args.fingerprints {
        let fingerprints = match with_bar(|observer| merels_verify::fingerprints(folder, set, observer))? {
            Ok(fingerprints) => fingerprints,
            Err(error) => return Ok(fail(&error, context)),
        };
        for (material, fingerprint) in fingerprints {
            writeln!(out, "{}\t{material}\t{fingerprint}", set.table(material).shared().set.name())?;
        }
        return Ok(Status::Done);
    }
    let effort = if args.quick { Effort::Quick } else { Effort::Full };
    let report = match with_bar(|observer| merels_verify::verify(folder, set, effort, observer))? {
        Ok(report) => report,
        Err(error) => return Ok(fail(&error, context)),
    };
    statement::write(out, set, effort, &report)?;
    report.lost.map_or(Ok(Status::Done), |lost| Err(lost.into()))
}

/// Shows the progress of `work`, and clears it before anything else is printed.
fn with_bar<T>(work: impl FnOnce(&Observer) -> T) -> anyhow::Result<T> {
    let bar = Bar::new()?;
    Ok(work(&|progress| bar.show(progress.stage.name(), progress.share)))
}

/// Says what is wrong, and what to do about it.
fn fail(error: &VerifyError, context: &Context) -> Status {
    error.to_string().lines().for_each(warn);
    match error {
        VerifyError::NoTables(_) => return Status::Uncovered,
        VerifyError::Unusable(_) | VerifyError::Memory(_) => {}
        // `solve` would keep such tables, and others may have been built on them.
        _ => warn(format_args!(
            "the checksums hold, so these tables were built wrong: delete {} and run `merels solve{}` again; \
             if the fault comes back, please report it",
            context.folder.join(context.set().name()).display(),
            context.set().options(),
        )),
    }
    Status::Failed
}

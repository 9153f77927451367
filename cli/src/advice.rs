//! What to tell a user whose tables are missing, or in another place than he thinks.

use crate::context::{Context, job};
use crate::exit::{Status, warn};
use crate::{memory, units};
use merels_solver::{Forecast, Job, SolveError};
use merels_tables::{Form, TableError};
use std::path::Path;

const WITHOUT_TABLES: &str =
    "without tables, these work now: `merels analyze --men 6`, `merels play`, `merels review FILE`";

/// What `job` takes if none of its tables is there, with the memory that a solve takes by default.
pub fn whole_cost(job: Job, context: &Context) -> Result<Forecast, SolveError> {
    // No game has this subfolder. A forecast for the folder itself would read every table in it.
    job.memory(memory::for_solve(None, memory::free()))
        .forecast(&context.folder.join("none"))
}

/// The status of an answer whose value `is_known` or not. Says what is `missing` for all of it.
pub fn conclude(is_known: bool, missing: Option<&TableError>, context: &Context) -> Status {
    if is_known {
        missing.into_iter().for_each(warn);
        return Status::Done;
    }
    missing
        .into_iter()
        .for_each(|missing| explain(missing, context));
    Status::Uncovered
}

/// Names the command that builds the table which is `missing`, and any that were left out with it.
pub fn name_cure(missing: &TableError) {
    missing
        .cure()
        .into_iter()
        .for_each(|cure| warn(format_args!("`{cure}` builds the tables that are missing")));
}

/// Says which table is `missing`, what building it takes, and what can be done meanwhile.
pub fn explain(missing: &TableError, context: &Context) {
    if misplaced(&context.folder).is_some() {
        // That has been said, and a solve would not mend it.
        return;
    }
    warn(missing);
    let TableError::Missing {
        table,
        form: Form::Table | Form::Part(_),
        ..
    } = missing
    else {
        return;
    };
    let whole = job(table.set);
    let least = table
        .set
        .graph()
        .up_to(table.material)
        .map_or(whole, |men| whole.up_to(men));
    if let Ok(Forecast { time, disk, .. }) = whole_cost(least, context) {
        let time = units::time(time);
        let threads = units::threads(context.threads());
        let disk = units::size(disk);
        warn(format_args!(
            "that takes up to about {time} on {threads}, and {disk} of disk"
        ));
    }
    warn(WITHOUT_TABLES);
}

/// What is wrong, if `folder` is that of one game and not the one above it.
pub fn misplaced(folder: &Path) -> Option<String> {
    let paths: Vec<_> = folder
        .read_dir()
        .ok()?
        .flatten()
        .map(|entry| entry.path())
        .collect();
    let has_tables = paths.iter().any(|path| {
        path.extension().is_some_and(|extension| {
            ["merels", "clock", "pocket"]
                .iter()
                .any(|own| extension == *own)
        })
    });
    if !has_tables || paths.iter().any(|path| path.is_dir()) {
        return None;
    }
    let above = folder.canonicalize().ok()?.parent()?.to_owned();
    let folder = folder.display();
    let above = above.display();
    Some(format!(
        "{folder} is one game's own folder, so its tables are not found; name the folder above it: --tables {above}"
    ))
}

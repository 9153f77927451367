//! What to tell a user whose tables are missing, or in another place than he thinks.

use crate::context::Context;
use crate::exit::{Status, warn};
use crate::units;
use merels_local::solve::{job, whole_cost};
use merels_solver::Forecast;
use merels_tables::{Form, TableError};

const WITHOUT_TABLES: &str =
    "without tables, these work now: `merels analyze --men 6`, `merels play`, `merels review FILE`";

/// Ends a command that has printed a value, and gives its status. A `missing` table is only
/// mentioned if the value `is_known` without it, and is explained in full otherwise.
pub fn conclude(is_known: bool, missing: Option<&TableError>, context: &Context) -> Status {
    if let Some(missing) = missing {
        if is_known {
            warn(missing);
        } else {
            explain(missing, context);
        }
    }
    if is_known {
        Status::Done
    } else {
        Status::Uncovered
    }
}

/// Names the command that builds the table which is `missing`, and any that were left out with it.
pub fn name_cure(missing: &TableError) {
    if let Some(cure) = missing.cure() {
        warn(format_args!("`{cure}` builds the tables that are missing"));
    }
}

/// Says which table is `missing`, what building it takes, and what can be done meanwhile.
pub fn explain(missing: &TableError, context: &Context) {
    if context.folder.misplaced().is_some() {
        // The user has already been told that the folder is wrong, and a solve would not mend that.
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
    let mut least = job(table.set);
    if let Some(men) = table.set.graph().up_to(table.material) {
        least = least.up_to(men);
    }
    if let Ok(Forecast { time, disk, .. }) = whole_cost(least, &context.folder) {
        let time = units::time(time);
        let threads = units::threads(context.threads());
        let disk = units::size(disk);
        warn(format_args!(
            "that takes up to about {time} on {threads}, and {disk} of disk"
        ));
    }
    warn(WITHOUT_TABLES);
}

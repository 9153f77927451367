//! What to tell a user whose tables are missing, or in another place than he thinks.

use crate::context::Context;
use crate::exit::{Status, warn};
use crate::units;
use merels_local::solve::job;
use merels_local::solve::whole_cost;
use merels_solver::Forecast;
use merels_tables::{Form, TableError};

const WITHOUT_TABLES: &str =
    "without tables, these work now: `merels analyze --men 6`, `merels play`, `merels review FILE`";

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
    if context.folder.misplaced().is_some() {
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

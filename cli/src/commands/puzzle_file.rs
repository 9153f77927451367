//! The file of `merels train --puzzles`.

use super::games::Input;
use crate::context::Context;
use crate::exit::{BadInput, Result, Status, warn};
use merels_api::Settings;
use merels_api::coaching::pack;
use merels_coach::train::Exercise;
use merels_coach::{Coach, CoachError};
use merels_language::say;
use std::path::Path;

/// The puzzles that the tables bear out. Each of the others is named, with its fault.
pub fn prove(path: &Path, context: &Context) -> Result<(Vec<Exercise>, Status)> {
    let language = context.language;
    let settings = Settings {
        rules: context.choice,
        metric: context.metric,
        language,
    };
    let codes = pack::read(settings, Input::open(path)?.bytes).map_err(|error| {
        BadInput(format!(
            "{}: {}",
            path.display(),
            language.say(&error.message())
        ))
    })?;
    let games = codes.iter().flatten().map(|code| code.position.rules());
    let tables = context.tables.of_all(games);
    let mut coach = Coach::new(&tables);
    let mut proved = Vec::new();
    let mut status = Status::Done;
    for (number, code) in (1..).zip(&codes) {
        let (fault, its_status) = match code.as_ref().map(|code| coach.prove(code)) {
            Ok(Ok(exercise)) => {
                proved.push(exercise);
                continue;
            }
            Ok(Err(CoachError::Table(error))) if !error.is_missing() => return Err(error.into()),
            Ok(Err(error @ CoachError::Table(_))) => (error.message(), Status::Uncovered),
            Ok(Err(error)) => (error.message(), Status::BadInput),
            Err(unread) => (unread.clone(), Status::BadInput),
        };
        warn(language.say(&pack::left_out(number, fault)));
        status = status.and(its_status);
    }
    warn(say!(
        language,
        "terminal-proved",
        count = proved.len(),
        all = codes.len()
    ));
    Ok((proved, status))
}

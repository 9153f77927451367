//! Files of games: reading them, and working on their games side by side.

use crate::context::Context;
use crate::exit::{BadInput, Doing, Result, Status, warn};
use merels_rules::record::{self, Notation, Record};
use rayon::prelude::*;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// How many games each thread gets in one batch. Only one batch is in memory at a time.
const GAMES_PER_THREAD: usize = 8;

pub struct Input<'a> {
    pub path: &'a Path,
    pub bytes: Box<dyn Read>,
}

/// What messages call the input at `path`.
fn source(path: &Path) -> String {
    if path == Path::new("-") {
        "standard input".into()
    } else {
        path.display().to_string()
    }
}

impl<'a> Input<'a> {
    /// The file at `path`, or standard input for `-`.
    pub fn open(path: &'a Path) -> Result<Self> {
        if path == Path::new("-") {
            return Ok(Self {
                path,
                bytes: Box::new(io::stdin()),
            });
        }
        if path.is_dir() {
            let fault = format!("{} is a folder; name a record in it", path.display());
            return Err(BadInput(fault).into());
        }
        let file = std::fs::File::open(path).doing(format!("cannot read {}", path.display()))?;
        Ok(Self {
            path,
            bytes: Box::new(file),
        })
    }

    pub fn records(
        self,
        context: &Context,
        notation: Option<Notation>,
    ) -> impl Iterator<Item = Result<Record>> {
        let records = record::read(self.bytes, context.choice).with_notation(notation);
        records.map(|record| record.doing(source(self.path)))
    }
}

/// Says what was wrong with a record, or assumed.
pub fn report_problems(path: &Path, record: &Record) -> Status {
    for warning in &record.warnings {
        warn(format_args!("{}: warning: {warning}", source(path)));
    }
    if let Some(error) = &record.error {
        warn(format_args!("{}: {error}", source(path)));
        return Status::BadInput;
    }
    Status::Done
}

/// Does `work` on `records` side by side. Each result goes to `take` in the order of the records,
/// with its record and that record's number from 1.
pub fn in_parallel<T: Send>(
    records: impl Iterator<Item = Result<Record>>,
    work: impl Fn(&Record) -> T + Sync,
    mut take: impl FnMut(usize, Record, T) -> Result<()>,
) -> Result<()> {
    let mut records = records.peekable();
    let mut number = 0;
    let batch_size = GAMES_PER_THREAD * rayon::current_num_threads();
    loop {
        let mut batch = Vec::new();
        while batch.len() < batch_size
            && let Some(Ok(record)) = records.next_if(Result::is_ok)
        {
            batch.push(record);
        }
        if batch.is_empty() {
            // Either the records have ended, or an error is next.
            return match records.next() {
                Some(Err(error)) => Err(error),
                _ => Ok(()),
            };
        }
        // The first game is done alone. It may start the solve of a quick game such as six men,
        // which needs all the threads.
        let mut results = vec![work(&batch[0])];
        results.par_extend(batch[1..].par_iter().map(&work));
        for (record, result) in batch.into_iter().zip(results) {
            number += 1;
            take(number, record, result)?;
        }
    }
}

/// All the games of some files, and whether any was faulty.
pub fn read_all(
    paths: &[PathBuf],
    context: &Context,
    notation: Option<Notation>,
) -> Result<(Vec<Record>, Status)> {
    let mut records = Vec::new();
    let mut status = Status::Done;
    for path in paths {
        for record in Input::open(path)?.records(context, notation) {
            let record = record?;
            status = status.and(report_problems(path, &record));
            records.push(record);
        }
    }
    Ok((records, status))
}

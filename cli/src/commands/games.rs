//! Files of games: reading them, working on their games side by side, and summing up one player's.

use crate::context::Context;
use crate::exit::{BadInput, Doing, Result, Status, warn};
use merels_coach::Coach;
use merels_coach::summary::Summary;
use merels_rules::record::{self, Notation, Record};
use merels_rules::{Colour, excerpt};
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// The games that each thread is given at a time. No more than that are ever held.
const GAMES_PER_THREAD: usize = 8;
/// The names that an error lists.
const MOST_NAMES: usize = 8;
const COLOURS: [Colour; 2] = [Colour::White, Colour::Black];

pub struct Input<'a> {
    pub path: &'a Path,
    bytes: Box<dyn Read>,
}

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
        } else if path.is_dir() {
            return Err(BadInput(format!(
                "{} is a folder; name a record in it",
                path.display()
            ))
            .into());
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
    record
        .warnings
        .iter()
        .for_each(|warning| warn(format_args!("{}: warning: {warning}", source(path))));
    record
        .error
        .iter()
        .for_each(|error| warn(format_args!("{}: {error}", source(path))));
    if record.error.is_some() {
        Status::BadInput
    } else {
        Status::Done
    }
}

/// Does `work` on `records` side by side, and has `take` take each in order, with its number from 1.
pub fn in_parallel<T: Send>(
    records: impl Iterator<Item = Result<Record>>,
    work: impl Fn(&Record) -> T + Sync,
    mut take: impl FnMut(usize, Record, T) -> Result<()>,
) -> Result<()> {
    let mut records = records.peekable();
    let mut numbers = 1..;
    let batch_size = GAMES_PER_THREAD * rayon::current_num_threads();
    loop {
        let batch: Vec<Record> = std::iter::from_fn(|| records.next_if(Result::is_ok)?.ok())
            .take(batch_size)
            .collect();
        if batch.is_empty() {
            return records.next().transpose().map(drop);
        }
        // The first game is done alone: it may have six men solved, which takes all the threads.
        let first = work(&batch[0]);
        let rest: Vec<_> = batch[1..].par_iter().map(&work).collect();
        for ((record, done), number) in batch
            .into_iter()
            .zip([first].into_iter().chain(rest))
            .zip(&mut numbers)
        {
            take(number, record, done)?;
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

fn name(record: &Record, colour: Colour) -> &str {
    record.tag(&colour.to_string()).map_or("", str::trim)
}

/// The colours that `player` has in a game. `white` and `black` also stand for that side of every game.
fn sides(record: &Record, player: &str) -> impl Iterator<Item = Colour> {
    let player = player.trim().to_lowercase();
    let is_called = move |colour: Colour| {
        [name(record, colour), &colour.to_string()]
            .iter()
            .any(|name| name.to_lowercase() == player)
    };
    COLOURS.into_iter().filter(move |&colour| is_called(colour))
}

/// The player who was `asked` for, or else the only one who is in all the games.
pub fn player(records: &[Record], asked: Option<&str>) -> Result<String, BadInput> {
    let mut games = BTreeMap::new();
    for name in records
        .iter()
        .flat_map(|record| COLOURS.map(|colour| name(record, colour)))
    {
        *games.entry(name).or_insert(0) += 1;
    }
    let mut names: Vec<_> = games
        .keys()
        .copied()
        .filter(|name| !matches!(*name, "" | "?"))
        .collect();
    names.sort_by_key(|name| std::cmp::Reverse(games[name]));
    let games_of = |name| {
        records
            .iter()
            .filter(|record| sides(record, name).next().is_some())
            .count()
    };
    let in_all: Vec<_> = names
        .iter()
        .take(2)
        .filter(|&&name| games_of(name) == records.len())
        .collect();
    let known: String = names
        .iter()
        .take(MOST_NAMES)
        .map(|name| format!("{:?}, ", excerpt(name)))
        .collect();
    match (asked, &in_all[..]) {
        (Some(name), _) if !name.trim().is_empty() && games_of(name) > 0 => {
            Ok(name.trim().to_owned())
        }
        (None, [name]) => Ok((**name).to_owned()),
        (Some(name), _) => Err(BadInput(format!(
            "{:?} is in none of these games; try {known}white or black",
            excerpt(name)
        ))),
        (None, _) => Err(BadInput(format!(
            "say whose games these are with --player: {known}white or black"
        ))),
    }
}

/// The summary of those `records` that `player` has played in.
pub fn summarise(records: Vec<Record>, player: &str, context: &Context) -> Result<Summary> {
    let tables = context.tablebase();
    let mut total = Summary::default();
    let summaries = |record: &Record| {
        sides(record, player)
            .map(|side| Coach::new(&tables).summary(record, side, || true))
            .collect::<Result<Vec<_>, _>>()
    };
    in_parallel(records.into_iter().map(Ok), summaries, |_, _, summaries| {
        summaries?
            .into_iter()
            .for_each(|summary| total.merge(summary));
        Ok(())
    })?;
    if total.unvalued > 0 {
        warn(format_args!(
            "the tables do not cover {} of the moves; `merels solve` builds them",
            total.unvalued
        ));
    }
    Ok(total)
}

//! Saving and resuming, as PGN. The players' tags carry the level and the colours.

use super::contest::{Contest, Seat};
use crate::exit::BadInput;
use anyhow::Context;
use merels_play::Level;
use merels_rules::record::{self, Record};
use merels_rules::{Colour, RuleChoice};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

const COLOURS: [Colour; 2] = [Colour::White, Colour::Black];
/// The computer's name in a record is this, the level, and perhaps [`HELPED`].
const COMPUTER: &str = "merels ";
const HELPED: &str = " (Hard without tables)";
const PERSON: &str = "Player";

#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("name a file to save the game in")]
    Unnamed,
    #[error("{0:?} exists; choose another name")]
    Exists(PathBuf),
    #[error("cannot save to {0:?}: {1}")]
    Io(PathBuf, io::Error),
}

/// A path that no shell has seen, so that `~` is still to be expanded.
pub fn typed_path(text: &str) -> PathBuf {
    let path = Path::new(text.trim());
    path.strip_prefix("~").ok().zip(env::home_dir()).map_or_else(|| path.into(), |(rest, home)| home.join(rest))
}

/// The game as PGN.
pub fn record(contest: &Contest) -> String {
    let mut record = Record::from(contest.game.clone());
    let computer = format!("{COMPUTER}{}{}", contest.level, if contest.hard_stood_in { HELPED } else { "" });
    for colour in COLOURS {
        record.set_tag(&colour.to_string(), if contest.seat.plays(colour) { PERSON } else { &computer });
    }
    if let Some(end) = contest.conclusion() {
        record.set_tag("Result", end.score);
        record.set_tag("Termination", end.reason);
    }
    record.to_pgn()
}

/// Writes the game to `path`, whole or not at all. Another file than the game's own is replaced only on request.
pub fn save(contest: &mut Contest, path: &Path, replaces: bool) -> Result<(), SaveError> {
    if path.as_os_str().is_empty() {
        return Err(SaveError::Unnamed);
    }
    let replaces = replaces || contest.file.as_deref() == Some(path);
    let write = || {
        // The draft is opened as any file is, since a temporary one would be private to its owner.
        let folder = path.parent().unwrap_or(path);
        let mut draft = tempfile::Builder::new().make_in(folder, |draft| fs::File::create_new(draft))?;
        draft.write_all(record(contest).as_bytes())?;
        draft.as_file().sync_all()?;
        io::Result::Ok(if replaces { draft.persist(path) } else { draft.persist_noclobber(path) }?)
    };
    write().map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => SaveError::Exists(path.into()),
        _ => SaveError::Io(path.into(), error),
    })?;
    contest.file = Some(path.into());
    Ok(())
}

/// Game `number` of the file, with any warnings. It goes on from its end, or else just before `ply`.
pub fn open(
    path: &Path,
    rules: RuleChoice,
    number: usize,
    ply: Option<usize>,
) -> anyhow::Result<(Contest, Vec<String>)> {
    let name = path.display();
    let (record, has_more) = read(path, rules, number).with_context(|| name.to_string())?;
    let plies = record.game.moves().len();
    // A fault is harmless if it lies beyond the ply that is asked for.
    if let Some(error) =
        record.error.clone().filter(|error| error.ply.is_none() || ply.is_none_or(|ply| ply > plies + 1))
    {
        let cure = if error.ply.is_some() {
            format!(" (--ply {} plays on from before this)", plies + 1)
        } else {
            String::new()
        };
        return Err(BadInput(format!("{name}: {error}{cure}")).into());
    }
    let mut warnings: Vec<_> = record.warnings.iter().map(|warning| format!("{name}: {warning}.")).collect();
    warnings.extend((has_more && number == 1).then(|| format!("{name} holds more games; --game N chooses another.")));
    let mut contest = Contest::new(record.game.clone(), Level::Master, Seat::White);
    match ply {
        Some(ply) if (1..=plies + 1).contains(&ply) => contest.rewind(ply - 1),
        Some(_) => {
            return Err(BadInput(format!("{name} has {plies} plies, so --ply must be from 1 to {}", plies + 1)).into());
        }
        None => {}
    }
    contest.seat = Seat::of(contest.game.position().turn());
    if ply.is_none() {
        seat_players(&mut contest, &record);
        contest.file = holds_only(path, &self::record(&contest)).then(|| path.into());
    }
    Ok((contest, warnings))
}

/// Record `number` of the file, and whether another follows.
fn read(path: &Path, rules: RuleChoice, number: usize) -> anyhow::Result<(Record, bool)> {
    let mut records = record::read(fs::File::open(path)?, rules);
    let mut found = 0;
    while let Some(record) = records.next().transpose()? {
        found += 1;
        if found == number {
            return Ok((record, records.next().is_some()));
        }
    }
    Err(BadInput(format!("its last game is number {found}")).into())
}

/// Restores the level and colours of a game that was saved here.
fn seat_players(contest: &mut Contest, record: &Record) {
    let names = COLOURS.map(|colour| record.tag(&colour.to_string()).unwrap_or_default());
    if names == [PERSON; 2] {
        contest.seat = Seat::Both;
    }
    for (colour, name) in COLOURS.into_iter().zip(names) {
        if let Some(Ok(level)) = name.trim_end_matches(HELPED).strip_prefix(COMPUTER).map(str::parse) {
            (contest.level, contest.seat, contest.hard_stood_in) = (level, Seat::of(!colour), name.ends_with(HELPED));
        }
    }
}

/// Whether the file is just what saving would write, so that nothing is lost by replacing it.
fn holds_only(path: &Path, text: &str) -> bool {
    let has_its_size = fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() == text.len() as u64);
    has_its_size && fs::read(path).is_ok_and(|bytes| bytes == text.as_bytes())
}

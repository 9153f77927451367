//! Saving and resuming, as PGN. The players' tags carry the level and the colours.

use crate::contest::{Contest, OwnFile, Seat};
use merels_local::files::write_whole;
use merels_play::Level;
use merels_probe::Outcome;
use merels_rules::record::{self, Notation, Problem, ReadError, Record};
use merels_rules::{Colour, ErrorKind, HasKind, RuleOptions};
use std::path::{Path, PathBuf};
use std::{fs, io};

const COLOURS: [Colour; 2] = [Colour::White, Colour::Black];
/// The computer's name in a record is this, the level, and perhaps [`HELPED`].
const COMPUTER: &str = "merels ";
const HELPED: &str = " (Hard without tables)";
pub const PERSON: &str = "Player";

#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("name a file to save the game in")]
    Unnamed,
    #[error("{0:?} exists; choose another name")]
    Exists(PathBuf),
    #[error("cannot save to {0:?}: {1}")]
    Io(PathBuf, io::Error),
}

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("{}: {cause}", path.display())]
    Read { path: PathBuf, cause: ReadError },
    #[error("{}: its last game is number {last}", path.display())]
    NoSuchGame { path: PathBuf, last: usize },
    #[error("{} has {plies} plies, so --ply must be from 1 to {}", path.display(), plies + 1)]
    NoSuchPly { path: PathBuf, plies: usize },
    #[error("{}: {problem}", path.display())]
    Start {
        path: PathBuf,
        problem: Box<Problem>,
    },
    #[error("{}: the game gets no values, since {rule}; `merels review` lists its moves", path.display())]
    UnknownRule { path: PathBuf, rule: String },
    /// A fault after `plies` sound ones.
    #[error("{}: {problem} (--ply {} plays on from before this)", path.display(), plies + 1)]
    Ply {
        path: PathBuf,
        problem: Box<Problem>,
        plies: usize,
    },
}

impl HasKind for OpenError {
    fn kind(&self) -> ErrorKind {
        match self {
            Self::Read { cause, .. } => cause.kind(),
            _ => ErrorKind::BadInput,
        }
    }
}

/// The game as PGN.
pub fn record(contest: &Contest) -> String {
    let mut record = Record::from(contest.game.clone());
    let helped = if contest.hard_stood_in { HELPED } else { "" };
    let computer = format!("{COMPUTER}{}{helped}", contest.level);
    for colour in COLOURS {
        let name = if contest.seat.plays(colour) {
            PERSON
        } else {
            &computer
        };
        record.set_tag(&colour.to_string(), name);
    }
    if let Some(end) = contest.conclusion() {
        record.set_tag("Result", end.score);
        record.set_tag("Termination", end.reason);
    }
    record.to_pgn()
}

/// Writes the game to `path`. Only on request does it replace another file than the game's own, or
/// one that has been changed since.
pub fn save(contest: &mut Contest, path: &Path, replaces: bool) -> Result<(), SaveError> {
    if path.as_os_str().is_empty() {
        return Err(SaveError::Unnamed);
    }
    let is_unchanged = |own: &OwnFile| own.path == path && holds_only(path, &own.record);
    let replaces = replaces || contest.file.as_ref().is_some_and(is_unchanged);
    let record = record(contest);
    write_whole(path, &record, replaces).map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => SaveError::Exists(path.into()),
        _ => SaveError::Io(path.into(), error),
    })?;
    let path = path.into();
    contest.file = Some(OwnFile { path, record });
    Ok(())
}

/// Opens game `number` of the file, and gives any warnings too. Play goes on from just before
/// `ply`, or from the end if no ply is given.
pub fn open(
    path: &Path,
    rules: RuleOptions,
    notation: Option<Notation>,
    number: usize,
    ply: Option<usize>,
) -> Result<(Contest, Vec<String>), OpenError> {
    let (record, has_more) = read(path, rules, notation, number)?;
    check_reaches(path, &record, ply)?;
    if let Some(rule) = record.unknown_rule() {
        return Err(OpenError::UnknownRule {
            path: path.into(),
            rule: rule.to_owned(),
        });
    }

    let name = path.display();
    let mut warnings = Vec::new();
    for warning in &record.warnings {
        warnings.push(format!("{name}: {warning}."));
    }
    if has_more && number == 1 {
        warnings.push(format!(
            "{name} holds more games; --game N chooses another."
        ));
    }

    let mut contest = Contest::new(record.game.clone(), Level::Master, Seat::White);
    if let Some(ply) = ply {
        contest.rewind(ply - 1);
    }
    contest.seat = Seat::of(contest.game.position().turn());
    if ply.is_none() {
        seat_players(&mut contest, &record);
        let record = self::record(&contest);
        if holds_only(path, &record) {
            let path = path.into();
            contest.file = Some(OwnFile { path, record });
        }
    }
    Ok((contest, warnings))
}

/// Checks that `record` is sound up to `ply`, or to its end. A fault beyond that ply is harmless.
fn check_reaches(path: &Path, record: &Record, ply: Option<usize>) -> Result<(), OpenError> {
    let path = path.to_owned();
    let plies = record.game.moves().len();
    if let Some(problem) = record.error.clone().map(Box::new) {
        if problem.ply.is_none() {
            return Err(OpenError::Start { path, problem });
        }
        if ply.is_none_or(|ply| ply > plies + 1) {
            return Err(OpenError::Ply {
                path,
                problem,
                plies,
            });
        }
    }
    if ply.is_some_and(|ply| !(1..=plies + 1).contains(&ply)) {
        return Err(OpenError::NoSuchPly { path, plies });
    }
    Ok(())
}

/// Record `number` of the file, and whether another follows.
fn read(
    path: &Path,
    rules: RuleOptions,
    notation: Option<Notation>,
    number: usize,
) -> Result<(Record, bool), OpenError> {
    let unreadable = |cause| OpenError::Read {
        path: path.into(),
        cause,
    };
    let file = fs::File::open(path).map_err(|error| unreadable(error.into()))?;
    let mut records = record::read(file, rules).with_notation(notation);
    let mut found = 0;
    while let Some(record) = records.next().transpose().map_err(unreadable)? {
        found += 1;
        if found == number {
            return Ok((record, records.next().is_some()));
        }
    }
    Err(OpenError::NoSuchGame {
        path: path.into(),
        last: found,
    })
}

/// The level that the player has met in a finished game that was saved here, and how he fared.
pub fn result_against_computer(record: &Record) -> Option<(Level, Outcome)> {
    let mut contest = Contest::new(record.game.clone(), Level::Master, Seat::Both);
    seat_players(&mut contest, record);
    let level = if contest.hard_stood_in {
        Level::Hard
    } else {
        contest.level
    };
    let side = match contest.seat {
        Seat::White => Colour::White,
        Seat::Black => Colour::Black,
        Seat::Both => return None,
    };
    Some((level, merels_coach::summary::result(record, side)?))
}

/// Restores the level and colours of a game that was saved here.
fn seat_players(contest: &mut Contest, record: &Record) {
    let names = COLOURS.map(|colour| record.tag(&colour.to_string()).unwrap_or_default());
    if names == [PERSON; 2] {
        contest.seat = Seat::Both;
    }
    for (colour, name) in COLOURS.into_iter().zip(names) {
        if let Some(level) = name.trim_end_matches(HELPED).strip_prefix(COMPUTER)
            && let Ok(level) = level.parse()
        {
            contest.level = level;
            contest.seat = Seat::of(!colour);
            contest.hard_stood_in = name.ends_with(HELPED);
        }
    }
}

/// Whether the file is just what saving would write, so that nothing is lost by replacing it.
///
/// The `Variant` tag is left out of the comparison. Releases write it differently, and our own tag
/// for the rules says all that it does.
fn holds_only(path: &Path, text: &str) -> bool {
    let lines = |text: &str| {
        text.lines()
            .filter(|line| !line.starts_with("[Variant "))
            .collect::<Vec<_>>()
            .join("\n")
    };
    let is_small =
        fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() < 2 * text.len() as u64);
    is_small && fs::read_to_string(path).is_ok_and(|saved| lines(&saved) == lines(text))
}

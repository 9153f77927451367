//! Saving and resuming, as PGN. The players' tags carry the level and the colours.

use crate::contest::{Contest, Seat};
use merels_local::files::write_whole;
use merels_play::Level;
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
    let computer = format!(
        "{COMPUTER}{}{}",
        contest.level,
        if contest.hard_stood_in { HELPED } else { "" }
    );
    for colour in COLOURS {
        record.set_tag(
            &colour.to_string(),
            if contest.seat.plays(colour) {
                PERSON
            } else {
                &computer
            },
        );
    }
    if let Some(end) = contest.conclusion() {
        record.set_tag("Result", end.score);
        record.set_tag("Termination", end.reason);
    }
    record.to_pgn()
}

/// Writes the game to `path`. Another file than the game's own is replaced only on request.
pub fn save(contest: &mut Contest, path: &Path, replaces: bool) -> Result<(), SaveError> {
    if path.as_os_str().is_empty() {
        return Err(SaveError::Unnamed);
    }
    let replaces = replaces || contest.file.as_deref() == Some(path);
    write_whole(path, &record(contest), replaces).map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => SaveError::Exists(path.into()),
        _ => SaveError::Io(path.into(), error),
    })?;
    contest.file = Some(path.into());
    Ok(())
}

/// Game `number` of the file, with any warnings. It goes on from its end, or else just before `ply`.
pub fn open(
    path: &Path,
    rules: RuleOptions,
    notation: Option<Notation>,
    number: usize,
    ply: Option<usize>,
) -> Result<(Contest, Vec<String>), OpenError> {
    let name = path.display();
    let (record, has_more) = read(path, rules, notation, number)?;
    let plies = record.game.moves().len();
    if let Some(problem) = record.error.clone().map(Box::new) {
        // A fault is harmless if it lies beyond the ply that is asked for.
        if problem.ply.is_none() {
            return Err(OpenError::Start {
                path: path.into(),
                problem,
            });
        } else if ply.is_none_or(|ply| ply > plies + 1) {
            return Err(OpenError::Ply {
                path: path.into(),
                problem,
                plies,
            });
        }
    }
    let mut warnings: Vec<_> = record
        .warnings
        .iter()
        .map(|warning| format!("{name}: {warning}."))
        .collect();
    warnings.extend(
        (has_more && number == 1)
            .then(|| format!("{name} holds more games; --game N chooses another.")),
    );
    let mut contest = Contest::new(record.game.clone(), Level::Master, Seat::White);
    match ply {
        Some(ply) if (1..=plies + 1).contains(&ply) => contest.rewind(ply - 1),
        Some(_) => {
            return Err(OpenError::NoSuchPly {
                path: path.into(),
                plies,
            });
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

/// Restores the level and colours of a game that was saved here.
fn seat_players(contest: &mut Contest, record: &Record) {
    let names = COLOURS.map(|colour| record.tag(&colour.to_string()).unwrap_or_default());
    if names == [PERSON; 2] {
        contest.seat = Seat::Both;
    }
    for (colour, name) in COLOURS.into_iter().zip(names) {
        if let Some(Ok(level)) = name
            .trim_end_matches(HELPED)
            .strip_prefix(COMPUTER)
            .map(str::parse)
        {
            contest.level = level;
            contest.seat = Seat::of(!colour);
            contest.hard_stood_in = name.ends_with(HELPED);
        }
    }
}

/// Whether the file is just what saving would write, so that nothing is lost by replacing it.
///
/// Releases differ in their `Variant` tag, which says nothing that our own tag for the rules does not.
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

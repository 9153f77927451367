//! The games that a player has finished on the terminal board, which lie beside his progress.
//!
//! The file is his: he may edit it, and a crash may have damaged it. So saving keeps every byte
//! that is not of the game in hand, and reading takes each game by itself.

use crate::files::{Destination, decode, read_if_there, write_whole};
use crate::progress::{ProgressError, ProgressFile, at};
use merels_rules::RuleOptions;
use merels_rules::record::{self, Record};
use std::io;
use std::path::{Path, PathBuf};

/// The file of one player's finished games.
pub struct PlayedFile {
    path: PathBuf,
    /// It notes how far the games have been searched for mistakes.
    progress: ProgressFile,
}

/// The games whose mistakes are not yet in the progress.
pub struct Unreviewed {
    /// Each game, as far as it can be read.
    pub records: Vec<Record>,
    /// What could not be read, with its line.
    pub faults: Vec<String>,
    /// The whole file, as it was read.
    pgn: Vec<u8>,
}

impl PlayedFile {
    /// The one that belongs to `progress`. It need not exist.
    pub fn beside(progress: &ProgressFile) -> Self {
        Self {
            path: progress.path().with_file_name("played.pgn"),
            progress: progress.clone(),
        }
    }

    /// Where it lies.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Adds the `record` of a finished game. If the game has ended before and was taken back, its
    /// `earlier` record is removed, so that it counts once.
    pub fn add(&self, record: &str, earlier: Option<&str>) -> Result<(), ProgressError> {
        let removed_at = self.rewrite(record, earlier).map_err(at(&self.path))?;
        if let Some(start) = removed_at {
            // What followed the removed record has moved up, and must not pass for reviewed. If the
            // progress cannot be changed, the game is kept all the same, and the trainer names the
            // fault.
            let _ = self.progress.update(|progress| {
                progress.reviewed_bytes = progress.reviewed_bytes.min(start);
            });
        }
        Ok(())
    }

    /// Gives the place of the `earlier` record, if that was there to be removed.
    fn rewrite(&self, record: &str, earlier: Option<&str>) -> io::Result<Option<usize>> {
        let _lock = Destination::of(&self.path)?.lock()?;
        let mut pgn = read_if_there(&self.path)?;
        let mut removed_at = None;
        if let Some(earlier) = earlier.map(entry)
            && let Some(start) = pgn.windows(earlier.len()).rposition(|at| at == earlier)
        {
            pgn.drain(start..start + earlier.len());
            removed_at = Some(start);
        }
        while !pgn.is_empty() && !pgn.ends_with(b"\n\n") {
            pgn.push(b'\n');
        }
        pgn.extend(entry(record));
        write_whole(&self.path, pgn, true)?;
        Ok(removed_at)
    }

    /// The games that have come since the last [review](Self::mark_reviewed).
    pub fn unreviewed(&self) -> Result<Unreviewed, ProgressError> {
        let pgn = read_if_there(&self.path).map_err(at(&self.path))?;
        let reviewed = self.progress.load()?.reviewed_bytes;
        let first_new = match pgn.get(reviewed..).map(<[u8]>::trim_ascii_start) {
            Some(rest) if rest.is_empty() || rest.starts_with(b"[White ") => reviewed,
            // The file has been edited, so all of it is read again. No mistake is added twice.
            _ => 0,
        };
        Ok(Unreviewed::of(pgn, first_new))
    }

    /// Every game, as far as it can be read.
    pub fn all(&self) -> Result<Vec<Record>, ProgressError> {
        let pgn = read_if_there(&self.path).map_err(at(&self.path))?;
        Ok(Unreviewed::of(pgn, 0).records)
    }

    /// Notes that the mistakes of `games` are in the progress, unless one of them has been replaced
    /// since they were read.
    pub fn mark_reviewed(&self, games: &Unreviewed) -> Result<(), ProgressError> {
        self.progress.update(|progress| {
            if read_if_there(&self.path).is_ok_and(|pgn| pgn.starts_with(&games.pgn)) {
                progress.reviewed_bytes = games.pgn.len();
            }
        })?;
        Ok(())
    }
}

impl Unreviewed {
    /// The games of `pgn` from the byte `first` on.
    fn of(pgn: Vec<u8>, first: usize) -> Self {
        let mut games = Self {
            records: Vec::new(),
            faults: Vec::new(),
            pgn: Vec::new(),
        };
        let mut lines_before = count_lines(&pgn[..first]);
        for game in split_games(&pgn[first..]) {
            games.read(game, lines_before);
            lines_before += count_lines(game);
        }
        games.pgn = pgn;
        games
    }

    /// Takes in the text of one `game`, which follows so many lines of the file.
    fn read(&mut self, game: &[u8], lines_before: usize) {
        if decode(game).is_ok_and(|text| text.trim_ascii().is_empty()) {
            return;
        }
        let read = |text| record::read(text, RuleOptions::default());
        let records = read(game).collect::<Result<Vec<_>, _>>();
        let records = records.unwrap_or_else(|_| {
            let line = lines_before + 1;
            let fault = format!("line {line}: what begins here is damaged, or is no game");
            self.faults.push(fault);
            read(before_damage(game)).flatten().collect()
        });
        for mut record in records {
            if let Some(problem) = &mut record.error {
                problem.line += lines_before;
                self.faults.push(problem.to_string());
            }
            self.records.push(record);
        }
    }
}

/// What may be sound of a `game` that the reader has refused, since the damage may only follow it:
/// the tags and the moves, each of which a blank line ends, as far as a crash has left no zeros.
fn before_damage(game: &[u8]) -> &[u8] {
    let mut length = 0;
    let mut blank_lines = 0;
    for line in game.split_inclusive(|&byte| byte == b'\n') {
        blank_lines += usize::from(line.trim_ascii().is_empty());
        if blank_lines == 2 || line.contains(&0) {
            break;
        }
        length += line.len();
    }
    &game[..length]
}

/// A record as the file has it, with the blank line that follows.
fn entry(record: &str) -> Vec<u8> {
    format!("{record}\n").into_bytes()
}

fn count_lines(text: &[u8]) -> usize {
    text.iter().filter(|&&byte| byte == b'\n').count()
}

/// Whether `text` begins as a tag does: `[White "`.
fn begins_with_tag(text: &[u8]) -> bool {
    let Some(tag) = text.strip_prefix(b"[") else {
        return false;
    };
    let name = tag.iter().take_while(|byte| byte.is_ascii_alphanumeric());
    tag[name.count()..].starts_with(b" \"")
}

/// Cuts `pgn` before the first tag of each game, even in the middle of a line. The reader of
/// records would stop at bytes that are no text, and an open comment would hide the games after it.
fn split_games(pgn: &[u8]) -> Vec<&[u8]> {
    let mut games = Vec::new();
    let mut start = 0;
    for place in 1..pgn.len() {
        if begins_with_tag(&pgn[place..]) && !pgn[..place].trim_ascii_end().ends_with(b"]") {
            games.push(&pgn[start..place]);
            start = place;
        }
    }
    games.push(&pgn[start..]);
    games
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::{fs, thread};
    use tempfile::TempDir;

    fn game(moves: &str) -> String {
        format!("[White \"Player\"]\n[Black \"merels Easy\"]\n\n1. {moves} 0-1\n")
    }

    fn file_in(folder: &TempDir) -> PlayedFile {
        PlayedFile::beside(&ProgressFile::new(folder.path().join("progress.json")))
    }

    fn first_moves(games: &Unreviewed) -> Vec<String> {
        let first_move = |record: &Record| {
            let first = record.game.moves().first()?;
            Some(first.text(record.game.rules().board()))
        };
        games.records.iter().filter_map(first_move).collect()
    }

    #[test]
    fn damage_stays_in_the_file_and_costs_no_other_game() {
        let damages: [&[u8]; 6] = [
            &[0; 600],
            b"\xff\xfe\x00\x01 junk",
            b"[White \"Pla",
            b"[White \"Player\"]\n\n{an open comment",
            b"[White \"Player\"]\n\n1. z9 0-1\n\n",
            &[b'('; 5000],
        ];
        for damage in damages {
            let folder = TempDir::new().unwrap();
            let file = file_in(&folder);
            let before = [&entry(&game("a1")), damage, &entry(&game("b2")), damage].concat();
            fs::write(file.path(), &before).unwrap();
            file.add(&game("c3"), None).unwrap();

            assert!(fs::read(file.path()).unwrap().starts_with(&before));
            let games = file.unreviewed().unwrap();
            let name = damage[..8].escape_ascii();
            assert_eq!(first_moves(&games), ["a1", "b2", "c3"], "{name}");
        }
    }

    #[test]
    fn a_fault_has_its_line_in_the_whole_file() {
        let folder = TempDir::new().unwrap();
        let file = file_in(&folder);
        file.add(&game("a1"), None).unwrap();
        file.mark_reviewed(&file.unreviewed().unwrap()).unwrap();
        file.add(&game("b2"), None).unwrap();
        file.add(&game("c3 c3"), None).unwrap();
        let games = file.unreviewed().unwrap();
        assert_eq!(first_moves(&games), ["b2", "c3"]);
        assert_eq!(games.faults.len(), 1);
        assert!(games.faults[0].starts_with("line 14, ply 2:"));
    }

    #[test]
    fn a_file_from_notepad_serves_with_the_games_that_are_added() {
        let text = format!("\u{FEFF}{}", game("a1").replace('\n', "\r\n"));
        let utf16 = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for saved in [utf16, text.into_bytes()] {
            let folder = TempDir::new().unwrap();
            let file = file_in(&folder);
            fs::write(file.path(), saved).unwrap();
            file.add(&game("b2"), None).unwrap();
            let games = file.unreviewed().unwrap();
            assert_eq!(first_moves(&games), ["a1", "b2"]);
            assert_eq!(games.faults, [""; 0]);
        }
    }

    #[test]
    fn a_game_that_ends_again_is_reviewed_again() {
        let folder = TempDir::new().unwrap();
        let file = file_in(&folder);
        file.add(&game("a1"), None).unwrap();
        let first_ending = file.unreviewed().unwrap();
        file.mark_reviewed(&first_ending).unwrap();
        file.add(&game("b2"), Some(&game("a1"))).unwrap();
        assert_eq!(first_moves(&file.unreviewed().unwrap()), ["b2"]);

        // As a trainer would that was still busy with the first ending.
        file.mark_reviewed(&first_ending).unwrap();
        assert_eq!(first_moves(&file.unreviewed().unwrap()), ["b2"]);
    }

    #[test]
    fn boards_side_by_side_keep_all_their_games() {
        let folder = TempDir::new().unwrap();
        let file = file_in(&folder);
        thread::scope(|scope| {
            for _ in 0..20 {
                scope.spawn(|| file.add(&game("a1"), None).unwrap());
            }
        });
        assert_eq!(file.unreviewed().unwrap().records.len(), 20);
    }
}

//! Game records and positions as other programs write them.
//!
//! [`read`] finds the encoding and the format from the content: PGN, PlayOK, GoldToken, Sanmill's logs, Malom's
//! clipboard, or a bare list of moves. It holds one game at a time.
//!
//! ```
//! use merels_rules::{RuleOptions, record};
//!
//! let text = "1. d2 d6 2. f4 b4 3. f2! g4? (3... f6) 4. b2 {mill} xd6 d6 *";
//! for record in record::read(text.as_bytes(), RuleOptions::default()) {
//!     let record = record?;
//!     assert_eq!(record.error, None);
//!     assert_eq!(record.game.position().to_string(), ".../.B./.../.B..WB/.../WWW/... w 5 5");
//!     assert!(record.to_pgn().ends_with("4. b2xd6 {mill} 4... d6 *\n"));
//! }
//! # Ok::<(), record::ReadError>(())
//! ```

// Bytes become `lines`, lines become `tokens`, and `split` groups those by game. Then `sift` tells a game's
// moves from the remarks among them, and `assemble` finds the rules under which `replay` can play them.
// A position goes from `forms` to `fen` or `malom`, which fill in a `diagram`, and comes out as a `snapshot`.
mod assemble;
mod diagram;
mod error;
mod fen;
mod forms;
mod lines;
mod malom;
mod pgn;
mod replay;
mod sift;
mod snapshot;
mod split;
#[cfg(test)]
mod tests;
mod tokens;
mod variant;
mod words;

pub use error::{Cause, Problem, ReadError};
pub use snapshot::Snapshot;
pub use split::Records;

use crate::{Ending, Game, Move, Position, RuleOptions};
use tokens::{Kind, Lexer};

/// The most text that one game may have, in bytes. A file may hold any number of games.
pub const MOST_BYTES: usize = 1 << 20;
/// The most plies that one game may have. None can have 2,500 without passing a draw.
pub const MOST_PLIES: usize = 5000;
/// How deep variations may nest.
pub const MOST_NESTING: usize = 64;

/// A game, with all else that its record says.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The line of the input that it begins on, from 1.
    pub line: usize,
    /// The names and values of its tags, in their order.
    pub tags: Vec<(String, String)>,
    /// The main line, up to the [`error`](Self::error) if there is one. It may go on after a draw.
    pub game: Game,
    /// The comment before the first move.
    pub preface: String,
    /// What is said of each move of the game.
    pub notes: Vec<Note>,
    /// What was passed over or assumed.
    pub warnings: Vec<Problem>,
    /// Why the game could not be read to its end. If it names no ply, not even the start is known.
    pub error: Option<Problem>,
}

/// What a record says of a move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// Its PGN glyphs: 1 to 6 stand for `!`, `?`, `!!`, `??`, `!?` and `?!`.
    pub glyphs: Vec<u8>,
    /// Its comments, joined. Empty if there are none.
    pub comment: String,
    /// Lines of legal moves that could replace it.
    pub variations: Vec<Vec<(Move, Note)>>,
}

impl Record {
    /// The value of the tag `name`, in any case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|(tag, _)| tag.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    /// How the game ended under the rules, if it did. A draw stands even where the record goes on.
    pub fn ending(&self) -> Option<Ending> {
        let mut game = Game::new(self.game.start());
        self.game.moves().iter().try_for_each(|&played| game.play(played)).ok();
        game.ending()
    }

    /// Gives the tag `name` this value, adding it if it is new.
    pub fn set_tag(&mut self, name: &str, value: impl Into<String>) {
        match self.tags.iter_mut().find(|(tag, _)| tag.eq_ignore_ascii_case(name)) {
            Some(tag) => tag.1 = value.into(),
            None => self.tags.push((name.to_owned(), value.into())),
        }
    }
}

impl From<Game> for Record {
    fn from(game: Game) -> Self {
        let notes = vec![Note::default(); game.moves().len()];
        Self { line: 1, tags: Vec::new(), game, preface: String::new(), notes, warnings: Vec::new(), error: None }
    }
}

/// The games in `source`, which may be a `&[u8]` or a file. What `rules` leaves open, each game shows for itself.
///
/// A fault in a game is that record's [`error`](Record::error), and the other games are still read. A [`ReadError`]
/// ends the reading. There is always at least one item.
pub fn read<R: std::io::Read>(source: R, rules: impl Into<RuleOptions>) -> Records<R> {
    Records::new(source, rules.into())
}

/// Reads one position: our own text, Sanmill's FEN of any age, or a line of Malom's clipboard.
///
/// Moves may follow a foreign position, as a capture must where one is owed. Our own text costs no more than it
/// does in [`Position::parse`].
///
/// ```
/// # use merels_rules::{Rules, record::read_position};
/// let fen = "********/@OOOO*@*/**@***** w p r 4 5 3 6 1 0 -1 -1 -1 -1 0 0 4 ids:nodes";
/// assert!(read_position(fen, Rules::NINE).is_err());
/// let position = read_position(&format!("{fen} xb4"), Rules::NINE)?;
/// assert_eq!(position.to_string(), ".../.BW/.../....WB/.../.WW/... b 5 6");
/// # Ok::<(), merels_rules::record::Cause>(())
/// ```
///
/// # Errors
/// If the text is malformed, or the position is impossible or of another variant.
pub fn read_position(text: &str, rules: impl Into<RuleOptions>) -> Result<Position, Cause> {
    let rules = rules.into();
    let as_our_own = match Position::parse(text, rules) {
        Ok(position) => return Ok(position),
        Err(error) => Cause::Position(error),
    };
    let is_foreign = |kind: &Kind| match kind {
        Kind::Position(text) => !words::is_our_board(words::first(text)),
        Kind::Tag(name, _) => name.eq_ignore_ascii_case("FEN"),
        _ => false,
    };
    let has_foreign = |line| Lexer::default().tokens(line, 1).iter().any(|token| is_foreign(&token.kind));
    if text.len() > MOST_BYTES || !text.lines().any(has_foreign) {
        return Err(as_our_own);
    }
    let mut records = read(text.as_bytes(), rules);
    let Some(Ok(record)) = records.next() else { return Err(as_our_own) };
    let loses_text = |cause: &Cause| matches!(cause, Cause::Remark(_) | Cause::StopsAtMill(_));
    let unread = record.warnings.into_iter().find(|warning| loses_text(&warning.cause));
    match record.error.or(unread).map(|problem| problem.cause) {
        Some(Cause::Remark(text)) => Err(Cause::Surplus(text)),
        Some(cause) => Err(cause),
        None if records.next().is_some() => Err(Cause::SeveralPositions),
        None => Ok(record.game.position()),
    }
}

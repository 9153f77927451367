//! Game records and positions as other programs write them.
//!
//! [`read`] finds the encoding and the format from the content: PGN, PlayOK, GoldToken, Sanmill's logs, Malom's
//! clipboard, OpenSpiel, Bologna, JSON, or a bare list of moves. It holds one game at a time.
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

// Bytes become `lines`, and lines become `tokens`, with the help of `phrases` and `log`. The `reader` groups those by
// game, where `split` says so or `json` has done it. Then `sift` tells a game's moves from the remarks among them, by
// `prose` and `turns`. `assemble` takes its rules from `variant` and `settings`, and `body` tries what those leave open
// until `replay` can play the moves.
//
// A position goes from `forms` to `fen`, `malom` or `bologna`, which fill in a `diagram`, and comes out as a
// `snapshot`. `inference` says which game it belongs to.
mod assemble;
mod body;
mod bologna;
mod diagram;
mod error;
mod fen;
mod forms;
mod inference;
mod json;
mod lines;
mod log;
mod malom;
mod numbers;
mod pgn;
mod phrases;
mod position;
mod prose;
mod reader;
mod replay;
mod settings;
mod sift;
mod snapshot;
mod split;
#[cfg(test)]
mod tests;
mod tokens;
mod turns;
mod variant;
mod words;

pub use error::{Cause, Problem, ReadError};
#[doc(hidden)]
pub use lines::{Line, Lines};
pub use numbers::Notation;
#[doc(hidden)]
pub use position::first_cell;
pub use position::{read_position, read_position_with_warnings};
pub use reader::Records;
pub use snapshot::Snapshot;

use crate::{Ending, Game, Move, RuleOptions};

/// The most text that one game may have, in bytes. A file may hold any number of games.
pub const MOST_BYTES: usize = 1 << 20;
/// The most moves, numbers, comments, brackets and other words that one game or one line may have.
pub const MOST_WORDS: usize = 100_000;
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
        self.tags
            .iter()
            .find(|(tag, _)| tag.eq_ignore_ascii_case(name))
            .map(|(_, value)| value.as_str())
    }

    /// How the game ended under the rules, if it did. A draw stands even where the record goes on.
    pub fn ending(&self) -> Option<Ending> {
        let mut game = Game::new(self.game.start());
        self.game
            .moves()
            .iter()
            .try_for_each(|&played| game.play(played))
            .ok();
        game.ending()
    }

    /// Gives the tag `name` this value, adding it if it is new.
    pub fn set_tag(&mut self, name: &str, value: impl Into<String>) {
        match self
            .tags
            .iter_mut()
            .find(|(tag, _)| tag.eq_ignore_ascii_case(name))
        {
            Some(tag) => tag.1 = value.into(),
            None => self.tags.push((name.to_owned(), value.into())),
        }
    }
}

impl From<Game> for Record {
    fn from(game: Game) -> Self {
        let notes = vec![Note::default(); game.moves().len()];
        Self {
            line: 1,
            tags: Vec::new(),
            game,
            preface: String::new(),
            notes,
            warnings: Vec::new(),
            error: None,
        }
    }
}

/// The games in `source`, which may be a `&[u8]` or a file. What `rules` leaves open, each game shows for itself.
///
/// A fault in a game is that record's [`error`](Record::error), and the other games are still read. A [`ReadError`]
/// ends the reading. There is always at least one item.
pub fn read<R: std::io::Read>(source: R, rules: impl Into<RuleOptions>) -> Records<R> {
    Records::new(source, rules.into())
}

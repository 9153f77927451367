//! What the reader gives and the writer takes: a game with its tags, comments and problems.

use super::error::Problem;
use crate::{Ending, Game, Move};

/// The tag that holds [`Record::unknown_rule`].
pub(super) const UNKNOWN_RULE_TAG: &str = "UnknownRule";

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
    /// Why the game could not be read to its end. An error without a ply means that not even the
    /// start is known.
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

    /// The rule of its game that no game here has, if there is one. Its moves are then read under
    /// the nearest rules, and **no value of theirs is right**.
    pub fn unknown_rule(&self) -> Option<&str> {
        self.tag(UNKNOWN_RULE_TAG)
    }

    /// How the game ended under the rules, if it did. A draw stands even where the record goes on.
    pub fn ending(&self) -> Option<Ending> {
        let mut game = Game::new(self.game.start());
        for &played in self.game.moves() {
            // A game that has ended refuses the next move.
            if game.play(played).is_err() {
                break;
            }
        }
        game.ending()
    }

    /// Gives the tag `name` this value, adding it if it is new.
    pub fn set_tag(&mut self, name: &str, value: impl Into<String>) {
        for (tag, old_value) in &mut self.tags {
            if tag.eq_ignore_ascii_case(name) {
                *old_value = value.into();
                return;
            }
        }
        self.tags.push((name.to_owned(), value.into()));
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

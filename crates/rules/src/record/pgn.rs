//! Writes a record as PGN.

use super::head::bears_on_game;
use super::model::{Note, Record};
use super::numbers::NOTATION_TAG;
use super::snapshot::Snapshot;
use super::tags::is_name_char;
use super::variant::{self, RULES_TAG};
use super::words::{self, GLYPHS};
use crate::{Board, Colour, Move, Position, is_obeyed};

const LINE_WIDTH: usize = 80;

/// A record's own tags with these names are not copied. They are written anew from the game, or
/// they describe numbered points, which we do not write.
const REWRITTEN: [&str; 9] = [
    "Result",
    "Variant",
    RULES_TAG,
    "FEN",
    "SetUp",
    "PlyCount",
    "GameType",
    NOTATION_TAG,
    UNREAD_TAG,
];
const UNREAD_TAG: &str = "Unread";

/// Text on one line, with no character that a terminal would obey.
fn one_line(text: &str) -> String {
    text.split(|c: char| c.is_whitespace() || is_obeyed(c))
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}

/// The words of the move text. A comment is one word, so that none of it can be taken for a tag.
struct MoveText {
    board: Board,
    words: Vec<String>,
}

impl MoveText {
    /// Writes a comment unless it is blank, and says whether it did.
    fn comment(&mut self, text: &str) -> bool {
        let text = one_line(text).replace('{', "(").replace('}', ")");
        if text.is_empty() {
            return false;
        }
        self.words.push(format!("{{{text}}}"));
        true
    }

    /// Writes a move after its `number`. The first glyph is joined to it, if that has a sign.
    fn ply(&mut self, number: String, played: Move, mut glyphs: &[u8]) {
        let mut word = number + &played.text(self.board);
        if let [first @ 1..=6, rest @ ..] = glyphs {
            word.push_str(GLYPHS[usize::from(first - 1)]);
            glyphs = rest;
        }
        self.words.push(word);
        for glyph in glyphs {
            self.words.push(format!("${glyph}"));
        }
    }

    /// Writes a variation in brackets. It must not be empty.
    fn variation(&mut self, first: usize, plies: &[(Move, Note)]) {
        let first_word = self.words.len();
        self.line(first, plies.iter().map(|(played, note)| (*played, note)));
        let last_word = self.words.len() - 1;
        self.words[first_word].insert(0, '(');
        self.words[last_word].push(')');
    }

    /// Writes a line of play whose first move is ply `first`, counted from 0 at White's first move.
    fn line<'a>(&mut self, first: usize, plies: impl Iterator<Item = (Move, &'a Note)>) {
        // Black's move gets a number only if it does not come straight after White's.
        let mut interrupted = true;
        for (ply, (played, note)) in (first..).zip(plies) {
            let number = match ply % 2 {
                0 => format!("{}. ", ply / 2 + 1),
                _ if interrupted => format!("{}... ", ply / 2 + 1),
                _ => String::new(),
            };
            self.ply(number, played, &note.glyphs);
            interrupted = self.comment(&note.comment);
            for variation in &note.variations {
                if !variation.is_empty() {
                    self.variation(ply, variation);
                    interrupted = true;
                }
            }
        }
    }

    fn wrapped(&self) -> String {
        let mut lines: Vec<String> = Vec::new();
        for word in &self.words {
            match lines.last_mut() {
                Some(line) if line.len() + word.len() < LINE_WIDTH => line.extend([" ", word]),
                _ => lines.push(word.clone()),
            }
        }
        lines.join("\n")
    }
}

impl Record {
    /// Where and why the reading stopped, if an error cut this record short, or the record that it
    /// was written from. This is the value of the tag `Unread`.
    pub fn unread(&self) -> Option<String> {
        match &self.error {
            Some(error) => Some(format!("from {error}")),
            None => self.tag(UNREAD_TAG).map(str::to_owned),
        }
    }

    /// The record as PGN, with its tags, comments and variations. [`read`](super::read) gives the
    /// same game back, under any rules. The `Variant` tag names the same game in Sanmill, or else
    /// is `Custom`.
    ///
    /// The result is that of the rules if the game is over, and otherwise that of the `Result` tag.
    /// A record that is [cut short](Self::unread) has none, and says so in a tag.
    pub fn to_pgn(&self) -> String {
        let result = self.pgn_result();
        let mut pgn = String::new();
        for (name, value) in self.pgn_tags(result) {
            let value = one_line(&value).replace('\\', "\\\\").replace('"', "\\\"");
            pgn.push_str(&format!("[{name} \"{value}\"]\n"));
        }
        format!("{pgn}\n{}\n", self.move_text(result))
    }

    fn pgn_result(&self) -> &'static str {
        if let Some(ending) = self.ending() {
            return ending.score();
        }
        if self.unread().is_some() {
            return "*";
        }
        self.tag("Result").and_then(words::result).unwrap_or("*")
    }

    fn move_text(&self, result: &str) -> String {
        let start = self.game.start();
        let mut text = MoveText {
            board: start.board(),
            words: Vec::new(),
        };
        text.comment(&self.preface);
        let first_ply = match start.turn() {
            Colour::White => 0,
            Colour::Black => 1,
        };
        // A caller may have added moves without notes.
        let no_note = Note::default();
        let notes = self.notes.iter().chain(std::iter::repeat(&no_note));
        text.line(first_ply, self.game.moves().iter().copied().zip(notes));
        text.words.push(result.to_owned());
        text.wrapped()
    }

    /// Those of the record's own tags that are written again.
    fn copied_tags(&self) -> Vec<(&str, String)> {
        let mut tags: Vec<(&str, String)> = Vec::new();
        for (name, value) in &self.tags {
            // With PlayOK as the site, Sanmill would expect numbered points.
            let is_playok =
                name.eq_ignore_ascii_case("Site") && one_line(value).eq_ignore_ascii_case("PlayOK");
            let name = if is_playok { "Source" } else { name };
            let is_valid = !name.is_empty() && name.chars().all(is_name_char);
            let is_rewritten = REWRITTEN
                .iter()
                .any(|known| known.eq_ignore_ascii_case(name))
                || bears_on_game(name, &one_line(value));
            let is_second_source = name == "Source" && tags.iter().any(|(known, _)| *known == name);
            if is_valid && !is_rewritten && !is_second_source {
                tags.push((name, value.clone()));
            }
        }
        tags
    }

    fn pgn_tags(&self, result: &str) -> Vec<(&str, String)> {
        let mut tags = self.copied_tags();
        if let Some(why) = self.unread() {
            tags.push((UNREAD_TAG, why));
        }
        tags.push(("Result", result.to_owned()));
        let (variant, rules) = variant::tags(self);
        tags.push(("Variant", variant.to_owned()));
        if let Some(rules) = rules {
            tags.push((RULES_TAG, rules));
        }
        // Sanmill counts a capture as a ply of its own.
        let moves = self.game.moves();
        let captures = moves.iter().flat_map(|played| played.captures()).count();
        tags.push(("PlyCount", (moves.len() + captures).to_string()));
        let start = self.game.start();
        if start != Position::start(self.game.rules()) {
            // Six men has no FEN, so the tag then holds our own text.
            let fen = Snapshot::from(start).to_fen();
            tags.push(("FEN", fen.unwrap_or_else(|| start.to_string())));
            tags.push(("SetUp", "1".to_owned()));
        }
        tags
    }
}

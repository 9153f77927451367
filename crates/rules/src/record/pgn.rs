//! Writes a record as PGN.

use super::model::{Note, Record};
use super::numbers::NOTATION_TAG;
use super::snapshot::Snapshot;
use super::variant::{self, RULES_TAG};
use super::words::{self, GLYPHS};
use crate::{Board, Colour, Move, Position, is_obeyed};

const LINE_WIDTH: usize = 80;

/// The tags that follow from the game, or that would make Sanmill read the moves as PlayOK's.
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
    fn comment(&mut self, text: &str) -> bool {
        let text = one_line(text).replace('{', "(").replace('}', ")");
        self.words
            .extend((!text.is_empty()).then(|| format!("{{{text}}}")));
        !text.is_empty()
    }

    /// Writes a line whose first move is ply `first`, counted from 0 at White's first move.
    fn line(&mut self, first: usize, plies: &mut dyn Iterator<Item = (Move, &Note)>) {
        let mut interrupted = true;
        for (ply, (played, note)) in (first..).zip(plies) {
            let number = match ply % 2 {
                0 => format!("{}. ", ply / 2 + 1),
                _ if interrupted => format!("{}... ", ply / 2 + 1),
                _ => String::new(),
            };
            let sign = note
                .glyphs
                .first()
                .and_then(|glyph| GLYPHS.get(usize::from(*glyph).checked_sub(1)?));
            self.words.push(format!(
                "{number}{}{}",
                played.text(self.board),
                sign.unwrap_or(&"")
            ));
            self.words.extend(
                note.glyphs
                    .iter()
                    .skip(sign.iter().len())
                    .map(|glyph| format!("${glyph}")),
            );
            interrupted = self.comment(&note.comment);
            for variation in note
                .variations
                .iter()
                .filter(|variation| !variation.is_empty())
            {
                let start = self.words.len();
                self.line(
                    ply,
                    &mut variation.iter().map(|(played, note)| (*played, note)),
                );
                self.words[start].insert(0, '(');
                self.words
                    .last_mut()
                    .into_iter()
                    .for_each(|last| last.push(')'));
                interrupted = true;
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
    /// Where and why the reading stopped, if this record is cut short by an error or was written
    /// from one that was. It is the value of the tag `Unread`.
    pub fn unread(&self) -> Option<String> {
        self.error
            .as_ref()
            .map(|error| format!("from {error}"))
            .or_else(|| self.tag(UNREAD_TAG).map(str::to_owned))
    }

    /// The record as PGN, with its tags, comments and variations. [`read`](super::read) gives the
    /// same game back, under any rules. The `Variant` tag names the same game in Sanmill, or else
    /// is `Custom`.
    ///
    /// The result is that of the rules if the game is over, and otherwise that of the `Result` tag.
    /// A record that is [cut short](Self::unread) has none, and says so in a tag.
    pub fn to_pgn(&self) -> String {
        let game = &self.game;
        let start = self.game.start();
        let claimed = self
            .tag("Result")
            .and_then(words::result)
            .filter(|_| self.unread().is_none());
        let result = self
            .ending()
            .map(|ending| ending.score())
            .or(claimed)
            .unwrap_or("*");
        let mut text = MoveText {
            board: start.board(),
            words: Vec::new(),
        };
        text.comment(&self.preface);
        let unsaid = Note::default();
        let notes = self.notes.iter().chain(std::iter::repeat(&unsaid));
        text.line(
            usize::from(start.turn() == Colour::Black),
            &mut game.moves().iter().copied().zip(notes),
        );
        text.words.push(result.to_owned());

        let tag = |(name, value): (&str, String)| {
            format!(
                "[{name} \"{}\"]\n",
                one_line(&value).replace('\\', "\\\\").replace('"', "\\\"")
            )
        };
        format!(
            "{}\n{}\n",
            self.pgn_tags(result)
                .into_iter()
                .map(tag)
                .collect::<String>(),
            text.wrapped()
        )
    }

    fn pgn_tags(&self, result: &str) -> Vec<(&str, String)> {
        let game = &self.game;
        let start = self.game.start();
        let mut tags: Vec<(&str, String)> = Vec::new();
        for (name, value) in &self.tags {
            let name = if name.eq_ignore_ascii_case("Site")
                && one_line(value).eq_ignore_ascii_case("PlayOK")
            {
                "Source"
            } else {
                name
            };
            let is_name =
                !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
            let is_new = !REWRITTEN
                .iter()
                .any(|known| known.eq_ignore_ascii_case(name));
            if is_name
                && is_new
                && (name != "Source" || tags.iter().all(|(known, _)| *known != name))
            {
                tags.push((name, value.clone()));
            }
        }
        let (variant, rules) = variant::tags(self);
        let actions = game
            .moves()
            .iter()
            .map(|played| 1 + usize::from(played.capture.is_some()))
            .sum::<usize>();
        tags.extend(self.unread().map(|why| (UNREAD_TAG, why)));
        tags.extend([
            ("Result", result.to_owned()),
            ("Variant", variant.to_owned()),
        ]);
        tags.extend(rules.map(|rules| (RULES_TAG, rules)));
        tags.push(("PlyCount", actions.to_string()));
        if start != Position::start(game.rules()) {
            let fen = Snapshot::from(start)
                .to_fen()
                .unwrap_or_else(|| start.to_string());
            tags.extend([("FEN", fen), ("SetUp", "1".to_owned())]);
        }
        tags
    }
}

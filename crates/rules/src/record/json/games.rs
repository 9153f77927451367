//! Finds the games in JSON: every object that has moves, at any depth.

use super::document::{self, Document, Field};
use super::header::Header;
use super::{Games, MOVES, moves};
use crate::record::encoding::has_lost_character;
use crate::record::error::ReadError;
use crate::record::limits::{MOST_BYTES, MOST_WORDS};
use crate::record::split::{Draft, Place};
use crate::record::tokens::{Kind, Token};
use crate::record::words;
use std::iter;
use std::ops::Range;
use std::sync::Arc;

/// The games in `text`, which began on `line`, if it has any.
pub fn find(text: &str, line: usize) -> Result<Option<Games>, ReadError> {
    let document = Document::new(text, line);
    let mut waiting = Vec::new();
    for value in document.values()?.into_iter().rev() {
        waiting.push((document.place(value), None));
    }
    let mut search = Search {
        document,
        waiting,
        has_seen_rules: false,
    };
    match search.next() {
        Some(first) => Ok(Some(Box::new(iter::once(first).chain(search)))),
        // As ordinary text it might be read as a game, but not under those rules.
        None if search.has_seen_rules => Err(ReadError::JsonWithoutMoves { line }),
        None => Ok(None),
    }
}

struct Search {
    document: Document,
    /// The values still to be looked into, the next one last. Each has what the objects round it
    /// say, unless it stands alone.
    waiting: Vec<(Range<usize>, Option<Arc<Header>>)>,
    has_seen_rules: bool,
}

impl Iterator for Search {
    type Item = Result<Draft, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while let Some((place, outer)) = self.waiting.pop() {
            let value = self.document.part(place);
            let is_nested = outer.is_some();
            let fields = document::fields(value);
            let header = Header::within(outer.unwrap_or_default(), &fields, &self.document);
            self.has_seen_rules |= header.states_rules();
            if let Some(moves) = moves_of(&fields) {
                return Some(read_game(&self.document, value, moves, &header, is_nested));
            }
            let mut inner = document::items(value);
            inner.extend(fields.into_iter().map(|(_, value)| value));
            inner.retain(|value| document::is_container(value));
            for value in inner.into_iter().rev() {
                let place = self.document.place(value);
                self.waiting.push((place, Some(Arc::clone(&header))));
            }
        }
        None
    }
}

/// Whether the items of `list` have moves of their own, as a puzzle's solutions do.
fn lists_games(list: &str) -> bool {
    let Some(first) = document::items(list).first().copied() else {
        return false;
    };
    let has_moves =
        |(key, value): &Field| MOVES.contains(&&*words::key(key)) && value.starts_with('[');
    document::fields(first).iter().any(has_moves)
}

/// The value that holds the moves of an object with these fields, if it is a game.
fn moves_of<'a>(fields: &[Field<'a>]) -> Option<&'a str> {
    let field = |wanted: &str| {
        let (_, value) = fields.iter().find(|(key, _)| words::key(key) == wanted)?;
        Some(*value)
    };
    let format = field("format").unwrap_or_default();
    if format.starts_with("\"MIFPOS/") {
        return Some("[]");
    }
    let is_mstate = format.starts_with("\"MSTATE/") || field("origin").is_some();
    if is_mstate && let Some(events) = field("events") {
        return Some(events);
    }
    let is_list = |value: &&str| value.starts_with('[') && !lists_games(value);
    let list = MOVES.into_iter().filter_map(field).find(is_list);
    list.or(field("moves").filter(|value| value.starts_with('"')))
}

/// The game that `object` is.
fn read_game(
    document: &Document,
    object: &str,
    moves: &str,
    header: &Header,
    is_nested: bool,
) -> Result<Draft, ReadError> {
    let line = document.line(object);
    if object.len() > MOST_BYTES {
        return Err(ReadError::TooLong { line });
    }
    let items = document::items(moves);
    let mut game = Draft::default();
    game.line = Some(line);
    game.is_nested = is_nested;
    let first_start = items.first().and_then(|first| {
        let start = moves::position_before(&document::parsed(first))?;
        Some((start, document.line(first)))
    });
    game.tokens = header.tokens(first_start);
    if moves.starts_with('"') {
        // The draft itself checks the brackets of such text.
        for token in moves::of_text(&document::text(moves), document.line(moves))? {
            game.push(token, Place::default(), None)?;
        }
    }
    for (nth, item) in items.into_iter().enumerate() {
        let tokens = moves::of_item(&document::parsed(item), nth == 0, document.line(item))?;
        game.tokens.extend(tokens);
        if game.tokens.len() > MOST_WORDS {
            return Err(ReadError::TooManyWords { line });
        }
    }
    let lossy = game.tokens.iter().filter(|token| is_lossy(token));
    game.lossy_lines = lossy.map(|token| token.line).collect();
    Ok(game)
}

/// Whether decoding has lost a character of a token that came from JSON.
fn is_lossy(token: &Token) -> bool {
    match &token.kind {
        Kind::Tag(_, text) | Kind::Move(text) | Kind::Comment(text) => has_lost_character(text),
        _ => false,
    }
}

//! Games in JSON: every object that has an array under `moves`, `lineMoves` or `line_moves`.

use super::keys::{MOVES, plain_key};
use crate::record::encoding::has_lost_character;
use crate::record::error::{Cause, ReadError};
use crate::record::lexer::Lexer;
use crate::record::limits::MOST_WORDS;
use crate::record::split::Draft;
use crate::record::tokens::{Kind, Token};
use serde_json::{Deserializer, Map, Value};

/// Each tag, with the keys that give it. A key also holds for the games nested in its object, as a
/// puzzle's position does for its solutions.
const TAGS: [(&str, &[&str]); 6] = [
    ("Event", &["event", "name", "title"]),
    ("White", &["white"]),
    ("Black", &["black"]),
    ("Result", &["result"]),
    ("Variant", &["variant", "rulevariantid"]),
    (
        "FEN",
        &[
            "initialposition",
            "initialfen",
            "startposition",
            "startfen",
            "start",
            "fen",
            "position",
        ],
    ),
];
/// The keys that may speak of the rules in some program's own way.
const UNREAD_RULES: [&str; 6] = [
    "rules",
    "rulesettings",
    "men",
    "piecescount",
    "flying",
    "lasker",
];
/// The most characters of a tag. It is limited because every game within an object gets a copy.
const LONGEST_TAG: usize = 200;

type Object = Map<String, Value>;

/// The fields of `object` that have one of these keys, in the order of `keys`.
fn fields<'a>(
    object: &'a Object,
    keys: &'a [&str],
) -> impl Iterator<Item = (&'a String, &'a Value)> {
    keys.iter().flat_map(|wanted| {
        object
            .iter()
            .filter(move |(key, _)| plain_key(key) == *wanted)
    })
}

/// The games in `text`, which began on `line`.
pub fn find(text: &str, line: usize) -> Result<Vec<Draft>, ReadError> {
    let mut search = Search {
        line,
        games: Vec::new(),
        words: 0,
    };
    for value in Deserializer::from_str(text).into_iter() {
        let value = value.map_err(|error| malformed(&error, text, line))?;
        search.visit(&value, Header::default())?;
    }
    Ok(search.games)
}

/// Our error for the parser's, which counts its lines from the start of `text`.
fn malformed(error: &serde_json::Error, text: &str, first_line: usize) -> ReadError {
    let message = error.to_string();
    let mut reason = message
        .split(" at line ")
        .next()
        .unwrap_or_default()
        .to_owned();
    let lines_before = error.line().saturating_sub(1);
    if text
        .lines()
        .nth(lines_before)
        .is_some_and(has_lost_character)
    {
        reason = format!("{reason}; {}", Cause::LostCharacter);
    }
    ReadError::Json {
        line: first_line + lines_before,
        reason,
    }
}

/// What the objects round a game say of it.
#[derive(Clone, Copy, Default)]
struct Header<'a> {
    tags: [Option<&'a str>; TAGS.len()],
    unread_rules: Option<&'a str>,
}

struct Search {
    line: usize,
    games: Vec<Draft>,
    words: usize,
}

impl Search {
    fn visit<'a>(&mut self, value: &'a Value, mut header: Header<'a>) -> Result<(), ReadError> {
        let object = match value {
            Value::Array(items) => {
                return items.iter().try_for_each(|item| self.visit(item, header));
            }
            Value::Object(object) => object,
            _ => return Ok(()),
        };
        for (tag, (_, keys)) in header.tags.iter_mut().zip(TAGS) {
            if let Some(text) = fields(object, keys).find_map(|(_, value)| value.as_str()) {
                *tag = Some(text);
            }
        }
        if let Some((key, _)) = fields(object, &UNREAD_RULES).next() {
            header.unread_rules = Some(key);
        }
        match fields(object, &MOVES).find_map(|(_, moves)| moves.as_array()) {
            Some(moves) => self.add_game(moves, header),
            None => object
                .values()
                .try_for_each(|inner| self.visit(inner, header)),
        }
    }

    fn add_game(&mut self, moves: &[Value], header: Header) -> Result<(), ReadError> {
        let mut game = Draft::default();
        let line = self.line;
        for ((name, _), value) in TAGS.into_iter().zip(header.tags) {
            if let Some(value) = value {
                let value = value.chars().take(LONGEST_TAG).collect();
                game.tokens
                    .push(Token::new(Kind::Tag(name.to_owned(), value), line));
            }
        }
        for played in moves {
            game.tokens.append(&mut move_tokens(played, line)?);
            if self.words + game.tokens.len() > MOST_WORDS {
                return Err(ReadError::TooManyWords { line });
            }
        }
        if let Some(key) = header.unread_rules {
            let text = format!("the field {key:?} is not read; give the rules as options");
            game.warnings.push(Cause::RulesDiffer(text).at(line, None));
        }
        if game.tokens.iter().any(is_lossy) {
            game.note_loss(line);
        }
        self.words += game.tokens.len();
        self.games.push(game);
        Ok(())
    }
}

/// Whether decoding has lost a character of a token that came from JSON.
fn is_lossy(token: &Token) -> bool {
    match &token.kind {
        Kind::Tag(_, text) | Kind::Move(text) | Kind::Comment(text) => has_lost_character(text),
        _ => false,
    }
}

/// The tokens of one item of an array of moves.
fn move_tokens(played: &Value, line: usize) -> Result<Vec<Token>, ReadError> {
    let text = match played.get("notation").unwrap_or(played) {
        Value::String(text) => text.clone(),
        other => other.to_string(),
    };
    let mut tokens = Lexer::default().tokens(&text, line)?;
    // The array holds no remarks. So any other item is handed on as a move, which the replay will
    // refuse.
    if tokens.is_empty() || !tokens.iter().all(Token::is_move_or_glyph) {
        tokens = vec![Token::new(Kind::Move(text), line)];
    }
    if let Some(Value::String(comment)) = played.get("comment") {
        tokens.push(Token::new(Kind::Comment(comment.clone()), line));
    }
    Ok(tokens)
}

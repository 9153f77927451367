//! Games in JSON: every object that has an array under `moves`, `lineMoves` or `line_moves`.

use super::{MOVES, plain_key};
use crate::record::split::Draft;
use crate::record::tokens::{Kind, Lexer, Token};
use crate::record::{Cause, MOST_WORDS, ReadError};
use serde_json::{Deserializer, Map, Value};

/// Each tag, with the keys that give it. They hold for the games within their object too, as a puzzle's do.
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
/// The most characters of a tag. Every game within an object has a copy.
const LONGEST_TAG: usize = 200;

type Object = Map<String, Value>;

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
        let value = value.map_err(|error: serde_json::Error| {
            let reason = error
                .to_string()
                .split(" at line ")
                .next()
                .unwrap_or_default()
                .to_owned();
            ReadError::Json {
                line: line + error.line().saturating_sub(1),
                reason,
            }
        })?;
        search.visit(&value, Header::default())?;
    }
    Ok(search.games)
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
            *tag = fields(object, keys)
                .find_map(|(_, value)| value.as_str())
                .or(*tag);
        }
        let unread_rules = fields(object, &UNREAD_RULES)
            .next()
            .map(|(key, _)| key.as_str());
        header.unread_rules = unread_rules.or(header.unread_rules);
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
        let tag = |((name, _), value): ((&str, _), Option<&str>)| {
            Some(Token::new(
                Kind::Tag(name.to_owned(), value?.chars().take(LONGEST_TAG).collect()),
                line,
            ))
        };
        game.tokens
            .extend(TAGS.into_iter().zip(header.tags).filter_map(tag));
        for played in moves {
            game.tokens.append(&mut move_tokens(played, line)?);
            if self.words + game.tokens.len() > MOST_WORDS {
                return Err(ReadError::TooManyWords { line });
            }
        }
        let unread = |key| {
            Cause::RulesDiffer(format!(
                "the field {key:?} is not read; give the rules as options"
            ))
        };
        game.warnings
            .extend(header.unread_rules.map(|key| unread(key).at(line, None)));
        self.words += game.tokens.len();
        self.games.push(game);
        Ok(())
    }
}

/// An array holds no remarks, so whatever is not a move in it is left for the replay to refuse.
fn move_tokens(played: &Value, line: usize) -> Result<Vec<Token>, ReadError> {
    let written = played.get("notation").unwrap_or(played);
    let text = written
        .as_str()
        .map_or_else(|| written.to_string(), str::to_owned);
    let mut tokens = Lexer::default().tokens(&text, line)?;
    let belongs = |token: &Token| {
        matches!(
            token.kind,
            Kind::Move(_) | Kind::Numeric(_) | Kind::Glyph(_)
        )
    };
    if tokens.is_empty() || !tokens.iter().all(belongs) {
        tokens = vec![Token::new(Kind::Move(text), line)];
    }
    let comment = played.get("comment").and_then(Value::as_str);
    tokens.extend(comment.map(|comment| Token::new(Kind::Comment(comment.to_owned()), line)));
    Ok(tokens)
}

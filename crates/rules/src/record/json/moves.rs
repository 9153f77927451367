//! The moves of a game in JSON.

use crate::Colour;
use crate::record::error::ReadError;
use crate::record::lexer::Lexer;
use crate::record::tokens::{Kind, Token};
use crate::record::{start_names, words};
use serde_json::Value;

/// The first field of `item` that has one of these [keys](words::key) and is not empty.
fn field<'a>(item: &'a Value, keys: &[&str]) -> Option<&'a Value> {
    let object = item.as_object()?;
    let is_empty =
        |value: &Value| value.is_null() || value.is_boolean() || value == "" || value == -1;
    keys.iter().find_map(|wanted| {
        let mut fields = object.iter();
        let found = fields.find(|(key, value)| words::key(key) == *wanted && !is_empty(value));
        found.map(|(_, value)| value)
    })
}

fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

/// The point under one of these keys. MSTATE has that of a capture within an object.
fn point(item: &Value, keys: &[&str]) -> Option<String> {
    let value = field(item, keys)?;
    Some(text(field(value, &["at"]).unwrap_or(value)))
}

/// The move that `item` is, in names or in numbers. An item that is no move is given as it is.
fn spelled(item: &Value) -> String {
    let kind = field(item, &["type", "action"])
        .map(text)
        .unwrap_or_default();
    let capture = point(item, &["capture", "captured", "remove", "removed", "take"]);
    let to = point(item, &["to", "at", "point", "target"]);
    let is_capture = matches!(kind.as_str(), "remove" | "capture");
    let mut played = match (field(item, &["notation", "move"]), to) {
        // A number under `move` beside the points only counts the moves.
        (Some(whole), to) if to.is_none() || !whole.is_number() => spelled(whole),
        (_, Some(victim)) if is_capture => format!("x{victim}"),
        (_, Some(to)) => match point(item, &["from"]) {
            Some(from) if from != "hand" => format!("{from}-{to}"),
            _ => to,
        },
        _ if capture.is_some() => String::new(),
        _ => text(field(item, &["action"]).unwrap_or(item)),
    };
    let has_capture = played.contains(['x', 'X', '×']);
    if let Some(victim) = capture
        && !has_capture
    {
        played = format!("{played}x{victim}");
    }
    played
}

/// The side that `item` gives its move to.
fn side(item: &Value) -> Option<Colour> {
    let keys = ["color", "colour", "side", "actor", "player", "turn"];
    keys.into_iter()
        .find_map(|key| words::colour(field(item, &[key])?.as_str()?))
}

/// The position that `item` says its move is played from.
pub fn position_before(item: &Value) -> Option<String> {
    let keys = [
        "boardfenbefore",
        "fenbefore",
        "positionbefore",
        "boardbefore",
        "beforefen",
    ];
    if let Some(position) = field(item, &keys) {
        return Some(text(position));
    }
    let before = field(item, &["before"])?.as_str()?;
    start_names::is_position(before).then(|| before.to_owned())
}

/// A position in `item` that may be the one before its move or the one after.
fn position_beside(item: &Value) -> Option<&str> {
    let mut texts = item.as_object()?.values().filter_map(Value::as_str);
    texts.find(|text| start_names::is_position(text))
}

/// What an event of MSTATE's that is no move comes to: a result, or nothing.
fn event(item: &Value) -> Option<Option<&'static str>> {
    let won_by = |winner| match winner {
        Colour::White => "1-0",
        Colour::Black => "0-1",
    };
    Some(match item.get("type")?.as_str()? {
        "offer-draw" | "decline-draw" | "withdraw-draw" => None,
        "accept-draw" | "claim-draw" => Some("1/2-1/2"),
        "resign" => side(item).map(|loser| won_by(!loser)),
        "adjudicate" => match item["result"].as_str() {
            Some("d" | "draw") => Some("1/2-1/2"),
            winner => winner.and_then(words::colour).map(won_by),
        },
        _ => return None,
    })
}

/// The tokens of a string that holds all the moves.
pub fn of_text(text: &str, line: usize) -> Result<Vec<Token>, ReadError> {
    let mut lexer = Lexer::default();
    let mut tokens = Vec::new();
    for part in text.lines() {
        tokens.extend(lexer.tokens(part, line)?);
    }
    tokens.extend(lexer.finish());
    Ok(tokens)
}

/// The tokens of one item of an array of moves.
pub fn of_item(item: &Value, is_first: bool, line: usize) -> Result<Vec<Token>, ReadError> {
    let token = |kind| Token::new(kind, line);
    if let Some(result) = event(item) {
        return Ok(Vec::from_iter(result.map(Kind::Result).map(token)));
    }
    let text = spelled(item);
    let mut tokens = Lexer::default().tokens(&text, line)?;
    // The array holds no remarks. So any other item is handed on as a move, which the replay will
    // refuse.
    if tokens.is_empty() || !tokens.iter().all(Token::is_move_or_glyph) {
        tokens = vec![token(Kind::Move(text))];
    }
    for token in &mut tokens {
        if let Kind::Numeric(numbers) = &token.kind {
            token.kind = Kind::Move(numbers.clone());
        }
    }
    tokens[0].side = side(item).or(tokens[0].side);
    if let Some(position) = position_before(item) {
        tokens.insert(0, token(Kind::Before(position)));
    } else if is_first && let Some(position) = position_beside(item) {
        tokens.push(token(Kind::BeforeOrAfter(position.to_owned())));
    }
    if let Some(Value::String(comment)) = item.get("comment") {
        tokens.push(token(Kind::Comment(comment.clone())));
    }
    Ok(tokens)
}

//! Reads a file of puzzles: a pack of Sanmill's, or what `puzzles --json` prints.
//!
//! It believes nothing of them. Each becomes a [`Code`], which the coach proves before it is set.

use crate::{ApiError, Options, Settings, limits};
use encoding_rs_io::DecodeReaderBytesBuilder;
use merels_coach::train::Code;
use merels_coach::{Goal, words};
use merels_language::{Message, message};
use merels_rules::{Game, NamedRules, Position, excerpt, record};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::io::Read;

/// Sanmill's names for those of its games that merels has, and ours.
const SANMILL_RULES: [(&str, &str); 4] = [
    ("standard_9mm", "nine"),
    ("twelve_mens_morris", "sanmill-twelve"),
    ("morabaraba", "sanmill-morabaraba"),
    ("lasker_morris", "sanmill-lasker"),
];

#[derive(Deserialize)]
struct Ours {
    position: String,
    goal: Goal,
    solution: Vec<String>,
    #[serde(flatten)]
    options: Options,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Sanmills {
    initial_position: String,
    #[serde(default)]
    category: String,
    rule_variant_id: Option<String>,
    solutions: Vec<Solution>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Solution {
    moves: Vec<Step>,
    is_optimal: Option<bool>,
}

/// A move, or the capture that goes with the one before.
#[derive(Deserialize)]
struct Step {
    notation: String,
}

fn played(start: Position, moves: &[String]) -> Result<Game, Message> {
    let mut game = Game::new(start);
    game.play_list(&moves.join(" ")).map_err(|error| {
        let text = format!("{:?}", error.text);
        message!(
            "refused-ply",
            ply = error.ply,
            text = text,
            cause = words::move_error(&error.cause)
        )
    })?;
    Ok(game)
}

fn read_ours(puzzle: &Value, settings: Settings) -> Result<Code, Message> {
    let puzzle = Ours::deserialize(puzzle).map_err(Message::verbatim)?;
    let choice = puzzle
        .options
        .choice(settings)
        .map_err(|error| error.message())?;
    let start = record::read_position(&puzzle.position, choice).map_err(bad_position)?;
    Ok(Code::of_claim(
        &played(start, &puzzle.solution)?,
        Some(puzzle.goal),
    ))
}

fn bad_position(cause: record::Cause) -> Message {
    ApiError::Position(cause).message()
}

/// `pack_rules` hold for a puzzle that names none.
fn read_sanmills(puzzle: &Value, pack_rules: &str) -> Result<Code, Message> {
    let puzzle = Sanmills::deserialize(puzzle).map_err(Message::verbatim)?;
    let name = puzzle.rule_variant_id.as_deref().unwrap_or(pack_rules);
    let known = SANMILL_RULES.iter().find(|(theirs, _)| *theirs == name);
    let named: NamedRules = known
        .and_then(|(_, ours)| ours.parse().ok())
        .ok_or_else(|| message!("pack-unknown-rules", name = format!("{:?}", excerpt(name))))?;
    let start = record::read_position(&puzzle.initial_position, named.rules.options());
    let mut solutions = puzzle.solutions.iter();
    let best = solutions.find(|solution| solution.is_optimal != Some(false));
    let steps = best.iter().flat_map(|solution| &solution.moves);
    let moves: Vec<_> = steps.map(|step| step.notation.clone()).collect();
    // A defence may hold a draw, or a win too, and the other categories name no result.
    let goal = (puzzle.category == "winGame").then_some(Goal::Win);
    Ok(Code::of_claim(
        &played(start.map_err(bad_position)?, &moves)?,
        goal,
    ))
}

/// For each puzzle of the file, its code or what is wrong with it.
pub fn read(settings: Settings, file: impl Read) -> Result<Vec<Result<Code, Message>>, ApiError> {
    let unread = |cause: String| ApiError::Unusable(message!("pack-unread", cause = cause));
    let too_large = || {
        let megabytes = limits::PACK_BYTES >> 20;
        ApiError::Unusable(message!(
            "pack-too-large",
            most = limits::PACK_PUZZLES,
            megabytes = megabytes
        ))
    };
    let mut bytes = Vec::new();
    let decoder = DecodeReaderBytesBuilder::new().strip_bom(true).build(file);
    let read = decoder
        .take(limits::PACK_BYTES as u64 + 1)
        .read_to_end(&mut bytes);
    if read.map_err(|error| unread(error.to_string()))? > limits::PACK_BYTES {
        return Err(too_large());
    }
    let text = String::from_utf8_lossy(&bytes);
    let json: Value = serde_json::from_str(&text).map_err(|error| unread(error.to_string()))?;
    let puzzles = match (&json, &json["puzzles"], &json["puzzle"]) {
        (Value::Array(list), ..) | (_, Value::Array(list), _) if !list.is_empty() => &list[..],
        // This is how Sanmill exports a single puzzle.
        (.., one @ Value::Object(_)) => std::slice::from_ref(one),
        _ => return Err(ApiError::Unusable(message!("pack-empty"))),
    };
    if puzzles.len() > limits::PACK_PUZZLES {
        return Err(too_large());
    }
    let pack_rules = json["metadata"]["ruleVariantId"]
        .as_str()
        .unwrap_or(SANMILL_RULES[0].0);
    let code_of = |puzzle: &Value| {
        if json.is_array() && puzzle.get("initialPosition").is_none() {
            read_ours(puzzle, settings)
        } else {
            read_sanmills(puzzle, pack_rules)
        }
    };
    Ok(puzzles.iter().map(code_of).collect())
}

/// That puzzle `number` of a file is left out, and why.
pub fn left_out(number: usize, cause: Message) -> Message {
    message!("pack-left-out", number = number, cause = cause)
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Pack"))]
pub struct PackReport {
    codes: Vec<String>,
    /// For each puzzle that cannot be read, the reason.
    refusals: Vec<String>,
}

pub fn report(settings: Settings, file: &[u8]) -> Result<PackReport, ApiError> {
    let mut report = PackReport::default();
    for (number, puzzle) in (1..).zip(read(settings, file)?) {
        match puzzle {
            Ok(code) => report.codes.push(code.to_string()),
            Err(cause) => report
                .refusals
                .push(settings.language.say(&left_out(number, cause))),
        }
    }
    Ok(report)
}

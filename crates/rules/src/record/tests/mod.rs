mod encodings;
mod forms;
mod inference;
#[cfg(feature = "json")]
mod json;
mod limits;
mod lines;
mod notations;
mod numbering;
mod positions;
mod problems;
mod remarks;
mod settings;
mod statements;
mod variants;
mod writing;

use super::*;
use crate::{Game, Move, Position, RuleOptions, Rules};

/// Eight plies with a capture, and where they lead.
const OPENING: &str = "d2 d6 f4 b4 f2 g4 b2xd6 d6";
const AFTER_OPENING: &str = ".../.B./.../.B..WB/.../WWW/... w 5 5";

fn all(text: impl AsRef<[u8]>) -> Vec<Record> {
    read(text.as_ref(), RuleOptions::default())
        .collect::<Result<_, _>>()
        .unwrap()
}

#[track_caller]
fn one(text: impl AsRef<[u8]>) -> Record {
    let mut records = all(&text);
    assert_eq!(
        records.len(),
        1,
        "{}",
        String::from_utf8_lossy(text.as_ref())
    );
    records.remove(0)
}

fn moves(record: &Record) -> String {
    record
        .game
        .moves()
        .iter()
        .map(|played| played.text(record.game.rules().board()))
        .collect::<Vec<_>>()
        .join(" ")
}

fn warnings(record: &Record) -> Vec<String> {
    record.warnings.iter().map(ToString::to_string).collect()
}

/// The message of a game's error.
#[track_caller]
fn error(text: impl AsRef<[u8]>) -> String {
    let record = one(text);
    match &record.error {
        Some(error) => error.to_string(),
        None => panic!("no error in {record:?}"),
    }
}

fn under(text: &str, options: RuleOptions) -> Record {
    read(text.as_bytes(), options).next().unwrap().unwrap()
}

/// Random moves to the end of the game, or for `plies`.
fn random_game(start: Position, plies: usize, dice: &mut fastrand::Rng) -> Game {
    let mut game = Game::new(start);
    while game.ending().is_none() && game.moves().len() < plies {
        game.play(*dice.choice(game.position().moves().iter()).unwrap())
            .unwrap();
    }
    game
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

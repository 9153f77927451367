//! The names of games and the tokens of seats, which nobody can guess.

use crate::error::HttpError;
use serde::{Deserialize, Serialize};

fn random_hex<const BYTES: usize>() -> Result<String, HttpError> {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes).map_err(HttpError::internal)?;
    Ok(bytes.iter().map(|byte| format!("{byte:02x}")).collect())
}

/// Whoever knows it can watch the game, and take a seat that is free.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct GameId(pub String);

impl GameId {
    pub fn random() -> Result<Self, HttpError> {
        random_hex::<10>().map(Self)
    }
}

/// Whoever knows it holds the seat.
#[derive(Clone, Serialize, Deserialize)]
pub struct Token(pub(super) String);

impl Token {
    const BYTES: usize = 16;

    pub fn random() -> Result<Self, HttpError> {
        random_hex::<{ Self::BYTES }>().map(Self)
    }

    pub fn parse(text: &str) -> Option<Self> {
        let is_hex = text.bytes().all(|c| c.is_ascii_hexdigit());
        (is_hex && text.len() == 2 * Self::BYTES).then(|| Self(text.to_owned()))
    }

    /// Looks at every digit, so that the time taken does not tell how many were right.
    pub fn matches(&self, other: &Self) -> bool {
        let pairs = self.0.bytes().zip(other.0.bytes());
        let differences = pairs.fold(0, |differences, (a, b)| differences | (a ^ b));
        differences == 0
    }
}

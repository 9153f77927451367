//! A position with its rules, as JSON keeps it.

use merels_rules::{Position, Rules};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Texts", into = "Texts")]
pub struct Setting(pub Position);

#[derive(Serialize, Deserialize)]
struct Texts {
    /// The rules in words, as a record's `Rules` tag has them.
    game: String,
    position: String,
}

impl From<Setting> for Texts {
    fn from(Setting(position): Setting) -> Self {
        Self {
            game: position.rules().to_string(),
            position: position.to_string(),
        }
    }
}

impl TryFrom<Texts> for Setting {
    type Error = String;

    fn try_from(Texts { game, position }: Texts) -> Result<Self, String> {
        let rules: Rules = game
            .parse()
            .map_err(|error| format!("bad rules: {error}"))?;
        Position::parse(&position, rules)
            .map(Self)
            .map_err(|error| format!("bad position: {error}"))
    }
}

//! The men of an ending, as in `6v4`.

use crate::dice::shuffle;
use fastrand::Rng;
use merels_rules::{Colour, Point, Position, Rules, Side, excerpt};
use serde::{Deserialize, Serialize};
use std::{fmt, str::FromStr};

/// The player's men and the computer's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Men(pub(super) usize, pub(super) usize);

impl Men {
    pub(super) fn of(position: &Position) -> Self {
        Self(position.mover().total(), position.waiter().total())
    }

    /// The player's colour, if a game under `rules` can come to these men.
    pub(super) fn colour(self, rules: Rules) -> Option<Colour> {
        [Colour::White, Colour::Black]
            .into_iter()
            .find(|&own| self.0 <= rules.men(own) && self.1 <= rules.men(!own))
    }

    /// These men on random points, if that is a legal position.
    pub(super) fn scattered(self, rules: Rules, dice: &mut Rng) -> Option<Position> {
        let mut points: Vec<Point> = rules.board().points().collect();
        shuffle(dice, &mut points);
        let side = |men: &[Point]| Side {
            men: men.iter().copied().collect(),
            hand: 0,
        };
        let own = side(&points[..self.0]);
        let other = side(&points[self.0..self.0 + self.1]);
        Position::new(rules, self.colour(rules)?, own, other).ok()
    }
}

impl fmt::Display for Men {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}v{}", self.0, self.1)
    }
}

impl FromStr for Men {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let count = |men: &str| men.trim().parse().ok().filter(|men| (3..=12).contains(men));
        if let Some((own, other)) = text.split_once(['v', 'V'])
            && let Some(own) = count(own)
            && let Some(other) = count(other)
        {
            return Ok(Self(own, other));
        }
        Err(format!(
            "{:?} is no ending; give your men and the computer's, 3 to 12, as in 6v4",
            excerpt(text)
        ))
    }
}

impl TryFrom<String> for Men {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Men> for String {
    fn from(men: Men) -> Self {
        men.to_string()
    }
}

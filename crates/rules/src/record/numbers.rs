//! Moves in which the points are numbered, rank by rank from the top left.

use super::tokens::Token;
use super::{Cause, Record, words};
use crate::{Board, Point};
use std::{fmt, str::FromStr};

const POINTS: usize = 24;

/// The tag with which a record can say how it counts.
pub const NOTATION_TAG: &str = "Notation";

/// How a record counts the points. A bare list of numbers from 1 to 23 can be either.
///
/// ```
/// use merels_rules::record::{self, Notation};
///
/// let mut records = record::read("4 19".as_bytes(), merels_rules::Rules::NINE).with_notation(Notation::OpenSpiel);
/// let game = records.next().unwrap()?.game;
/// assert_eq!(game.position().to_string(), ".../.W./.../....../.../.B./... w 8 8");
/// # Ok::<(), record::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// From 1, in moves such as `5`, `3x4` and `10-1x23`.
    PlayOk,
    /// From 0. A number after a mill captures, and `24 + 24 * from + to` slides.
    OpenSpiel,
}

/// The point with this number, from 0.
pub fn point(number: usize) -> Option<Point> {
    Board::Nine
        .ranks()
        .iter()
        .copied()
        .flatten()
        .nth(number)
        .copied()
}

impl Notation {
    /// Every notation.
    pub const ALL: &[Self] = &[Self::PlayOk, Self::OpenSpiel];

    /// The word that names it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::PlayOk => "playok",
            Self::OpenSpiel => "openspiel",
        }
    }

    /// A move in numbers, in our names. A number that is no point stays as it is.
    pub(super) fn named_move(self, numeric: &str, capture_owed: bool) -> String {
        let first = usize::from(self == Self::PlayOk);
        let spelled = match (self, numeric.parse::<usize>()) {
            (Self::OpenSpiel, Ok(..POINTS)) if capture_owed => format!("x{numeric}"),
            (Self::OpenSpiel, Ok(action @ POINTS..)) => {
                format!("{}-{}", action / POINTS - 1, action % POINTS)
            }
            _ => numeric.to_owned(),
        };
        let name = |part: &str| {
            let number = part.trim_end_matches(['-', 'x']);
            let point = number
                .parse::<usize>()
                .ok()
                .and_then(|number| point(number.checked_sub(first)?));
            point.map_or_else(
                || part.to_owned(),
                |point| Board::Nine.name(point) + &part[number.len()..],
            )
        };
        spelled.split_inclusive(['-', 'x']).map(name).collect()
    }

    /// The notation that a record's tags name.
    pub(super) fn tagged(record: &Record) -> Option<Self> {
        let is_playok = record
            .tag("Site")
            .is_some_and(|site| site.to_ascii_lowercase().contains("playok"));
        record
            .tag(NOTATION_TAG)
            .and_then(|name| name.parse().ok())
            .or(is_playok.then_some(Self::PlayOk))
    }

    /// The notation of these moves, unless they could be either.
    pub(super) fn shown(tokens: &[Token]) -> Option<Self> {
        let moves = || {
            tokens
                .iter()
                .filter(|token| token.played().is_some_and(words::is_numeric_move))
        };
        let numbers = || {
            let parts = moves()
                .filter_map(Token::played)
                .flat_map(|text| text.split(['-', 'x']));
            parts.filter_map(|number| number.parse::<usize>().ok())
        };
        // In a numbered game, a number above 24 is as likely a slip.
        let has_slide =
            !tokens.iter().any(Token::is_number) && numbers().any(|number| number > POINTS);
        let is_openspiel = has_slide
            || numbers().any(|number| number == 0)
            || moves().any(|token| token.is_openspiel);
        is_openspiel.then_some(Self::OpenSpiel)
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Notation {
    type Err = Cause;

    fn from_str(text: &str) -> Result<Self, Cause> {
        let found = Self::ALL
            .iter()
            .find(|notation| notation.name().eq_ignore_ascii_case(text.trim()));
        found
            .copied()
            .ok_or_else(|| Cause::field("the notation", text, "playok or openspiel"))
    }
}

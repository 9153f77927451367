//! Moves in which the points are numbered, rank by rank from the top left.

use super::error::Cause;
use super::tokens::Token;
use super::{point_order, words};
use crate::Board;
use std::{fmt, str::FromStr};

const POINTS: usize = 24;

/// The tag with which a record can say how it counts.
pub const NOTATION_TAG: &str = "Notation";

/// How a record counts the points. A bare list of numbers from 1 to 23 can be either.
///
/// ```
/// use merels_rules::record::{self, Notation};
///
/// let records = record::read("4 19".as_bytes(), merels_rules::Rules::NINE);
/// let game = records.with_notation(Notation::OpenSpiel).next().unwrap()?.game;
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

    /// Our name for the point with this number.
    fn point_name(self, number: &str) -> Option<String> {
        let first = match self {
            Self::PlayOk => 1,
            Self::OpenSpiel => 0,
        };
        let from_zero = number.parse::<usize>().ok()?.checked_sub(first)?;
        let point = point_order::by_rank(from_zero)?;
        Some(Board::Nine.name(point))
    }

    /// A move in numbers, in our names. A number that is no point stays as it is.
    pub(super) fn named_move(self, numeric: &str, capture_owed: bool) -> String {
        let spelled = match (self, numeric.parse::<usize>()) {
            (Self::OpenSpiel, Ok(..POINTS)) if capture_owed => format!("x{numeric}"),
            (Self::OpenSpiel, Ok(action @ POINTS..)) => {
                format!("{}-{}", action / POINTS - 1, action % POINTS)
            }
            _ => numeric.to_owned(),
        };
        let mut named = String::new();
        for part in spelled.split_inclusive(['-', 'x']) {
            let number = part.trim_end_matches(['-', 'x']);
            let sign = &part[number.len()..];
            named.push_str(self.point_name(number).as_deref().unwrap_or(number));
            named.push_str(sign);
        }
        named
    }

    /// The notation that a record's tags `Notation` and `Site` name.
    pub(super) fn tagged(notation: Option<&str>, site: Option<&str>) -> Option<Self> {
        if let Some(name) = notation
            && let Ok(notation) = name.parse()
        {
            return Some(notation);
        }
        let site = site?.to_ascii_lowercase();
        site.contains("playok").then_some(Self::PlayOk)
    }

    /// The notation of these moves, unless they could be in either.
    pub(super) fn shown(tokens: &[Token]) -> Option<Self> {
        let has_move_numbers = tokens.iter().any(Token::is_number);
        // A number above 24 is a slide of OpenSpiel's. But move numbers suggest PlayOK, and there
        // it is as likely a slip.
        let needs_openspiel = |number: usize| number == 0 || (number > POINTS && !has_move_numbers);
        for token in tokens {
            if let Some(text) = token.played()
                && words::is_numeric_move(text)
            {
                let mut numbers = text.split(['-', 'x']).filter_map(|part| part.parse().ok());
                if token.is_openspiel || numbers.any(needs_openspiel) {
                    return Some(Self::OpenSpiel);
                }
            }
        }
        None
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

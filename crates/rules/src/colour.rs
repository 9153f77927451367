//! White and Black.

use std::{fmt, ops::Not};

/// A player. White starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Colour {
    /// Moves first.
    White,
    /// Moves second.
    Black,
}

impl Not for Colour {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        if self == Self::White {
            Self::Black
        } else {
            Self::White
        }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(if *self == Self::White {
            "White"
        } else {
            "Black"
        })
    }
}

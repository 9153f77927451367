//! How deep a search must look to solve a puzzle.

use crate::Coach;
use crate::coach::searcher;
use crate::facts::after_all;
use merels_rules::{Game, Move, Position};
use serde::{Deserialize, Serialize};
use std::fmt;

/// The difficulty for each number of misses. A miss is a depth, from one ply to eight, at which a
/// search fails to find the whole solution.
const BY_MISSES: [u8; 9] = [1, 2, 2, 3, 3, 4, 4, 4, 5];

/// The easiest puzzles have at most so many men on the board, which a newcomer can take in.
const FEW_MEN: usize = 12;

/// From 1 to 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Difficulty(u8);

impl Difficulty {
    pub const EASIEST: Self = Self(1);
    pub const ALL: [Self; 5] = [Self(1), Self(2), Self(3), Self(4), Self(5)];

    pub fn get(self) -> u8 {
        self.0
    }
}

impl TryFrom<u8> for Difficulty {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Self, Self::Error> {
        if Self::ALL.contains(&Self(number)) {
            Ok(Self(number))
        } else {
            Err("a difficulty is from 1 to 5")
        }
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Coach<'_> {
    /// A shallow search may find a move by luck and a deeper one drop it again, so every depth
    /// counts.
    pub(super) fn difficulty(&self, position: &Position, solution: &[Move]) -> Difficulty {
        let finds = |plies, step: usize| {
            let game = Game::new(after_all(position, &solution[..step]));
            self.move_of(searcher(plies), &game) == Some(solution[step])
        };
        let solves = |plies| {
            (0..solution.len())
                .step_by(2)
                .all(|step| finds(plies, step))
        };
        let misses = (1..BY_MISSES.len()).filter(|&plies| !solves(plies)).count();
        let men = (position.mover().men | position.waiter().men).len();
        let least = if men > FEW_MEN { 2 } else { 1 };
        Difficulty(BY_MISSES[misses].max(least))
    }
}

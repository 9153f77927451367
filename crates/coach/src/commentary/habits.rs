//! How often a player goes wrong in each kind of position, and which level does the same.

use super::remark::Remark;
use crate::facts::{defences, open_mills, threats};
use merels_play::{Level, Review, ReviewedPly};
use merels_probe::Outcome;
use merels_rules::{Colour, Game, Position};
use std::ops::AddAssign;

/// The kinds of position: with a mill to close or to block, and otherwise lost, drawn or won.
const KINDS: usize = 4;
/// Fewer moves say nothing of a player.
const LEAST_MOVES: u32 = 6;

/// For each level, its faults in a thousand positions of each kind, as
/// `cargo bench --bench coach -- habits` counts them, and smoothed so that no level has more than
/// the one below.
const FAULTS: [[u16; KINDS]; 12] = [
    [365, 95, 249, 431],
    [223, 93, 190, 270],
    [184, 91, 185, 265],
    [76, 90, 183, 260],
    [68, 55, 180, 255],
    [58, 48, 98, 218],
    [42, 37, 68, 210],
    [40, 36, 61, 159],
    [39, 34, 36, 149],
    [31, 19, 14, 97],
    [29, 17, 7, 95],
    [1, 1, 1, 1],
];

/// A fault is a mistake, or a move that makes a win much longer or a loss much shorter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Habits {
    moves: [u32; KINDS],
    faults: [u32; KINDS],
}

/// The kind of position that `ply` was made in, and whether it is a fault.
fn judged(position: &Position, ply: &ReviewedPly) -> Option<(usize, bool)> {
    let had = ply.after.and(ply.before)?.outcome();
    let is_fault = ply.mistake().is_some() || Remark::on_length(ply).is_some();
    let can_block = !threats(position).is_empty() && !defences(position).is_empty();
    let kind = match had {
        _ if can_block || !open_mills(position).is_empty() => 0,
        Outcome::Loss => 1,
        Outcome::Draw => 2,
        Outcome::Win => 3,
    };
    Some((kind, is_fault))
}

impl Habits {
    /// Those of `side` in a reviewed `game`. A move counts if it has a value, and was not forced.
    pub fn of(game: &Game, review: &Review, side: Colour) -> Self {
        let mut habits = Self::default();
        for (position, ply) in game.positions().iter().zip(&review.plies) {
            if ply.side == side
                && position.moves().len() > 1
                && let Some((kind, is_fault)) = judged(position, ply)
            {
                habits.moves[kind] += 1;
                habits.faults[kind] += u32::from(is_fault);
            }
        }
        habits
    }

    /// The share of the moves that are no faults, in percent.
    pub fn accuracy(self) -> Option<u32> {
        let moves: u32 = self.moves.iter().sum();
        let faults: u32 = self.faults.iter().sum();
        (100 * (moves - faults)).checked_div(moves)
    }

    /// The faults in a thousand moves of each kind. It is never 0, since no one fault rules a level
    /// out.
    pub fn rates(self) -> [u32; KINDS] {
        std::array::from_fn(|kind| (1000 * self.faults[kind] / self.moves[kind].max(1)).max(1))
    }

    /// The level in the middle of those that would be likely to play so.
    pub fn level(self) -> Option<Level> {
        if self.moves.iter().sum::<u32>() < LEAST_MOVES {
            return None;
        }
        let log_likelihood = |rates: [u16; KINDS]| {
            let of_kind = |kind: usize| {
                let rate = f64::from(rates[kind]) / 1000.0;
                let faults = f64::from(self.faults[kind]);
                let others = f64::from(self.moves[kind]) - faults;
                faults * rate.ln() + others * (1.0 - rate).ln()
            };
            (0..KINDS).map(of_kind).sum::<f64>()
        };
        let logs = FAULTS.map(log_likelihood);
        let greatest = logs.into_iter().fold(f64::MIN, f64::max);
        let weights = logs.map(|log| (log - greatest).exp());
        let weighed = (0..weights.len()).map(|nth| nth as f64 * weights[nth]);
        let mean = weighed.sum::<f64>() / weights.iter().sum::<f64>();
        Level::ALL.get(mean.round() as usize).copied()
    }
}

impl AddAssign for Habits {
    fn add_assign(&mut self, other: Self) {
        for kind in 0..KINDS {
            self.moves[kind] += other.moves[kind];
            self.faults[kind] += other.faults[kind];
        }
    }
}

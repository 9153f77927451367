//! A model of a fallible opponent: he looks a few plies ahead, and mostly plays what then looks
//! best.

use crate::evaluation::{Eval, MAN};
use crate::search::{AlphaBeta, Spent, WON};
use merels_rules::{Move, Position};
use std::cmp::Reverse;

/// A probability. It is a whole number, so that a seeded game is the same on every machine.
pub type Chance = u64;
pub const CERTAIN: Chance = 1 << 16;

/// The plies that he looks ahead.
const SIGHT: u8 = 4;
/// A move that looks this much worse than another is half as likely.
const HALVING: Eval = MAN / 16;
/// He never plays a move that looks this much worse than the best.
const OUT_OF_THE_QUESTION: Eval = 4 * HALVING;

/// What the opponent makes of a position in which he is to move.
pub struct View {
    /// What he thinks that it is worth.
    pub worth: Eval,
    /// The moves that he may play, with their chances.
    pub replies: Vec<(Move, Chance)>,
}

/// Searches `position` as the opponent would, and gives each of his good moves a chance.
pub fn view(search: &mut AlphaBeta, position: &Position) -> Result<View, Spent> {
    let mut moves: Vec<(Move, Eval)> = position.moves().iter().map(|&play| (play, 0)).collect();
    // The shallow search only puts the moves in order for the deep one.
    for depth in [SIGHT - 2, SIGHT] {
        let mut best = -WON;
        for (play, worth) in &mut moves {
            let floor = (best - OUT_OF_THE_QUESTION).max(-WON);
            *worth = search.worth_above(position, *play, depth, floor)?;
            best = best.max(*worth);
        }
        moves.sort_by_key(|&(_, worth)| Reverse(worth));
    }
    let best = moves.first().map_or(0, |&(_, worth)| worth);
    moves.retain(|&(_, worth)| worth > best - OUT_OF_THE_QUESTION);
    let weight = |worth: Eval| {
        let halvings = (best - worth + HALVING / 2) / HALVING;
        CERTAIN >> halvings
    };
    let total: Chance = moves.iter().map(|&(_, worth)| weight(worth)).sum();
    let replies = moves
        .iter()
        .map(|&(play, worth)| (play, weight(worth) * CERTAIN / total))
        .collect();
    Ok(View {
        worth: best,
        replies,
    })
}
